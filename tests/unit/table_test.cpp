// Tests that a command's declaration alone decides how tracing, scripts, batches, the daemon, MCP
// and help treat the command.
#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "features/replay/replay.hpp"
#include "frontends/daemon/commands.hpp"
#include "frontends/daemon/wire.hpp"
#include "frontends/mcp/command.hpp"
#include "frontends/mcp/tools.hpp"
#include "frontends/serve/command.hpp"
#include "model/secrets.hpp"
#include "support/result_check.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct CommandTable : InMemory {
  CommandTable() {
    add_replay_command(table);
    add_daemon_commands(table);
    add_serve_command(table);
    add_mcp_command(table);
  }

  /// Adds a command that fails if its text is "wrong ...". Like many real errors, the failure
  /// quotes the text.
  void declare(Command command) {
    command.prepare = [](const Arguments& arguments, const Table&) {
      return [given = arguments.text("text").value_or("")](Invocation&) {
        if (given.starts_with("wrong")) throw Error(Code::Failed, given + " was refused");
        return Result::of(Message{"message", "taken"});
      };
    };
    table.add(std::move(command));
  }

  /// Runs the command lines under a new trace, and returns the trace's entries.
  std::vector<Json> trace_of(const std::vector<Words>& lines) {
    context.environment["DESKHAND_TRACE"] = scratch / "trace";
    for (const Words& line : lines) run(line);
    std::vector<Json> entries;
    for (const std::string& line : lines_of(content_of(scratch / "trace")))
      entries.push_back(Json::parse(line));
    return entries;
  }

  template <typename Predicate>
  Words commands_where(Predicate holds) const {
    Words names;
    for (const Command& command : table.commands) {
      if (holds(command)) names.emplace_back(command.name);
    }
    return names;
  }

  const Parameter free_text{.name = "text", .usage = Usage::Required};
};

TEST_F(CommandTable, ANewCommandIsTracedAndItsTextIsWithheld) {
  declare({.name = "paste", .tool = "paste", .parameters = {free_text}});
  const std::vector<Json> entries = trace_of({{"paste", "hush"}, {"paste", "wrong hush"}});
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[0]["command"], "paste");
  EXPECT_EQ(entries[0]["withheld"]["parameter"], "text");
  EXPECT_EQ(entries[1]["code"], "failed");
  EXPECT_THAT(content_of(scratch / "trace"), Not(HasSubstr("hush")));
  EXPECT_EQ(text({"trace", "export", "trace"}),
            "deskhand-script 1\n# Needs --set TEXT=...\n\npaste ${TEXT}\n");
}

TEST_F(CommandTable, EveryKindOfFreeTextIsWithheldAndNothingElse) {
  declare({.name = "paste",
           .tool = "paste",
           .parameters = {free_text,
                          {.name = "lines", .type = ValueType::TextList},
                          {.name = "rows", .type = ValueType::JsonArray},
                          {.name = "label", .tracing = Tracing::Recorded},
                          {.name = "side", .choices = {"left", "right"}},
                          whole_number("times", "", 1, 9),
                          flag("twice", "")}});
  const std::vector<Json> entries =
      trace_of({{"paste", "hush", "--lines", "hush", "--rows", R"(["hush"])", "--label", "open",
                 "--side", "left", "--times", "3", "--twice"}});
  ASSERT_EQ(entries.size(), 1U);
  EXPECT_EQ(entries[0]["arguments"].dump(),
            R"({"label":"open","side":"left","times":"3","twice":true})");
  EXPECT_EQ(entries[0]["withheld"]["others"].dump(), R"(["lines","rows"])");
  EXPECT_THAT(content_of(scratch / "trace"), Not(HasSubstr("hush")));
  EXPECT_THAT(text({"trace", "export", "trace"}),
              testing::EndsWith("# paste is left out: several of its texts may be passwords\n"));
}

TEST_F(CommandTable, TextForAFieldIsWithheldIfNoFieldWasJudged) {
  Parameter typed = free_text;
  typed.tracing = Tracing::IfFieldsArePlain;
  declare({.name = "paste", .parameters = {typed}});
  EXPECT_EQ(trace_of({{"paste", "hush"}}).at(0)["arguments"], Json::object());
}

TEST_F(CommandTable, NeitherANameNorAHeadingDecidesWhatIsTraced) {
  declare({.name = "tracer", .group = Group::System});
  declare({.name = "unseen", .group = Group::Act, .traced = false});
  const std::vector<Json> entries = trace_of({{"tracer"}, {"unseen"}});
  ASSERT_EQ(entries.size(), 1U);
  EXPECT_EQ(entries[0]["command"], "tracer");
}

