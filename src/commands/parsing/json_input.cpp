#include "commands/parsing/json_input.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/mistakes.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_json_depth = 64;
/// An ordered object takes quadratic time to build.
constexpr std::size_t max_members = 20'000;
/// A parsed value takes many times the memory of its text.
constexpr std::size_t max_values = 200'000;

void check_limits(std::string_view text) {
  if (text.size() > max_request_bytes) {
    throw Error(Code::TooLarge, formatted("the JSON has more than {} bytes", max_request_bytes));
  }
  std::size_t depth = 0;
  std::size_t members = 0;
  std::size_t values = 1;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == '"') in_string = !in_string;
    if (in_string) {
      if (byte == '\\') ++at;
    } else if ((byte == '[' || byte == '{') && ++depth > max_json_depth) {
      throw Error(Code::TooLarge,
                  formatted("the JSON is nested more than {} deep", max_json_depth));
    } else if (byte == ':' && ++members > max_members) {
      throw Error(Code::TooLarge, formatted("the JSON has more than {} members", max_members));
    } else if (byte == ',' && ++values > max_values) {
      throw Error(Code::TooLarge, formatted("the JSON has more than {} values", max_values));
    } else if ((byte == ']' || byte == '}') && depth > 0) {
      --depth;
    }
  }
}

/// Puts quotes around each number that would be written differently once parsed. `text` is valid
/// JSON.
std::string with_spellings_kept(std::string_view text) {
  std::string kept;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size();) {
    const char byte = text[at];
    if (byte == '"') in_string = !in_string;
    if (in_string || (byte != '-' && (byte < '0' || byte > '9'))) {
      const std::size_t length = in_string && byte == '\\' ? 2 : 1;
      kept += text.substr(at, length);
      at += length;
      continue;
    }
    const std::string_view number =
        text.substr(at, text.find_first_not_of("0123456789+-.eE", at) - at);
    const std::string_view quotes = Json::parse(number).dump() == number ? "" : "\"";
    kept.append(quotes).append(number).append(quotes);
    at += number.size();
  }
  return kept;
}

std::string scalar_text(const Parameter& parameter, const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number() || value.is_boolean()) return value.dump();
  throw Error(Code::BadArgument,
              formatted("{} cannot take a JSON {}", parameter.name, value.type_name()),
              formatted("{}: {}", parameter.name, parameter.help));
}

std::vector<std::string> list_texts(const Parameter& parameter, const Json& value) {
  Json items = value;
  if (value.is_string() && trim(value.get_ref<const std::string&>()).starts_with('[')) {
    const auto& text = value.get_ref<const std::string&>();
    check_limits(text);
    // Text that starts with "[" need not be JSON: it can be a key's name or a program's argument.
    if (Json::accept(text)) items = parse_request(text);
  }
  if (!items.is_array()) return {scalar_text(parameter, value)};
  std::vector<std::string> texts;
  for (const Json& item : items) texts.push_back(scalar_text(parameter, item));
  return texts;
}

const Parameter& parameter_named(const Command& command, const std::string& given) {
  std::string name = given;
  std::ranges::replace(name, '-', '_');
  std::vector<std::string> names;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.command_line_only) continue;
    if (parameter.name == name || name == std::string{parameter.short_name}) return parameter;
    names.emplace_back(parameter.name);
  }
  if (const Parameter* target = parameter_for(command, Reference::Control);
      target != nullptr && name == "ref")
    return *target;
  throw Error(Code::BadArgument,
              formatted("{} has no parameter {}", command.name, quote(elide_middle(name, 40))),
              hint_for_foreign_parameter(command, name).value_or("it takes: " + join(names, ", ")));
}

}  // namespace

Json parse_json(std::string_view text) {
  check_limits(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    // The library's message starts with its own error id, and can end with a long piece of the
    // input.
    const std::string message = repair_utf8(error.what());
    const std::string_view reason = std::string_view(message).substr(message.find("] ") + 2);
    throw Error(Code::BadArgument,
                formatted("the JSON is not valid: {}", elide_middle(reason, 240)),
                text.find("“") == std::string_view::npos
                    ? ""
                    : R"(JSON needs straight quotation marks (") around its strings)");
  }
}

Json parse_request(std::string_view text) {
  Json json = parse_json(text);
  const std::string kept = with_spellings_kept(text);
  if (kept.size() != text.size()) json = Json::parse(kept);
  return json;
}

Arguments arguments_from_json(const Command& command, const Json& object, std::string_view other) {
  Arguments arguments;
  for (const auto& [name, value] : object.items()) {
    if (name == other || value.is_null()) continue;
    const Parameter& parameter = parameter_named(command, name);
    if (arguments.has(parameter.name))
      throw Error(Code::BadArgument,
                  formatted("{} is given twice, under two names", parameter.name), "give it once");
    if (parameter.type == ValueType::TextList) {
      arguments.set_list(parameter, list_texts(parameter, value));
    } else if (parameter.type == ValueType::JsonArray && !value.is_string()) {
      arguments.set(parameter, value.dump());
    } else {
      arguments.set(parameter, scalar_text(parameter, value));
    }
  }
  return arguments;
}

void reject_misspelled_keys(const Json& object, std::span<const std::string> known) {
  for (const auto& [name, value] : object.items()) {
    if (value.is_null() || std::ranges::find(known, name) != known.end()) continue;
    const std::optional<std::string> near = closest_word(name, known);
    if (near && !object.contains(*near))
      throw Error(Code::BadArgument,
                  formatted("there is no argument {}", quote(elide_middle(name, 40))),
                  formatted("did you mean {}?", *near));
  }
}

}  // namespace deskhand
