#include "frontends/mcp/tools.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/help/api.hpp"
#include "commands/parsing/json_input.hpp"

namespace deskhand {
namespace {

using Members = std::vector<const Command*>;

Members members_of(const Table& table, std::string_view tool) {
  Members members;
  for (const Command& command : table.commands) {
    if (!tool.empty() && command.tool == tool) members.push_back(&command);
  }
  return members;
}

std::vector<std::string> names_of(const Members& members) {
  std::vector<std::string> names;
  for (const Command* command : members) names.push_back(action_of(*command));
  return names;
}

/// Returns the command that a call with no `action` runs, or null if the tool has no default.
const Command* default_of(const Members& members) {
  if (members.size() == 1) return members.front();
  const auto found = std::ranges::find_if(members, [](const Command* command) {
    return command->is_tool_default || command->name == command->tool;
  });
  return found == members.end() ? nullptr : *found;
}

std::string_view mcp_help_of(const Parameter& parameter) {
  return parameter.mcp_help.empty() ? parameter.help : parameter.mcp_help;
}

/// Describes the tool's parameter of this name. If the parameter does not mean the same to all of
/// the tool's actions, the description says which actions each meaning is for.
std::string describe_in_tool(const Members& members, std::string_view name) {
  std::vector<std::pair<std::string_view, Members>> meanings;
  for (const Command* command : members) {
    const Parameter* parameter = command->find_parameter(name);
    if (parameter == nullptr) continue;
    auto known = std::ranges::find_if(
        meanings, [&](const auto& meaning) { return meaning.first == mcp_help_of(*parameter); });
    if (known == meanings.end()) known = meanings.insert(known, {mcp_help_of(*parameter), {}});
    known->second.push_back(command);
  }
  if (meanings.front().second == members) return std::string(meanings.front().first);
  std::vector<std::string> parts;
  for (const auto& [help, takers] : meanings) {
    Members others;
    std::ranges::set_difference(members, takers, std::back_inserter(others));
    parts.push_back(takers.size() > 2 * others.size()
                        ? formatted("Except for {}: {}", join(names_of(others), ", "), help)
                        : formatted("For {}: {}", join(names_of(takers), ", "), help));
  }
  return join(parts, ". ");
}

bool all_require(const Members& members, std::string_view name) {
  return std::ranges::all_of(members, [&](const Command* command) {
    const Parameter* parameter = command->find_parameter(name);
    return parameter != nullptr && parameter->usage == Usage::Required;
  });
}

Json input_schema(const Members& members) {
  Json properties = Json::object();
  Json required = Json::array();
  if (members.size() > 1) {
    const Command* usual = default_of(members);
    properties["action"] = {{"type", "string"},
                            {"enum", names_of(members)},
                            {"description", usual == nullptr ? "What to do"
                                                             : formatted("What to do (default {})",
                                                                         action_of(*usual))}};
    if (usual == nullptr) required.push_back("action");
  }
  for (const Command* command : members) {
    for (const Parameter& parameter : command->parameters) {
      if (parameter.command_line_only || parameter.mcp == McpListing::Hidden) continue;
      const std::string name(parameter.name);
      if (!properties.contains(name)) {
        properties[name] = type_schema(parameter);
        properties[name]["description"] = describe_in_tool(members, name);
        if (all_require(members, name)) required.push_back(name);
      }
      for (const std::string& choice : parameter.choices)
        properties[name]["enum"].push_back(choice);
    }
  }
  Json schema = {{"type", "object"}, {"properties", properties}};
  if (!required.empty()) schema["required"] = required;
  return schema;
}

/// Says what the command does, and what it needs beyond the parameters that the schema requires.
std::string describe_action(const Command& command, const Members& members) {
  std::vector<std::string> needed;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.usage == Usage::Required && !all_require(members, parameter.name))
      needed.emplace_back(parameter.name);
  }
  const std::string needs =
      command.needs.empty() ? join(needed, " and ") : std::string(command.needs);
  return formatted("{}{}.{}", members.size() == 1 ? "" : action_of(command) + ": ", command.summary,
                   needs.empty() ? "" : formatted(" Needs {}.", needs));
}

Json describe_tool(std::string_view tool, const Members& members, const Policy& policy) {
  std::vector<std::string> lines;
  for (const Command* command : members) lines.push_back(describe_action(*command, members));
  const bool read_only = std::ranges::all_of(
      members, [&](const Command* command) { return is_harmless(*command, policy); });
  Json annotations = {{"readOnlyHint", read_only}};
  if (!read_only) annotations["destructiveHint"] = true;
  return {{"name", tool},
          {"description", join(lines, "\n")},
          {"inputSchema", input_schema(members)},
          {"annotations", annotations}};
}

}  // namespace

Json describe_tools(const Table& table, const Policy& policy) {
  Json tools = Json::array();

  for (const Command& command : table.commands) {
    const Members members = members_of(table, command.tool);
    const bool is_hidden = policy.read_only && !command.read_only;
    if (!members.empty() && members.front() == &command && !is_hidden)
      tools.push_back(describe_tool(command.tool, members, policy));
  }
  return tools;
}

bool has_tool(const Table& table, const std::string& tool) {
  return !members_of(table, tool).empty();
}

Call prepare_tool_call(const Table& table, const std::string& tool, const Json& arguments) {
  const Members members = members_of(table, tool);
  const Json action = arguments.value("action", Json());
  const Command* command = action.is_null() ? default_of(members) : nullptr;
  // With no action, an argument that the default command lacks selects the first command that takes
  // it.
  for (const auto& given : arguments.items()) {
    const auto takes_it = [&](const Command* member) { return member->takes(given.key()); };
    const auto other = std::ranges::find_if(members, takes_it);
    if (command != nullptr && other != members.end() && !given.value().is_null() &&
        !takes_it(command))
      command = *other;
  }
  for (const Command* member : members) {
    if (action.is_string() && action.get_ref<const std::string&>() == action_of(*member))
      command = member;
  }
  if (command == nullptr) {
    throw Error(Code::BadArgument,
                formatted("action must be one of {}", join(names_of(members), ", ")));
  }
  return prepare_call(table, *command, arguments_from_json(*command, arguments, "action"));
}

bool is_harmless(const Command& command, const Policy& policy) {
  const Parameter* overwrite = command.find_parameter("overwrite");
  return command.read_only &&
         (policy.read_only || overwrite == nullptr || overwrite->command_line_only);
}

Table with_core_tools(Table table) {
  for (Command& command : table.commands) {
    if (!command.is_core) command.tool = {};
    for (Parameter& parameter : command.parameters) {
      if (parameter.mcp == McpListing::OutsideCore) parameter.mcp = McpListing::Hidden;
    }
  }
  return table;
}

}  // namespace deskhand
