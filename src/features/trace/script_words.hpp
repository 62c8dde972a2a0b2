// The words of one line of a replay script. docs/replay.md gives the format.
#pragma once

#include <string>
#include <vector>

#include "model/context.hpp"

namespace deskhand {

inline constexpr std::string_view script_heading = "deskhand-script";
inline constexpr std::int64_t script_version = 1;

struct ScriptWord {
  std::string text;
  /// It was quoted or came from a variable, and so is no flag.
  bool is_literal = false;
};

/// Puts in the `variables`. Throws `bad_argument`.
std::vector<ScriptWord> split_script_line(std::string_view line, const Environment& variables);
/// A word that is read back as just `text`.
std::string spell_script_word(std::string_view text);

}  // namespace deskhand
