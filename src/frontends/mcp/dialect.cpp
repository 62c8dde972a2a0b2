#include "frontends/mcp/dialect.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/help/api.hpp"
#include "commands/parsing/json_input.hpp"
#include "frontends/mcp/result.hpp"
#include "frontends/mcp/tools.hpp"

namespace deskhand {
namespace {

std::string name_in_tool(const Parameter& parameter) {
  return std::string(parameter.tool_name.empty() ? parameter.name : parameter.tool_name);
}

Json dialect_schema(const Command& command) {
  Json schema = {{"type", "object"}, {"properties", Json::object()}};
  for (const Parameter& parameter : command.parameters) {
    if (parameter.command_line_only) continue;
    Json& property = schema["properties"][name_in_tool(parameter)] = type_schema(parameter);
    if (!parameter.help.empty()) property["description"] = parameter.help;
    if (!parameter.choices.empty()) property["enum"] = parameter.choices;
    if (parameter.usage == Usage::Required) schema["required"].push_back(name_in_tool(parameter));
  }
  return schema;
}

}  // namespace

Json describe_dialect_tools(const Table& table, const Policy& policy) {
  Json tools = Json::array();
  for (const Command& command : table.commands) {
    if (command.tool.empty() || (policy.read_only && !command.read_only)) continue;
    const bool read_only = is_harmless(command, policy);
    tools.push_back(
        {{"name", command.tool},
         {"description", trim(formatted("{}. {}", command.summary, command.details))},
         {"inputSchema", dialect_schema(command)},
         {"annotations", {{"readOnlyHint", read_only}, {"destructiveHint", !read_only}}}});
  }
  return tools;
}

Call prepare_dialect_call(const Table& table, const std::string& tool, const Json& arguments) {
  if (!has_tool(table, tool))
    throw Error(Code::NotFound, "Unknown tool: " + quote_if_needed(elide_middle(tool, 60)));
  const Command& command = *std::ranges::find(table.commands, tool, &Command::tool);
  std::vector<std::string> names;
  Json renamed = Json::object();
  for (const Parameter& parameter : command.parameters) {
    if (parameter.command_line_only) continue;
    const std::string& name = names.emplace_back(name_in_tool(parameter));
    if (arguments.contains(name)) renamed[std::string(parameter.name)] = arguments[name];
  }
  reject_misspelled_keys(arguments, names);
  return prepare_call(table, command, arguments_from_json(command, renamed));
}

Json dialect_result(const Dialect& dialect, const Result& result) {
  const auto* error = result.as<Error>();
  std::string text = error != nullptr ? dialect.refusal(*error) : result.text();
  std::vector<std::string> notes = result.notes;
  Json content = picture_blocks(result.pictures, notes);
  if (!text.empty() || content.empty())
    content.insert(result.is_structured ? content.end() : content.begin(),
                   text_block(std::move(text)));
  if (!notes.empty())
    content.push_back(text_block(escape_controls("note: " + join(notes, "\nnote: "))));
  Json reply = {{"content", std::move(content)}};
  if (result.is_structured) (reply["structuredContent"] = result.json()).erase("notes");
  if (result.exit_code != 0) reply["isError"] = true;
  return reply;
}

}  // namespace deskhand
