// Works on parts of texts, ranges of cells, multiple selections and dates, in WinForms and WPF.
#include "end_to_end/windows/dotnet_toolkits.hpp"

namespace deskhand::test {
namespace {

class Office : public Contract {
 protected:
  bool opens_fixture() const override { return false; }
  void SetUp() override {
    Contract::SetUp();
    open({"--title", "Fixture", "--form", "office"});
    shown_ = act({"snapshot"}).at("elements");
  }

  static bool is_wpf() { return GetParam().name == "wpf"; }
  /// Refs are taken from one snapshot, which saves a search in each command.
  std::string control(const std::string& name) const { return ref_named(shown_, name); }
  /// Returns the lines in which the program reports the state of its controls.
  Words report() {
    logged();
    json({"click", control("Report")});
    return logged();
  }

 private:
  Json shown_;
};

TEST_P(Office, APhraseIsSelectedAndReplacedAndKeepsItsFormat) {
  const std::string letter = control("Letter");
  const std::string note = control("Note");
  json({"select", note, "--range", "2:2"});
  json({"type", "x", "--target", note});
  json({"select", note, "--text", "two"});
  EXPECT_EQ(json({"get", note, "selection"})["range"].dump(), R"({"begin":15,"end":18})");
  json({"select", letter, "--text", "big red"});
  const Json format = json({"get", letter, "format"})["value"].at(0);
  EXPECT_EQ(format["range"].dump(), R"({"begin":19,"end":26})");
  EXPECT_EQ(format["bold"], true);
  EXPECT_EQ(format["color"], "#ff0000");
  if (is_wpf()) {
    EXPECT_EQ(
        json({"read", control("Invoice"), "--markdown"})["text"],
        "Parts\n\n- One *bolt*\n- **Two** nuts\n\n| Part | Price |\n|---|---|\n| Bolt | **3** |\n\n"
        "Thanks");
    EXPECT_EQ(error_code({"replace", letter, "red", "blue"}), "not_invokable");
    environment["DESKHAND_REAL_INPUT"] = "auto";
    // The space stands for a picture.
    EXPECT_EQ(error_code({"replace", control("Card"), "to all", "to-all"}), "not_invokable");
    EXPECT_EQ(error_code({"replace", control("Card"), "shop", "store"}), "not_invokable");
  } else {
    EXPECT_EQ(error_code({"replace", note, "three", std::string(40, 'x')}), "bad_argument");
  }
  json({"replace", letter, "red box is", "green crate\nis"});
  EXPECT_THAT(report(), testing::IsSupersetOf(
                            {"letter 😀 Dear reader,/the big green crate/is here.",
                             "bold big green", "note 😀 xone/cafe\u0301 😀/two three|two"}));
}

TEST_P(Office, CellsAndItemsAreSelectedAndABlockIsFilled) {
  const std::string people = control("People");
  json({"fill", "cell:A2", "--table", "Bob,41\nEve,7", "--in", people});
  json({"select", "cell:A1:B2", "--in", people});
  EXPECT_EQ(json({"get", people, "selection"})["value"], Json({"A1:B2"}));
  json({"select", control("Ash")});
  json({"select", control("Birch"), "--add"});
  json({"select", control("Cedar"), "--add"});
  json({"select", control("Ash"), "--remove"});
  EXPECT_THAT(report(),
              testing::IsSupersetOf({"cells A1,B1,A2,B2", "trees Birch,Cedar",
                                     "saved row 2: Bob 41 True", "saved row 3: Eve 7 False"}));
  // The first cell of the range is the current cell, and the item is selected already.
  json({"select", "cell:A1", "--in", people});
  json({"select", control("Cedar")});
  EXPECT_THAT(report(), testing::IsSupersetOf({"cells A1", "trees Cedar"}));
  if (is_wpf()) return;
  EXPECT_EQ(error_code({"select", control("Shown only")}), "not_invokable");
  // The grid rejects this name, and keeps its editor open.
  const Words rejected{"fill", "cell:A1", "--table", "Nobody", "--in", people};
  // MSAA tells the cell's stored value, and UI Automation tells the text of the open editor.
  if (GetParam().gaps == winforms_by_msaa.gaps) {
    EXPECT_EQ(error_code(rejected), "failed");
    return;
  }
  const std::string notes = json(rejected)["notes"].dump();
  EXPECT_THAT(notes, testing::AllOf(HasSubstr("the edit of A1 has not ended"),
                                    Not(HasSubstr("as written"))));
}

TEST_P(Office, DatesTooltipsAndNativeActionsAreReached) {
  EXPECT_EQ(json({"get", control("Report"), "description"})["value"], "Logs the state");
  json({"do", control("Volume"), "increment"});
  // Both pickers show the day before the month, unlike the system's locale.
  const Json filled = json({"fill", control("Date"), "2027-03-09"});
  EXPECT_EQ(outcome_of(filled), "changed");
  EXPECT_FALSE(filled.contains("notes"));
  EXPECT_EQ(error_code({"fill", control("Date"), "14:30"}), "bad_argument");
  EXPECT_THAT(report(), testing::IsSupersetOf({"volume 2", "saved old||3|2027-03-09"}));
  if (is_wpf()) return;
  json({"fill", control("Alarm"), "14:30"});
  json({"do", control("Report"), "show-menu"});
  act({"click", "Print"});
  EXPECT_THAT(logged(), ElementsAre("alarm 2020-01-02T14:30:00", "chose Print"));
}

INSTANTIATE_TEST_SUITE_P(Patterns, Office, testing::Values(winforms, wpf), by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(WineMsaa, Office, testing::Values(winforms_by_msaa), by_dotnet_toolkit);

}  // namespace
}  // namespace deskhand::test
