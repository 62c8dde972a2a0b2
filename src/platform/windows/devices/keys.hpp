// The events of SendInput that make a key or a character.
#pragma once

#include <vector>

#include "model/key.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

/// The presses of a chord and then their releases, or a character as text.
std::vector<INPUT> events_for(const Chord& chord, HKL layout, bool as_keys);

/// The press of the one key, without any Shift that its character needs.
INPUT press_of(const Key& key, HKL layout);

}  // namespace deskhand::win
