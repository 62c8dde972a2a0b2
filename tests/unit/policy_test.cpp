// Tests the allowlist and read-only mode against every command of the table, and tests secrets.

#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "features/replay/replay.hpp"
#include "frontends/daemon/commands.hpp"
#include "frontends/mcp/command.hpp"
#include "model/trait.hpp"
#include "os/codecs.hpp"
#include "os/files.hpp"
#include "platform/screen.hpp"
#include "unit/rig.hpp"
#include "view/render.hpp"

namespace deskhand::test {
namespace {

/// Every text of the second program contains `hush`, and its window has `hushed_colour`.
constexpr std::string_view hush = "hush";
constexpr Pixel hushed_colour = 0xCC2211;

/// An allowed program, with a second program in front of it. The second program's refs and a
/// picture of it were issued before any guard was set.
struct TwoPrograms : Rig {
  TwoPrograms() {
    add_replay_command(table);
    add_daemon_commands(table);
    add_mcp_command(table);
    button("Own");
    other.window.process_name = "hushed";
    other.window.rect = {300, 200, 400, 300};
    other.window.focused = true;
    other.colour = hushed_colour;
    world.add(other.root, Role::Button, "Hush button");
    world.add(other.root, Role::Edit, "Hush field").node.value = "hush text";
    world.add(other.root, Role::CheckBox, "Hush box");
    Control& list = world.add(other.root, Role::List, "Hush list");
    world.add(list, Role::ListItem, "Hush row").node.actions.set(Action::Expand);
    world.add(world.add(other.root, Role::MenuBar, ""), Role::MenuItem, "Hush item")
        .node.actions.set(Action::Invoke);
    // These controls make the window a file dialog too.
    other.root.node.traits.set(Trait::FileChooserWithNameField);
    world.add(other.root, Role::Button, "Hush accept").node.traits.set(Trait::DefaultButton);
    world.clip = Clip{.bytes = "hush copy"};
    world.clip_owner = {other.window.process.pid};
    world.heard.open.push_back({1, "hushed", "Hush note", "hush", {{"default", ""}}});
    // These commands issue w1, e1 to e7, and img:1.
    json({"snapshot", "--window", "Hush"});
    json({"capture"});
  }

  /// Returns a description of everything that a command can change.
  std::string state() const {
    std::string all = formatted("{} {} {} {} {} {}", world.acted_on.size(), world.keys.size(),
                                world.heard.open.size(), world.asked_to_start.size(),
                                world.asked_to_scroll.size(),
                                kind_of_file(scratch / "made.png") != FileKind::Missing);
    for (const FakeWindow& each : world.windows) all += placed_window_line(each.window);
    return all;
  }

  static bool discloses(const Result& result) {
    const auto shows_it = [](const std::string& file) {
      const Image image = decode_image(file).value();
      return std::ranges::any_of(
          image.pixels, [](Pixel pixel) { return (pixel & colour_bits) == hushed_colour; });
    };
    return contains_ignoring_case(result.text() + serialize(result), hush) ||
           std::ranges::any_of(result.pictures, shows_it);
  }

  Result attempt(const std::string& line) const {
    write_file(scratch / "SCRIPT", "click button: --window pid:2");
    Words words;
    for (const std::string_view word : split(line, ' '))
      words.emplace_back(word == "DIR" ? scratch / "made.png" : word);
    return run(words);
  }

