// Splits and quotes the words of a replay script's lines. docs/guides/traces-and-replay.md
// describes the format.
#pragma once

#include <string>
#include <vector>

#include "model/context.hpp"

namespace deskhand {

inline constexpr std::string_view script_heading = "deskhand-script";
inline constexpr std::int64_t script_version = 1;

struct ScriptWord {
  std::string text;
  /// The word was quoted or came from a variable, so it is never a flag.
  bool is_literal = false;
};

/// Splits the line, and substitutes the `variables`. Throws `bad_argument`.
std::vector<ScriptWord> split_script_line(std::string_view line, const Environment& variables);
/// Quotes `text` as needed, so that `split_script_line` reads it back as one unchanged word.
std::string spell_script_word(std::string_view text);

}  // namespace deskhand
