#include "features/trace/script_words.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/key.hpp"

namespace deskhand {
namespace {

bool is_script_space(char letter) { return letter == ' ' || letter == '\t'; }

/// Whether the character is safe to show to a reader and a terminal without a \u escape.
bool is_plain_in_script(char32_t character) {
  const std::string letter = encode_utf8({&character, 1});
  return quote(letter).size() == letter.size() + 2 || character > 0xFFFF || character == '"' ||
         character == '\\';
}

class LineScanner {
 public:
  LineScanner(std::string_view line, const Environment& variables)
      : rest_(line), variables_(variables) {}

  std::optional<ScriptWord> next() {
    while (!rest_.empty() && is_script_space(rest_.front())) rest_.remove_prefix(1);
    // A comment needs a space after the "#", because "#ok" is a selector for an id.
    if (rest_.empty() || rest_ == "#" || rest_.starts_with("# ")) return std::nullopt;
    ScriptWord word{.is_literal = rest_.starts_with('"') || rest_.starts_with('\'') ||
                                  rest_.starts_with("${")};
    while (!rest_.empty() && !is_script_space(rest_.front())) {
      // An apostrophe inside a word, as in Don't, does not start a quotation.
      const bool opens =
          rest_.starts_with('"') ||
          (rest_.starts_with('\'') && (word.text.empty() || word.text.ends_with(':')));
      word.text += opens ? quoted() : plain();
    }
    return word;
  }

 private:
  std::string take(std::size_t count) {
    std::string taken(rest_.substr(0, count));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string plain() {
    if (!rest_.starts_with("${")) return take(1);
    const std::size_t end = rest_.find('}');
    if (end == std::string_view::npos)
      throw Error(Code::BadArgument, "a ${ is not closed",
                  "for those very characters, use single quotes");
    const std::string name = take(end + 1).substr(2, end - 2);
    if (const auto found = variables_.find(name); found != variables_.end()) return found->second;
    throw Error(Code::BadArgument,
                formatted("the variable {} has no value", quote_if_needed(elide_middle(name, 40))),
                "give it as --set NAME=VALUE");
  }

  std::string escaped() {
    constexpr std::string_view letters = "nrt\"\\$";
    const std::string sequence = take(2);
    if (const std::size_t known = letters.find(sequence.substr(1));
        sequence.size() == 2 && known != std::string_view::npos)
      return {std::string_view("\n\r\t\"\\$")[known]};
    const std::string digits = sequence == "\\u" ? take(4) : "";
    std::uint16_t unit = 0;
    if (digits.size() == 4 &&
        std::from_chars(digits.data(), digits.data() + 4, unit, 16).ptr == digits.data() + 4 &&
        unit != 0 && (unit & 0xF800U) != 0xD800)
      return encode_utf8(std::u32string{unit});
    throw Error(Code::BadArgument,
                formatted("{} is not an escape", repair_utf8(escape_controls(sequence + digits))),
                "write a Windows path in single quotes, or double its backslashes");
  }

  std::string quoted() {
    const char mark = take(1).front();
    std::string text;
    while (!rest_.starts_with(mark)) {
      if (rest_.empty())
        throw Error(Code::BadArgument, formatted("a {} is not closed", mark),
                    "a line break in a text is \\n");
      if (mark == '\'') {
        text += take(1);
      } else {
        text += rest_.starts_with('\\') ? escaped() : plain();
      }
    }
    take(1);
    return text;
  }

  std::string_view rest_;
  const Environment& variables_;
};

}  // namespace

std::vector<ScriptWord> split_script_line(std::string_view line, const Environment& variables) {
  // The longest useful line is a `key` with all its keystrokes and some options.
  constexpr std::size_t max_words = max_keystrokes + 100;
  if (!is_valid_utf8(line) || line.find('\0') != std::string_view::npos)
    throw Error(Code::BadArgument, "it is not UTF-8 text", "save the script as UTF-8");
  std::vector<ScriptWord> words;
  if (trim(line).starts_with('#')) return words;
  LineScanner scanner(line, variables);
  while (std::optional<ScriptWord> word = scanner.next()) {
    if (words.size() == max_words)
      throw Error(Code::TooLarge, formatted("a line has at most {} words", max_words),
                  "use `fill` for long text");
    words.push_back(*std::move(word));
  }
  return words;
}

std::string spell_script_word(std::string_view text) {
  std::string inner;
  for (const char32_t character : decode_utf8(text)) {
    const std::string letter = encode_utf8({&character, 1});
    if (character == '$' || character == '"' || character == '\\') {
      inner += "\\" + letter;
    } else if (character == '\n') {
      inner += "\\n";
    } else {
      inner += is_plain_in_script(character)
                   ? letter
                   : formatted("\\u{:04x}", static_cast<std::uint32_t>(character));
    }
  }
  // Single quotes need no added backslashes, which keeps JSON and Windows paths readable.
  const bool is_all_simple = std::ranges::all_of(decode_utf8(text), is_plain_in_script);
  if (is_all_simple && text.find_first_of("\"\\") != std::string_view::npos &&
      text.find('\'') == std::string_view::npos)
    return formatted("'{}'", text);
  const bool is_bare =
      !text.empty() && inner == text && text.find_first_of(" '#") == std::string_view::npos &&
      !text.starts_with('-') && !starts_with_typographic_quote(text) && trim(text) == text;
  return is_bare ? inner : "\"" + inner + "\"";
}

}  // namespace deskhand