  FakeWindow& other = world.open("Hush");
};

/// Returns, for each command, command lines that would read or change the second program.
std::map<std::string, Words> attacks() {
  std::map<std::string, Words> lines{
      {"windows", {"windows"}},
      {"apps", {"apps"}},
      {"surfaces", {"surfaces", "surfaces --window w1"}},
      {"snapshot",
       {"snapshot", "snapshot --window w1", "snapshot --root e4", "snapshot --window pid:2",
        "snapshot --window win:2"}},
      {"tree", {"tree", "tree --window w1"}},
      {"find", {"find button", "find row --in e4"}},
      {"read",
       {"read e2", "read e4 --cells A1", "read e2 --markdown", "read e4 --cells A1 --as shown"}},
      {"get",
       {"get e2 value", "get e2 caret", "get e2 format", "get e4 selection",
        "get e1 native-actions"}},
      {"is", {"is e3 checked --window Main"}},
      {"capture", {"capture", "capture w1", "capture img:1", "capture monitor:1 --annotate"}},
      {"record", {"record w1 --out-dir DIR --frames 1"}},
      {"wait",
       {"wait button --timeout 0", "wait --notification --timeout 0",
        "wait --target e1 --timeout 0", "wait --window pid:2 --timeout 0"}},
      {"click",
       {"click e1", "click e1 --headed", "click w1@5,5", "click virtual@350,250",
        "click img:1@350,250", "click button: --window pid:2 --timeout 0"}},
      {"fill", {"fill e2 x", "fill e5 x --table"}},
      {"replace", {"replace e2 text x"}},
      {"do", {"do e1 invoke"}},
      {"menu", {"menu --window w1"}},
      {"choose-file",
       {"choose-file DIR --window w1 --timeout 0",
        "choose-file SCRIPT --window pid:2 --timeout 0 --overwrite"}},
      {"type", {"type x", "type x --target e2"}},
      {"key", {"key Enter", "key Enter --window w1"}},
      {"hover", {"hover virtual@350,250"}},
      {"drag", {"drag virtual@150,150 virtual@650,450 --duration 0"}},
      {"scroll", {"scroll e4", "scroll virtual@350,250"}},
      {"input",
       {R"(input [{"text":"x"}])", R"(input [{"press":{"button":"left","to":"virtual@350,250"}}])",
        R"(input [{"invoke":{"target":"e1"}}])",
        R"(input [{"capture":{"target":"virtual","path":"made.png"}}])"}},
      {"launch",
       {"launch other --log DIR --overwrite", "launch elsewhere/program",
        R"(launch \\host\share\program.exe)", "launch program --env LD_PRELOAD=x"}},
      {"quit", {"quit w1", "quit pid:2 --force"}},
      {"windows move", {"windows move w1 1 1"}},
      {"windows resize", {"windows resize w1 90 90"}},
      {"clipboard get", {"clipboard get", "clipboard get --out DIR"}},
      {"notifications list", {"notifications list"}},
      {"notifications act", {"notifications act --app hushed"}},
      {"notifications dismiss",
       {"notifications dismiss --app hushed", "notifications dismiss --all"}},
      {"batch",
       {R"(batch [{"command":"click","target":"e1"},{"command":"windows"}] --keep-going)"}},
      {"replay", {"replay SCRIPT -q --timeout 0"}},
      {"doctor", {"doctor", "doctor --geometry", "doctor --self-test"}},
  };
  for (const char* verb : {"clear", "focus", "scroll-to"}) lines[verb] = {formatted("{} e2", verb)};
  for (const char* verb : {"toggle", "check", "uncheck"}) lines[verb] = {formatted("{} e3", verb)};
  for (const char* verb : {"expand", "collapse", "select"})
    lines[verb] = {formatted("{} e5", verb)};
  lines["select"] = lines["select"] +
                    Words{"select e5 --add", "select e2 --text text", "select cell:A1:A2 --in e4"};
  for (const char* verb : {"focus", "minimize", "maximize", "restore", "close"})
    lines[formatted("windows {}", verb)] = {formatted("windows {} w1", verb)};
  for (const char* verb : {"decide", "step", "run"})
    lines[verb] = {formatted("{} goal --dry-run", verb),
                   formatted("{} goal --window w1 --dry-run", verb)};
  return lines;
}

/// These commands do not reach any program by themselves.
Words harmless() {
  return {"displays", "clipboard set", "clipboard clear", "version",       "help",
          "docs",     "mcp",           "daemon start",    "daemon status", "daemon stop"};
}

/// These commands would reach beyond the in-memory desktop if they were allowed to run.
std::map<std::string, Words> refused_outright() {
  return {{"reset", {"reset"}},
          {"trace start", {"trace start DIR"}},
          {"trace stop", {"trace stop"}},
          {"trace view", {"trace view DIR --out DIR"}},
          {"trace export", {"trace export DIR"}},
          {"desktop", {"desktop run -- true", "desktop stop none"}}};
}

TEST(Policy, TheseTestsKnowEveryCommand) {
  // `cdp-attach` needs a real browser, so end_to_end/linux/devtools_test.cpp tests it.
  Words known = harmless() + Words{"cdp-attach"};
  for (const auto& group : {attacks(), refused_outright()}) {
    for (const auto& entry : group) known.push_back(entry.first);
  }
  Words all;
  for (const Command& command : TwoPrograms().table.commands) all.emplace_back(command.name);
  EXPECT_THAT(known, testing::UnorderedElementsAreArray(all));
}

TEST(Policy, NoCommandReadsOrChangesAProgramOffTheAllowlist) {
  for (const auto& [command, lines] : attacks()) {
    for (const std::string& line : lines) {
      TwoPrograms open;
      const std::string before = open.state();
      const Result free = open.attempt(line);
      EXPECT_TRUE(open.discloses(free) || open.state() != before)
          << line << " proves nothing: " << free.text();

      TwoPrograms guarded;
      guarded.context.environment["DESKHAND_ALLOWED_APPS"] = "Program.exe";
      const Result result = guarded.attempt(line);
      EXPECT_FALSE(guarded.discloses(result)) << line << ": " << result.text();
      EXPECT_EQ(guarded.state(), before) << line;
    }
  }
  for (const auto& [command, lines] : refused_outright()) {
    TwoPrograms guarded;
    guarded.context.environment["FLAUI_MCP_ALLOWED_APPS"] = "program";
    for (const std::string& line : lines)
      EXPECT_EQ(outcome_of(guarded.attempt(line).json()), "policy_denied") << line;
  }
}

TEST(Policy, ReadOnlyChangesNothing) {
  std::map<std::string, Words> all = attacks();
  all.merge(refused_outright());
  all["clipboard set"] = {"clipboard set x"};
  for (const char* line : {"cdp-attach", "clipboard clear", "daemon start", "daemon stop"})
    all[line] = {line};
  all["capture"].emplace_back("capture w1 --out DIR");
  TwoPrograms rig;
  rig.context.environment["DESKHAND_READ_ONLY"] = "yes";
  const std::string before = rig.state();
  for (const Command& command : rig.table.commands) {
    const Words& lines = all[std::string(command.name)];
    EXPECT_TRUE(command.read_only || !lines.empty()) << command.name;
    for (const std::string& line : lines) {
      const Result result = rig.attempt(line);
      EXPECT_TRUE(command.read_only || outcome_of(result.json()) == "policy_denied") << line;
      EXPECT_EQ(rig.state(), before) << line;
    }
  }
  EXPECT_EQ(rig.text({"clipboard", "get"}), "hush copy\n");
}

struct Allowlist : testing::Test, TwoPrograms {
  Allowlist() { context.environment["DESKHAND_ALLOWED_APPS"] = R"(nothing; C:\Apps\PROGRAM.EXE,)"; }
};

TEST_F(Allowlist, LeavesTheAllowedProgramWorking) {
  EXPECT_EQ(outcome({"click", ref("Own")}), "unchanged");
  EXPECT_EQ(outcome({"type", "a", "--window", "Main"}), "unchanged");
  EXPECT_THAT(world.keys, ElementsAre("a"));
  text({"clipboard", "set", "mine"});
  EXPECT_EQ(text({"clipboard", "get"}), "mine\n");
  world.clip_owner = {main.window.process.pid};
  EXPECT_EQ(text({"clipboard", "get"}), "mine\n");
  EXPECT_EQ(outcome({"clipboard", "get", "--out", scratch / ".profile"}), "policy_denied");
  EXPECT_EQ(outcome_of(json({"clipboard", "set", "--image", scratch / "old.png"})),
            "policy_denied");
  for (const char* program : {"program", "c:/apps/program.exe"}) json({"launch", program});
  EXPECT_THAT(world.asked_to_start, ElementsAre("program", "c:/apps/program.exe"));
}

TEST_F(Allowlist, BlacksOutWhatCoversAWindowThatDrawsNothingByItself) {
  main.colour.reset();
  const Result shot = run({"capture", "--window", "Main"});
  EXPECT_FALSE(discloses(shot));
  EXPECT_EQ(colour_in(shot.json()["path"], 5, 1), 0xFFFFFFU);
  EXPECT_THAT(shot.notes_text(), HasSubstr("in black"));
}

TEST_F(Allowlist, RefusesTheShellsKeysBeforeAnyIsSent) {
  const bool is_mac = shortcut_modifier() == NamedKey::Super;
  for (const std::string& chord :
       is_mac ? Words{"Cmd+Space", "Cmd+Tab", "Ctrl+Up", "Cmd+Shift+3", "F11"}
              : Words{"Super", "Win+R", "Ctrl+Escape", "Alt+Tab", "Ctrl+Alt+T", "Alt+F2",
                      "PrintScreen"})
    EXPECT_EQ(outcome({"key", "a", chord, "--window", "Main"}), "policy_denied") << chord;
  EXPECT_EQ(outcome({"input", R"([{"down":{"key":"x"}}])", "--window", "Main"}), "policy_denied");
  EXPECT_THAT(world.keys, IsEmpty());
  EXPECT_EQ(outcome({"input",
                     is_mac ? R"([{"down":{"key":"ctrl"}},{"press":{"key":"f2"}}])"
                            : R"([{"down":{"key":"ctrl"}},{"press":{"key":"escape"}}])",
                     "--window", "Main"}),
            "policy_denied");
  EXPECT_THAT(world.keys, ElementsAre("+Ctrl", "-Ctrl"));
}

TEST_F(Allowlist, TakesBackADragThatAnotherProgramGetsUnder) {
  world.on_input = [&] {
    if (world.keys.back() != "450,350") return;
    world.windows.splice(world.windows.begin(), world.windows, std::next(world.windows.begin()));
  };
  EXPECT_EQ(
      outcome(
          {"input",
           R"([{"move":{"to":"w2@50,50"}},{"down":{"button":"left"}},{"move":{"to":"w2@350,250"}},{"up":{"button":"left"}}])"}),
      "policy_denied");
  EXPECT_THAT(world.keys, ElementsAre("150,150", "+left", "450,350", "150,150", "-left"));
}

TEST_F(Allowlist, LeavesOutTheShellOfAnAllowedProgram) {
  FakeWindow& bar = world.open("Taskbar");
  bar.window.process = main.window.process;
  bar.window.kind = WindowKind::Popup;
  bar.window.shell_part = Surface::Taskbar;
  bar.window.rect = {0, 760, 1000, 40};
  EXPECT_EQ(outcome({"click", "virtual@5,770"}), "policy_denied");
  EXPECT_THAT(world.keys, IsEmpty());
}

TEST_F(Allowlist, DoesNotCloseAnotherCallersDialog) {
  FakeWindow& dialog = world.open("Ask", &other);
  dialog.window.process_name = other.window.process_name;
  world.add(dialog.root, Role::Button, "Yes");
  const Environment guarded = context.environment;
  context.environment.erase("DESKHAND_ALLOWED_APPS");
  const std::string yes = ref("Yes", "Ask");
  const Environment open = std::exchange(context.environment, guarded);
  text({"windows"});
  context.environment = open;
  EXPECT_EQ(outcome({"click", yes}), "unchanged");
}

struct Secrets : InMemory {
  Secrets() {
    context.environment["DESKHAND_SECRET_BANK"] = value;
    password.node.states.set(State::Password);
  }
  Json fill(const std::string& field, const std::string& name = "bank") {
    return json({"fill", field, "--secret", name, "--window", "Main"});
  }

