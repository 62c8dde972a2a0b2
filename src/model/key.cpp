#include "model/key.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

struct Spelling {
  /// The key's names, separated by spaces. deskhand prints the first name.
  std::string_view words;
  Key key;
};

constexpr auto spellings = std::to_array<Spelling>({
    {"Ctrl Control LCtrl RCtrl LControl RControl", NamedKey::Control},
    {"Shift LShift RShift", NamedKey::Shift},
    {"Alt Option Opt Menu LAlt RAlt", NamedKey::Alt},
    {"Super Cmd Command Win Windows Meta LWin RWin", NamedKey::Super},
    {"Enter Return", NamedKey::Enter},
    {"Tab", NamedKey::Tab},
    {"Escape Esc", NamedKey::Escape},
    {"Backspace Back Bksp", NamedKey::Backspace},
    {"Delete Del", NamedKey::Delete},
    {"Insert Ins", NamedKey::Insert},
    {"Left ArrowLeft", NamedKey::Left},
    {"Right ArrowRight", NamedKey::Right},
    {"Up ArrowUp", NamedKey::Up},
    {"Down ArrowDown", NamedKey::Down},
    {"Home", NamedKey::Home},
    {"End", NamedKey::End},
    {"PageUp PgUp Page_Up Prior", NamedKey::PageUp},
    {"PageDown PgDn Page_Down Next", NamedKey::PageDown},
    {"CapsLock Capital", NamedKey::CapsLock},
    {"NumLock", NamedKey::NumLock},
    {"ScrollLock Scroll", NamedKey::ScrollLock},
    {"PrintScreen PrtSc PrtScr Snapshot", NamedKey::PrintScreen},
    {"Pause Break", NamedKey::Pause},
    {"ContextMenu Apps MenuKey", NamedKey::ContextMenu},
    {"Media_Next Media_Next_Track", NamedKey::MediaNext},
    {"Media_Prev Media_Prev_Track", NamedKey::MediaPrevious},
    {"Media_Play_Pause", NamedKey::MediaPlayPause},
    {"Media_Stop", NamedKey::MediaStop},
    {"Volume_Up", NamedKey::VolumeUp},
    {"Volume_Down", NamedKey::VolumeDown},
    {"Volume_Mute", NamedKey::VolumeMute},
    {"Space", U' '},
    {"Plus", U'+'},
    {"Minus", U'-'},
    {"LeftBrace", U'{'},
    {"RightBrace", U'}'},
});

constexpr int last_function_key = 24;

Key key_for_character(char32_t character) {
  if (character == '\n' || character == '\r') return NamedKey::Enter;
  if (character == '\t') return NamedKey::Tab;
  if (character < 0x20 || (character >= 0x7F && character <= 0x9F)) {
    throw Error(Code::BadArgument,
                formatted("no key writes the control character U+{:04X}",
                          static_cast<std::uint32_t>(character)),
                "press keys by name with `key`, as in `key Escape`");
  }
  return character;
}

Key parse_key(std::string_view word, NamedKey mod) {
  if (character_count(word) == 1) return key_for_character(decode_utf8(word).front());
  // No name is this long, and converting a huge word would take much memory.
  constexpr std::size_t max_name_bytes = 64;
  const std::string lower = word.size() > max_name_bytes ? "" : lower_case(word);
  if (lower == "mod") return mod;
  std::vector<std::string> known;
  for (const Spelling& spelling : spellings) {
    for (const std::string_view name : split(spelling.words, ' ')) {
      if (lower_case(name) == lower) return spelling.key;
      known.emplace_back(name);
    }
  }
  const std::int64_t number =
      lower.starts_with('f') ? parse_integer(lower.substr(1)).value_or(0) : 0;
  if (number >= 1 && number <= last_function_key) return FunctionKey{static_cast<int>(number)};
  const std::optional<std::string> near = closest_word(word, known);
  throw Error(Code::BadArgument, formatted("{} is not a key", quote(elide_middle(word, 40))),
              near ? formatted("did you mean {}? For text, use `type`", *near)
                   : "`deskhand help key` lists the keys; for text, use `type`");
}

/// Makes a chord. In Ctrl+A the capital letter only names the key, and does not ask for Shift.
Chord make_chord(Flags<NamedKey> modifiers, Key key) {
  if (const auto* character = std::get_if<char32_t>(&key); character && !modifiers.empty()) {
    key = decode_utf8(lower_case(encode_utf8({character, 1}))).front();
  }
  return {modifiers, key};
}

Chord parse_chord(std::string_view text, NamedKey mod) {
  Flags<NamedKey> modifiers;
  std::string_view rest = text;
  // Searching from the second character lets "+" and "Ctrl++" name the plus key.
  for (std::size_t plus = rest.find('+', 1); plus != std::string_view::npos;
       plus = rest.find('+', 1)) {
    const std::optional<NamedKey> modifier = as_modifier(parse_key(rest.substr(0, plus), mod));
    rest.remove_prefix(plus + 1);
    if (!modifier || rest.empty()) {
      throw Error(Code::BadArgument, formatted("{} is not a chord", quote(elide_middle(text, 40))),
                  "join Ctrl, Alt, Shift or Super to one key, as in Ctrl+Shift+S");
    }
    modifiers.set(*modifier);
  }
  return make_chord(modifiers, parse_key(rest, mod));
}

void refuse_if_too_many(std::size_t count) {
  if (count <= max_keystrokes) return;
  throw Error(Code::TooLarge, formatted("more than {} keystrokes in one command", max_keystrokes),
              "use `fill` for long text");
}

