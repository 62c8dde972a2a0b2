#include "compat/dialects.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "features/replay/replay.hpp"
#include "features/standard_table.hpp"
#include "frontends/cli/cli.hpp"
#include "frontends/daemon/commands.hpp"
#include "frontends/mcp/command.hpp"
#include "frontends/serve/command.hpp"

namespace deskhand {
namespace {

std::string dialect_of_program(std::string_view program) {
  std::string name = lower_case(program.substr(program.find_last_of("/\\") + 1));
  if (name.ends_with(".exe")) name.resize(name.size() - 4);
  if (name == "awin") return "agent-win";
  if (name == "flaui-mcp" || name == "flaui.mcp") return "flaui";
  if (name == "windows2text-mcp") return "windows2text";
  return name == "agent-win" || name == "windeskctl" ? name : "deskhand";
}

std::optional<std::string> take_dialect(std::vector<std::string>& words) {
  constexpr std::string_view joined = "--dialect=";
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    const bool is_apart = *word == "--dialect" && word + 1 != words.end();
    if (!is_apart && !word->starts_with(joined)) continue;
    const std::string name = is_apart ? *(word + 1) : word->substr(joined.size());
    words.erase(word, word + (is_apart ? 2 : 1));
    return lower_case(name);
  }
  return std::nullopt;
}

Table own_table() {
  Table table = standard_table();
  add_replay_command(table);
  add_daemon_commands(table);
  add_serve_command(table);
  return table;
}

}  // namespace

int run_program(std::string_view program, std::vector<std::string> words) {
  const std::string name = take_dialect(words).value_or(dialect_of_program(program));
  Table table;
  if (name == "deskhand" || name == "agent-win") {
    table = own_table();
    if (name == "agent-win") adapt_to_agent_win(table);
  } else if (name == "windeskctl") {
    add_windeskctl_commands(table);
    add_help_command(table);
  } else if (name == "flaui" || name == "windows2text") {
    (name == "flaui" ? add_flaui_tools : add_windows2text_tools)(table);
    add_help_command(table);
    // These two originals are only MCP servers, so `mcp` is their default command.
    if (words.empty() || words.front().starts_with('-')) words.insert(words.begin(), "mcp");
  } else {
    return refuse_command_line(
        Error(Code::BadArgument, formatted("{} is not a dialect", quote(elide_middle(name, 40))),
              "use agent-win, flaui, windeskctl or windows2text"),
        words);
  }
  add_mcp_command(table);
  return run_command_line(table, words);
}

}  // namespace deskhand
