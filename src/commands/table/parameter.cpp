#include "commands/table/parameter.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/target.hpp"

namespace deskhand {
namespace {

void require_utf8(const Parameter& parameter, const std::string& text) {
  if (is_valid_utf8(text)) return;
  throw Error(Code::BadArgument, formatted("{} is not valid UTF-8", parameter.name),
              "convert it to UTF-8");
}

Error wrong_value(const Parameter& parameter, std::string_view wanted, const std::string& text) {
  return {Code::BadArgument, formatted("{} must be {}, not {}", parameter.name, wanted,
                                       quote(elide_middle(text, 40)))};
}

bool to_flag(const Parameter& parameter, const std::string& text) {
  const std::string word = lower_case(trim(text));
  if (word == "true" || word == "1") return true;
  if (word == "false" || word == "0") return false;
  throw wrong_value(parameter, "true or false", text);
}

double to_number(const Parameter& parameter, const std::string& text) {
  const bool whole = parameter.type == ValueType::Integer;
  const std::optional<double> number = parse_number(trim(text));
  if (number && *number >= parameter.lowest && *number <= parameter.highest &&
      (!whole || *number == std::floor(*number))) {
    return *number;
  }
  throw wrong_value(parameter,
                    formatted("a {}number from {:.10g} to {:.10g}", whole ? "whole " : "",
                              parameter.lowest, parameter.highest),
                    text);
}

}  // namespace

bool Parameter::is_free_text() const {
  return choices.empty() &&
         (type == ValueType::Text || type == ValueType::TextList || type == ValueType::JsonArray);
}

std::string option_name(const Parameter& parameter) {
  std::string name = formatted("--{}", parameter.name);
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string placeholder_of(const Parameter& parameter) {
  if (!parameter.placeholder.empty()) return std::string(parameter.placeholder);
  std::string name(parameter.name);
  for (char& letter : name) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return name;
}

void Arguments::set(const Parameter& parameter, std::string text) {
  require_utf8(parameter, text);
  const std::vector<std::string>& choices = parameter.choices;
  if (!choices.empty()) {
    if (std::ranges::find(choices, lower_case(text)) == choices.end()) {
      throw wrong_value(parameter, "one of " + join(choices, ", "), text);
    }
    text = lower_case(text);
  }
  Value& value = values_[std::string(parameter.name)];
  switch (parameter.type) {
    case ValueType::Flag: value = to_flag(parameter, text); break;
    case ValueType::Integer:
    case ValueType::Number: value = to_number(parameter, text); break;
    case ValueType::TextList: value = std::vector{std::move(text)}; break;
    case ValueType::Text:
    case ValueType::JsonArray: value = std::move(text); break;
  }
}

void Arguments::set_list(const Parameter& parameter, std::vector<std::string> texts) {
  for (std::string& text : texts) {
    require_utf8(parameter, text);
    if (parameter.respell_item != nullptr) text = parameter.respell_item(text);
  }
  values_[std::string(parameter.name)] = std::move(texts);
}

void Arguments::require(const std::vector<Parameter>& parameters) const {
  for (const Parameter& parameter : parameters) {
    if (parameter.usage != Usage::Required || has(parameter.name)) continue;
    // A missing target gets the same error as a blank target.
    if (parameter.name == "target") parse_target("");
    throw Error(Code::BadArgument, formatted("{} is missing", parameter.name),
                formatted("{}: {}", parameter.name, parameter.help));
  }
}

template <typename Wanted>
std::optional<Wanted> Arguments::get(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(std::get<Wanted>(found->second));
}

bool Arguments::flag(std::string_view name) const { return get<bool>(name).value_or(false); }

std::optional<std::string> Arguments::text(std::string_view name) const {
  return get<std::string>(name);
}

std::optional<double> Arguments::number(std::string_view name) const { return get<double>(name); }

std::optional<std::size_t> Arguments::count(std::string_view name) const {
  const std::optional<double> value = number(name);
  return value ? std::optional(static_cast<std::size_t>(*value)) : std::nullopt;
}

std::vector<std::string> Arguments::list(std::string_view name) const {
  return get<std::vector<std::string>>(name).value_or(std::vector<std::string>());
}

std::optional<int> Arguments::integer(std::string_view name) const {
  const std::optional<double> value = number(name);
  return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::vector<std::string> Arguments::spelling(const Parameter& parameter) const {
  switch (parameter.type) {
    case ValueType::Flag: return {flag(parameter.name) ? "true" : "false"};
    case ValueType::Integer:
    case ValueType::Number: return {formatted("{}", number(parameter.name).value_or(0))};
    case ValueType::TextList: return list(parameter.name);
    case ValueType::Text:
    case ValueType::JsonArray: break;
  }
  return {text(parameter.name).value_or("")};
}

}  // namespace deskhand
