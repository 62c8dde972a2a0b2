// Checks real replies against the description that `docs json` gives, so that the description and
// the libraries' types stay true.
#pragma once

#include "commands/help/api.hpp"
#include "features/standard_table.hpp"
#include "support/support.hpp"

namespace deskhand::test {

/// Returns where the value departs from the schema, or an empty text. A member that the schema does
/// not describe is a departure.
inline std::string departure_from(const Json& schema, const Json& value) {
  static const Json types = describe_api(shared_standard_table()).at("$defs");
  if (schema.contains("$ref")) {
    const std::string path = schema["$ref"];
    return departure_from(types.at(path.substr(path.rfind('/') + 1)), value);
  }
  if (schema.contains("anyOf")) {
    const bool fits = std::ranges::any_of(
        schema["anyOf"], [&](const Json& choice) { return departure_from(choice, value).empty(); });
    return fits ? "" : " fits none of its types";
  }
  const std::string type = schema.at("type");
  if (type == "integer" ? !value.is_number_integer() : type != value.type_name())
    return " is no " + type;
  for (const std::string name : schema.value("required", Json::array())) {
    if (!value.contains(name)) return " lacks " + name;
  }
  if (!schema.contains("items") && !schema.contains("properties")) return {};
  for (const auto& [key, part] : value.items()) {
    if (value.is_object() && !schema["properties"].contains(key))
      return " has the undescribed member " + key;
    const std::string departure =
        departure_from(value.is_array() ? schema["items"] : schema["properties"][key], part);
    if (!departure.empty()) return std::string(".").append(key).append(departure);
  }
  return {};
}

/// Fails the test unless the reply is a failure or the result that the command declares. Commands
/// that are not in the standard table are not checked.
inline void expect_described(const Words& words, const Json& reply) {
  const Table& table = shared_standard_table();
  const std::string both = words.size() > 1 ? words[0] + " " + words[1] : "";
  if (words.empty() || (!table.has(both) && !table.has(words[0])) ||
      std::ranges::count(words, "--dialect") + std::ranges::count(words, "--help") > 0)
    return;
  const auto departure = [&](std::string_view type) {
    return departure_from({{"$ref", type}}, reply);
  };
  if (reply.contains("code") && departure("Failure").empty()) return;
  const std::string_view declared = table.find(table.has(both) ? both : words[0]).returns;
  EXPECT_EQ(departure(declared), "") << declared << " does not describe " << reply.dump();
}

}  // namespace deskhand::test
