// Tests traces, their export to scripts, and replay.
#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"
#include "features/replay/replay.hpp"
#include "features/replay/script.hpp"
#include "features/trace/expectations.hpp"
#include "features/trace/writer.hpp"
#include "frontends/mcp/command.hpp"
#include "fuzz/parsers.hpp"
#include "os/files.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct Replays : InMemory {
  Replays() { add_replay_command(table); }
  Json replay(const std::string& script, const Words& options = {}) {
    write_file(scratch / "script", script);
    return json(Words{"replay", "script", "-q", "--timeout", "0"} + options);
  }
};

TEST_F(Replays, AnExportNamesControlsAndLeavesOutLooksFailuresAndPasswords) {
  for (const char* name : {"Alice", "Bob"})
    world.add(world.add(main.root, Role::Group, name), Role::Button, "Delete");
  button("Twin");
  button("Twin");
  world.add(main.root, Role::Edit, "Name:").node.value = "";
  world.add(main.root, Role::Edit, "PIN").node.states.set(State::Password);
  text({"trace", "start", "trace"});
  const Json all = json({"snapshot"})["elements"];
  for (const std::size_t index : {3U, 5U}) text({"click", all[index]["ref"]});
  text({"click", "e999"});
  text({"fill", ref("Name:"), "--", "-a \"b\"\n${c}"});
  text({"fill", ref("PIN"), "hush"});
  text({"fill", "e999", "hush"});
  text({"trace", "stop"});
  text({"click", "Twin", "--window", "Main", "--nth", "1"});
  EXPECT_THAT(content_of(scratch / "trace"), Not(HasSubstr("hush")));
  const std::string script = text({"trace", "export", "trace"});
  EXPECT_EQ(script,
            "deskhand-script 1\n# Needs DESKHAND_SECRET_PIN in the environment.\n\nwindow "
            "program\nclick Delete --in Bob\n"
            "click Twin --nth 2\nfill Name \"-a \\\"b\\\"\\n\\${c}\"\nfill PIN --secret PIN\n");
  const std::size_t acts = world.acted_on.size();
  EXPECT_THAT(replay(script).value("error", ""), StartsWith("line 8: there is no secret"));
  EXPECT_EQ(world.acted_on.size(), acts);
  context.environment["DESKHAND_SECRET_PIN"] = "hush";
  EXPECT_EQ(replay(script)["ok"], true);
  EXPECT_EQ(world.acted_on.size(), acts + 4);
}

TEST_F(Replays, AnExportExpectsWhatADialogHasChangedInItsOwner) {
  const std::string filler(300, '-');
  Control& body = world.add(main.root, Role::Edit, "Body");
  const auto set_body = [&](const std::string& line) {
    body.node.value = filler + "\n" + line + "\n" + filler;
    body.node.value_length = body.node.value->size();
  };
  set_body("one foo here");
  FakeWindow& dialog = world.open("Replace", &main);
  Control& box = world.add(dialog.root, Role::CheckBox, "Match case");
  Control& replace = world.add(dialog.root, Role::Button, "Replace all");
  replace.on_press = [&] { set_body("one bar here"); };
  text({"trace", "start", "trace"});
  text({"check", "Match case", "--window", "Replace"});
  text({"click", "Replace all", "--window", "Replace"});
  text({"trace", "stop"});
  const std::string script = text({"trace", "export", "trace"});
  EXPECT_THAT(script,
              HasSubstr("check \"Match case\"\nexpect --state checked --target \"Match case\"\n"));
  EXPECT_THAT(script, testing::EndsWith("window program\nwait \"one bar here\" --type Edit\n"));
  box.node.states = {};
  set_body("one foo here");
  EXPECT_EQ(replay(script)["ok"], true);
  replace.on_press = [] {};
  set_body("nothing to replace");
  EXPECT_EQ(replay(script)["ok"], false);
}

TEST_F(Replays, APasswordStaysOutOfTheTraceHoweverItIsEntered) {
  Control& user = world.add(main.root, Role::Edit, "User");
  user.node.states.set(State::Focused);
  text({"trace", "start", "trace"});
  text({"type", "in the open", "--submit", "--window", "Main"});
  text({"type", "ann\nhush", "--window", "Main"});
  // A password prompt exists only while the steps run.
  const Control* prompt = nullptr;
  world.on_input = [&] {
    if (world.keys.back() != "Enter") return;
    if (prompt != nullptr) {
      World::remove(main.root, *std::exchange(prompt, nullptr));
      return;
    }
    Control& asked = world.add(main.root, Role::Edit, "Code");
    asked.node.states = {State::Password, State::Focused};
    prompt = &asked;
  };
  const Json enter = {{"press", {{"key", "enter"}}}};
  EXPECT_EQ(json({"input", Json::array({enter, {{"text", "hush"}}, enter}).dump(), "--window",
                  "Main"})["steps"],
            3);
  world.on_input = [] {};
  Control& pin = world.add(main.root, Role::Edit, "PIN");
  pin.node.states.set(State::Password);
  text({"type", "ann\thush", "--window", "Main"});
  const std::string second = R"({"fill":{"target":"PIN","value":"hush"}}])";
  for (const char* first : {"User", "e999"})
    text({"input", formatted(R"([{{"fill":{{"target":"{}","value":"ann"}}}},{})", first, second),
          "--window", "Main"});
  World::remove(main.root, pin);
  user.node.states = {};
  world.add(main.root, Role::Document, "Terminal").node.states.set(State::Focused);
  text({"type", "hush", "--window", "Main"});
  const std::string trace = content_of(scratch / "trace");
  EXPECT_THAT(lines_of(trace), testing::SizeIs(7));
  EXPECT_THAT(trace, testing::AllOf(HasSubstr("in the open"), Not(HasSubstr("hush"))));
}

