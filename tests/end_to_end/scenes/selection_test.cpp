// Shows multiple selections, editable cells, dates, tooltips and native actions.
#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

TEST_P(Scenes, ItemsAreAddedToASelectionAndAPlainSelectReplacesIt) {
  const auto expect_selections = [&](const std::string& list, const Words& names) {
    const auto select = [&](std::size_t index, const Words& flags) {
      const Json reply = act(Words{"select", names[index]} + flags);
      return outcome_of(reply) + " " + expanded("{items.selected}");
    };
    EXPECT_EQ(select(1, {}), "changed 1");
    EXPECT_EQ(select(2, {"--add"}), "changed 1,2");
    EXPECT_EQ(select(2, {"--add"}), "unchanged 1,2");
    EXPECT_EQ(select(0, {"--add"}), "changed 0,1,2");
    EXPECT_EQ(select(1, {"--remove"}), "changed 0,2");
    EXPECT_EQ(act({"get", list, "selection"})["value"], Json({names[0], names[2]}));
    EXPECT_EQ(select(2, {}), "changed 2");
    EXPECT_EQ(select(0, {}), "changed 0");
  };
  show("choices items Ash,Birch,Cedar name=Items");
  // A standard list of Win32 has no name.
  expect_selections(is({"win32"}) ? "list:" : "Items", {"Ash", "Birch", "Cedar"});
  if (has("multiple")) {
    show("table items 3 multiple=on name=Items");
    expect_selections(is({"win32"}) ? "table:" : "Items", {"Item 0", "Item 1", "Item 2"});
  }
}

TEST_P(Scenes, TooltipsActionsCellsAndDatesAreReached) {
  show(R"(
    button export Export tooltip='Writes a copy'
    on export click log exported)");
  EXPECT_EQ(act({"get", "Export", "description"})["value"], "Writes a copy");
  const Json actions = act({"get", "Export", "native-actions"})["value"];
  EXPECT_THAT(failure(in_window({"do", "Export", "fly"})).value("hint", ""),
              HasSubstr(actions.at(0).get<std::string>()));
  act({"do", "Export", actions.at(0)});
  EXPECT_THAT(logged(), ElementsAre("exported"));

  if (has("editable")) {
    environment["DESKHAND_REAL_INPUT"] = "auto";
    show("table items 3 editable=on");
    act({"fill", "cell:B1", "7 g"});
    act({"fill", "cell:B2", "--table", "8 g\n9 g\n"});
    EXPECT_EQ(error_code(in_window({"fill", "cell:A1", "Bolt"})), "not_invokable");
    EXPECT_EQ(error_code(in_window({"fill", "cell:B3", "--table", "1\n2"})), "not_found");
    EXPECT_EQ(expanded("{items.weights}"), "7 g,8 g,9 g");
  }
  if (has("date")) {
    show("date due 2026-01-02T03:04 name=Due\nbutton - Save");
    act({"fill", "Due", "2027-03-09T14:30"});
    EXPECT_EQ(expanded("{due}"), "2027-03-09T14:30");
    act({"fill", "Due", "00:05"});
    EXPECT_EQ(error_code(in_window({"fill", "Due", "2027-02-30"})), "bad_argument");
    EXPECT_EQ(expanded("{due}"), "2027-03-09T00:05");
  }
  if (is({"qt"})) {
    play("set due format dd/MM/yy");
    act({"fill", "Due", "2028-11-04"});
    EXPECT_THAT(expanded("{due}"), StartsWith("2028-11-04"));
  }
}

}  // namespace
}  // namespace deskhand::test
