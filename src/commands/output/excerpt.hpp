// A control's text as `read` and `get` give it, with the middle of a long text left out.
#pragma once

#include <optional>
#include <string>

#include "commands/table/result.hpp"
#include "model/rich_text.hpp"

namespace deskhand {

struct Excerpt {
  /// The text is absent for a password field.
  std::optional<std::string> text;
  std::size_t length = 0;
  bool elided = false;
};

/// `command` is the command that reads this text, such as "read @e12". The note in place of the
/// middle names that command.
Excerpt excerpt_of(const std::string& text, const std::optional<TextSpan>& range,
                   const std::string& command);

std::string as_text(const Excerpt& excerpt);
void write_json(const Excerpt& excerpt, Json& json);

}  // namespace deskhand
