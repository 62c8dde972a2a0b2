// Tests what only UI Automation has: virtual rows, blocked calls, and providers that misbehave.
#include <algorithm>

#include "end_to_end/driver.hpp"

namespace deskhand::test {
namespace {

class Patterns : public OnDesktop {
 protected:
  void open(const std::string& kind, const Words& options = {}) {
    window = launch(Words{FIXTURE_PROGRAM, kind, scratch / "log"} + options)["ref"];
  }
  Words in_window(const Words& words) const { return words + Words{"--window", window}; }
  Json act(const Words& words) { return json(in_window(words)); }
  Words logged() { return lines_of(content_of(scratch / "log")); }

  std::string window;
};

TEST_F(Patterns, AFarRowOfAVirtualListIsFoundRealizedAndSelected) {
  open("uia", {"--rows", "100000"});
  const std::string third = ref_of(window, "Item 3");
  EXPECT_EQ(outcome_of(act({"select", "Item 90000"})), "changed");
  EXPECT_THAT(text({"snapshot", "--window", window}), HasSubstr("Item 90001"));
  EXPECT_EQ(outcome({"select", third}), "changed");
  EXPECT_THAT(logged(), ElementsAre("row Item 90000", "row Item 3"));
}

TEST_F(Patterns, ADocumentsTextIsRead) {
  open("uia");
  EXPECT_EQ(act({"read", "Letter"})["text"], "Dear reader");
}

TEST_F(Patterns, ADocumentWithControlsIsReadAsOneText) {
  open("uia", {"--hard", "page"});
  EXPECT_EQ(act({"read", "document:"})["text"], "Read our terms first.");
}

TEST_F(Patterns, AFlatSheetIsShownInRowsAndFilledByAddress) {
  open("uia", {"--stand-in", "sheet"});
  EXPECT_EQ(outcome_of(act({"fill", "cell:B2", "42"})), "changed");
  act({"fill", "cell:AA50000", "far"});
  EXPECT_THAT(logged(), ElementsAre("B2 42", "AA50000 far"));
  const std::string view = text({"snapshot", "--window", window});
  EXPECT_THAT(view, HasSubstr("(rows 1-5 of 1048576)"));
  EXPECT_THAT(view, HasSubstr(R"([DataItem] "2" = "B: 42")"));
  EXPECT_THAT(lines_of(view), testing::SizeIs(3));
  EXPECT_EQ(act({"read", "--cells", "Z50000:AA50001"})["rows"].dump(), R"([["","far"],["",""]])");
  act({"fill", "cell:C2", "=B2-42"});
  EXPECT_EQ(act({"read", "--cells", "B2:C2"})["rows"].dump(), R"([["42","0"]])");
  EXPECT_EQ(act({"read", "--cells", "B2:C2", "--as", "formula"})["rows"].dump(),
            R"([["42","=B2-42"]])");
}

TEST_F(Patterns, StylesAndLinksOfADocumentBecomeMarkdown) {
  open("uia", {"--stand-in", "article"});
  EXPECT_EQ(act({"read", "Article", "--markdown"})["text"],
            "## 😀 Tools\n\nSee [the shop](https://shop.example/) today.\n\n- Saw\n- File");
}

TEST_F(Patterns, OnlyARealDialogAmongXamlsPopupsIsADialog) {
  open("uia", {"--stand-in", "xaml"});
  EXPECT_EQ(outcome_of(act({"click", "File"})), "changed");
  EXPECT_EQ(outcome_of(act({"click", "Edit"})), "changed");
  EXPECT_EQ(outcome_of(act({"click", "Undo"})), "changed");
  act({"menu", "File > Save as"});
  act({"menu", "File > Recent > a.txt"});
  EXPECT_THAT(logged(), ElementsAre("chose Undo", "chose Save as", "chose a.txt"));
  EXPECT_THAT(each(act({"menu"})["commands"], "path"),
              ElementsAre("File", "File > Save as", "File > Recent", "Edit", "Edit > Undo"));
  EXPECT_EQ(outcome_of(act({"click", "Discard"})), "dialog");
  EXPECT_EQ(error_code(in_window({"click", "Edit"})), "blocked");
}

TEST_F(Patterns, AStoreAppsTitleBarIsNoContent) {
  open("uia", {"--stand-in", "store-app"});
  EXPECT_THAT(each(act({"snapshot"})["elements"], "name"), ElementsAre("New note"));
  EXPECT_EQ(error_code(in_window({"menu"})), "not_found");
}

TEST_F(Patterns, ATerminalShowsItsScreenAndIsReadWithItsHistory) {
  open("uia", {"--stand-in", "terminal"});
  EXPECT_THAT(text({"snapshot", "--window", window}),
              HasSubstr(R"([Document] "PowerShell" = "PS> dir\nPS>")"));
  EXPECT_EQ(outcome_of(act({"type", "ls"})), "changed");
  EXPECT_EQ(act({"read", "PowerShell"})["text"], "scrolled away\nPS> dir\nPS>ls");
}

TEST_F(Patterns, ALinkIsFoundFarDownALongPage) {
  open("uia", {"--stand-in", "long-page", "--rows", "200"});
  const Json view = act({"snapshot"});
  EXPECT_EQ(view["elements"].size(), 21U);
  EXPECT_THAT(view["notes"].dump(), HasSubstr("--offscreen"));
  const std::string far_link = act({"get", "Story 190", "role"})["ref"];
  text({"click", far_link, "-q"});
  EXPECT_THAT(logged(), ElementsAre("followed Story 190"));
}

TEST_F(Patterns, APageThatIsTooSlowToReadWholeGivesWhatIsOnScreen) {
  open("uia", {"--stand-in", "long-page", "--rows", "2000", "--delay", "100"});
  const std::string link = ref_of(window, "Story 19");
  const Json all = act({"snapshot", "--offscreen"});
  EXPECT_THAT(each(all["elements"], "name"), Contains("Story 19"));
  EXPECT_THAT(all["notes"].dump(), HasSubstr("too large"));
  EXPECT_EQ(error_code(in_window({"click", "Story 1999", "--timeout", "0"})), "timeout");
  text({"click", link, "-q"});
  EXPECT_THAT(logged(), ElementsAre("followed Story 19"));
}

TEST_F(Patterns, AFarCellIsFilledByItsRefWhileATraceIsOn) {
  open("uia", {"--hard", "grid"});
  const std::string cell = act({"get", "cell:B4001", "role"})["ref"];
  text({"trace", "start", scratch / "trace"});
  // Scrolling turns the cell into a placeholder again.
  act({"scroll", "Orders", "down"});
  text({"fill", cell, "12 kg", "-q"});
  text({"trace", "stop"});
  EXPECT_THAT(logged(), ElementsAre("weight 12 kg"));
}

TEST_F(Patterns, ARowOfATableThatGivesNoCountIsFoundAndIsNotGone) {
  open("uia", {"--hard", "ledger", "--rows", "500"});
  EXPECT_THAT(each(act({"find", "Entry 499"})["matches"], "name"), ElementsAre("Entry 499"));
  EXPECT_EQ(error_code(in_window({"wait", "--target", "Entry 499", "--gone", "--timeout", "1"})),
            "timeout");
}

TEST_F(Patterns, ARecyclingListIsScrolledToARowByItsNumber) {
  open("uia", {"--hard", "list"});
  const std::string third = each(act({"find", "Delete"})["matches"], "ref").at(2);
  EXPECT_THAT(failure(in_window({"read", "--cells", "90000"})).value("hint", ""),
              HasSubstr("--row 90000"));
  EXPECT_EQ(outcome_of(act({"select", "Records", "--row", "90000"})), "changed");
  EXPECT_EQ(error_code({"click", third}), "stale_ref");
  EXPECT_THAT(logged(), ElementsAre("selected Record 90000"));
}

TEST_F(Patterns, AMenuThatHasItemsOnlyWhileOpenIsListedAndRun) {
  open("uia", {"--hard", "menu"});
  EXPECT_THAT(text({"menu", "--window", window}),
              HasSubstr("\"Edit\" >\n  \"Undo\" [disabled]\n  \"Replace…\" Ctrl+H\n"));
  EXPECT_EQ(error_code(in_window({"menu", "Edit > Undo"})), "disabled");
  act({"menu", "Edit > Replace"});
  EXPECT_THAT(logged(), ElementsAre("opened", "closed", "opened", "closed", "opened", "replaced"));
}

TEST_F(Patterns, ADeepTreeAndAFalseCountGiveABoundedAnswer) {
  open("uia", {"--hard", "deep"});
  EXPECT_THAT(act({"snapshot"})["notes"].dump(), HasSubstr("too deep"));
  EXPECT_EQ(error_code(in_window({"read", "Boast", "--cells", "A2000000000"})), "unsupported");
}

TEST_F(Patterns, ADialogInsideTheWindowBlocksIt) {
  open("uia");
  EXPECT_EQ(outcome_of(act({"click", "Sheet"})), "dialog");
  EXPECT_EQ(error_code(in_window({"click", "Nothing"})), "blocked");
  EXPECT_EQ(outcome_of(act({"click", "Dismiss"})), "closed");
}

TEST_F(Patterns, AControlHasOneRefWhicheverReaderFindsIt) {
  open("hybrid");
  const Json before = act({"snapshot"})["elements"];
  ASSERT_EQ(outcome_of(act({"click", "Ask"})), "dialog");
  const Json blocked = act({"snapshot"})["elements"];
  for (const char* name : {"Count: 0", "Nothing", "Name:", "Gift wrap", "Colour:", "Two", "Details",
                           "Item 1", "Fruit 0"}) {
    EXPECT_EQ(ref_named(blocked, name), ref_named(before, name)) << name;
  }
  EXPECT_EQ(outcome_of(act({"click", "No"})), "closed");
}

TEST_F(Patterns, AProviderThatHangsIsNamed) {
  open("uia");
  EXPECT_EQ(outcome_of(act({"click", "Hang later"})), "pending");
  EXPECT_EQ(error_code(in_window({"snapshot"})), "unresponsive");
}

TEST_F(Patterns, AProviderThatDiesHasClosedItsWindow) {
  for (const char* button : {"Die now", "Die later"}) {
    open("uia");
    const std::string nothing = ref_of(window, "Nothing");
    EXPECT_EQ(outcome_of(act({"click", button})), "closed");
    EXPECT_EQ(error_code({"click", nothing}), "stale_ref");
  }
}

class SimulatedCore : public Patterns {
 protected:
  /// Runs a command, and returns what the simulated core logged during it.
  Words noted(const Words& words) {
    write_file(scratch / "uia", "");
    act(words);
    Words notes = lines_of(content_of(scratch / "uia"));
    EXPECT_THAT(notes, testing::Each(Not(StartsWith("breach"))));
    return notes;
  }

