// The contract for controls: each kind of control is read and operated.
#include <filesystem>

#include "base/format.hpp"
#include "end_to_end/contract.hpp"

namespace deskhand::test {
namespace {

TEST_P(Controls, ASnapshotNamesControlsAsAPersonSeesThem) {
  const std::string view = text({"snapshot", "--window", window});
  for (const char* line :
       {R"([Text] "Count: 0")", R"([Button] "Nothing")", R"([Edit] "Name:" = "")",
        R"([CheckBox] "Gift wrap")", R"([ComboBox] "Colour:" = "Red")"}) {
    EXPECT_THAT(view, HasSubstr(line));
  }
  EXPECT_EQ(act({"is", "Locked", "disabled"})["value"], true);
  for (const char* hidden : {"Confirm", "Green"}) EXPECT_THAT(view, Not(HasSubstr(hidden)));
  EXPECT_EQ(text({"snapshot", "--window", window}), view);
}

TEST_P(RichControls, ASnapshotShowsWhatIsOnScreen) {
  const std::string view = text({"snapshot", "--window", window});
  for (const char* line :
       {R"([Slider] "Volume:" = "0")", R"([TabItem] "One")", R"([Button] "On One")"}) {
    EXPECT_THAT(view, HasSubstr(line));
  }
  for (const char* hidden : {"On Two", "Far", "Fine print"})
    EXPECT_THAT(view, Not(HasSubstr(hidden)));
  EXPECT_THAT(act({"snapshot"})["notes"].dump(), HasSubstr("--offscreen"));
  EXPECT_THAT(text({"snapshot", "--window", window, "--offscreen"}), HasSubstr("\"Far\""));
}

TEST_P(Controls, AClickSaysWhatChanged) {
  const Json changes = act({"click", "button:Count", "--diff"}).at("changes");
  EXPECT_THAT(each(changes["changed"], "name"), ElementsAre("Count: 1"));
  EXPECT_THAT(changes["added"], IsEmpty());
  EXPECT_THAT(changes["removed"], IsEmpty());
  EXPECT_EQ(outcome_of(act({"click", "Nothing"})), "unchanged");
  EXPECT_THAT(logged(), ElementsAre("clicked Count", "clicked Nothing"));
}

TEST_P(Controls, FastRepeatsAreNotLost) {
  const Json step = {{"command", "click"}, {"target", ref("Count")}};
  text({"batch", Json::array({step, step, step}).dump(), "-q"});
  std::vector<RunningProcess> others;
  others.reserve(3);
  for (int count = 0; count < 3; ++count)
    others.push_back(start({DESKHAND_PROGRAM, "click", step["target"], "-q"}));
  for (const RunningProcess& other : others) other.finish();
  EXPECT_EQ(logged(), Words(6, "clicked Count"));
}

TEST_P(Controls, DisabledAndAmbiguousTargetsAreRefused) {
  EXPECT_EQ(error_code({"click", ref("Locked")}), "disabled");
  const Json twins = failure(in_window({"click", "Twin"}));
  EXPECT_EQ(outcome_of(twins), "ambiguous");
  EXPECT_THAT(each(twins["candidates"], "name"), ElementsAre("Twin", "Twin"));
  EXPECT_THAT(logged(), IsEmpty());
  EXPECT_EQ(act({"click", "Twin", "--nth", "2"})["ref"], twins["candidates"][1]["ref"]);
  EXPECT_THAT(logged(), ElementsAre("clicked Twin"));
}

TEST_P(Controls, FieldsAreFilledAndReadBack) {
  EXPECT_EQ(outcome_of(act({"fill", "Name", sample()})), "changed");
  EXPECT_THAT(logged(), Contains("name " + sample()));
  EXPECT_EQ(act({"read", "Name"})["text"], sample());
  EXPECT_EQ(outcome_of(act({"clear", "Name"})), "changed");
  EXPECT_THAT(logged(), ElementsAre("name "));
}

TEST_P(RichControls, NumbersAreSetWithinTheirRange) {
  EXPECT_EQ(outcome(in_window({"fill", "Quantity", "5"})), "changed");
  EXPECT_THAT(logged(), ElementsAre("quantity 5"));
  const bool ignores = lacks(Gap::SlidersIgnoreNumbers);
  EXPECT_EQ(outcome_of(try_json(in_window({"fill", "Volume", "30"}))),
            ignores ? "failed" : "changed");
  Words volumes;
  for (int volume = lacks(Gap::SlidersMoveInSteps) ? 1 : 30; !ignores && volume <= 30; ++volume)
    volumes.push_back(formatted("volume {}", volume));
  EXPECT_EQ(logged(), volumes);
  EXPECT_EQ(error_code(in_window({"fill", "Volume", "101"})), "bad_argument");
  EXPECT_THAT(logged(), IsEmpty());
}

TEST_P(Controls, APasswordIsInNoView) {
  for (const Words& words :
       {Words{"snapshot", "--all"}, Words{"tree"}, Words{"find", "", "--type", "Edit"},
        Words{"find", "hunter"}, Words{"fill", "Password", "hunter3", "--diff"}}) {
    EXPECT_THAT(act(words).dump(), Not(HasSubstr("hunter")));
  }
  // The views do list the field, so the value is absent because it is withheld.
  for (const Words& words : {Words{"snapshot", "--all"}, Words{"find", "", "--type", "Edit"}})
    EXPECT_THAT(act(words).dump(), HasSubstr("Password"));
  EXPECT_THAT(logged(), Contains("password hunter3"));
  for (const Words& words : {Words{"snapshot", "--skeleton"}, Words{"fill", "Password", "hunter3"}})
    EXPECT_THAT(act(words).dump(), Not(HasSubstr("hunter")));
  for (const Words& words :
       {Words{"click", "Pasword", "--timeout", "0"}, Words{"toggle", "Password"}})
    EXPECT_THAT(failure(in_window(words)).dump(), Not(HasSubstr("hunter")));
  for (const auto& file : std::filesystem::recursive_directory_iterator(scratch / "state")) {
    if (file.is_regular_file()) {
      EXPECT_THAT(content_of(file.path().string()), Not(HasSubstr("hunter"))) << file;
    }
  }
  const Json read = try_json(in_window({"read", "Password"}));
  EXPECT_EQ(read.value("text", "withheld"), "withheld");
}

TEST_P(Controls, CheckBoxesAndRadioButtonsAreSet) {
  EXPECT_EQ(act_despite(Gap::CheckBoxesNeedPointer, {"check", "Gift wrap"}), "changed");
  EXPECT_EQ(outcome_of(act({"check", "Gift wrap"})), "unchanged");
  EXPECT_THAT(logged(), ElementsAre("wrap True"));
  EXPECT_EQ(act_despite(Gap::CheckBoxesNeedPointer, {"toggle", "Gift wrap"}), "changed");
  EXPECT_THAT(logged(), ElementsAre("wrap False"));
  EXPECT_EQ(act_despite(Gap::CheckBoxesNeedPointer, {"select", "Large"}), "changed");
  EXPECT_THAT(logged(), ElementsAre("large True"));
  EXPECT_EQ(act({"is", "Small", "checked"})["value"], false);
}

TEST_P(Controls, AnOptionIsChosenByName) {
  EXPECT_EQ(act_despite(Gap::ComboBoxesNeedKeys, {"select", "Colour", "Blue"}), "changed");
  EXPECT_THAT(logged(), ElementsAre("colour Blue"));
  const Json miss = failure(in_window({"select", "Colour", "Pink"}));
  EXPECT_EQ(outcome_of(miss), "not_found");
  EXPECT_THAT(each(miss["candidates"], "name"), ElementsAre("Red", "Green", "Blue"));
  EXPECT_EQ(act({"get", "Colour", "value"})["value"], "Blue");
  EXPECT_EQ(act({"is", "Colour", "expanded"})["value"], false);
}

TEST_P(RichControls, ATabShowsItsPage) {
  const std::string on_one = ref("On One");
  EXPECT_THAT(each(act({"select", "Two", "--diff"})["changes"]["added"], "name"),
              Contains("On Two"));
  EXPECT_EQ(error_code({"click", on_one}), "stale_ref");
  act({"select", "One"});
  text({"click", on_one, "-q"});
  EXPECT_THAT(logged(), ElementsAre("page 1", "page 0", "clicked On One"));
}

TEST_P(RichControls, ExpandOnlyExpands) {
  EXPECT_EQ(act_despite(Gap::TreesNeedPointer, {"expand", "Details"}), "changed");
  EXPECT_EQ(outcome_of(act({"expand", "Details"})), "unchanged");
  EXPECT_THAT(text({"snapshot", "--window", window}), HasSubstr("Fine print"));
  EXPECT_THAT(logged(), ElementsAre("details True"));
  EXPECT_EQ(act_despite(Gap::TreesNeedPointer, {"collapse", "Details"}), "changed");
  EXPECT_THAT(logged(), ElementsAre("details False"));
}

TEST_P(RichControls, ASelectorReachesWhatIsScrolledAway) {
  act({"click", "Far"});
  EXPECT_THAT(logged(), ElementsAre("clicked Far"));
}

TEST_P(RichControls, AHugeTableIsReadOnlyWhereItIsShown) {
  const int rows = lacks(Gap::ShorterTable) ? 2500 : 100'000;
  open({"--title", "Huge", "--rows", std::to_string(rows)});
  const std::string view = text({"snapshot", "--window", window});
  if (lacks(Gap::NoTableRows)) {
    EXPECT_THAT(view, Not(HasSubstr("Item 0")));
    return;
  }
  EXPECT_THAT(view, HasSubstr(R"("Item 1" = "10 kg")"));
  const int headers = lacks(Gap::IsPage) ? 1 : 0;
  EXPECT_THAT(view, HasSubstr(formatted(" of {})", rows + headers)));
  EXPECT_THAT(view, Not(HasSubstr("Item 50")));
  const std::string row = ref("Item 1");
  EXPECT_EQ(outcome({"select", row}), "changed");
  EXPECT_THAT(logged(), Contains("row Item 1"));
  EXPECT_EQ(
      json({"read", row, "--cells", formatted("A{}:B{}", 2000 + headers, 2001 + headers)})["rows"]
          .dump(),
      R"([["Item 1999","19990 kg"],["Item 2000","20000 kg"]])");
  EXPECT_EQ(json({"find", "Item 1234", "--in", row, "--from", "1200"})["matches"].at(0)["row"],
            1235 + headers);
  EXPECT_EQ(outcome({"select", row, "--row", std::to_string(2400 + headers)}), "changed");
  EXPECT_THAT(logged(), Contains("row Item 2399"));
}

TEST_P(Controls, RealKeysReachTheTarget) {
  EXPECT_EQ(error_code(in_window({"type", "x", "--target", "Name", "--headless"})),
            "policy_denied");
  act_despite(Gap::FocusNeedsPointer, {"focus", "Name"});
  EXPECT_EQ(act({"is", "Name", "focused"})["value"], true);
  EXPECT_EQ(act({"type", "{x} " + sample(), "--target", "Name", "--submit"})["via"], "keyboard");
  EXPECT_THAT(logged(), Contains("submitted {x} " + sample()));
  const Words select_line =
      lacks(Gap::IsOnMac) ? Words{"Cmd+Left", "Cmd+Shift+Right"} : Words{"Home", "Shift+End"};
  act(Words{"key"} + select_line + Words{"{Delete}ab{Left}c{Enter}"});
  EXPECT_THAT(logged(), Contains("submitted acb"));
}

TEST_P(Contract, TheRealPointerHitsTheTargetInACoveredWindow) {
  const std::string count = ref("Count");
  const std::string first = window;
  open({"--title", "Cover"});
  EXPECT_EQ(json({"click", count, "--headed", "-q"})["via"], "pointer");
  EXPECT_THAT(text({"snapshot", "--window", first}), HasSubstr("Count: 1"));
  EXPECT_THAT(logged(), ElementsAre("clicked Count"));
}

}  // namespace
}  // namespace deskhand::test
