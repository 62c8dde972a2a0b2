// Tests real work in LibreOffice. The proof is the file that LibreOffice writes.

#include "end_to_end/contract.hpp"
#include "end_to_end/linux/on_x11.hpp"
#include "os/files.hpp"

namespace deskhand::test {
namespace {

class Office : public OnX11 {
 protected:
  void open(const Words& arguments) {
    const std::string profile = scratch / "profile";
    for (const std::string& folder : {profile, profile + "/user"}) make_folder(folder);
    write_file(profile + "/user/registrymodifications.xcu",
               content_of(SOURCE_FOLDER "/tests/fixtures/office.xcu"));
    window = launch(Words{"soffice", "-env:UserInstallation=file://" + profile, "--norestore"} +
                    arguments)["ref"];
  }

  Json act(const Words& words) {
    return json(words + Words{"--window", window, "--deadline", "120"});
  }

  void save_in_dialog(const std::string& path, const std::string& button) {
    text({"wait", "--target", "edit:Name", "--window", window, "--timeout", "120"});
    act({"fill", "edit:Name", path, "-q"});
    // The window behind has a Save button too, which the dialog blocks.
    act({"click", "button:" + button, "-q"});
    ASSERT_TRUE(eventually([&] { return !content_of(path).empty(); }));
  }

  /// Saves the spreadsheet, and returns the XML of its cells.
  std::string saved_sheet() {
    EXPECT_EQ(outcome_of(act({"menu", "File > Save As"})), "dialog");
    save_in_dialog(scratch / "sheet.ods", "Save");
    std::string saved;
    EXPECT_TRUE(eventually([&] {
      saved = try_run({"unzip", "-p", scratch / "sheet.ods", "content.xml"}).output;
      return saved.ends_with(">");
    }));
    return saved;
  }

  /// Opens a text document. `body` is flat OpenDocument, which `File > Save` writes back as such.
  void open_text(const std::string& body) {
    write_file(scratch / "text.fodt",
               R"(<?xml version="1.0" encoding="UTF-8"?><office:document office:version="1.2" )"
               R"(xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" )"
               R"(xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" )"
               R"(office:mimetype="application/vnd.oasis.opendocument.text">)"
               "<office:body><office:text>" +
                   body + "</office:text></office:body></office:document>");
    open({"--nologo", scratch / "text.fodt"});
  }

  std::string window;
};

TEST_F(Office, CalcSumsAndSaves) {
  open({"--calc"});
  for (const auto& [cell, value] : {std::pair{"A1", "12"},
                                    {"A2", "30.5"},
                                    {"A3", "7"},
                                    {"B1", "Spaß, \"so\""},
                                    {"C50000", "far"},
                                    {"A4", "=SUM(A1:A3)"},
                                    {"D1", "gone"}})
    EXPECT_EQ(act({"fill", std::string("cell:") + cell, value, "-q"})["via"], "fill") << cell;
  EXPECT_EQ(act({"clear", "cell:D1", "-q"})["via"], "keyboard");
  EXPECT_EQ(act({"read", "cell:A4"})["text"], "49.5");
  EXPECT_EQ(act({"read", "--cells", "50000"})["rows"].dump(), R"([["","","far"]])");
  EXPECT_EQ(text({"read", "--cells", "A1:D2", "--csv", "--window", window}),
            "12,\"Spaß, \"\"so\"\"\",,\n30.5,,,\n");
  EXPECT_THAT(text({"snapshot", "--window", window}), HasSubstr(R"([DataItem] "4" = "A: 49.5")"));
  const std::string saved = saved_sheet();
  for (const char* part : {R"(office:value="30.5")", "of:=SUM([.A1:.A3])", R"(office:value="49.5")",
                           ">far<", ">Spaß, "})
    EXPECT_THAT(saved, HasSubstr(part));
  EXPECT_THAT(saved, Not(HasSubstr("gone")));
}

