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
  /// A command line may give an `Optional` or a `Required` parameter by position.
  Optional,
  Required,
};

/// What a text value names. A script refuses refs in such a value, because a ref means nothing in
/// another run.
enum class Reference : std::uint8_t { None, Window, Control };

/// When a trace records a free text. A trace always records flags, numbers and choices.
enum class Tracing : std::uint8_t {
  /// Never. The text may be a password.
  Withheld,
  /// Always. The text is a name, a path, a search term or the like.
  Recorded,
  /// The text goes into fields. It is recorded if each of them is known not to hold a password.
  IfFieldsArePlain,
  /// The value is a list of keys. It is recorded as for `IfFieldsArePlain`, and also if none of the
  /// keys writes a character.
  IfKeysAreHarmless,
  /// The value is a list of steps. It is recorded if all steps ran, so that each was judged, and no
  /// step reached a field that may hold a password.
  IfStepsAreHarmless,
};

/// Whether MCP's `tools/list` shows a parameter. A client pays for every byte of that list in every
/// conversation. A tool accepts a parameter whether or not the list shows it.
enum class McpListing : std::uint8_t {
  Listed,
  /// `mcp --tools core` does not list the parameter.
  OutsideCore,
  Hidden,
};

struct Parameter {
  /// The name is in snake case. A command line spells it with hyphens.
  std::string_view name;
  ValueType type = ValueType::Text;
  std::string_view help;
  Usage usage = Usage::Option;
  /// The word that help shows in place of the value.
  std::string_view placeholder;
  std::vector<std::string> choices;
  /// The range that a number must be in.
  double lowest = 0;
  double highest = 0;
  char short_name = 0;
  /// A command line may read the value from `--file`.
  bool from_file = false;
  /// MCP, `batch` and the library refuse the parameter.
  bool command_line_only = false;
  /// For an array of objects, the `properties` of those objects' JSON schema. Some models write
  /// only the members that a schema names.
  std::string_view item_properties = "{}";
  /// If a command line has a ref in this parameter's position and no window, the ref is the window
  /// or the target, and this parameter stays empty.
  bool yields_to_ref = false;
  /// On a command line, this flag is true unless the caller sets it.
  bool is_implied = false;
  /// Converts each item of a list from a dialect's notation, before a trace or the daemon sees it.
  std::string (*respell_item)(const std::string&) = nullptr;
  /// The parameter's name in a dialect's MCP tool, if that differs from `name`.
  std::string_view tool_name;
  /// Every command has this parameter, so the reference and the man page mention it only once.
  bool is_global = false;

  Reference refers_to = Reference::None;
  Tracing tracing = Tracing::Withheld;
  /// False if the parameter only shapes the output, so that `trace export` drops it.
  bool exported = true;
  /// With this parameter, the command is not about a window's controls. A script line that gives it
  /// does not inherit the script's current window.
  bool skips_script_window = false;

  McpListing mcp = McpListing::Listed;
  /// Replaces `help` in `tools/list`.
  std::string_view mcp_help;

  /// Whether the caller can put any text into the value.
  bool is_free_text() const;
};

/// Returns the command-line spelling, such as `--keep-going`.
std::string option_name(const Parameter& parameter);
/// Returns the word that help shows for the value, such as `TARGET`.
std::string placeholder_of(const Parameter& parameter);

/// The values of one call. Each value has passed its parameter's checks. An absent flag reads as
/// false.
class Arguments {
 public:
  /// Converts the text to the parameter's type, and stores it. Throws `bad_argument`.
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
  /// Returns the parameter's value as the texts that `set` or `set_list` would accept.
  std::vector<std::string> spelling(const Parameter& parameter) const;

 private:
  using Value = std::variant<bool, double, std::string, std::vector<std::string>>;
  template <typename Wanted>
  std::optional<Wanted> get(std::string_view name) const;

  std::map<std::string, Value, std::less<>> values_;
};

}  // namespace deskhand
