// Which keys produce a character or a named key in the keyboard layout that is active now.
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
  /// As it is with Caps Lock off.
  Keymap(Connection& x, Deadline deadline);

  /// The keys to hold down in order: any Shift and AltGr, and last the key itself.
  const std::vector<xcb_keycode_t>* keys_for(xcb_keysym_t keysym) const;
  /// For a letter that only another of the user's layouts has: its key there.
  std::optional<xcb_keycode_t> key_in_other_layout(xcb_keysym_t keysym) const;
  /// Keycodes with no meaning, which can be lent to characters that the layout lacks.
  const std::vector<xcb_keycode_t>& spare_keys() const { return spare_; }

 private:
  std::unordered_map<xcb_keysym_t, std::vector<xcb_keycode_t>> keys_;
  std::unordered_map<xcb_keysym_t, xcb_keycode_t> in_any_layout_;
  std::vector<xcb_keycode_t> spare_;
};

void set_caps_lock(Connection& x, bool on);
/// `XCB_NO_SYMBOL` makes the key spare again.
void bind_key(Connection& x, xcb_keycode_t key, xcb_keysym_t keysym);

}  // namespace deskhand::x11
