// Adapts deskhand's own commands to the places where agent-win behaves differently.
#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "compat/dialects.hpp"
#include "model/key.hpp"

namespace deskhand {
namespace {

/// Returns the character that a key of the keypad writes. `name` is in lower case.
std::optional<char> keypad_character(const std::string& name) {
  const std::map<std::string, char> operators{
      {"add", '+'}, {"subtract", '-'}, {"multiply", '*'}, {"divide", '/'}, {"decimal", '.'}};
  if (operators.contains(name)) return operators.at(name);
  const bool is_digit =
      name.size() == 7 && name.starts_with("numpad") && name.back() >= '0' && name.back() <= '9';
  return is_digit ? std::optional(name.back()) : std::nullopt;
}

bool is_alt_with_digit(const Chord& chord) {
  const auto* character = std::get_if<char32_t>(&chord.key);
  return chord.modifiers.has(NamedKey::Alt) && character != nullptr && *character >= U'0' &&
         *character <= U'9';
}

/// Replaces each key of the keypad by its character, so that `{NUMPAD5 2}` becomes `{5 2}`.
std::string without_keypad_names(const std::string& keys) {
  std::string own;
  std::size_t copied = 0;
  for (std::size_t open = keys.find('{'); open != std::string::npos;) {
    // The first character in the braces may itself be a brace or a space.
    const std::size_t end = keys.find_first_of(" }", open + 2);
    if (end == std::string::npos) break;
    if (const auto character =
            keypad_character(lower_case(keys.substr(open + 1, end - open - 1)))) {
      own += keys.substr(copied, open + 1 - copied) + *character;
      copied = end;
    }
    open = keys.find('{', end);
  }
  own += keys.substr(copied);
  // Alt with the keypad's digits enters a character by its code, but Alt+1 is a shortcut.
  if (copied > 0 && std::ranges::any_of(parse_keys({&own, 1}), is_alt_with_digit))
    throw Error(Code::BadArgument, "a character code cannot be entered with Alt and the keypad",
                "use `type` with the character itself");
  return own;
}

bool parses_as_keys(const std::string& keys) {
  try {
    return !parse_keys({&keys, 1}).empty();
  } catch (const Error&) {
    return false;
  }
}

/// Returns whether the text is in deskhand's notation, or starts like a chord, as `Ctrl+Entr` does.
bool is_meant_as_chords(const std::string& keys) {
  const std::size_t plus = keys.find('+', 1);
  return parses_as_keys(keys) ||
         (plus != std::string::npos && parses_as_keys(keys.substr(0, plus) + "+a"));
}

/// Converts an argument of agent-win's `key`, which types whatever stands outside braces.
std::string own_send_keys(const std::string& keys) {
  if (keys.find('{') != std::string::npos) return without_keypad_names(keys);
  if (keys.empty() || is_meant_as_chords(keys)) return keys;
  // One pair of braces makes deskhand read the whole argument in agent-win's notation.
  const std::string_view first = slice(keys, 0, 1);
  return formatted("{{{}}}{}", first, keys.substr(first.size()));
}

Parameter& parameter_to_adapt(Table& table, std::string_view command, std::string_view name) {
  return *std::ranges::find(std::ranges::find(table.commands, command, &Command::name)->parameters,
                            name, &Parameter::name);
}

}  // namespace

void adapt_to_agent_win(Table& table) {
  parameter_to_adapt(table, "expand", "toggle").is_implied = true;
  parameter_to_adapt(table, "key", "keys").respell_item = own_send_keys;
}

}  // namespace deskhand
