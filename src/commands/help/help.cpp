#include "commands/help/help.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/help/guide.hpp"
#include "commands/help/result_types.hpp"
#include "commands/output/serialize.hpp"

namespace deskhand {
namespace {

constexpr std::size_t line_width = 100;

std::string wrapped(std::string_view paragraph) {
  std::string text;
  std::size_t column = 0;
  for (const std::string_view word : split(paragraph, ' ')) {
    if (column > 0) {
      const bool fits = column + 1 + word.size() <= line_width;
      text += fits ? ' ' : '\n';
      column = fits ? column + 1 : 0;
    }
    text += word;
    column += word.size();
  }
  return text + "\n";
}

std::string results_section() {
  std::string text =
      "\n## JSON results\n\n" +
      wrapped(
          "`--json` prints one object on standard output. Without the flag, errors and notes go to "
          "standard error. Refs in JSON have no `@`. A member whose name ends in `?` here can be "
          "absent. Later versions may add members, and may add words to lists such as the states. "
          "`deskhand docs json` prints the same description as JSON Schema.");
  for (const ResultType& type : result_types()) {
    text += formatted("\n### {}\n\n", type.name);
    text += wrapped(type.base.empty()
                        ? std::string(type.help)
                        : formatted("{} It has the members of `{}`.", type.help, type.base)) +
            "\n";
    std::vector<std::string> plain;
    std::string explained;
    for (const ResultMember& member : type.members) {
      const std::string item = formatted("`{}: {}`", member.name, member.type);
      if (member.help.empty()) {
        plain.push_back(item);
      } else {
        explained += formatted("- {}. {}\n", item, member.help);
      }
    }
    text += (plain.empty() ? "" : "- " + join(plain, ", ") + "\n") + explained;
  }
  return text;
}

}  // namespace

std::string spelling_of(const Parameter& parameter) {
  if (parameter.usage != Usage::Option) {
    return placeholder_of(parameter) + (parameter.type == ValueType::TextList ? "..." : "");
  }
  std::string text = parameter.short_name != 0 ? formatted("-{}, ", parameter.short_name) : "";
  text += option_name(parameter);
  return parameter.type == ValueType::Flag ? text : text + " " + placeholder_of(parameter);
}

std::string usage_of(const Command& command) {
  std::string usage(command.name);
  for (const Parameter& parameter : command.parameters) {
    if (parameter.usage == Usage::Required) usage += " " + spelling_of(parameter);
    if (parameter.usage == Usage::Optional) usage += " [" + spelling_of(parameter) + "]";
  }
  return usage;
}

std::string help_of(const Parameter& parameter) {
  std::string help(parameter.help);
  if (!parameter.choices.empty()) help += ": " + join(parameter.choices, ", ");
  if (parameter.type == ValueType::TextList && parameter.usage == Usage::Option)
    help += "; may be repeated";
  return parameter.from_file ? help + "; or --file PATH" : help;
}

std::string description_of(const Command& command) {
  std::string text = formatted("{}.", command.summary);
  if (!command.details.empty()) text += formatted(" {}", command.details);
  if (!command.alias.empty()) text += formatted(" Also called `{}`.", command.alias);
  return wrapped(text);
}

std::string reference(const Table& table) {
  std::string text = formatted(
      "{}## Commands\n\nEvery command takes `--json`, `--desktop NAME` and `--deadline S`.\n",
      long_guide());
  std::vector<std::string> explained;
  for (const Command& command : table.commands) {
    text += formatted("\n### `{}`\n\n{}", usage_of(command), description_of(command));
    std::string items;
    std::vector<std::string> repeated;
    for (const Parameter& parameter : command.parameters) {
      if (parameter.is_global) continue;
      const std::string item =
          formatted("- `{}`: {}\n", spelling_of(parameter), help_of(parameter));
      if (std::ranges::find(explained, item) == explained.end()) {
        items += explained.emplace_back(item);
      } else if (parameter.usage == Usage::Option) {
        repeated.push_back(formatted("`{}`", option_name(parameter)));
      }
    }
    if (!repeated.empty()) items += wrapped("- As above: " + join(repeated, ", "));
    text +=
        formatted("\n{}- Result: [{}](#{})\n", items, command.returns, lower_case(command.returns));
  }
  return text + results_section();
}

namespace {

std::string program_of(const Table& table) {
  return table.dialect ? formatted("deskhand --dialect {}", table.dialect->name) : "deskhand";
}

std::string_view heading_of(Group group) {
  switch (group) {
    case Group::See: return "See";
    case Group::Act: return "Act";
    case Group::RealInput: return "Real input";
    case Group::Programs: return "Programs";
    case Group::ManySteps: return "Many steps";
    case Group::Dialect: return "Commands";
    case Group::System: break;
  }
  return "System";
}

std::string overview(const Table& table) {
  std::string text =
      "deskhand reads and drives desktop programs through their accessibility trees.\n"
      "Take a `snapshot`, pick a ref, act on it, and read what changed.\n";
  std::map<Group, std::string> sections;
  for (const Command& command : table.commands) {
    if (!command.name.empty())
      sections[command.group] +=
          formatted("  {:<32}{}\n", usage_of(command) + " ", command.summary);
  }
  for (const auto& [group, lines] : sections)
    text += formatted("\n{}\n{}", heading_of(group), lines);
  if (table.dialect)
    return text + formatted("\n`{} help COMMAND` gives its flags.\n", program_of(table));
  return text +
         "\nEvery command takes --json, --desktop NAME and --deadline S.\n"
         "`deskhand help COMMAND` gives its flags, and `deskhand docs` the whole reference.\n";
}

std::string help_for(const Table& table, const Command& command) {
  std::string text = formatted("usage: {} {}\n\n{}\n", program_of(table), usage_of(command),
                               description_of(command));
  for (const Parameter& parameter : command.parameters) {
    text += formatted("  {:<19} {}\n", spelling_of(parameter), help_of(parameter));
  }
  return text;
}

Task prepare_help(const Arguments& arguments, const Table& table) {
  std::string text = arguments.has("command") ? "" : overview(table);
  if (const std::optional<std::string> first = arguments.text("command")) {
    const std::string topic =
        arguments.has("action") ? formatted("{} {}", *first, *arguments.text("action")) : *first;
    for (const Command& command : table.commands) {
      if (command.name.starts_with(topic + " "))
        text += formatted("  {:<40}{}\n", usage_of(command) + " ", command.summary);
    }
    if (text.empty() || table.has(topic))
      text = help_for(table, table.find(topic)) + (text.empty() ? "" : "\n" + text);
  }
  return [text](Invocation&) { return Result::of(Message{"text", text}); };
}

}  // namespace

void add_help_command(Table& table) {
  table.add({.name = "help",
             .group = Group::System,
             .read_only = true,
             .traced = false,
             .returns = "Document",
             .summary = "List the commands, or explain a command",
             .parameters = {{.name = "command",
                             .help = "The command to explain",
                             .usage = Usage::Optional},
                            {.name = "action",
                             .help = "The command's second word, if it has two",
                             .usage = Usage::Optional}},
             .prepare = prepare_help});
}

}  // namespace deskhand
