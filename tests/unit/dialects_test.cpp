// Tests the edge cases of the dialects, and the parts of `cdp-attach` that need no browser.
#include <regex>

#include "commands/parsing/json_input.hpp"
#include "compat/dialects.hpp"
#include "compat/tinydesktop/members.hpp"
#include "compat/translation.hpp"
#include "features/cdp/consent_dialog.hpp"
#include "features/cdp/websocket.hpp"
#include "frontends/mcp/dialect.hpp"
#include "model/trait.hpp"
#include "os/console.hpp"
#include "os/loopback.hpp"
#include "support/jev_server.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct InDialect : InMemory {
  /// Calls the tool, and returns the text of the reply's first block.
  std::string tool(const std::string& name, const Json& arguments = Json::object()) {
    const Result result = [&] {
      try {
        Session session(context, factory);
        session.timing = {.first_change = {}, .poll = Duration{1}, .activation = {}};
        return run_call(prepare_dialect_call(dialect, name, arguments), {session, dialect});
      } catch (const Error&) {
        return failure_from_current_exception();
      }
    }();
    return dialect_result(*dialect.dialect, result)["content"].at(0).value("text", "");
  }
  Table dialect;
};

TEST_F(InDialect, AFlauiRefWhosePlaceChangedHandsPressesNothing) {
  add_flaui_tools(dialect);
  button("Keep");
  Control& first = button("Save \"it\"\n- button");
  button("Delete");
  EXPECT_EQ(
      tool("windows_snapshot"),
      "- window \"Main\" [ref=w1e1]\n  - button \"Keep\" [ref=w1e2]\n"
      "  - button \"Save \\\"it\\\"\\n- button\" [ref=w1e3]\n  - button \"Delete\" [ref=w1e4]\n");
  World::remove(main.root, first);
  EXPECT_THAT(tool("windows_click", {{"ref", "w1e3"}}), StartsWith("Element not found: w1e3. "));
  EXPECT_THAT(tool("windows_snapshot"),
              testing::EndsWith("\"Keep\" [ref=w1e2]\n  - button \"Delete\" [ref=w1e5001]\n"));
  for (const char* ref : {"w1e3", "w1e4"})
    EXPECT_THAT(tool("windows_click", {{"ref", ref}}), StartsWith("Element not found"));
  EXPECT_THAT(world.acted_on, IsEmpty());
  EXPECT_EQ(tool("windows_click", {{"ref", "w1e5001"}, {"element", "ignored"}}), "Invoked Delete");
}

TEST_F(InDialect, FlauiRefusesInItsOwnWords) {
  add_flaui_tools(dialect);
  EXPECT_EQ(tool("nope"), "Unknown tool: nope");
  EXPECT_EQ(tool("windows_fill", {{"ref", "w1e1"}}), "Missing required argument: value");
  EXPECT_EQ(tool("windows_close", {{"handle", "w7"}}), "Window not found: w7");
  EXPECT_THAT(tool("windows_send_keys"), StartsWith("Provide either chord or keys"));
  EXPECT_THAT(tool("windows_type", {{"text", "x"}, {"Ref", "w1e2"}}),
              HasSubstr("did you mean ref?"));
  EXPECT_THAT(world.keys, IsEmpty());
}

TEST_F(InDialect, FlauiRepeatsNothingThatMayHaveGoneIntoAPassword) {
  add_flaui_tools(dialect);
  world.add(main.root, Role::Edit, "User");
  world.add(main.root, Role::Edit, "PIN").node.states = {State::Password, State::Focused};
  main.window.focused = true;
  tool("windows_snapshot");
  EXPECT_EQ(tool("windows_type", {{"text", "hush"}}), R"(Typed "[redacted]" into focused element)");
  EXPECT_EQ(tool("windows_send_keys", {{"keys", {"h", "u"}}}),
            "Sent key sequence [redacted] to focused element");
  EXPECT_EQ(tool("windows_send_keys", {{"chord", "Ctrl+A"}}),
            "Sent keys Ctrl+A to focused element");
  EXPECT_EQ(tool("windows_type", {{"ref", "w1e2"}, {"text", "ann\thush"}}),
            R"(Typed "[redacted]" into w1e2)");
  EXPECT_EQ(tool("windows_fill", {{"ref", "w1e2"}, {"value", "ann"}}), R"(Filled User with "ann")");
}