TEST_F(Replays, TheStepsOfInputAreExportedWhereNamesWillDo) {
  Control& field = world.add(main.root, Role::Edit, "Name");
  button("Twin");
  button("Twin");
  main.window.focused = true;
  text({"trace", "start", "trace"});
  text({"input", R"([{"fill":{"target":")" + ref("Name") + R"(","value":"Ann"}},{"text":"x"}])"});
  const std::string twin = json({"snapshot"})["elements"][2]["ref"];
  text({"input", R"([{"invoke":{"target":")" + twin + R"("}}])"});
  text({"input", R"([{"move":{"to":"w1@1,1"}}])"});
  const Json exported = json({"trace", "export", "trace"});
  const std::string left_out =
      "# input is left out: nothing but a ref or a point names its target\n";
  EXPECT_THAT(exported.value("text", ""),
              testing::AllOf(
                  HasSubstr(R"(input '[{"fill":{"target":"Name","value":"Ann"}},{"text":"x"}]')"),
                  testing::EndsWith(left_out + left_out)));
  field.node.value = "";
  EXPECT_EQ(replay(exported["text"])["ok"], true);
  EXPECT_EQ(field.node.value, "Annx");
}

TEST_F(Replays, KeysForAWindowWithNoNameOfItsOwnAreNotGivenToAnother) {
  button("Go");
  text({"trace", "start", "trace"});
  text({"click", "Go", "--window", "Main"});
  world.open("Twin");
  world.open("Twin").window.focused = true;
  text({"key", "Delete"});
  EXPECT_THAT(
      text({"trace", "export", "trace"}),
      testing::EndsWith("click Go\n# key is left out: no name tells its window from another\n"));
}

TEST_F(Replays, EveryWayOfSavingAScriptReadsTheSame) {
  Control& field = world.add(main.root, Role::Edit, "Name");
  const std::string script =
      "# é\r\n\r\n  window Main \r\nfill Name ${WHO}\t# why\r\nexpect --target Name --value '--x "
      "$(y) é'\r\n";
  std::string wide = "\xFF\xFE";
  for (const char16_t unit : utf8_to_utf16(script))
    wide += {static_cast<char>(unit), static_cast<char>(unit >> 8U)};
  for (const std::string& saved : {script, "\xEF\xBB\xBF" + script, wide}) {
    field.node.value = "";
    EXPECT_EQ(replay(saved, {"--set", "WHO=--x $(y) é"})["passed"], 2);
    EXPECT_EQ(field.node.value, "--x $(y) é");
  }
}

TEST_F(Replays, AFaultAnywhereRunsNothing) {
  button("Go");
  for (const char* line :
       {"clack Go", "click e1", "click \"Go", "click ${NOPE}", R"(fill Go "C:\Users")", "reset",
        "click Go --nope", "deskhand-script 2", "type --file x"})
    EXPECT_THAT(replay(std::string("window Main\nclick Go\n") + line).value("error", ""),
                StartsWith("line 3: "))
        << line;
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Replays, AFailureNamesItsLineAndItsNearMisses) {
  button("Go");
  world.add(main.root, Role::Text, "Total: <41>");
  const Json failure =
      replay("window Main\nclick Go\n\nexpect 'Total: <42>'\nclick Go\n", {"--junit", "out.xml"});
  EXPECT_EQ(failure["line"], 4);
  EXPECT_EQ(failure["expected"], R"("Total: <42>" in "Main")");
  EXPECT_EQ(failure["candidates"].at(0)["name"], "Total: <41>");
  EXPECT_THAT(content_of(failure["screenshot"]), StartsWith("\x89PNG"));
  EXPECT_EQ(world.acted_on.size(), 1U);
  EXPECT_THAT(content_of(scratch / "out.xml"),
              testing::AllOf(HasSubstr(R"(tests="3" failures="1" errors="0" skipped="1")"),
                             HasSubstr("Total: &#60;41&#62;")));
}

