// Tests the MCP server's protocol and tools, in this process and on the in-memory desktop.
#include <mutex>

#include "compat/dialects.hpp"
#include "features/replay/replay.hpp"
#include "frontends/daemon/commands.hpp"
#include "frontends/mcp/command.hpp"
#include "frontends/mcp/config.hpp"
#include "frontends/mcp/dialect.hpp"
#include "frontends/mcp/server.hpp"
#include "frontends/mcp/tools.hpp"
#include "frontends/serve/command.hpp"
#include "support/jev_server.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

class Mcp : public InMemory {
 protected:
  void send(const Json& id, const std::string& method, const Json& params) {
    Json message = {{"jsonrpc", "2.0"}, {"method", method}, {"params", params}};
    if (!id.is_null()) message["id"] = id;
    server.receive(message.dump() + "\n");
  }

  /// Returns the first message so far whose `key` has this value, or null.
  Json received(const std::string& key, const Json& value) {
    const std::scoped_lock lock(mutex_);
    for (const Json& message : messages_) {
      if (message.is_object() && message.contains(key) && message[key] == value) return message;
    }
    return nullptr;
  }

  Json ask(const std::string& method, const Json& params = Json::object()) {
    send(++last_id_, method, params);
    EXPECT_TRUE(eventually([&] { return !received("id", last_id_).is_null(); }));
    return received("id", last_id_);
  }

  std::string call(const std::string& tool, const std::string& arguments) {
    return ask(
        "tools/call",
        {{"name", tool}, {"arguments", Json::parse(arguments)}})["result"]["content"][0]["text"];
  }

  /// Sends a line that the server answers at once, and returns the answer.
  Json answer_to(const std::string& bytes) {
    server.receive(bytes + "\n");
    const std::scoped_lock lock(mutex_);
    return messages_.back();
  }

  static Json modern(const std::string& version = "2026-07-28") {
    return {{"_meta",
             {{"io.modelcontextprotocol/protocolVersion", version},
              {"io.modelcontextprotocol/clientCapabilities", Json::object()}}}};
  }

 private:
  Context with_model() {
    jev.point_at(context.environment);
    context.environment["DESKHAND_KEEP_AWAKE_SECONDS"] = "2";
    return context;
  }

  std::mutex mutex_;
  std::vector<Json> messages_;
  int last_id_ = 0;

 protected:
  JevServer jev;
  McpServer server{table, with_model(), factory, [this](std::string_view line) {
                     const std::scoped_lock lock(mutex_);
                     messages_.push_back(Json::parse(line));
                   }};
};

TEST_F(Mcp, SpeaksBothEras) {
  EXPECT_EQ(ask("initialize", {{"protocolVersion", "2025-03-26"}})["result"]["protocolVersion"],
            "2025-03-26");
  EXPECT_EQ(ask("initialize", {{"protocolVersion", "1999"}})["result"]["protocolVersion"],
            "2025-11-25");
  EXPECT_EQ(ask("ping")["result"], Json::object());
  EXPECT_EQ(ask("server/discover", modern())["result"]["supportedVersions"][0], "2026-07-28");
  EXPECT_EQ(ask("tools/list", modern())["result"]["resultType"], "complete");
  EXPECT_EQ(ask("tools/list", modern("2030-01-01"))["error"]["code"], -32022);
  EXPECT_EQ(
      answer_to(
          R"([{"jsonrpc":"2.0","id":"a","method":"ping"},{"jsonrpc":"2.0","id":"b","method":"ping"}])")
          .size(),
      2U);
}

