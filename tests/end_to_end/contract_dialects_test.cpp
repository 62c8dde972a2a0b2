// The contract for the dialects, which imitate the commands and MCP tools of other programs.
#include <filesystem>

#include "base/format.hpp"
#include "end_to_end/contract.hpp"
#include "end_to_end/official_client.hpp"
#include "support/jev_server.hpp"

namespace deskhand::test {
namespace {

using testing::IsSupersetOf;

std::string flaui_ref(const std::string& tree, const std::string& line) {
  return matched(tree, "- " + line + R"( \[ref=(\w+)\])");
}

TEST_P(Dialects, FlauiWorksAFormAndItsDialog) {
  OfficialClient client({DESKHAND_PROGRAM, "mcp", "--dialect", "flaui"}, environment);
  EXPECT_THAT(
      client.tools,
      ElementsAre("windows_launch", "windows_snapshot", "windows_click", "windows_type",
                  "windows_fill", "windows_get_text", "windows_send_keys", "windows_screenshot",
                  "windows_list_windows", "windows_focus", "windows_close", "windows_batch"));
  EXPECT_THAT(client.text("windows_list_windows"), StartsWith("- w1: \"Fixture\" ("));
  const std::string tree = client.text("windows_snapshot", {{"handle", "w1"}});
  EXPECT_THAT(tree, StartsWith("- window \"Fixture\" [ref=w1e1]\n  - "));
  EXPECT_THAT(tree, HasSubstr(flaui_ref(tree, "button \"Locked\"") + "] [disabled]"));
  const auto click = [&](const std::string& line) {
    return client.text("windows_click", {{"ref", flaui_ref(tree, line)}});
  };
  const std::string name = flaui_ref(tree, R"(textbox "[^"]*")");
  EXPECT_EQ(click("button \"Count\""), "Invoked Count");
  EXPECT_EQ(click("checkbox \"Gift wrap\""), "Toggled Gift wrap to On");
  EXPECT_EQ(click("radio \"Large\""), "Selected Large");
  EXPECT_EQ(client.text("windows_fill", {{"ref", name}, {"value", "a \"b\""}}),
            R"(Filled Name: with "a \"b\"")");
  EXPECT_EQ(client.text("windows_get_text", {{"ref", name}}), "a \"b\"");
  EXPECT_EQ(client.text("windows_get_text", {{"ref", flaui_ref(tree, "text \"Count: 0\"")}}),
            "Count: 1");
  EXPECT_THAT(logged(), IsSupersetOf({"clicked Count", "wrap True", "large True", "name a \"b\""}));
  EXPECT_EQ(client.text("windows_click",
                        {{"ref", flaui_ref(tree, "button \"Nothing\"")}, {"doubleClick", true}}),
            "Double-clicked Nothing");
  EXPECT_THAT(logged(), Contains("clicked Nothing"));

  EXPECT_EQ(click("button \"Ask\""),
            "Invoked Ask; a modal dialog \"Question\" opened. Its handle is w2.");
  EXPECT_THAT(client.refusal("windows_click", {{"ref", flaui_ref(tree, "button \"Count\"")}}),
              StartsWith("UI Automation for this app is blocked"));
  const std::string yes =
      flaui_ref(client.text("windows_snapshot", {{"handle", "w2"}}), "button \"Yes\"");
  EXPECT_EQ(client.text("windows_click", {{"ref", yes}}), "Invoked Yes");
  EXPECT_THAT(client.refusal("windows_click", {{"ref", yes}}),
              StartsWith("Element not found: " + yes + ". "));
  EXPECT_THAT(logged(), ElementsAre("clicked Ask", "answer yes"));
}

TEST_P(Dialects, FlauisExamplesRunInAnEditor) {
  environment["FLAUI_MCP_ALLOWED_APPS"] = editor_command().front() + ".exe";
  OfficialClient client({program_called("FlaUI-MCP")}, environment);
  environment.erase("FLAUI_MCP_ALLOWED_APPS");
  EXPECT_EQ(client.text("windows_list_windows"), "No windows found");
  EXPECT_THAT(client.refusal("windows_launch", {{"app", "cmd"}}),
              HasSubstr("is not in the FlaUI-MCP app allowlist"));
  EXPECT_THAT(client.text("windows_launch", {{"app", editor_command().front()}}),
              StartsWith("Launched " + editor_command().front() + "\nWindow handle: w1\nTitle: "));
  note_launched(json({"windows"})["windows"].at(0)["pid"]);
  const std::string tree = client.text("windows_snapshot");
  const std::string page = matched(tree, R"(- (?:textbox|document) (?:"[^"]*" )?\[ref=(\w+)\])");
  const auto holds = [&] {
    std::string held = client.text("windows_get_text", {{"ref", page}});
    std::erase(held, '\r');
    return held;
  };
  EXPECT_EQ(client.text("windows_type", {{"ref", page}, {"text", "one"}}),
            "Typed \"one\" into " + page);
  EXPECT_EQ(client.text("windows_send_keys", {{"ref", page}, {"chord", shortcut("A")}}),
            "Sent keys " + shortcut("A") + " to " + page);
  EXPECT_EQ(client.text("windows_type", {{"text", "two"}, {"submit", true}}),
            "Typed and submitted \"two\" into focused element");
  EXPECT_EQ(client.refusal("windows_send_keys", {{"keys", {"x", "Ctrl+Nope"}}}),
            "Unsupported key: Nope");
  EXPECT_EQ(holds(), "two\n");
  EXPECT_EQ(client.text("windows_send_keys", {{"keys", {shortcut("A"), "Delete", "Enter"}}}),
            "Sent key sequence [" + shortcut("A") + ", Delete, Enter] to focused element");
  EXPECT_EQ(holds(), "\n");

  EXPECT_THAT(
      each(client.result("windows_screenshot", {{"handle", "w1"}, {"background", true}})["content"],
           "type"),
      ElementsAre("image"));
  Json saving = {{"handle", "w1"}, {"savePath", scratch / "new/folder/capture.png"}};
  EXPECT_EQ(client.text("windows_screenshot", saving),
            "Screenshot saved to " + scratch / "new/folder/capture.png");
  write_file(saving["savePath"], "mine");
  EXPECT_THAT(client.refusal("windows_screenshot", saving), StartsWith("savePath"));
  saving["overwrite"] = true;
  client.text("windows_screenshot", saving);
  EXPECT_THAT(content_of(saving["savePath"]), StartsWith("\x89PNG"));
  EXPECT_THAT(client.refusal("windows_screenshot", {{"fullScreen", true}}),
              HasSubstr("FLAUI_MCP_ALLOWED_APPS"));
  EXPECT_THAT(client.refusal("windows_close", {{"handle", "w1"}}),
              HasSubstr("is still open; a modal dialog"));
}

TEST_P(Dialects, FlauiFocusesAndClosesAndStopsABatchAtAFailure) {
  open({"--title", "Second"});
  OfficialClient client({DESKHAND_PROGRAM, "mcp", "--dialect=flaui"}, environment);
  EXPECT_EQ(client.text("windows_focus", {{"title", "Fixt"}}),
            "Focused window \"Fixt\" (handle: w1)");
  const std::string tree = client.text("windows_snapshot");
  EXPECT_THAT(tree, StartsWith("- window \"Fixture\""));
  const Json count = {{"action", "click"}, {"ref", flaui_ref(tree, "button \"Count\"")}};
  const Json lost = {{"action", "click"}, {"ref", "w1e999"}};
  const std::string name = flaui_ref(tree, R"(textbox "[^"]*")");
  const Json actions = {count,
                        {{"action", "fill"}, {"ref", name}, {"value", ""}},
                        {{"action", "type"}, {"ref", name}, {"text", "b"}},
                        {{"action", "wait"}},
                        lost,
                        count};
  EXPECT_EQ(client.text("windows_batch", {{"actions", actions}}),
            "1. click: Invoked Count\n2. fill: Filled with \"\"\n3. type: Typed \"b\"\n4. wait: "
            "Waited 100ms\n5. click: Element not found: w1e999\nStopped at action 5 due to error");
  EXPECT_THAT(client.text("windows_batch", {{"actions", {lost, count, {{"action", "snapshot"}}}},
                                            {"stopOnError", false}}),
              HasSubstr("Count: 2"));
  EXPECT_THAT(logged(), testing::AllOf(Contains("name b"), Contains("clicked Count").Times(2)));
  EXPECT_EQ(text({"read", "Name", "--window", "Fixture"}), "b\n");
  EXPECT_EQ(client.text("windows_close", {{"handle", "w1"}}), "Closed window w1");
  EXPECT_THAT(each(json({"windows"})["windows"], "title"), ElementsAre("Second"));
}

TEST_P(Dialects, Windows2textObservesDecidesAndRuns) {
  JevServer jev;
  jev.point_at(environment);
  OfficialClient client({DESKHAND_PROGRAM, "mcp", "--dialect", "windows2text"}, environment);
  EXPECT_THAT(client.tools,
              ElementsAre("windows_list", "windows_observe", "windows_snapshot", "windows_decide",
                          "windows_act", "windows_step", "windows_run"));
  EXPECT_EQ(client.json("windows_list")["windows"].at(0)["pid"], pid);
  const std::string count =
      ref_named(client.json("windows_observe", {{"scope", "foreground"}})["elements"], "Count");
  EXPECT_THAT(count, StartsWith("s1:e"));
  EXPECT_EQ(client.json("windows_act", {{"action", "click"}, {"ref", count}})["effect"], "changed");
  const Json all = client.json("windows_snapshot", {{"pid", pid}})["elements"];
  EXPECT_EQ(all.at(0)["role"], "Window");
  EXPECT_THAT(client.refusal("windows_act", {{"action", "click"}, {"ref", count}}),
              HasSubstr("stale_ref"));
  EXPECT_THAT(logged(), ElementsAre("clicked Count"));

  jev.play({{"replace*Name"}});
  const Json decided = client.json("windows_decide", {{"goal", "Enter the name"}, {"text", "Ann"}});
  EXPECT_EQ(decided["gate"], "execute");
  jev.play({{"check*Gift wrap"}});
  client.text(
      "windows_act",
      {{"action", decided["next"]["action"]}, {"ref", decided["next"]["ref"]}, {"text", "Ann"}});
  EXPECT_EQ(client.json("windows_step", {{"goal", "Wrap it"}})["status"], "proposed");
  // On a Mac the name is typed, and the program hears each letter.
  const Words names =
      lacks(Gap::IsOnMac) ? Words{"name A", "name An", "name Ann"} : Words{"name Ann"};
  EXPECT_THAT(logged(),
              testing::AllOf(Contains("name Ann"), testing::Each(testing::AnyOfArray(names))));
  EXPECT_EQ(client.json("windows_step", {{"goal", "Wrap it"}, {"act", true}})["status"], "acted");
  EXPECT_THAT(logged(), ElementsAre("wrap True"));
  jev.play({{"replace*Name", "click*Count"}});
  const Json ran = client.json("windows_run", {{"goal", "Enter the supplied text, and count"},
                                               {"act", true},
                                               {"text", "Hello"},
                                               {"maxSteps", 10},
                                               {"maxDurationMs", 60'000}});
  EXPECT_EQ(ran["status"], "done");
  EXPECT_THAT(logged(), IsSupersetOf({"name Hello", "clicked Count"}));
}

TEST_P(Dialects, WindeskctlsCommandLineWorksAForm) {
  const std::string program = program_called("windeskctl");
  const auto ctl = [&](const Words& words, const std::string& input = "") {
    return run(Words{program} + words, input).output;
  };
  const std::string hwnd =
      matched(ctl({"windows", "list", "--title", "fixt"}),
              R"(^\* win:(\d+) +-?\d+,-?\d+ +\d+x\d+ +Normal +\S+ +Fixture\n$)");
  const std::string frame = "win:" + hwnd;
  EXPECT_THAT(ctl({"windows", "move", hwnd, "--x", "40", "--y", "50"}),
              StartsWith(frame + "  40,50 "));
  EXPECT_THAT(
      ctl({"snapshot", frame}),
      testing::AllOf(StartsWith("window 'Fixture'  elem:win-fixture  "),
                     HasSubstr("button 'Twin'  elem:btn-twin-2  "), HasSubstr("  (disabled)\n")));
  const ProcessResult dead =
      try_run({program, "input", R"([{"invoke":{"target":"elem:btn-count"}}])", "--json"});
  EXPECT_EQ(dead.exit_code, 1);
  EXPECT_THAT(dead.errors, HasSubstr("--snapshot"));
  EXPECT_EQ(ctl({"input", "-", "--snapshot", frame},
                R"([{"invoke":{"target":"elem:btn-count","note":"ignored"}},
      {"down":{"key":"SHIFT"}},{"press":{"button":"left","to":"elem:btn-nothing"}}])"),
            "sent 4 event(s) in 1 call(s)\nauto-released (newest first): shift\n");
  EXPECT_THAT(logged(), ElementsAre("clicked Count", "clicked Nothing"));
  EXPECT_THAT(ctl({"capture", "--target", frame, "--max-width", "200", "--out", scratch / "a.png"}),
              StartsWith("frame " + frame + "  origin 40,50  size 200x"));
  EXPECT_THAT(content_of(scratch / "a.png"), StartsWith("\x89PNG"));
  EXPECT_THAT(ctl({"record", "--target", frame, "--out-dir", scratch / "burst", "--preset",
                   "instant", "--max-width", "100"}),
              HasSubstr("  6 frames  img:1\n"));
  EXPECT_TRUE(std::filesystem::exists(scratch / "burst/frame_5.png"));
  EXPECT_THAT(ctl({"doctor"}), testing::AllOf(StartsWith("virtual desktop  origin 0,0"),
                                              testing::EndsWith("\n\nok\n")));
  EXPECT_EQ(try_run({program, "snapshot", frame, "--vision"}).exit_code, 1);
  const Words command = GetParam().command + Words{scratch / "log", "--title", "Second"};
  const std::string started = ctl(Words{"launch", command.front(), "--settle-ms", "0", "--"} +
                                  Words(command.begin() + 1, command.end()));
  note_launched(
      std::stoll(matched(started, R"(^pid (\d+)  running\nlog .*\nwin:\d+ .* Second\n)")));
  const ProcessResult ended =
      try_run({program, "launch", DESKHAND_PROGRAM, "--json", "--", "nonsense"});
  EXPECT_EQ(ended.exit_code, 1);
  EXPECT_EQ(Json::parse(ended.output)["exitCode"], 1);
}

TEST_P(Dialects, WindeskctlsHandlesLastAsLongAsItsServer) {
  OfficialClient client({DESKHAND_PROGRAM, "mcp", "--dialect", "windeskctl"}, environment);
  EXPECT_THAT(client.tools, ElementsAre("doctor", "windows", "window_action", "launch", "capture",
                                        "record", "snapshot", "input"));
  const Words command = GetParam().command + Words{scratch / "log", "--title", "Second"};
  const Json started =
      client.json("launch", {{"path", command.front()},
                             {"arguments", Words(command.begin() + 1, command.end())},
                             {"logPath", scratch / "out.log"}});
  note_launched(started["processId"]);
  const Json hwnd = started["window"]["hwnd"];
  const std::string frame = "win:" + hwnd.dump();
  EXPECT_EQ(
      client.json("window_action", {{"hwnd", hwnd}, {"action", "minimize"}})["window"]["state"],
      "Minimized");
  EXPECT_THAT(each(client.json("windows", {{"includeMinimized", false}})["windows"], "title"),
              ElementsAre("Fixture"));
  EXPECT_EQ(
      client.json("window_action", {{"hwnd", hwnd}, {"action", "Restore"}})["window"]["state"],
      "Normal");
  EXPECT_THAT(
      client.text("snapshot", {{"target", frame}}),
      HasSubstr(R"({"handle":"chk-gift-wrap","controlType":"checkbox","name":"Gift wrap")"));
  const Json rect = client.json("snapshot", {{"target", "elem:btn-count"}})["rect"];
  const Json shot = client.result("capture", {{"target", frame}, {"maxWidth", 400}});
  EXPECT_EQ(shot["content"].at(0)["type"], "image");
  const Json& picture = shot["structuredContent"]["rect"];
  const auto along = [&](const char* origin, const char* length) {
    return static_cast<int>(
        (rect.value(origin, 0) + (rect.value(length, 0) / 2.0) - picture.value(origin, 0)) *
        picture.value("scale", 0.0));
  };
  const Json steps = {
      {{"press",
        {{"button", "left"},
         {"to", formatted("img:1@{},{}", along("originX", "w"), along("originY", "h"))}}}},
      {{"invoke", {{"target", "elem:btn-nothing"}}}},
      {{"capture", {{"target", frame}, {"path", scratch / "b.png"}}}}};
  logged();
  EXPECT_EQ(client.json("input", {{"steps", steps.dump()}})["captured"].at(0)["image"], "img:2");
  EXPECT_THAT(logged(), ElementsAre("clicked Count", "clicked Nothing"));
  EXPECT_EQ(client
                .result("record", {{"target", frame},
                                   {"outputDir", scratch / "burst"},
                                   {"preset", "instant"},
                                   {"maxWidth", 100}})["structuredContent"]["files"]
                .at(0),
            "frame_0.png");
  EXPECT_THAT(each(client.json("doctor", {{"includeIntrusive", true}})["checks"], "name"),
              Contains("cursor-round-trip:1"));
}

TEST_P(Dialects, UnderAgentWinsNameExpandTogglesEvenInTheDaemon) {
  const std::string program = program_called("awin");
  const auto awin = [&](const Words& words) { return run(Words{program} + words).output; };
  awin({"daemon", "start"});
  const std::string details =
      Json::parse(awin({"wait", "Details", "--actionable", "--timeout", "45", "--json"}))["matches"]
          .at(0)["ref"];
  EXPECT_THAT(awin({"expand", details, "-q"}), StartsWith("expanded @"));
  EXPECT_THAT(awin({"expand", "@" + details, "-q", "--then"}), StartsWith("collapsed @"));
  environment["AGENT_WIN_NO_DAEMON"] = "1";
  EXPECT_THAT(awin({"find", "Gift"}), HasSubstr("[CheckBox] \"Gift wrap\""));
  EXPECT_EQ(Json::parse(awin({"daemon", "--json"}))["commands"], 3);
  awin({"daemon", "stop"});
  EXPECT_THAT(logged(), ElementsAre("details True", "details False"));
}

}  // namespace

}  // namespace deskhand::test
