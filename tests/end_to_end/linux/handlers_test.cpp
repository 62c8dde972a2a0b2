// An action runs the handler that a person's action would run, and runs that handler once.
#include <string>

#include "end_to_end/linux/scene_toolkits.hpp"

namespace deskhand::test {
namespace {

class Handlers : public OnX11 {
 protected:
  bool can_share_desktop() const override { return true; }

  Json act(const Words& words) { return json(words + Words{"--window", window, "-q"}); }
  Words logged() { return lines_of(content_of(scratch / "log")); }

  std::string window;
};

TEST_F(Handlers, ACheckBoxInAGtkListIsToggledAndItsRowIsNotOpened) {
  window = launch(fixture("handlers_gtk3"))["ref"];
  act({"click", "cell:A3"});
  act({"check", "cell:A2"});
  act({"uncheck", "cell:A3"});
  EXPECT_THAT(logged(), ElementsAre("paid Carol True", "paid Bob True", "paid Carol False"));
}

class QtHandlers : public Handlers, public testing::WithParamInterface<std::string> {};

TEST_P(QtHandlers, HearOfAnEditAndOfAChoice) {
  window = launch(fixture("handlers_" + GetParam()))["ref"];
  act({"fill", "Title", "Report"});
  act({"click", "Save"});
  for (const char* option : {"Green", "Shade 55"}) act({"select", "Colour", option});
  EXPECT_THAT(logged(), ElementsAre("saved Report", "chose Green", "chose Shade 55"));

  environment["DESKHAND_REAL_INPUT"] = "ask";
  const Json set = act({"fill", "Title", "Draft"});
  EXPECT_EQ(set["via"], "fill");
  EXPECT_THAT(set["notes"].dump(), HasSubstr("--headed types the text"));
}

INSTANTIATE_TEST_SUITE_P(Linux, QtHandlers, testing::Values("qt5", "qt6"),
                         [](const auto& instance) { return instance.param; });

using LinuxScenes = Scenes;

TEST_P(LinuxScenes, AControlIsDisabledWithItsBox) {
  show("group - Danger enabled=off\n  button - Wipe\nbutton - Keep");
  EXPECT_EQ(act({"is", "Keep", "disabled"})["value"], false);
  // A Swing panel does not disable its children.
  EXPECT_EQ(act({"is", "Wipe", "disabled"})["value"], !is({"swing"}));
}

TEST_P(LinuxScenes, APasswordThatIsCutIsAFailure) {
  show("password pin '' name=Pin\nbutton - Save");
  act({"fill", "Pin", "whole", "-q"});
  play("on pin leave set pin text lon");
  EXPECT_EQ(error_code(in_window({"fill", "Pin", "longer", "-q"})), "failed");
}

TEST_P(LinuxScenes, AnEmojiArrivesWholeOrIsRefused) {
  show("field name Ann name=Name\nbutton - Save");
  const Words fill{"fill", "Name", "a😀 x", "-q"};
  if (is({"swing"})) {
    EXPECT_EQ(error_code(in_window(fill)), "not_invokable");
  } else {
    act(fill);
  }
  EXPECT_EQ(expanded("{name}"), is({"swing"}) ? "Ann" : "a😀 x");
}

INSTANTIATE_TEST_SUITE_P(Linux, LinuxScenes, in_every_toolkit(), scene_toolkit_name);

}  // namespace
}  // namespace deskhand::test