// Each command here follows within the time for which the objects of blank cells are used again.
TEST_F(Office, CalcsViewFollowsCellsThatGetOrLoseTheirText) {
  open({"--calc"});
  const auto rows = [&] {
    std::string shown;
    for (const Json& element : Json(act({"snapshot"}).at("elements"))) {
      const std::string value = element.value("value", "");
      if (element.at("role") == "DataItem" && value.find(": ") == 1)
        shown += element.at("name").get<std::string>() + value + ";";
    }
    return shown;
  };
  act({"fill", "cell:D5", "old", "-q"});
  act({"fill", "cell:D5", R"(=IF(B2="x";"yes";""))", "-q"});
  EXPECT_EQ(rows(), "");
  act({"fill", "cell:B2", "x", "-q"});
  EXPECT_EQ(rows(), "2B: x;5D: yes;");
  act({"menu", "Sheet > Insert Rows > Rows Above", "-q"});
  EXPECT_EQ(rows(), "3B: x;6D: yes;");
  act({"key", "Ctrl+Z", "-q"});
  EXPECT_EQ(rows(), "2B: x;5D: yes;");
  EXPECT_EQ(outcome_of(act({"key", "Delete", "-q"})), "changed");
  EXPECT_EQ(rows(), "");
  EXPECT_EQ(act({"read", "--cells", "B2"})["rows"].dump(), R"([[""]])");
  for (const Words& words : {Words{"fill", "cell:C2", "=1/0", "-q"}, Words{"read", "cell:C2"},
                             Words{"read", "--cells", "A1:C3"}})
    EXPECT_THAT(act(words)["notes"].dump(), HasSubstr("C2 has an empty result or an error"));
  EXPECT_EQ(act({"read", "--cells", "B2:C2", "--as", "shown"})["rows"].dump(),
            R"([["","#DIV/0!"]])");
  const std::string quoted = R"([["\"q\"","1"],["a\nb","\"q\" 2"]])";
  act({"fill", "cell:A8", "--table", quoted, "-q"});
  EXPECT_EQ(act({"read", "--cells", "A8:B9", "--as", "shown"})["rows"].dump(), quoted);
  EXPECT_THAT(saved_sheet(), testing::AllOf(HasSubstr("of:=IF("), Not(HasSubstr(">x<"))));
}

// Calc clears a cell only by a key, so `clear` needs both the input lock and the program's lock.
// `input` holds the input lock throughout, and takes the program's lock for each fill. If `clear`
// took the locks in the other order, one of the commands would wait until its deadline and fail.
TEST_F(Office, ClearingACellWaitsForARunningInputWithoutADeadlock) {
  open({"--calc"});
  act({"fill", "cell:A1", "gone", "-q"});
  const RunningProcess input = start({DESKHAND_PROGRAM, "input", R"([
      {"press": {"key": "Escape"}},
      {"fill": {"target": "cell:B1", "value": "early"}},
      {"delay": {"duration": "5s"}},
      {"fill": {"target": "cell:C1", "value": "late"}}])",
                                      "--window", window, "--deadline", "90", "-q"});
  act({"wait", "--target", "cell:B1", "--value", "early", "--timeout", "90"});
  EXPECT_EQ(act({"clear", "cell:A1", "-q"})["via"], "keyboard");
  input.finish();
  EXPECT_THAT(saved_sheet(),
              testing::AllOf(HasSubstr(">early<"), HasSubstr(">late<"), Not(HasSubstr("gone"))));
}

TEST_F(Office, TheRealPointerHitsCalcsOwnWidgets) {
  open({"--calc"});
  act({"click", "cell:D7", "--headed", "-q"});
  act({"type", "x", "--submit", "-q"});
  EXPECT_EQ(act({"read", "cell:D7"})["text"], "x");
  act({"click", "button:Italic", "--headed", "-q"});
  text({"wait", "--target", "button:Italic", "--state", "checked", "--window", window, "--timeout",
        "60"});
}

