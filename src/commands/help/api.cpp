#include "commands/help/api.hpp"

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/help/error_codes.hpp"
#include "commands/help/result_types.hpp"
#include "commands/table/version.hpp"

namespace deskhand {
namespace {

Json schema_of_type(std::string_view type) {
  if (const std::vector<std::string_view> choices = split(type, '|'); choices.size() > 1) {
    Json schema;
    for (const std::string_view choice : choices) schema["anyOf"].push_back(schema_of_type(choice));
    return schema;
  }
  if (type.ends_with("[]"))
    return {{"type", "array"}, {"items", schema_of_type(type.substr(0, type.size() - 2))}};
  if (type == lower_case(type)) return {{"type", type}};
  return {{"$ref", formatted("#/$defs/{}", type)}};
}

Json result_schemas() {
  Json schemas = Json::object();
  for (const ResultType& type : result_types()) {
    Json schema =
        type.base.empty()
            ? Json{{"type", "object"}, {"properties", Json::object()}, {"required", Json::array()}}
            : schemas.at(std::string(type.base));
    schema["description"] = type.help;
    for (const ResultMember& member : type.members) {
      const std::string name(split(member.name, '?').front());
      Json& property = schema["properties"][name] = schema_of_type(member.type);
      if (!member.help.empty()) property["description"] = member.help;
      if (name == member.name) schema["required"].push_back(name);
    }
    schemas[std::string(type.name)] = std::move(schema);
  }
  return schemas;
}

Json describe_parameter(const Parameter& parameter) {
  Json schema = type_schema(parameter);
  if (!parameter.choices.empty()) schema["enum"] = parameter.choices;
  if (parameter.type == ValueType::Integer || parameter.type == ValueType::Number)
    schema.update({{"minimum", parameter.lowest}, {"maximum", parameter.highest}});
  return {{"name", parameter.name},
          {"description", parameter.help},
          {"schema", schema},
          {"required", parameter.usage == Usage::Required},
          {"positional", parameter.usage != Usage::Option},
          {"command_line_only", parameter.command_line_only}};
}

Json describe_command(const Command& command) {
  Json json = {{"name", command.name},
               {"summary", command.summary},
               {"details", command.details},
               {"read_only", command.read_only},
               {"command_line_only", command.is_command_line_only()},
               {"parameters", Json::array()},
               {"result", schema_of_type(command.returns)}};
  if (!command.tool.empty()) json["tool"] = command.tool;
  for (const Parameter& parameter : command.parameters)
    json["parameters"].push_back(describe_parameter(parameter));
  return json;
}

}  // namespace

Json type_schema(const Parameter& parameter) {
  switch (parameter.type) {
    case ValueType::Flag: return schema_of_type("boolean");
    case ValueType::Text: return schema_of_type("string");
    case ValueType::Integer: return schema_of_type("integer");
    case ValueType::Number: return schema_of_type("number");
    case ValueType::TextList: return schema_of_type("string[]");
    case ValueType::JsonArray: break;
  }
  Json schema = schema_of_type("object[]");
  schema["items"]["properties"] = Json::parse(parameter.item_properties);
  return schema;
}

Json describe_api(const Table& table) {
  Json api = {{"version", version()}};
  for (const Command& command : table.commands)
    api["commands"].push_back(describe_command(command));
  for (const CodeHelp& help : code_help)
    api["errors"].push_back({{"code", name_of(help.code)}, {"description", help.meaning}});
  api["$defs"] = result_schemas();
  return api;
}

}  // namespace deskhand
