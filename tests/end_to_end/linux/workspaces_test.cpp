// Tests a window that is on another workspace of an X11 window manager.

#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {
namespace {

using Workspaces = OnX11;

TEST_F(Workspaces, AWindowElsewhereIsListedAsSuchAndComesForwardForRealInput) {
  const std::string window = launch(fixture("gtk3"))["ref"];
  const auto is_listed_elsewhere = [&] {
    return json({"windows"})["windows"].at(0).value("other_workspace", false);
  };
  const auto leave = [&] {
    run_on_desktop({"wmctrl", "-s", "1"});
    ASSERT_TRUE(eventually(is_listed_elsewhere));
  };
  const auto current = [&] { return run_on_desktop({"xdotool", "get_desktop"}); };
  run_on_desktop({"wmctrl", "-n", "2"});
  leave();
  EXPECT_THAT(text({"windows"}), HasSubstr("[other workspace]"));
  EXPECT_EQ(error_code({"snapshot"}), "no_window");
  text({"click", "Count", "--window", window, "-q"});
  environment["DESKHAND_REAL_INPUT"] = "ask";
  EXPECT_EQ(error_code({"capture", window}), "blocked");
  environment.erase("DESKHAND_REAL_INPUT");
  EXPECT_EQ(current(), "1\n");

  text({"click", "Count", "--window", window, "--headed", "-q"});
  EXPECT_EQ(current(), "0\n");
  EXPECT_FALSE(is_listed_elsewhere());
  EXPECT_THAT(lines_of(content_of(scratch / "log")), testing::Contains("clicked Count").Times(2));
  leave();
  EXPECT_NE(find_magenta({window}), "");
}

}  // namespace
}  // namespace deskhand::test