TEST_F(Office, ADropDownInCalcIsAComboBoxThatSelectWorks) {
  open({"--calc"});
  for (const auto& [cell, value] : {std::pair{"A1", "Item"},
                                    {"B1", "Price"},
                                    {"A2", "apple"},
                                    {"B2", "30"},
                                    {"A3", "berry"},
                                    {"B3", "10"}})
    act({"fill", std::string("cell:") + cell, value, "-q"});
  act({"select", "cell:A1", "-q"});
  EXPECT_EQ(outcome_of(act({"menu", "Data > Sort", "-q"})), "dialog");
  const Json dialog = json({"snapshot", "--window", "Sort"});
  std::string key;
  for (const Json& element : dialog.at("elements")) {
    if (element.at("role") == "ComboBox" && element.value("value", "") == "Item")
      key = element.at("ref");
  }
  ASSERT_FALSE(key.empty());
  EXPECT_EQ(error_code({"select", key, "Weight", "--timeout", "0"}), "not_found");
  EXPECT_EQ(outcome({"select", key, "Price"}), "changed");
  EXPECT_EQ(json({"get", key, "value"})["value"], "Price");
  text({"click", "OK", "--window", "Sort", "-q"});
  EXPECT_THAT(saved_sheet(), testing::ContainsRegex(">Item<.*>berry<.*>apple<"));
}

TEST_F(Office, ASearchReachesWritersLaterPages) {
  std::string body;
  for (int number = 1; number <= 60; ++number) {
    body += "<text:p>Paragraph " + std::to_string(number) + ".";
    for (int count = 0; count < 10; ++count) body += " The members met and agreed.";
    body += "</text:p>";
  }
  open_text(body + "<text:p>The branch is in Porto.</text:p>");
  act({"wait", "Porto", "--timeout", "100"});
  EXPECT_THAT(act({"find", "Porto"})["matches"].dump(), HasSubstr("The branch is in Porto."));
  EXPECT_EQ(error_code({"wait", "Porto", "--gone", "--window", window, "--timeout", "0"}),
            "timeout");
  act({"wait", "Madrid", "--gone", "--timeout", "60"});
}

TEST_F(Office, AHeadingInWriterIsALineOfItsOwn) {
  open_text(R"(<text:p>First words.</text:p><text:h text:outline-level="1">Results</text:h>)"
            "<text:p>Sales rose.</text:p>");
  act({"wait", "Sales rose.", "--timeout", "100"});
  const Json view = act({"snapshot", "--root", "document:"});
  std::string heading;
  for (const Json& element : view.at("elements")) {
    const std::string line = element.dump();
    if (line.find("Results") == std::string::npos) continue;
    EXPECT_THAT(line, Not(HasSubstr("Sales rose.")));
    heading = element.at("ref");
  }
  act({"fill", heading, "Findings", "-q"});
  act({"menu", "File > Save", "-q"});
  ASSERT_TRUE(file_eventually_has(scratch / "text.fodt", ">Findings</text:h>"));
  EXPECT_TRUE(file_eventually_has(scratch / "text.fodt", ">Sales rose.</text:p>"));
}

TEST_F(Office, APhraseIsReachedOnAnyPageOfALongText) {
  std::string book;
  for (int line = 1; line <= 1000; ++line) book += "😀 Line " + std::to_string(line) + ".\n";
  write_file(scratch / "book.txt", book);
  open({"--writer", scratch / "book.txt"});
  act({"wait", "--target", "document:", "--timeout", "100"});
  EXPECT_EQ(act({"read", "document:", "--full"})["text"].get<std::string>() + "\n", book);
  act({"replace", "document:", "Line 700.", "Row 700.", "-q"});
  act({"select", "document:", "--text", "Line 5.", "-q"});
  act({"type", "Five", "-q"});
  EXPECT_EQ(error_code({"replace", "document:", "Line 1001", "x", "--window", window}),
            "not_found");
  const auto shows = [&](const char* line) {
    return text({"snapshot", "--window", window}).find(line) != std::string::npos;
  };
  act({"scroll", "document:", "bottom", "-q"});
  EXPECT_TRUE(shows("Line 1000.") && !shows("Line 960."));
  act({"scroll", "document:", "up", "--pages", "2", "-q"});
  EXPECT_TRUE(shows("Line 9") && !shows("Line 9.") && !shows("Line 1000."));
  act({"menu", "File > Save", "-q"});
  act({"click", "Use Text Format", "-q"});
  EXPECT_TRUE(file_eventually_has(scratch / "book.txt", "Line 4.\n😀 Five\n😀 Line 6."));
  EXPECT_TRUE(file_eventually_has(scratch / "book.txt", "Line 699.\n😀 Row 700.\n😀 Line 701."));
}

