#include "commands/output/excerpt.hpp"

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {

Excerpt excerpt_of(const std::string& text, const std::optional<TextSpan>& range,
                   const std::string& command) {
  constexpr std::size_t kept_at_start = 1400;
  constexpr std::size_t kept_at_end = 600;
  const std::size_t length = character_count(text);
  if (range) return {std::string(slice(text, range->begin, range->end)), length};
  if (length <= kept_at_start + kept_at_end) return {text, length};
  return {formatted("{}…[{} chars elided — {} --full or --range {}:{}]…{}",
                    slice(text, 0, kept_at_start), length - kept_at_start - kept_at_end, command,
                    kept_at_start, length - kept_at_end, slice(text, length - kept_at_end, length)),
          length, true};
}

std::string as_text(const Excerpt& excerpt) {
  const std::string text = escape_controls(excerpt.text.value_or("[redacted]"));
  return text.ends_with('\n') ? text : text + "\n";
}

void write_json(const Excerpt& excerpt, Json& json) {
  if (excerpt.text) {
    json["text"] = *excerpt.text;
  } else {
    json["redacted"] = true;
  }
  json["length"] = excerpt.length;
  json["elided"] = excerpt.elided;
}

}  // namespace deskhand