TEST_F(Replays, ATraceOfVersionOneOpensEvenWhereACrashToreIt) {
  const std::string whole = content_of(SOURCE_FOLDER "/tests/fuzz/corpus/traces/format-1");
  write_file(scratch / "trace", whole.substr(0, 70) + whole + whole.substr(0, 9));
  const Json exported = json({"trace", "export", "trace"});
  EXPECT_THAT(exported.value("text", ""),
              testing::EndsWith("window Main\nfill Password --secret PASSWORD\nclick Delete --in "
                                "Alice --nth 2\nexpect <b>Done\nexpect --window Ask --gone\n"));
  EXPECT_THAT(exported["notes"].dump(), HasSubstr("2 of the trace's entries are damaged"));
  write_file(scratch / "trace", R"({"deskhand_trace":2})");
  EXPECT_EQ(outcome({"trace", "export", "trace"}), "unsupported");
}

TEST_F(Replays, TracingStateOfVersionOneOpens) {
  write_file(state_folder(context, "tracing") + "/a8c7f832281a39c5",
             content_of(SOURCE_FOLDER "/tests/fixtures/tracing-format-1"));
  const std::optional<TraceSetting> setting = trace_setting(context);
  ASSERT_TRUE(setting);
  EXPECT_EQ(setting->path, "/tmp/work.jsonl");
  EXPECT_TRUE(setting->with_pictures);
}

TEST_F(Replays, AScriptOfVersionOneOpens) {
  const std::vector<ScriptStep> steps =
      parse_script(content_of(SOURCE_FOLDER "/tests/fuzz/corpus/scripts/format-1"), table, context,
                   {{"NAME", "Ren"}}, Duration{1000});
  Words commands;
  for (const ScriptStep& step : steps) commands.emplace_back(step.call.command->name);
  ASSERT_THAT(commands, ElementsAre("fill", "wait", "windows move", "key"));
  const Arguments& fill = steps.front().call.arguments;
  EXPECT_EQ(fill.text("text"), "René\n");
  EXPECT_EQ(fill.text("window"), "Save As");
  EXPECT_EQ(fill.text("in"), "row:A");
}

TEST_F(Replays, NoOtherFileIsTakenForATrace) {
  button("Go");
  write_file(scratch / "mine", "my notes");
  context.environment["DESKHAND_TRACE"] = "mine";
  EXPECT_THAT(text({"click", "Go", "--window", "Main"}), HasSubstr("is not a trace"));
  EXPECT_THAT(world.acted_on, IsEmpty());
  EXPECT_EQ(content_of(scratch / "mine"), "my notes");
}

TEST_F(Replays, AHugeTraceAndALineWithTooManyWordsAreRefused) {
  write_file(scratch / "huge", "");
  std::filesystem::resize_file(scratch / "huge", (std::uintmax_t{1} << 30U) + 1);
  EXPECT_EQ(outcome({"trace", "export", "huge"}), "too_large");
  std::string line = "key";
  for (int count = 0; count < 110'000; ++count) line += " a";
  EXPECT_THAT(replay(line).value("error", ""), HasSubstr("a line has at most"));
}

TEST_F(Replays, EachClientGetsItsOwnEntry) {
  add_mcp_command(table);
  for (const auto& [client, place] : {std::pair("claude", "/mcpServers/deskhand/args/1"),
                                      std::pair("cursor", "/mcpServers/deskhand/args/1"),
                                      std::pair("vscode", "/servers/deskhand/args/1"),
                                      std::pair("opencode", "/mcp/deskhand/command/2")})
    EXPECT_EQ(Json::parse(text({"mcp", "--headless", "--print-config", client}))
                  .at(Json::json_pointer(place)),
              "--headless");
  EXPECT_THAT(text({"mcp", "--print-config", "codex"}),
              testing::AllOf(StartsWith("[mcp_servers.deskhand]\ncommand = \""),
                             testing::EndsWith("\nargs = [\"mcp\"]\n")));
}

TEST(Expectations, LeaveOutWhatAnotherRunWouldNotRepeat) {
  for (const char* text :
       {"Saved at 14:05", "2026-12-25", "Took 12 ms", "21,6 MB", "3 s", "Saved /tmp/x", R"(C:\a)"})
    EXPECT_TRUE(looks_volatile(text)) << text;
  for (const char* text : {"Count: 1", "49.5", "3 sheets"})
    EXPECT_FALSE(looks_volatile(text)) << text;
}

TEST(Parsers, TakeTheFuzzersSeedsAndFindings) {
  std::size_t count = 0;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(SOURCE_FOLDER "/tests/fuzz/corpus")) {
    if (!file.is_regular_file()) continue;
    EXPECT_NO_THROW(feed_parser(file.path().parent_path().filename().string(),
                                content_of(file.path().string())))
        << file;
    ++count;
  }
  EXPECT_GE(count, 7U);
}

}  // namespace

}  // namespace deskhand::test
