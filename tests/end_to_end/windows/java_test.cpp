// Runs the contract suite on Swing, through the Java Access Bridge of a Java runtime for Windows,
// and tests the limits of that bridge.
#include "end_to_end/contract.hpp"
#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

Words java_command(const Words& words) {
  // The first two options shorten the start.
  return Words{JAVA_PROGRAM, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", JAVA_FIXTURES} +
         words;
}

auto in_swing() {
  return testing::Values(
      Toolkit{"swing", java_command({"Swing"}), {Gap::NoListRows, Gap::SlidersMoveInSteps}});
}

const auto by_java_toolkit = [](const auto& instance) { return instance.param.name; };

INSTANTIATE_TEST_SUITE_P(Java, Contract, in_swing(), by_java_toolkit);
INSTANTIATE_TEST_SUITE_P(Java, Controls, in_swing(), by_java_toolkit);
INSTANTIATE_TEST_SUITE_P(Java, RichControls, in_swing(), by_java_toolkit);

// These tests take too long for CI. `scripts/test wine SlowJava` runs them.
INSTANTIATE_TEST_SUITE_P(
    SlowJava, Scenes,
    testing::Values(SceneToolkit{
        "swing", java_command({"Scene"}), {"list", "item", "mixed", "placeholder", "date"}}),
    by_java_toolkit);

class JavaLimits : public OnDesktop {
 protected:
  void open(const Words& options = {}) {
    window_ = launch(java_command(options + Words{"SwingLimits", scratch / "log"})).at("ref");
  }
  Words in_window(const Words& words) const { return words + Words{"--window", window_}; }
  Json act(const Words& words) { return json(in_window(words)); }
  /// Refs are taken from one snapshot, because a selector would search the long list each time.
  std::string ref(const std::string& name) {
    if (shown_.is_null()) shown_ = act({"snapshot"}).at("elements");
    return ref_named(shown_, name);
  }
  Words log() const { return lines_of(content_of(scratch / "log")); }

 private:
  std::string window_;
  Json shown_;
};

TEST_F(JavaLimits, NoLongTextIsCutInSilence) {
  open();
  const std::string notes = json({"read", ref("Notes"), "--range", "21990:22009"}).at("text");
  EXPECT_EQ(notes, "6789\n0123456789\nend");
  EXPECT_THAT(json({"read", ref("Rows"), "--cells", "B1"})["rows"][0][0].get<std::string>(),
              testing::EndsWith("x… (Java gives no more)"));
  const Json refusal = failure({"fill", ref("Notes"), std::string(1024, 'a')});
  EXPECT_EQ(outcome_of(refusal), "not_invokable");
  EXPECT_THAT(refusal.value("hint", ""), HasSubstr("--headed"));
  text({"click", ref("Save"), "-q"});
  text({"fill", ref("Notes"), std::string(1023, 'a'), "-q"});
  text({"click", ref("Save"), "-q"});
  EXPECT_THAT(log(), ElementsAre("saved 22009", "saved 1023"));
}

TEST_F(JavaLimits, AWindowInTheBackgroundIsWorkedAndStaysThere) {
  open();
  const std::string other = launch({FIXTURE_PROGRAM, "win32", scratch / "other"}).at("ref");
  EXPECT_EQ(error_code({"expand", ref("City")}), "not_invokable");
  text({"click", ref("Save"), "-q"});
  text({"select", ref("City"), "Rome", "-q"});
  text({"select", ref("City"), "Oslo", "-q"});
  text({"select", ref("Cat"), "-q"});
  text({"select", ref("Dog"), "-q"});
  text({"select", ref("Songs"), "--row", "4000", "-q"});
  act({"menu", "View > More > Zoom"});
  EXPECT_THAT(log(), ElementsAre("saved 22009", "city Rome", "city Oslo", "tree 1 Cat",
                                 "tree 0 null", "tree 1 Dog", "songs [Song 3999]", "zoom"));
  EXPECT_THAT(text(in_window({"snapshot"})), HasSubstr(R"("Song 3999" [selected])"));
  EXPECT_EQ(json({"snapshot", "--window", other})["window"]["focused"], true);
  EXPECT_THAT(each(act({"menu", "View > More > About"})["elements"], "name"),
              Contains("Version 1"));
}

TEST_F(JavaLimits, WhatTheBridgeCannotDoIsRefused) {
  open();
  for (const Words& words : {Words{"select", ref("Animals")}, Words{"fill", ref("Short"), "x"},
                             Words{"select", ref("City"), "Rome", "--headless"},
                             Words{"scroll", ref("Songs"), "down", "--headless"}})
    EXPECT_EQ(error_code(words), "not_invokable");
  EXPECT_THAT(log(), IsEmpty());

  // This button takes no focus, so its handler runs inside a call of the bridge.
  const Json warned = json({"click", ref("Warn")});
  ASSERT_EQ(outcome_of(warned), "dialog");
  const Json refusal = failure({"snapshot", "--window", "Warning"});
  EXPECT_EQ(outcome_of(refusal), "blocked");
  EXPECT_THAT(refusal.value("hint", ""), HasSubstr("--headed"));
  EXPECT_EQ(outcome({"key", "Escape", "--window", "Warning"}), "closed");
  EXPECT_THAT(each(json({"click", ref("Warn"), "--headed"})["elements"], "name"),
              Contains("Careful"));
  EXPECT_THAT(log(), ElementsAre("warned"));
}

TEST_F(JavaLimits, ThePointerHitsItsRowAtAScaleAndTheFileChooserTakesAFile) {
  write_file(scratch / "letter.txt", "");
  open({"-Dsun.java2d.uiScale=1.5"});
  text({"click", ref("Last"), "--headed", "-q"});
  EXPECT_THAT(log(), testing::AllOf(Not(IsEmpty()), testing::Each("row 2")));
  const Json menu = json({"click", ref("Song 2"), "--button", "right"});
  text({"click", ref_named(menu["elements"], "Queue"), "-q"});
  EXPECT_EQ(log().back(), "Queue");

  ASSERT_EQ(outcome({"click", ref("Browse")}), "dialog");
  text({"select", "letter.txt", "--window", "Open", "-q"});
  EXPECT_EQ(outcome({"click", "button:Open", "--window", "Open"}), "closed");
  EXPECT_TRUE(eventually([&] { return log().back() == "chose letter.txt"; }));
}

TEST_F(JavaLimits, AProgramWhoseBridgeIsOffIsExplained) {
  open({"-Djavax.accessibility.assistive_technologies="});
  EXPECT_THAT(act({"snapshot"}).dump(), HasSubstr("jabswitch -enable"));
}

}  // namespace
}  // namespace deskhand::test
