// Finds the keys that produce a character or a named key in a keyboard layout.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/key.hpp"

struct xkb_keymap;

namespace deskhand {

inline constexpr const char* xkbcommon_library = "libxkbcommon.so.0";

using Keysym = std::uint32_t;
/// The number of a key in XKB. The kernel's number for the key is less by `first_key_code`.
using KeyCode = std::uint32_t;
inline constexpr KeyCode first_key_code = 8;

Keysym keysym_of(const Key& key);

class Keymap {
 public:
  /// Reads one layout of the keymap, as it is while the modifiers in `locks` are locked.
  Keymap(xkb_keymap* keymap, std::uint32_t locks, std::uint32_t layout);

  /// Returns the keys to press, in order: Shift and AltGr if needed, and then the key itself.
  /// Returns null if the layout lacks the keysym.
  const std::vector<KeyCode>* keys_for(Keysym keysym) const;
  /// For a letter from a to z that the layout lacks, returns its key in another of the user's
  /// layouts.
  std::optional<KeyCode> key_in_other_layout(Keysym keysym) const;
  /// Returns whether a compositor that is sent the keysym finds its key. mutter takes the first key
  /// that has exactly that keysym, and presses at most one of Shift and AltGr.
  bool is_found_by_keysym(Keysym keysym) const;
  /// Returns the unused keycodes, which can be bound temporarily to characters that the layout
  /// lacks.
  const std::vector<KeyCode>& spare_keys() const { return spare_; }

 private:
  std::unordered_map<Keysym, std::vector<KeyCode>> keys_;
  std::unordered_map<Keysym, KeyCode> in_any_layout_;
  /// The level on which each keysym first comes, in the order of the keys.
  std::unordered_map<Keysym, std::uint32_t> first_levels_;
  std::vector<KeyCode> spare_;
};

/// Returns each layout of a keymap in XKB's text format. There is at least one layout.
std::vector<Keymap> layouts_in(const std::string& text);

}  // namespace deskhand
