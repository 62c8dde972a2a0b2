// The effect of an action is what the action caused, wherever the change lies.
#include <string>

#include <regex>

#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

TEST_P(Scenes, WhatWasMovingAnywayIsNoEffect) {
  show(R"(
    progress bar 5
    label received 'Received 10 kB'
    label status Idle
    button dead Dead
    button soon Soon
    let n 10
    every receiving 200 count n 1 ; set received text 'Received {n} kB'
    let done 5
    every working 700 count done 1 ; set bar text {done}
    on dead click log dead
    on soon click after 50 set status text Connected)");
  Json dead = act({"click", "Dead", "-q"});
  EXPECT_EQ(dead["effect"], "unchanged");
  EXPECT_THAT(dead["notes"].dump(), HasSubstr("`wait`"));
  EXPECT_THAT(logged(), ElementsAre("dead"));
  const Json soon = act({"click", "Soon"});
  EXPECT_EQ(soon["effect"], "changed");
  EXPECT_THAT(each(soon["elements"], "name"), Contains("Connected"));
}

TEST_P(Scenes, NewWordsBesideARunningCountAreAnEffect) {
  show(R"(
    label status 'report.pdf 1 MB'
    button next Skip
    button - Dead
    let file report.pdf
    let n 1
    every growing 200 count n 1 ; set status text '{file} {n} MB'
    on next click let file photos.zip ; set status text '{file} {n} MB')");
  EXPECT_EQ(act({"click", "Dead", "-q"})["effect"], "unchanged");
  EXPECT_EQ(act({"click", "Skip", "-q"})["effect"], "changed");
}

// A browser replaces the object of a text whenever the text changes.
TEST_P(Scenes, ATextThatChangesDuringAReadStaysInTheView) {
  show(R"(
    row -
      label size '1 MB'
      button - Open
    let n 1
    every growing 20 count n 1 ; set size text '{n} MB')");
  for (int read = 0; read < (is_page() ? 300 : 10); ++read)
    ASSERT_THAT(text(in_window({"snapshot"})), HasSubstr(" MB\"")) << read;
}

TEST_P(Scenes, AChangeOutOfViewAndANewOrderAreEffects) {
  std::string lines;
  for (char letter = 'A'; letter <= 'T'; ++letter)
    lines += std::string("  check line") + letter + " 'Line " + letter + "'\n";
  show("button add Add\nbutton rename Rename\nbutton - Dead\nscroll lines\n" + lines +
       "on add click add lines check extra 'New line'\n"
       "on rename click set lineS text Renamed");
  for (const char* button : {"Add", "Rename"}) {
    Json reply = act({"click", button, "-q"});
    EXPECT_EQ(reply["effect"], "changed") << button;
    EXPECT_THAT(reply["notes"].dump(), HasSubstr("out of view")) << button;
  }
  EXPECT_EQ(act({"click", "Dead", "-q"})["effect"], "unchanged");

  show(R"(
    button sort Sort
    column names
      label - Alice
      label - Bob
      label - Carol
    on sort click cycle names)");
  // A browser gives the labels each other's texts, and each line then ends with its old text.
  const std::string diff =
      std::regex_replace(text({"click", ref("Sort"), "--diff"}), std::regex(R"( \(was .*)"), "");
  EXPECT_THAT(diff, HasSubstr("changed"));
  ASSERT_THAT(diff, HasSubstr("Alice"));
  EXPECT_LT(diff.rfind("Bob"), diff.rfind("Carol"));
  EXPECT_LT(diff.rfind("Carol"), diff.rfind("Alice"));
}

}  // namespace
}  // namespace deskhand::test