TEST_F(Office, AReplacementOutOfViewMayChangeItsParagraphsHeight) {
  std::string filler;
  for (int count = 0; count < 30; ++count) filler += " and so on";
  std::string body;
  for (int number = 1; number <= 90; ++number)
    body += "<text:p>Clause " + std::to_string(number) + " starts.</text:p>";
  open_text(body + "<text:p>Preface" + filler + " ends.</text:p>");
  act({"wait", "Preface", "--timeout", "100"});
  act({"replace", "document:", "Preface" + filler, "Short", "-q"});
  act({"replace", "document:", "Clause 5 starts", "Rule" + filler + " 5", "-q"});
  act({"replace", "document:", "Clause 70 starts", "Title\nRule 70", "-q"});
  act({"menu", "File > Save", "-q"});
  for (const std::string& paragraph :
       Words{"Short ends.", "Rule" + filler + " 5.", "Title", "Rule 70."})
    EXPECT_TRUE(file_eventually_has(scratch / "text.fodt", ">" + paragraph + "</text:p>"))
        << paragraph;
}

TEST_F(Office, WritersFormatsAreReadAndADroppedFormatIsNoted) {
  write_file(scratch / "page.html",
             "<meta charset=utf-8><h2>Plan</h2><p>😀 <b>Bold</b> and <a "
             "href='http://localhost/a'>linked</a>.</p>"
             "<ul><li>Item</li></ul><table><tr><td>a<td>b<td>x<tr><td>c<td>d<td>y<tr><td "
             "colspan=2>wide<td>z</table><p>End</p>");
  open({"--writer", scratch / "page.html"});
  act({"wait", "End", "--timeout", "100"});
  act({"fill", "cell:B2", "e", "-q"});
  EXPECT_EQ(act({"read", "document:", "--markdown"})["text"],
            "## Plan\n\n😀 **Bold** and [linked](http://localhost/a).\n\n- Item\n\n| a | b | x "
            "|\n|---|---|---|\n| c | e | y |\n| wide |  | z |\n\nEnd");
  environment["DESKHAND_TRACE"] = scratch / "trace";
  act({"replace", "document:", "End", "Fin", "-q"});
  act({"select", "document:", "--text", "Bold", "-q"});
  EXPECT_THAT(text({"trace", "export", scratch / "trace"}),
              testing::AllOf(HasSubstr("replace document: End Fin\n"),
                             HasSubstr("select document: --text Bold\n")));
  const Json format = act({"get", "document:", "format"})["value"];
  EXPECT_EQ(format.size(), 1U);
  EXPECT_EQ(format.at(0)["bold"], true);
  const std::string paragraph = act({"find", "linked"})["matches"].at(0)["ref"];
  EXPECT_THAT(act({"fill", paragraph, "Plain", "-q"})["notes"].dump(), HasSubstr("`replace`"));
}

TEST_F(Office, AReplacementSparesNotesFieldsAndTrackedChanges) {
  open_text(
      R"(<text:p>The claim<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>)"
      "<text:note-body><text:p>Source</text:p></text:note-body></text:note> is true.</text:p>"
      R"(<text:p>By <text:author-name text:fixed="true">Jane Roe</text:author-name> today</text:p>)"
      "<text:p>Pay within thirty days.</text:p>");
  act({"wait", "thirty", "--timeout", "100"});
  for (const auto& [phrase, other] :
       {std::pair{"claim1 is", "statement was"}, {"Roe today", "Doe tomorrow"}})
    EXPECT_EQ(error_code({"replace", "document:", phrase, other, "--window", window}),
              "not_invokable")
        << phrase;
  act({"replace", "document:", "claim1 is", "point1 was", "-q"});
  act({"menu", "Edit > Track Changes > Record", "-q"});
  act({"replace", "document:", "thirty", "ten", "-q"});
  EXPECT_EQ(act({"read", "document:"})["text"],
            "The point1 was true.\nBy Jane Roe today\nPay within ten days.");
  act({"menu", "File > Save", "-q"});
  ASSERT_TRUE(file_eventually_has(scratch / "text.fodt", "<text:deletion>"));
  EXPECT_TRUE(file_eventually_has(scratch / "text.fodt", ">Source</text:p>"));
}

