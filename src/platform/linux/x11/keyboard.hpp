// Reads and changes the keyboard of an X server.
#pragma once

#include "platform/linux/display/keymap.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

/// Reads the active layout, as it is with Caps Lock off.
Keymap read_keymap(Connection& x, Deadline deadline);

void set_caps_lock(Connection& x, bool on);
/// Binds a key to a keysym. `XCB_NO_SYMBOL` makes the key unused again.
void bind_key(Connection& x, xcb_keycode_t key, xcb_keysym_t keysym);

}  // namespace deskhand::x11
