// Finds the keys that produce a character or a named key in the active keyboard layout.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "model/key.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

xcb_keysym_t keysym_of(const Key& key);

class Keymap {
 public:
  /// Reads the active layout, as it is with Caps Lock off.
  Keymap(Connection& x, Deadline deadline);

  /// Returns the keys to press, in order: Shift and AltGr if needed, and then the key itself.
  /// Returns null if the layout lacks the keysym.
  const std::vector<xcb_keycode_t>* keys_for(xcb_keysym_t keysym) const;
  /// For a letter from a to z that the active layout lacks, returns its key in another of the
  /// user's layouts.
  std::optional<xcb_keycode_t> key_in_other_layout(xcb_keysym_t keysym) const;
  /// Returns the unused keycodes, which can be bound temporarily to characters that the layout
  /// lacks.
  const std::vector<xcb_keycode_t>& spare_keys() const { return spare_; }

 private:
  std::unordered_map<xcb_keysym_t, std::vector<xcb_keycode_t>> keys_;
  std::unordered_map<xcb_keysym_t, xcb_keycode_t> in_any_layout_;
  std::vector<xcb_keycode_t> spare_;
};

void set_caps_lock(Connection& x, bool on);
/// Binds a key to a keysym. `XCB_NO_SYMBOL` makes the key unused again.
void bind_key(Connection& x, xcb_keycode_t key, xcb_keysym_t keysym);

}  // namespace deskhand::x11