TEST_F(Office, AReplacementSplitsAndJoinsParagraphs) {
  open_text(
      "<text:p>One ends. Two starts.</text:p><text:p>Three ends.</text:p><text:p>Four starts "
      "here.</text:p>");
  act({"wait", "Four", "--timeout", "100"});
  EXPECT_EQ(act({"replace", "document:", "ends. Two", "stops.\nNew\nSecond", "-q"})["via"], "fill");
  const Words join{"replace",  "document:", "ends.\nFour starts here.", "and four start\nthere.",
                   "--window", window};
  EXPECT_EQ(error_code(join + Words{"--headless"}), "not_invokable");
  EXPECT_THAT(act({"read", "document:"})["text"].get<std::string>(),
              testing::EndsWith("Three ends.\nFour starts here."));
  EXPECT_EQ(json(join + Words{"--deadline", "120"})["via"], "keyboard");
  EXPECT_THAT(act({"read", "document:"})["text"].get<std::string>(),
              testing::EndsWith("Three and four start\nthere."));
  act({"menu", "File > Save", "-q"});
  for (const char* paragraph :
       {">One stops.</text:p>", ">New</text:p>", ">Second starts.</text:p>"})
    EXPECT_TRUE(file_eventually_has(scratch / "text.fodt", paragraph)) << paragraph;
  EXPECT_THAT(content_of(scratch / "text.fodt"), Not(HasSubstr("<text:line-break")));
}

TEST_F(Office, CalcTakesABlockAndTellsWhatItShows) {
  open({"--calc"});
  const Json reply =
      act({"fill", "cell:A1", "--table", "south\t$4.50\nsou\t=SUM(B1:B1)*3\n007\t1/2", "-q"});
  EXPECT_THAT(reply["notes"].dump(), HasSubstr("B3 holds"));
  text({"clipboard", "set", "mine"});
  act({"select", "cell:A2:B3", "-q"});
  EXPECT_EQ(act({"read", "--cells", "A1:B2", "--as", "shown"})["rows"].dump(),
            R"([["south","$4.50"],["sou","$13.50"]])");
  EXPECT_EQ(act({"read", "--cells", "B1:B2", "--as", "formula"})["rows"].dump(),
            R"([["4.5"],["=SUM(B1:B1)*3"]])");
  EXPECT_EQ(act({"get", "table:", "selection"})["value"], Json::array({"A2:B3"}));
  EXPECT_EQ(text({"clipboard", "get"}), "mine\n");
  EXPECT_EQ(error_code({"replace", "cell:B2", "13", "14", "--window", window}), "not_invokable");
  EXPECT_THAT(act({"fill", "cell:D1", "0042", "-q"})["notes"].dump(), HasSubstr("not exactly"));
  act({"select", "cell:D2", "-q"});
  act({"menu", "Format > Rows > Hide", "-q"});
  EXPECT_THAT(act({"fill", "cell:D1", "--table", "1\n2", "-q"})["notes"].dump(),
              HasSubstr("from D2 on, are in hidden"));
  act({"fill", "cell:C1", "--table", "=SUM(B1:B2)\n=SUM(B1:B3)", "-q"});
  EXPECT_EQ(act({"read", "--cells", "C1:C2", "--as", "formula"})["rows"].dump(),
            R"json([["=SUM(B1:B2)"],["=SUM(B1:B3)"]])json");
  EXPECT_THAT(saved_sheet(),
              testing::AllOf(HasSubstr("<text:p>sou</text:p>"), HasSubstr("<text:p>007</text:p>")));
}

