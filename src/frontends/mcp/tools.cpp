#include "frontends/mcp/tools.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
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
  const auto found = std::ranges::find_if(members, [](const Command* command) {
    return command->is_tool_default || command->name == command->tool;
  });
  return found == members.end() ? nullptr : *found;
}

/// The descriptions that the list has given so far, each with its parameter's name. A client pays
/// for every byte of the list in every conversation, so the list gives no description twice.
using Explained = std::set<std::string>;

Json schema_of(const Parameter& parameter, Explained& explained) {
  Json schema = type_schema(parameter);
  if (parameter.mcp == McpListing::NameOnly || !parameter.choices.empty()) return schema;
  const std::string_view help = parameter.mcp_help.empty() ? parameter.help : parameter.mcp_help;
  if (explained.insert(formatted("{} {}", parameter.name, help)).second) {
    schema["description"] = help;
  } else if (!parameter.mcp_reminder.empty()) {
    schema["description"] = parameter.mcp_reminder;
  }
  return schema;
}

bool all_require(const Members& members, std::string_view name) {
  return std::ranges::all_of(members, [&](const Command* command) {
    const Parameter* parameter = command->find_parameter(name);
    return parameter != nullptr && parameter->usage == Usage::Required;
  });
}

Json input_schema(const Members& members, Explained& explained) {
  Json properties = Json::object();
  Json required = Json::array();
  if (members.size() > 1) {
    properties["action"] = {{"type", "string"}, {"enum", names_of(members)}};
    if (const Command* usual = default_of(members)) {
      properties["action"]["description"] = formatted("Default: {}", usual->name);
    } else {
      required.push_back("action");
    }
  }
  for (const Command* command : members) {
    for (const Parameter& parameter : command->parameters) {
      if (parameter.command_line_only || parameter.mcp == McpListing::Hidden) continue;
      const std::string name(parameter.name);
      if (!properties.contains(name)) {
        properties[name] = schema_of(parameter, explained);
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

Json describe_tool(std::string_view tool, const Members& members, const Policy& policy,
                   Explained& explained) {
  std::vector<std::string> sentences;
  for (const Command* command : members) {
    sentences.push_back(members.size() == 1
                            ? formatted("{}.", command->summary)
                            : formatted("{}: {}.", action_of(*command), command->summary));
  }
  for (const Command* command : members) {
    if (!command->tool_description.empty()) sentences = {std::string(command->tool_description)};
  }
  // A client may run a read-only tool without asking, so a tool that can replace a file is none.
  const bool read_only = std::ranges::all_of(members, [&](const Command* command) {
    return command->read_only && (policy.read_only || !command->takes("overwrite"));
  });
  Json annotations = {{"readOnlyHint", read_only}};
  if (!read_only) annotations["destructiveHint"] = true;
  return {{"name", tool},
          {"description", join(sentences, " ")},
          {"inputSchema", input_schema(members, explained)},
          {"annotations", annotations}};
}

}  // namespace

Json describe_tools(const Table& table, const Policy& policy) {
  Json tools = Json::array();
  Explained explained;
  for (const Command& command : table.commands) {
    const Members members = members_of(table, command.tool);
    const bool is_hidden = policy.read_only && !command.read_only;
    if (!members.empty() && members.front() == &command && !is_hidden)
      tools.push_back(describe_tool(command.tool, members, policy, explained));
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

Json type_schema(const Parameter& parameter) {
  Json schema = Json::object();
  switch (parameter.type) {
    case ValueType::Flag: schema["type"] = "boolean"; break;
    case ValueType::Text: schema["type"] = "string"; break;
    case ValueType::Integer: schema["type"] = "integer"; break;
    case ValueType::Number: schema["type"] = "number"; break;
    case ValueType::TextList: schema = {{"type", "array"}, {"items", {{"type", "string"}}}}; break;
    case ValueType::JsonArray:
      schema = {
          {"type", "array"},
          {"items",
           {{"type", "object"}, {"properties", {{parameter.item_key, {{"type", "string"}}}}}}}};
      break;
  }
  return schema;
}

}  // namespace deskhand
