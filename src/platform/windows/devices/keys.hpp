// Builds the SendInput events for a key or a character.
#pragma once

#include <vector>

#include "model/key.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

/// Returns the presses of the chord's keys, followed by their releases. A character without
/// modifiers is sent as Unicode text instead, unless `as_keys` is set.
std::vector<INPUT> events_for(const Chord& chord, HKL layout, bool as_keys);

/// Returns the press of this key alone, without any Shift that its character needs.
INPUT press_of(const Key& key, HKL layout);

}  // namespace deskhand::win