  static int elements_visited(const Words& notes) {
    int count = 0;
    for (const std::string& line : notes)
      count += line.back() <= '9' ? std::stoi(line.substr(line.rfind(' '))) : 0;
    return count;
  }
};

TEST_F(SimulatedCore, ThreeHundredControlsTakeFewRequestsAndLeakNothing) {
  open("uia", {"--buttons", "300"});
  EXPECT_GT(act({"snapshot", "--budget", "100000"})["elements"].size(), 300U);
  const Words notes = noted({"snapshot"});
  const auto is_cache_request = [](const std::string& line) {
    return line.starts_with("cache") || line.starts_with("find") || line.starts_with("navigate");
  };
  EXPECT_THAT(std::ranges::count_if(notes, is_cache_request),
              testing::AllOf(testing::Gt(0), testing::Le(10)));
  // On a busy machine deskhand may end before its last thread has, and then nothing is counted.
  EXPECT_TRUE(
      eventually([&] { return testing::Value(noted({"snapshot"}), Contains("no objects left")); }));
}

TEST_F(SimulatedCore, AnActionHearsEventsAndLeaksNothing) {
  open("uia");
  EXPECT_TRUE(eventually([&] {
    const Words notes = noted({"click", "button:Count"});
    return testing::Value(notes, testing::IsSupersetOf({"event", "no objects left"}));
  }));
}

TEST_F(SimulatedCore, ABigGridIsNeverCountedThrough) {
  open("uia", {"--rows", "100000", "--top", "90000"});
  EXPECT_THAT(text({"snapshot", "--window", window}),
              testing::AllOf(HasSubstr("Item 90004"), Not(HasSubstr("Item 89999")),
                             HasSubstr("(99995 more")));
  EXPECT_LT(elements_visited(noted({"snapshot"})), 2000);
}

TEST_F(SimulatedCore, NothingWaitsBehindABlockedCall) {
  open("uia");
  const Json asked = act({"click", "Ask"});
  ASSERT_EQ(outcome_of(asked), "dialog");
  // The next commands do not even load the core.
  EXPECT_THAT(noted({"find", "Yes"}), IsEmpty());
  EXPECT_EQ(error_code(in_window({"snapshot"})), "blocked");
  EXPECT_EQ(outcome({"click", ref_named(asked["elements"], "Yes")}), "closed");
  EXPECT_THAT(noted({"snapshot"}), Contains(StartsWith("cache")));
  EXPECT_THAT(logged(), ElementsAre("clicked Ask", "answer yes"));
}

}  // namespace
}  // namespace deskhand::test
