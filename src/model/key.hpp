// Keys and chords, and the two ways to write them: `Ctrl+A Enter` and `{Ctrl}a{Enter}`.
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
  /// From 1 to 24.
  int number = 1;
  bool operator==(const FunctionKey&) const = default;
};

/// A character stands for whichever key, with whichever Shift state, produces it.
using Key = std::variant<char32_t, NamedKey, FunctionKey>;

struct Chord {
  /// From Control, Shift, Alt and Super.
  Flags<NamedKey> modifiers;
  Key key;
  bool operator==(const Chord&) const = default;
};

inline constexpr std::size_t max_keystrokes = 100'000;

/// Throws `bad_argument` for any fault, so that none of a bad sequence is sent.
std::vector<Chord> parse_keys(std::span<const std::string> arguments);
/// One key by its name or its character. Throws `bad_argument`.
Key parse_one_key(std::string_view word);

/// `Ctrl+Shift`, or `ctrl,shift`. Throws `bad_argument`.
Flags<NamedKey> parse_modifiers(std::string_view text);

/// In the order in which they go down.
inline constexpr std::array modifier_keys{NamedKey::Control, NamedKey::Alt, NamedKey::Shift,
                                          NamedKey::Super};

std::optional<NamedKey> as_modifier(const Key& key);

/// The keystrokes that write `text`: a line break is Enter and a tab is Tab.
std::vector<Chord> keystrokes_for(std::string_view text);
/// A text that `parse_keys` reads as `chord`.
std::string to_string(const Chord& chord);

}  // namespace deskhand
