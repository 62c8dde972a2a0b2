// The real keyboard and pointer, through SendInput.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/input.hpp"

namespace deskhand::win {

/// First releases what a deskhand that was killed in its turn has left down.
std::unique_ptr<Input> make_input(const Context& context);

/// False on the lock screen, at a UAC prompt, and in a remote session that was disconnected.
bool desktop_takes_input();

}  // namespace deskhand::win
