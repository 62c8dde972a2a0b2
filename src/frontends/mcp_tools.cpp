#include "frontends/mcp_tools.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands/json_input.hpp"
#include "model/format.hpp"
#include "model/text.hpp"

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
  for (const Command* command : members) names.emplace_back(command->name);
  return names;
}

/// What a call with no `action` runs: the first command, unless the tool is a bag of verbs.
const Command* default_of(const Members& members) {
  const Command* first = members.front();
  return first->name == first->tool || first->read_only ? first : nullptr;
}

Json schema_of(const Parameter& parameter) {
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
          {"items", {{"type", "object"}, {"properties", {{"command", {{"type", "string"}}}}}}}};
      break;
  }
  schema["description"] =
      parameter.name == "diff" ? "False shows the whole window (true)" : parameter.help;
  return schema;
}

bool all_require(const Members& members, std::string_view name) {
  return std::ranges::all_of(members, [&](const Command* command) {
    const auto found = std::ranges::find(command->parameters, name, &Parameter::name);
    return found != command->parameters.end() && found->usage == Usage::Required;
  });
}

Json input_schema(const Members& members) {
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
      if (parameter.command_line_only) continue;
      const std::string name(parameter.name);
      if (!properties.contains(name)) {
        properties[name] = schema_of(parameter);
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

Json describe_tool(std::string_view tool, const Members& members) {
  std::vector<std::string> sentences;
  for (const Command* command : members) {
    sentences.push_back(members.size() == 1
                            ? formatted("{}.", command->summary)
                            : formatted("{}: {}.", command->name, command->summary));
  }
  const bool read_only = std::ranges::all_of(members, &Command::read_only);
  return {{"name", tool},
          {"description", join(sentences, " ")},
          {"inputSchema", input_schema(members)},
          {"annotations", {{"readOnlyHint", read_only}, {"destructiveHint", !read_only}}}};
}

}  // namespace

Json describe_tools(const Table& table) {
  Json tools = Json::array();
  for (const Command& command : table.commands) {
    const Members members = members_of(table, command.tool);
    if (!members.empty() && members.front() == &command)
      tools.push_back(describe_tool(command.tool, members));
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
  // With no action, a parameter that the default lacks picks the first command that has it.
  for (const auto& given : arguments.items()) {
    const auto takes_it = [&](const Command* member) {
      return std::ranges::find(member->parameters, given.key(), &Parameter::name) !=
             member->parameters.end();
    };
    const auto other = std::ranges::find_if(members, takes_it);
    if (command != nullptr && other != members.end() && !given.value().is_null() &&
        !takes_it(command))
      command = *other;
  }
  for (const Command* member : members) {
    if (action.is_string() && action.get_ref<const std::string&>() == member->name)
      command = member;
  }
  if (command == nullptr) {
    throw Error(Code::BadArgument,
                formatted("action must be one of {}", join(names_of(members), ", ")));
  }
  return prepare_call(table, *command, arguments_from_json(*command, arguments, "action"));
}

}  // namespace deskhand
