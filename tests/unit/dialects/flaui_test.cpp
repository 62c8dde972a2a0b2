// Tests the dialect of FlaUI-MCP.
#include "model/trait.hpp"
#include "unit/dialects/in_dialect.hpp"

namespace deskhand::test {
namespace {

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

TEST_F(InDialect, FlauiPressesEachKeyOfAChordWithTheModifiersBeforeIt) {
  add_flaui_tools(dialect);
  main.window.focused = true;
  EXPECT_EQ(tool("windows_send_keys", {{"chord", "Ctrl+A+B"}}),
            "Sent keys Ctrl+A+B to focused element");
  tool("windows_send_keys", {{"keys", {"Ctrl+K+Shift+Space", "Ctrl+Shift"}}});
  EXPECT_THAT(tool("windows_send_keys", {{"keys", {"x", "+"}}}), StartsWith("No keys were parsed"));
  EXPECT_THAT(world.keys,
              ElementsAre("Ctrl+a", "Ctrl+b", "Ctrl+k", "Ctrl+Shift+Space", "Ctrl+Shift"));
}

TEST_F(InDialect, FlauiUsesNoOtherWindowInPlaceOfADisallowedOneInFront) {
  add_flaui_tools(dialect);
  context.environment["FLAUI_MCP_ALLOWED_APPS"] = "program";
  FakeWindow& other = world.open("Bank");
  other.window.process_name = "other";
  other.window.focused = true;
  main.window.focused = false;
  const std::string path = scratch / "shot.png";
  const auto is_refused = HasSubstr("is not in the FlaUI-MCP app allowlist");
  EXPECT_THAT(tool("windows_screenshot", {{"savePath", path}}), is_refused);
  EXPECT_EQ(content_of(path), "");
  EXPECT_THAT(tool("windows_type", {{"text", "x"}}), is_refused);
  EXPECT_THAT(tool("windows_send_keys", {{"chord", "Enter"}}), is_refused);
  EXPECT_THAT(world.keys, IsEmpty());

  tool("windows_list_windows");
  EXPECT_THAT(tool("windows_screenshot", {{"handle", "w1"}, {"savePath", path}}),
              StartsWith("Screenshot saved"));
  tool("windows_focus", {{"handle", "w1"}});
  EXPECT_THAT(tool("windows_screenshot", {{"savePath", scratch / "front.png"}}),
              StartsWith("Screenshot saved"));
}

}  // namespace
}  // namespace deskhand::test
