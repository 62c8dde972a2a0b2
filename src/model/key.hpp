// Keys and chords, and the parsers of their two notations: `Ctrl+A Enter` and `{Ctrl}a{Enter}`.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/flags.hpp"

namespace deskhand {

enum class NamedKey : std::uint8_t {
  Control,
  Shift,
  Alt,
  Super,
  Enter,
  Tab,
  Escape,
  Backspace,
  Delete,
  Insert,
  Left,
  Right,
  Up,
  Down,
  Home,
  End,
  PageUp,
  PageDown,
  CapsLock,
  NumLock,
  ScrollLock,
  PrintScreen,
  Pause,
  ContextMenu,
  MediaNext,
  MediaPrevious,
  MediaPlayPause,
  MediaStop,
  VolumeUp,
  VolumeDown,
  VolumeMute,
};

struct FunctionKey {
  /// The number is from 1 to 24.
  int number = 1;
  bool operator==(const FunctionKey&) const = default;
};

/// A key on the keyboard. A character means the key and the Shift state that produce the character.
using Key = std::variant<char32_t, NamedKey, FunctionKey>;

/// A key, and the modifiers that are held while the key is pressed.
struct Chord {
  /// The set holds only values from `modifier_keys`.
  Flags<NamedKey> modifiers;
  Key key;
  bool operator==(const Chord&) const = default;
};

/// The limit for one command. The functions below throw `too_large` beyond it.
inline constexpr std::size_t max_keystrokes = 100'000;

/// Parses keys in either notation. Throws `bad_argument` for any mistake, so that no part of a
/// wrong sequence is sent. In each of these functions, `mod` is the key that the name `Mod` means.
std::vector<Chord> parse_keys(std::span<const std::string> arguments,
                              NamedKey mod = NamedKey::Control);
/// Parses the name or the character of one key. Throws `bad_argument` for any other text.
Key parse_one_key(std::string_view word, NamedKey mod = NamedKey::Control);

/// Parses a list such as `Ctrl+Shift` or `ctrl,shift`. Throws `bad_argument` for any other key.
Flags<NamedKey> parse_modifiers(std::string_view text, NamedKey mod = NamedKey::Control);

/// The modifiers, in the order in which they are pressed.
inline constexpr std::array modifier_keys{NamedKey::Control, NamedKey::Alt, NamedKey::Shift,
                                          NamedKey::Super};

std::optional<NamedKey> as_modifier(const Key& key);

/// Returns the keystrokes that type `text`. A line break becomes Enter, and a tab becomes Tab.
std::vector<Chord> keystrokes_for(std::string_view text);
/// Works like `keystrokes_for`, but a line break becomes Shift+Enter, because Enter sends the
/// message in many programs.
std::vector<Chord> keystrokes_within_field(std::string_view text);
/// Returns whether the chord types one character.
bool is_text(const Chord& chord);
/// Returns a text that `parse_keys` parses back into `chord`.
std::string to_string(const Chord& chord);

}  // namespace deskhand