TEST_F(Mcp, ListsSmallPlainAnnotatedTools) {
  const Json tools = ask("tools/list")["result"]["tools"];
  EXPECT_LT(tools.dump().size(), 36'000U);
  Words read_only;
  for (const Json& tool : tools) {
    if (tool["annotations"]["readOnlyHint"]) read_only.push_back(tool["name"]);
  }
  EXPECT_THAT(read_only, testing::UnorderedElementsAre("windows", "snapshot", "find", "read",
                                                       "wait", "decide"));
  for (const char* word :
       {"anyOf", "oneOf", "$ref", "additionalProperties", "\"default\"", "\"fix\"", "\"reset\""}) {
    EXPECT_THAT(tools.dump(), Not(HasSubstr(word)));
  }
}

TEST_F(Mcp, EveryToolCanBeUnderstoodAlone) {
  for (const Json& tool : describe_tools(table, {})) {
    const Json& properties = tool["inputSchema"]["properties"];
    for (const auto& [name, property] : properties.items())
      EXPECT_NE(property.value("description", ""), "") << tool["name"] << name;
    for (const std::string& action : properties.value("/action/enum"_json_pointer, Words()))
      EXPECT_THAT(tool.value("description", ""), HasSubstr(action + ": "));
  }
  EXPECT_THAT(describe_tools(table, {}).dump(), HasSubstr("to another. Needs target and to."));
}

TEST_F(Mcp, EveryListedActionReachesItsCommand) {
  for (const Table& served : {table, with_core_tools(table)}) {
    for (const Json& tool : describe_tools(served, {})) {
      for (const Json& action :
           tool.value("/inputSchema/properties/action/enum"_json_pointer, Json::array({nullptr}))) {
        EXPECT_THAT(
            [&] { prepare_tool_call(served, tool["name"], {{"action", action}, {"absent", 1}}); },
            testing::ThrowsMessage<Error>(HasSubstr("has no parameter")))
            << tool["name"] << action;
      }
    }
  }
}

TEST_F(Mcp, TheCoreToolsAreFewAndSmall) {
  const Table core = with_core_tools(table);
  const Json tools = describe_tools(core, {});
  EXPECT_LT(tools.dump().size(), 14'000U);
  EXPECT_THAT(each(tools, "name"), testing::IsSupersetOf({"windows", "launch", "snapshot", "click",
                                                          "fill", "act", "key", "wait"}));
  EXPECT_FALSE(has_tool(core, "system"));
}

TEST_F(Mcp, NoReadOnlyToolOfADialectCanReplaceAFile) {
  for (const auto add_tools : {add_flaui_tools, add_windows2text_tools, add_windeskctl_commands}) {
    Table dialect;
    add_tools(dialect);
    for (const Json& tool : describe_dialect_tools(dialect, {})) {
      EXPECT_FALSE(tool["annotations"]["readOnlyHint"] &&
                   tool["inputSchema"]["properties"].contains("overwrite"))
          << tool["name"];
    }
  }
}

TEST_F(Mcp, AToolOfAnotherNameIsSuggested) {
  EXPECT_THAT(ask("tools/call", {{"name", "screenshot"}}).dump(),
              HasSubstr("use the tool capture"));
  EXPECT_THAT(ask("tools/call", {{"name", "check"}}).dump(),
              HasSubstr("use the tool act with the action check"));
}

TEST_F(Mcp, APrintedEntryDoesNotPointIntoTheCacheOfNpx) {
  EXPECT_THAT(lasting_command_for("/home/a/.npm/_npx/1f/bin/deskhand"),
              ElementsAre("npx", "-y", "deskhand"));
  EXPECT_THAT(lasting_command_for(R"(C:\npm-cache\_npx\1f\deskhand.exe)"),
              ElementsAre("cmd", "/c", "npx", "-y", "deskhand"));
  EXPECT_THAT(lasting_command_for("/usr/bin/deskhand"), ElementsAre("/usr/bin/deskhand"));
}

TEST_F(Mcp, ActionsDefaultToTheDiff) {
  world.add(main.root, Role::CheckBox, "Wrap");
  EXPECT_EQ(call("act", R"({"action":"check","target":"Wrap","window":"Main"})"),
            "checked @e1 \"Wrap\" (via toggle): changed\n~ @e1 [CheckBox] \"Wrap\" [checked] (now "
            "checked)");
}

TEST_F(Mcp, APictureComesAsAnImageBlock) {
  const Json content =
      ask("tools/call",
          {{"name", "capture"}, {"arguments", {{"window", "Main"}}}})["result"]["content"];
  EXPECT_THAT(content[0].value("text", ""), StartsWith("img:1 400x300 of @w1"));
  EXPECT_EQ(content[1]["mimeType"], "image/png");
  EXPECT_THAT(content[1].value("data", ""), StartsWith("iVBORw0KGgo"));
}

TEST_F(Mcp, TakesOnlyAbsoluteLocalPaths) {
  for (const char* path : {"shot.png", R"(\\server\share\shot.png)", R"(\\.\pipe\x)", "/dev/stdout",
                           "/proc/self/fd/1", "C:shot.png"}) {
    EXPECT_THAT(call("capture", Json{{"out", path}, {"overwrite", true}}.dump()),
                HasSubstr("not an absolute path"))
        << path;
  }
  EXPECT_THAT(call("launch", R"({"program":"x","log":"x.log"})"),
              HasSubstr("not an absolute path"));
  call("capture", Json{{"out", scratch / "shot.png"}}.dump());
  EXPECT_EQ(colour_in(scratch / "shot.png", 200, 200), 0x336699U);
}

TEST_F(Mcp, ReachesCommandsOfTwoWordsByTheirAction) {
  EXPECT_THAT(call("window", R"({"action":"move","window":"Main","x":7})"), HasSubstr("at 7,100"));
  call("system", R"({"action":"clipboard_set","text":"copied"})");
  EXPECT_EQ(call("status", R"({"action":"clipboard_get"})"), "copied");
  EXPECT_THAT(call("status", "{}"), HasSubstr("ref store"));
  EXPECT_THAT(call("input", R"({"target":"w1@1,1","to":"w1@9,9","duration":0})"),
              StartsWith("dragged"));
}

TEST_F(Mcp, UnderstandsValuesWrittenAsStrings) {
  button("Twin");
  const Control& second = button("Twin");
  EXPECT_THAT(
      call("click", R"({"target":"Twin","window":"Main","nth":"2","quiet":"true","in":null})"),
      StartsWith("clicked"));
  call("batch", R"({"steps":"[{\"command\":\"click\",\"target\":\"e1\"}]"})");
  EXPECT_THAT(world.acted_on, ElementsAre(&second, &second));
  call("key", R"({"keys":"[\"Ctrl+A\",\"Enter\"]","window":"Main"})");
  EXPECT_THAT(world.keys, ElementsAre("Ctrl+a", "Enter"));
  EXPECT_EQ(call("read", R"({"target":"e1","property":"role"})"), "Button");
}

TEST_F(Mcp, AnswersMalformedInputAndGoesOn) {
  for (const std::string bytes :
       {"{", "nonsense", "\"\xFF\"", R"({"jsonrpc":"2.0","id":1,"method":"\ud800"})"}) {
    EXPECT_EQ(answer_to(bytes)["error"]["code"], -32700) << bytes;
    EXPECT_FALSE(answer_to(bytes).contains("id"));
  }
  for (const std::string& bytes :
       Words{"5", "[]", R"({"id":90})", R"({"jsonrpc":"2.0","id":{},"method":"ping"})",
             std::string(100'000, '['), std::string((16U << 20U) + 1, 'x')}) {
    EXPECT_EQ(answer_to(bytes)["error"]["code"], -32600);
  }
  EXPECT_EQ(ask("absent")["error"]["code"], -32601);
  EXPECT_EQ(ask("tools/call", {{"name", "absent"}})["error"]["code"], -32602);
  EXPECT_EQ(ask("tools/call", 5)["error"]["code"], -32602);
  for (const char* arguments :
       {R"({"target":[]})", R"({"target":"e1","nth":"x"})", R"({"target":"e1","colour":1})",
        R"({"target":"e1","deadline":-1})"}) {
    EXPECT_THAT(call("click", arguments), HasSubstr("[bad_argument]"));
  }
  EXPECT_THAT(call("windows", "{}"), HasSubstr("Main"));
}

TEST_F(Mcp, ALongWaitReportsProgressHoldsUpNothingAndCanBeCancelled) {
  send(
      "wait", "tools/call",
      Json::parse(
          R"({"name":"wait","arguments":{"text":"never","timeout":3600},"_meta":{"progressToken":7}})"));
  ASSERT_TRUE(eventually([&] { return !received("method", "notifications/progress").is_null(); }));
  EXPECT_EQ(received("method", "notifications/progress")["params"]["progressToken"], 7);
  EXPECT_THAT(call("windows", "{}"), HasSubstr("Main"));
  send(nullptr, "notifications/cancelled", {{"requestId", "wait"}});
  // This would take the whole hour if the wait were still running.
  server.finish(Duration{3'600'000});
  EXPECT_TRUE(received("id", "wait").is_null());
}

TEST_F(Mcp, ReadOnlyHidesTheToolsThatChangeThings) {
  EXPECT_THAT(each(describe_tools(table, {.read_only = true}), "name"),
              testing::UnorderedElementsAre("windows", "snapshot", "find", "read", "capture",
                                            "wait", "status", "decide"));
}

TEST_F(Mcp, KeepsTheScreenAwakeUntilItIsIdle) {
  EXPECT_EQ(world.awake.use_count(), 1);
  send("wait", "tools/call",
       Json::parse(R"({"name":"wait","arguments":{"text":"never","timeout":3600}})"));
  ASSERT_TRUE(eventually([&] { return world.awake.use_count() == 2; }));
  call("wait", R"({"seconds":3})");
  EXPECT_EQ(world.awake.use_count(), 2);
  send(nullptr, "notifications/cancelled", {{"requestId", "wait"}});
  EXPECT_TRUE(eventually([&] { return world.awake.use_count() == 1; }));
}

TEST_F(Mcp, AnAgreementIsGoodOnceAndOnlyForWhatWasAsked) {
  const Control& wipe = button("Delete");
  Control& text = world.add(main.root, Role::Text, "1 file");
  jev.play({{"Delete"}});
  Json params = modern();
  params.update({{"name", "run"}, {"arguments", {{"goal", "Tidy"}, {"act", true}}}});
  EXPECT_THAT(ask("tools/call", params)["result"].dump(), HasSubstr("ask the user"));
  params["_meta"]["io.modelcontextprotocol/clientCapabilities"]["elicitation"] = Json::object();
  const auto agreeing = [&] {
    Json again = params;
    again["requestState"] = ask("tools/call", params)["result"].at("requestState");
    again["inputResponses"]["confirm"] = {{"action", "accept"}, {"content", {{"approve", true}}}};
    return again;
  };
  const auto reply_to = [&](const Json& again) {
    return ask("tools/call", again)["result"].dump();
  };

  Json another = agreeing();
  another["arguments"]["goal"] = "Else";
  EXPECT_THAT(reply_to(another), HasSubstr("bad_argument"));
  const Json outdated = agreeing();
  text.node.name = "900 files";
  EXPECT_THAT(reply_to(outdated), HasSubstr("nothing was done"));
  EXPECT_THAT(world.acted_on, IsEmpty());

  Json good = agreeing();
  Json unanswered = good;
  unanswered.erase("inputResponses");
  const Json asked_again = ask("tools/call", unanswered)["result"];
  ASSERT_EQ(asked_again["resultType"], "input_required");
  good["requestState"] = asked_again["requestState"];
  EXPECT_THAT(reply_to(good), HasSubstr("done: the goal"));
  EXPECT_THAT(reply_to(good), HasSubstr("bad_argument"));
  EXPECT_THAT(world.acted_on, ElementsAre(&wipe));
}

TEST_F(Mcp, TheReferencePageIsWhatDocsPrints) {
  add_replay_command(table);
  add_daemon_commands(table);
  add_serve_command(table);
  add_mcp_command(table);
  EXPECT_EQ(content_of(SOURCE_FOLDER "/docs/reference/commands.md"), text({"docs"}))
      << "run: build/linux/deskhand docs >docs/reference/commands.md";
}

}  // namespace
}  // namespace deskhand::test
