// What the seats of several compositors, and their users, have in common.
#pragma once

#include "platform/linux/wayland/parts.hpp"

namespace deskhand::wayland {

/// Opens the desktop's seat at its first use.
using SeatSource = std::function<Seat&(Deadline)>;

void press(Seat& seat, const Chord& chord);

/// Returns whether Caps Lock would change what the key types.
bool is_cased(const Key& key);
/// Returns whether the Caps Lock light of any keyboard of this machine is on.
bool is_caps_lock_lit();

/// Presses or releases the last of the keys. The keys before it, which are Shift and AltGr, are
/// down only while that key goes down.
void set_last_key(const std::vector<KeyCode>& keys, bool down,
                  const std::function<void(std::uint32_t kernel_code, bool down)>& send);

}  // namespace deskhand::wayland
