// Tests what toolkits misplace or leave out: popovers, context menus, and rows that were scrolled
// away.

#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {
namespace {

using Popups = OnX11;

TEST_F(Popups, ARealClickInAGtk4PopoverHitsItsButton) {
  const std::string window = launch(fixture("list_gtk4"))["ref"];
  for (const std::string name : {"Third", "First"}) {
    if (json({"is", "More", "checked", "--window", window})["value"] == false)
      text({"click", "More", "--window", window, "-q"});
    text({"click", name, "--window", window, "--headed", "-q"});
    text({"key", "Escape", "--window", window, "-q"});
    // The second round has a compositor, which gives the popover a shadow.
    if (name == "Third") in_background({"xcompmgr"});
  }
  EXPECT_EQ(content_of(scratch / "log"), "clicked Third\nclicked First\n");
}

TEST_F(Popups, AQtContextMenuIsListedThoughItHasNoTree) {
  const std::string window = launch(fixture("list_qt5"))["ref"];
  const Json reply = json({"click", "Record 2", "--window", window, "--button", "right"});
  ASSERT_EQ(reply["opened"].size(), 1U);
  EXPECT_THAT(reply["notes"].dump(), HasSubstr("does not tell what is in this menu"));
  text({"wait", "--surface", "menu", "--window", window});
  EXPECT_EQ(json({"key", "Down", "Enter", "--window", window, "-q"})["closed"].size(), 1U);
  EXPECT_TRUE(file_eventually_has(scratch / "log", "refreshed"));
}

TEST_F(Popups, AGtk4RowThatWasScrolledAwayIsNotWhereItWas) {
  const std::string window = launch(fixture("list_gtk4") + Words{"--rows", "500"})["ref"];
  const std::string row = ref_of(window, "Record 2");
  text({"scroll", row, "down", "--pages", "2", "-q"});
  EXPECT_THAT(text({"snapshot", "--window", window}), Not(HasSubstr("\"Record 2\"")));
  EXPECT_EQ(error_code({"click", row, "--headed"}), "not_invokable");
  EXPECT_EQ(outcome({"scroll-to", row}), "changed");
  text({"click", row, "--headed", "-q"});
  EXPECT_EQ(content_of(scratch / "log"), "selected Record 2\n");
}

TEST_F(Popups, TextInAWindowWithNoTreeIsNeverKnownToBeGone) {
  const std::string window = launch({"xterm", "-e", "sleep 600"})["ref"];
  EXPECT_THAT(failure({"wait", "Anything", "--gone", "--window", window, "--timeout", "0"})
                  .value("error", ""),
              HasSubstr("shows no controls"));
}

}  // namespace
}  // namespace deskhand::test
