// A command's typed parameters, and the values that one call gives them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace deskhand {

inline constexpr std::size_t max_request_bytes = std::size_t{16} << 20U;

enum class ValueType : std::uint8_t { Flag, Text, Integer, Number, TextList, JsonArray };

enum class Usage : std::uint8_t {
  Option,
  /// These two may also be given by their place on a command line.
  Optional,
  Required,
};

struct Parameter {
  /// In snake case. A command line spells it with hyphens.
  std::string_view name;
  ValueType type = ValueType::Text;
  std::string_view help;
  Usage usage = Usage::Option;
  /// What help shows for an option's value.
  std::string_view placeholder;
  std::vector<std::string> choices;
  /// For numbers.
  double lowest = 0;
  double highest = 0;
  char short_name = 0;
  /// A command line may take it from `--file`.
  bool from_file = false;
  bool command_line_only = false;
  /// For an array of objects: one of their keys. Some MCP clients reject an object that names none.
  std::string_view item_key;
  /// A flag that a command line need not give.
  bool is_implied = false;
  /// What a dialect's MCP tool calls it, where that differs.
  std::string_view tool_name;
};

/// `--keep-going`
std::string option_name(const Parameter& parameter);
/// `TARGET`
std::string placeholder_of(const Parameter& parameter);

/// Each value has passed its parameter's checks. An absent flag is false.
class Arguments {
 public:
  /// Converts from text, as a command line gives it. Throws `bad_argument`.
  void set(const Parameter& parameter, std::string text);
  void set_list(const Parameter& parameter, std::vector<std::string> texts);
  /// Throws for the first required parameter that has no value.
  void require(const std::vector<Parameter>& parameters) const;

  bool has(std::string_view name) const { return values_.contains(name); }
  bool flag(std::string_view name) const;
  std::optional<std::string> text(std::string_view name) const;
  std::optional<double> number(std::string_view name) const;
  std::optional<std::size_t> count(std::string_view name) const;
  std::optional<int> integer(std::string_view name) const;
  std::vector<std::string> list(std::string_view name) const;
  /// What `set` or `set_list` would take for the value that the parameter has.
  std::vector<std::string> spelling(const Parameter& parameter) const;

 private:
  using Value = std::variant<bool, double, std::string, std::vector<std::string>>;
  template <typename Wanted>
  std::optional<Wanted> get(std::string_view name) const;

  std::map<std::string, Value, std::less<>> values_;
};

}  // namespace deskhand