/// Parses agent-win's notation: `{Name}`, `{Name COUNT}` and plain characters. A modifier applies
/// to the next key, or to all keys in the parentheses that follow the modifier.
class BraceReader {
 public:
  BraceReader(std::string_view text, NamedKey mod, std::vector<Chord>& chords)
      : rest_(text), mod_(mod), chords_(chords) {}

  void read() {
    while (!rest_.empty()) {
      if (rest_.starts_with('{')) {
        read_braces();
        continue;
      }
      const std::string_view character = slice(rest_, 0, 1);
      rest_.remove_prefix(character.size());
      if (character == "(" && !held_.empty() && !grouped_) {
        grouped_ = true;
      } else if (character == ")" && grouped_) {
        grouped_ = false;
        held_ = {};
      } else {
        press(parse_key(character, mod_), 1);
      }
    }
    if (grouped_) throw unclosed('(');
    tap_lone_modifiers();
  }

 private:
  static Error unclosed(char bracket) {
    return {Code::BadArgument, formatted("a {} in the keys is not closed", bracket),
            "write {Ctrl}a{Enter}; a literal brace is {{} or {}}"};
  }

  void read_braces() {
    const std::size_t close = rest_.find('}', 2);
    if (close == std::string_view::npos) throw unclosed('{');
    const std::string_view inside = rest_.substr(1, close - 1);
    rest_.remove_prefix(close + 1);
    const std::size_t space = inside.find(' ', 1);
    const Key key = parse_key(inside.substr(0, space), mod_);
    if (space != std::string_view::npos) {
      const std::int64_t count = parse_integer(trim(inside.substr(space))).value_or(0);
      if (count < 1) {
        throw Error(Code::BadArgument, formatted("{} has no valid count", quote(inside)),
                    "write {Tab 3} to press Tab three times");
      }
      press(key, static_cast<std::size_t>(count));
    } else if (const std::optional<NamedKey> modifier = as_modifier(key)) {
      held_.set(*modifier);
    } else {
      press(key, 1);
    }
  }

  void press(const Key& key, std::size_t count) {
    refuse_if_too_many(chords_.size() + count);
    chords_.insert(chords_.end(), count, make_chord(held_, key));
    if (!grouped_) held_ = {};
  }

  void tap_lone_modifiers() {
    for (const NamedKey modifier : modifier_keys) {
      if (!held_.has(modifier)) continue;
      held_.set(modifier, false);
      press(modifier, 1);
    }
  }

  std::string_view rest_;
  NamedKey mod_;
  std::vector<Chord>& chords_;
  Flags<NamedKey> held_;
  bool grouped_ = false;
};

std::string key_name(const Key& key) {
  for (const Spelling& spelling : spellings) {
    if (spelling.key == key) return std::string(split(spelling.words, ' ').front());
  }
  if (const auto* function = std::get_if<FunctionKey>(&key)) {
    return formatted("F{}", function->number);
  }
  return encode_utf8({&std::get<char32_t>(key), 1});
}

}  // namespace

std::vector<Chord> parse_keys(std::span<const std::string> arguments, NamedKey mod) {
  std::vector<Chord> chords;
  for (const std::string& argument : arguments) {
    if (!is_valid_utf8(argument)) throw Error(Code::BadArgument, "the keys are not valid UTF-8");
    if (argument.find('{') != std::string::npos) {
      BraceReader(argument, mod, chords).read();
      continue;
    }
    for (const auto word : std::views::split(std::string_view(argument), ' ')) {
      if (!word.empty()) chords.push_back(parse_chord({word.begin(), word.end()}, mod));
      refuse_if_too_many(chords.size());
    }
  }
  if (chords.empty()) throw Error(Code::BadArgument, "no key was given", "try `key Ctrl+A Enter`");
  return chords;
}

std::vector<Chord> keystrokes_for(std::string_view text) {
  refuse_if_too_many(character_count(text));
  std::vector<Chord> chords;
  char32_t previous = 0;
  for (const char32_t character : decode_utf8(text)) {
    if (character != '\n' || previous != '\r') chords.push_back({{}, key_for_character(character)});
    previous = character;
  }
  return chords;
}

std::vector<Chord> keystrokes_within_field(std::string_view text) {
  std::vector<Chord> keys = keystrokes_for(text);
  for (Chord& chord : keys) {
    if (chord.key == Key(NamedKey::Enter)) chord.modifiers.set(NamedKey::Shift);
  }
  return keys;
}

bool is_text(const Chord& chord) {
  return chord.modifiers.empty() && std::holds_alternative<char32_t>(chord.key);
}

std::string to_string(const Chord& chord) {
  std::string text;
  for (const NamedKey modifier : modifier_keys) {
    if (chord.modifiers.has(modifier)) text += key_name(modifier) + "+";
  }
  return text + key_name(chord.key);
}

std::optional<NamedKey> as_modifier(const Key& key) {
  for (const NamedKey modifier : modifier_keys) {
    if (key == Key(modifier)) return modifier;
  }
  return std::nullopt;
}

Key parse_one_key(std::string_view word, NamedKey mod) {
  // A capital letter only names the key here, as it does in Ctrl+A.
  return make_chord({NamedKey::Control}, parse_key(word, mod)).key;
}

Flags<NamedKey> parse_modifiers(std::string_view text, NamedKey mod) {
  std::string joined(text);
  std::ranges::replace(joined, ',', '+');
  Flags<NamedKey> modifiers;
  for (const std::string_view word : split(joined, '+')) {
    const std::optional<NamedKey> modifier = as_modifier(parse_key(trim(word), mod));
    if (!modifier) {
      throw Error(Code::BadArgument, formatted("{} is not a modifier", quote(word)),
                  "join Ctrl, Alt, Shift or Super with +");
    }
    modifiers.set(*modifier);
  }
  return modifiers;
}

}  // namespace deskhand