TEST_F(CommandTable, OnlyTextsThatMayBePasswordsAreEverWithheld) {
  Words withheld;
  for (const Command& command : table.commands) {
    for (const Parameter& parameter : command.parameters) {
      if (command.traced && parameter.is_free_text() && parameter.tracing != Tracing::Recorded)
        withheld.push_back(formatted("{}: {}", command.name, parameter.name));
    }
  }
  EXPECT_THAT(withheld, testing::UnorderedElementsAre(
                            "fill: text", "type: text", "key: keys", "input: steps",
                            "clipboard set: text", "replace: old", "replace: new", "select: text",
                            "decide: text", "step: text", "run: text"));
}

TEST_F(CommandTable, OnlyCommandsAboutDeskhandItselfStayOutOfTheDaemonAndTheTrace) {
  const Words local{"doctor", "reset",        "version",       "desktop",     "help",  "docs",
                    "replay", "daemon start", "daemon status", "daemon stop", "serve", "mcp"};
  const Words untraced =
      local + Words{"batch", "trace start", "trace stop", "trace view", "trace export"};
  EXPECT_THAT(commands_where([](const Command& command) { return !command.runs_in_daemon; }),
              testing::UnorderedElementsAreArray(local));
  EXPECT_THAT(commands_where([](const Command& command) { return !command.traced; }),
              testing::UnorderedElementsAreArray(untraced));
}

TEST_F(CommandTable, TheDaemonTakesOnlyACommandThatIsDeclaredForIt) {
  declare({.name = "local", .group = Group::Act});
  declare({.name = "remote", .group = Group::System, .runs_in_daemon = true});
  const auto forwarded = [&](const char* name) {
    const std::string bytes =
        message_of(prepare_call(table, table.find(name), {}), context, false).finish();
    RecordReader message = RecordReader::open(bytes, "deskhand-daemon", 1).value();
    EXPECT_EQ(message.next(), "request");
    Forwarded request;
    read_request(message, table, request);
    return request.call.command->name;
  };
  EXPECT_EQ(forwarded("remote"), "remote");
  EXPECT_THROW(forwarded("local"), Error);
}

TEST_F(CommandTable, ABatchRefusesTheCommandsThatSaySo) {
  declare({.name = "joins", .tool = "joins"});
  declare({.name = "alone", .tool = "alone", .can_be_batch_step = false});
  declare({.name = "toolless"});
  EXPECT_EQ(text({"batch", R"([{"command":"joins"}])"}), "1. taken\n");
  for (const char* name : {"alone", "toolless", "batch"}) {
    EXPECT_THAT(text({"batch", formatted(R"([{{"command":"{}"}}])", name)}),
                HasSubstr("cannot be a step of a batch"))
        << name;
  }
}

TEST_F(CommandTable, AnExportFollowsTheDeclarations) {
  declare({.name = "shake",
           .tool = "shake",
           .subject = Subject::Window,
           .parameters = {window_parameter(), quiet_parameter()}});
  declare({.name = "poke", .tool = "poke", .parameters = {window_parameter()}});
  declare({.name = "peek", .tool = "peek", .read_only = true});
  declare({.name = "pause", .tool = "pause", .read_only = true, .exporting = Exporting::Always});
  declare({.name = "film", .tool = "film", .exporting = Exporting::Never});
  const std::vector<Words> lines{{"shake", "--window", "Main", "-q"},
                                 {"poke", "--window", "Main"},
                                 {"peek"},
                                 {"pause"},
                                 {"film"}};
  EXPECT_EQ(trace_of(lines).size(), lines.size());
  EXPECT_EQ(text({"trace", "export", "trace"}),
            "deskhand-script 1\n\nshake --window Main\n\nwindow Main\npoke\npause\n");
}

TEST_F(CommandTable, AScriptRefusesARefInAnyParameterThatNamesATarget) {
  declare({.name = "link",
           .tool = "link",
           .parameters = {{.name = "anchor", .refers_to = Reference::Control}, {.name = "label"}}});
  write_file(scratch / "script", "link --anchor Save --label e5");
  EXPECT_EQ(json({"replay", "script", "-q"})["ok"], true);
  write_file(scratch / "script", "link --anchor e5");
  EXPECT_THAT(text({"replay", "script", "-q"}), HasSubstr("e5 is a ref"));
}