TEST_F(Office, CalcTakesAPastedBlockAsItTakesSingleCells) {
  open({"--calc"});
  const Words odd{"south", "sou",  "teh",   "007", "+49 30", "- item",     "-5",    "12",
                  "1.5",   "=1+2", "$4.50", "",    "5%",     "say \"hi\"", "Привет"};
  act({"fill", "cell:A1", "--table", Json::array({odd}).dump(), "-q"});
  act({"fill", "cell:L3", "stale", "-q"});
  text({"clipboard", "set", "mine"});
  act({"select", "cell:B1:C2", "-q"});
  const Json reply = act({"fill", "cell:A2", "--table", Json(std::vector(5, odd)).dump(), "-q"});
  EXPECT_THAT(reply["notes"].dump(), HasSubstr("was pasted"));
  EXPECT_EQ(text({"clipboard", "get"}), "mine\n");
  for (const char* form : {"shown", "formula"}) {
    const Json rows = act({"read", "--cells", "A1:O6", "--as", form})["rows"];
    EXPECT_EQ(rows, Json(std::vector(6, rows[0]))) << form;
    EXPECT_EQ(rows[0][3], "007");
  }
}

// ATK drops the object of a cell after 15 seconds. A text with a quote is not pasted, and is slow.
TEST_F(Office, CalcTakesTheNumbersAtTheEndOfASlowBlock) {
  open({"--calc"});
  std::vector block(15, Words(10, "5\" disk"));
  block.emplace_back(10, "2.5");
  json({"fill", "cell:A1", "--table", Json(block).dump(), "-q", "--window", window, "--deadline",
        "600"});
  EXPECT_EQ(act({"read", "--cells", "A1:J16"})["rows"], Json(block));
}

TEST_F(Office, CalcRefusesABlockWithACoveredCellBeforeItWrites) {
  open({"--calc"});
  act({"select", "cell:B2:C3", "-q"});
  act({"menu", "Format > Merge and Unmerge Cells > Merge Cells", "-q"});
  const Words there{"--window", window, "--deadline", "120"};
  for (const char* cell : {"cell:C2", "cell:B3", "cell:C3"})
    EXPECT_EQ(error_code(Words{"fill", cell, "5"} + there), "not_invokable") << cell;
  const std::string large = Json(std::vector(10, Words(5, "text"))).dump();
  for (const char* corner : {"cell:A1", "cell:C3"})
    EXPECT_EQ(error_code(Words{"fill", corner, "--table", large} + there), "not_invokable");
  act({"fill", "cell:B2", "--table", "1\t\t2", "-q"});
  EXPECT_EQ(act({"read", "--cells", "A1:D3"})["rows"].dump(),
            R"([["","","",""],["","1","","2"],["","","",""]])");
}

TEST_F(Office, WriterReplacesAWordAndExportsAPdf) {
  std::string letter = "The colour of money\n";
  for (int line = 0; line < 200; ++line) letter += "Line " + std::to_string(line) + "\n";
  write_file(scratch / "letter.txt", letter + "Last colour");
  open({"--writer", scratch / "letter.txt"});

  EXPECT_EQ(act({"read", "document:", "--full"})["text"], letter + "Last colour");
  EXPECT_EQ(outcome_of(act({"menu", "Edit > Find and Replace"})), "dialog");
  act({"fill", "edit:Find", "colour", "-q"});
  act({"fill", "edit:Replace", "hue", "-q"});
  act({"click", "Replace All", "-q"});
  act({"click", "button:Close", "-q"});
  EXPECT_EQ(outcome_of(act({"menu", "File > Export As > Export Directly as PDF"})), "dialog");
  save_in_dialog(scratch / "letter.pdf", "Export");
  std::string printed;
  ASSERT_TRUE(eventually([&] {
    return (printed = try_run({"pdftotext", scratch / "letter.pdf", "-"}).output).find("Last") !=
           std::string::npos;
  }));
  EXPECT_THAT(printed, testing::AllOf(HasSubstr("The hue of money"), HasSubstr("Last hue"),
                                      Not(HasSubstr("colour"))));
}

}  // namespace
}  // namespace deskhand::test