TEST_F(InDialect, FlauiTellsAndWorksControlsAsUiAutomationHasThem) {
  add_flaui_tools(dialect);
  world.add(main.root, Role::Edit, "Text").node.traits.set(Trait::NativeRoleIsDocument);
  world.add(main.root, Role::RadioButton, "On").node.states.set(State::Checked);
  world.add(main.root, Role::ComboBox, "Size").node.actions = {Action::Expand};
  world.add(main.root, Role::ListItem, "Row").node.actions = {Action::Toggle, Action::Select};
  world.add(world.add(main.root, Role::Window, "Inner"), Role::Text, "Words");
  EXPECT_THAT(tool("windows_snapshot"),
              HasSubstr("  - document \"Text\" [ref=w1e2]\n  - radio \"On\" [ref=w1e3] [selected]\n"
                        "  - combobox \"Size\" [ref=w1e4] [collapsed]\n"));
  EXPECT_EQ(tool("windows_click", {{"ref", "w1e5"}}), "Toggled Row to On");
  EXPECT_EQ(tool("windows_get_text", {{"ref", "w1e6"}}), "Inner");
  write_file(scratch / "file", "");
  EXPECT_THAT(tool("windows_screenshot", {{"savePath", scratch / "file/a.png"}}),
              StartsWith("Failed to save screenshot to "));
  EXPECT_THAT(tool("windows_batch", {{"actions", R"([{"action":"wait","ms":86400000}])"}}),
              StartsWith("1. ERROR: a batch waits at most"));
}

TEST_F(InDialect, AWindeskctlHandlePressesNoButtonThatWasRenamedUnseen) {
  add_windeskctl_commands(dialect);
  Control& next = world.add(world.add(main.root, Role::Group, "Box"), Role::Button, "Next");
  tool("snapshot", {{"target", "win:1"}});
  EXPECT_THAT(
      tool("input", {{"steps", R"([{"invoke":{"target":"elem:btn-next","timeout":"1s"}}])"}}),
      Not(HasSubstr("timeout")));
  next.node.name = "Install";
  tool("snapshot", {{"target", "win:1"}, {"maxDepth", 1}});
  for (const char* step : {R"({"invoke":{"target":"elem:btn-next"}})",
                           R"({"press":{"button":"left","to":"elem:btn-next"}})"})
    EXPECT_THAT(tool("input", {{"steps", std::string("[") + step + "]"}}), HasSubstr("is now"));
  for (const char* step :
       {R"({"down":{"button":"left","to":"win:1"}})", R"({"capture":{"target":"win:1"}})"})
    EXPECT_THAT(tool("input", {{"steps", std::string("[") + step + "]"}}),
                HasSubstr("nothing was sent"));
  EXPECT_THAT(world.acted_on, ElementsAre(&next));
  EXPECT_THAT(world.keys, IsEmpty());
}

TEST_F(InDialect, AShallowSnapshotIsNotUsedUpByWhatLiesDeeper) {
  add_windeskctl_commands(dialect);
  Control& inner = world.add(world.add(main.root, Role::Group, "Outer"), Role::Group, "Inner");
  for (int count = 0; count < 2000; ++count)
    world.add(inner, Role::Button, std::string(150, 'a') + std::to_string(count));
  button("OK");
  EXPECT_THAT(tool("snapshot", {{"target", "win:1"}, {"maxDepth", 1}}), HasSubstr("btn-ok"));
}