TEST_F(CommandTable, AnMcpToolIsDescribedByItsCommandsAlone) {
  table = Table();
  const Parameter width{.name = "width", .help = "How wide"};
  declare({.name = "first",
           .tool = "pair",
           .summary = "One",
           .parameters = {width, {.name = "text", .help = "A name", .usage = Usage::Required}}});
  declare({.name = "second",
           .tool = "pair",
           .is_tool_default = true,
           .needs = "width or rare",
           .summary = "Two",
           .parameters = {width,
                          {.name = "text", .help = "A title"},
                          hidden_from_mcp(flag("rare", "Seldom needed"))}});
  const Json tool = describe_tools(table, {}).at(0);
  EXPECT_EQ(tool["description"], "first: One. Needs text.\nsecond: Two. Needs width or rare.");
  EXPECT_EQ(tool["inputSchema"]["properties"], Json::parse(R"json({
      "action": {"type": "string", "enum": ["first", "second"], "description": "What to do (default second)"},
      "width": {"type": "string", "description": "How wide"},
      "text": {"type": "string", "description": "For first: A name. For second: A title"}})json"));
  EXPECT_EQ(prepare_tool_call(table, "pair", Json::object()).command->name, "second");
  EXPECT_TRUE(prepare_tool_call(table, "pair", {{"rare", true}}).arguments.flag("rare"));
}

TEST_F(CommandTable, NoToolHasTwoDefaults) {
  std::set<std::string_view> with_default;
  for (const Command& command : table.commands) {
    const bool is_default = command.is_tool_default || command.name == command.tool;
    EXPECT_TRUE(!is_default || with_default.insert(command.tool).second) << command.name;
  }
}

TEST_F(CommandTable, DocsJsonDescribesEveryCommandParameterAndResult) {
  const Json api = Json::parse(text({"docs", "json"}));
  ASSERT_EQ(api["commands"].size(), table.commands.size());
  for (const Json& command : api["commands"]) {
    const std::string type = command["result"].value("$ref", "#/absent");
    EXPECT_TRUE(api.contains(Json::json_pointer(type.substr(1)))) << command["name"];
    EXPECT_THAT(each(command["parameters"], "description"), testing::Each(Not(IsEmpty())))
        << command["name"];
  }
  EXPECT_THAT(each(api["errors"], "code"), testing::Contains("stale_ref"));
  const Json version = {{"$ref", "Version"}};
  EXPECT_EQ(departure_from(version, {{"version", "1"}}), "");
  EXPECT_EQ(departure_from(version, {{"version", 1}}), ".version is no string");
  EXPECT_EQ(departure_from(version, Json::object()), " lacks version");
  EXPECT_EQ(departure_from(version, {{"version", "1"}, {"x", 1}}), " has the undescribed member x");
}

TEST_F(CommandTable, HelpPrintsEachHeadingOnceWhateverTheOrderOfTheTable) {
  declare({.name = "late", .group = Group::See, .summary = "Added last"});
  const std::string help = text({"help"});
  const auto lines = lines_of(help);
  for (const char* heading : {"See", "Act", "Real input", "Programs", "Many steps", "System"})
    EXPECT_EQ(std::ranges::count(lines, heading), 1) << heading;
  EXPECT_THAT(help, HasSubstr("Added last\n\nAct\n"));
  EXPECT_LT(help.find("\n  menu "), help.find("\nReal input\n"));
}

TEST(ForeignVariables, AServiceKeyIsMaskedAndNeverInheritedOrLent) {
  Context context{.environment = {{"TYPESAFE_API_KEY", "k3y"}, {"COPY", "k3y"}, {"HOME", "/h"}}};
  set_secrets_aside(context);
  EXPECT_EQ(context.environment, (Environment{{"HOME", "/h"}}));
  EXPECT_EQ(masked(context, "a k3y"), "a [secret TYPESAFE_API_KEY]");
  EXPECT_THROW(secret_named(context, "TYPESAFE_API_KEY"), Error);
}

TEST(ForeignVariables, AnAliasGuardsEvenIfASecretHasItsValueAndYieldsToOurOwnSetting) {
  Context context{.environment = {{"FLAUI_MCP_ALLOWED_APPS", "editor"},
                                  {"FLAUI_MCP_KEEP_AWAKE_SECONDS", "7"},
                                  {"DESKHAND_SECRET_WORD", "editor"}}};
  set_secrets_aside(context);
  EXPECT_TRUE(policy_of(context.environment).allows("editor"));
  EXPECT_FALSE(policy_of(context.environment).allows("shell"));
  EXPECT_EQ(keep_awake_time(context.environment), Duration{7000});
  context.environment["DESKHAND_ALLOWED_APPS"] = "shell";
  EXPECT_FALSE(policy_of(context.environment).allows("editor"));
}

}  // namespace
}  // namespace deskhand::test