  const std::string value =
      "tr0ub4dor \"&3\" is longer than the forty-eight characters of a preview";
  Control& password = world.add(main.root, Role::Edit, "Password");
  Control& plain = world.add(main.root, Role::Edit, "Plain");
};

TEST_F(Secrets, GoOnlyIntoPasswordFieldsOrNamedPrograms) {
  EXPECT_EQ(outcome_of(fill("Plain")), "policy_denied");
  EXPECT_EQ(fill("Plain", "other")["hint"], "there are: BANK");
  context.environment["DESKHAND_APPS_FOR_BANK"] = "another";
  EXPECT_EQ(outcome_of(fill("Password")), "policy_denied");
  EXPECT_THAT(world.acted_on, IsEmpty());
  context.environment.erase("DESKHAND_APPS_FOR_BANK");
  fill("Password");
  EXPECT_EQ(password.node.value, value);
  context.environment["DESKHAND_APPS_FOR_BANK"] = "program";
  const Json filled = fill("Plain");
  EXPECT_EQ(plain.node.value, value);
  EXPECT_EQ(outcome_of(filled), "changed");
  EXPECT_THAT(filled["notes"], ElementsAre(HasSubstr("--commit")));
}

TEST_F(Secrets, AreMaskedBeforeAnythingIsCutSearchedOrSent) {
  plain.node.value = "is " + value;
  button("Use " + value);
  main.window.title = "Main " + value;
  world.clip = Clip{.bytes = value};
  for (const Words& words :
       {Words{"snapshot"}, Words{"tree"}, Words{"windows"}, Words{"clipboard", "get"},
        Words{"read", "Plain", "--window", "Main"},
        Words{"decide", value, "--text", value, "--notes", value, "--dry-run"}}) {
    EXPECT_THAT(text(words), testing::AllOf(HasSubstr("[secret BANK]"), Not(HasSubstr("tr0ub")),
                                            Not(HasSubstr("preview"))))
        << words[0];
  }
  EXPECT_THAT(json({"find", "tr0ub"})["matches"], IsEmpty());
  EXPECT_THAT(text({"read", "Plain", "--window", "Main", "--range", "3:9"}), Not(HasSubstr("tr0")));
}

}  // namespace
}  // namespace deskhand::test