TEST_F(InDialect, AModulesRefsAndWaitsKeepToWhatTheyNamed) {
  DesktopModule module;
  const auto call = [&](const std::string& member, const Json& request) {
    Session session(context, factory);
    session.deadline = Deadline(Duration{60'000});
    Invocation invocation{session, table};
    return call_member(module, invocation, member, Json::parse("[" + request.dump() + "]"));
  };
  Control& next = button("Next");
  const Json ref = {
      {"ref_id", call("Find", {{"name", "Next"}, {"first", true}})["data"]["match"]["ref_id"]}};
  world.rebuild(next);
  EXPECT_EQ(call("Click", ref)["data"]["details"]["rebound"], true);
  next.node.name = "Install";
  call("Find", {{"name", "Cancel"}});
  EXPECT_EQ(call("Click", ref)["error"]["code"], "STALE_REF");
  EXPECT_THAT(world.acted_on, ElementsAre(&next));
  for (const auto& [mode, words] : {std::pair("window", "Main"), std::pair("text", "Install")}) {
    EXPECT_EQ(call("Wait", {{mode, words}, {"app", "other"}, {"timeout_ms", 0}})["error"]["code"],
              "TIMEOUT");
    EXPECT_EQ(call("Wait", {{mode, words}, {"app", "program"}, {"timeout_ms", 0}})["ok"], true);
  }
  EXPECT_THROW(call("Find", {{"nth", -1}}), Undecodable);
}

TEST_F(InDialect, ReadOnlyAndTheAllowlistHoldInEach) {
  button("Save");
  for (const auto add : {add_flaui_tools, add_windows2text_tools, add_windeskctl_commands}) {
    add(dialect = {});
    context.environment["DESKHAND_ALLOWED_APPS"] = "other";
    for (const Command& command : dialect.commands)
      EXPECT_THAT(tool(std::string(command.tool), {{"target", "win:1"}}), Not(HasSubstr("Main")))
          << command.tool;
    for (const Json& listed : describe_dialect_tools(dialect, {.read_only = true}))
      EXPECT_EQ(listed["annotations"]["readOnlyHint"], true);
    context.environment.erase("DESKHAND_ALLOWED_APPS");
  }
  EXPECT_THAT(tool("snapshot", {{"target", "win:1"}}), HasSubstr("btn-save"));
  context.environment["DESKHAND_READ_ONLY"] = "1";
  EXPECT_THAT(tool("input", {{"steps", R"([{"invoke":{"target":"elem:btn-save"}}])"}}),
              HasSubstr("read-only"));
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(InDialect, WindeskctlMintsChildrenBeforeTheirParent) {
  add_windeskctl_commands(dialect);
  world.add(world.add(main.root, Role::Group, "Box"), Role::Text, "Dropped");
  Control& outer = world.add(main.root, Role::Pane, "");
  world.add(world.add(outer, Role::Pane, ""), Role::Edit, "").node.id = "userName";
  for (const char* name : {"OK 2", "OK", "OK"}) button(name);
  const std::string snapshot = tool("snapshot", {{"target", "win:1"}});
  const std::regex handle(R"(elem:(\S+))");
  EXPECT_THAT(Words(std::sregex_token_iterator(snapshot.begin(), snapshot.end(), handle, 1), {}),
              ElementsAre("win-main", "pane-2", "pane-1", "txt-user-name", "btn-ok-2", "btn-ok",
                          "btn-ok-3"));
}

TEST(Translation, SlugsAreTheOriginals) {
  for (const auto& [name, slug] : std::map<std::string, std::string>{
           {"Save As...", "save-as"},
           {"saveAs", "save-as"},
           {"HTMLFile", "htmlfile"},
           {"num5Button", "num5-button"},
           {" Größe – Ändern…", "größe-ändern"},
           {"保存(S)", "保存-s"},
           {"×", ""},
           {std::string(39, 'a') + " b", std::string(39, 'a') + "-"}})
    EXPECT_EQ(slug_of(name), slug);
}

TEST(Translation, MessagesLoseOurRefsAndCommandsButNotTheScreensText) {
  EXPECT_EQ(translate_message(R"(@e12 "mail @w3 `x`; \" y" is behind @w4: `snapshot --window w4`)"),
            R"("mail @w3 `x`; \" y" is behind the window)");
  EXPECT_EQ(translate_message(R"(@e12 "A" is disabled)",
                              [](const std::string& ref) { return "w1" + ref; }),
            R"(w1e12 "A" is disabled)");
  EXPECT_EQ(translate_message("see `windows`"), "");
}

TEST(Consent, IsKnownByItsShapeAndNeverInAPage) {
  const auto found = [](Role around, int texts, int buttons) {
    Tree tree;
    const NodeIndex box = tree.add(tree.add(no_node, {.role = Role::Window}), {.role = around});
    for (int count = 0; count < texts; ++count)
      tree.add(box, {.role = Role::Text, .name = "text " + std::to_string(count)});
    const NodeIndex row = tree.add(box, {});
    for (int count = 0; count < buttons; ++count)
      tree.add(row, {.role = Role::Button, .name = "button"});
    return consent_dialogs(name_nodes(tree)).size();
  };
  EXPECT_EQ(found(Role::Group, 3, 3), 1U);
  EXPECT_EQ(found(Role::Document, 3, 3) + found(Role::Group, 2, 3) + found(Role::Group, 3, 2) +
                found(Role::Group, 4, 3),
            0U);
}

TEST(Loopback, APortTellsItsOwnerAndItsClients) {
  const JevServer server;
  const Deadline deadline(Duration{60'000});
  EXPECT_THAT(use_of_port(server.port()).listeners, ElementsAre(process_context().caller_pid));
  WebSocket client(server.port(), "/v1/models", deadline);
  ASSERT_TRUE(eventually([&] { return client.answer().has_value(); }));
  EXPECT_EQ(client.answer(), "HTTP/1.1 200 Reply");
  EXPECT_EQ(use_of_port(server.port()).clients, 1U);
  EXPECT_EQ(get_from_port(server.port(), "/v1/models", deadline), R"({"models":[]})");
  const int unused = free_port();
  EXPECT_FALSE(use_of_port(unused).has_listener);
  EXPECT_EQ(connect_to_port(unused, deadline), nullptr);
}

}  // namespace

}  // namespace deskhand::test
