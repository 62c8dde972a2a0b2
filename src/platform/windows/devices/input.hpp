// Sends real keyboard and pointer input through SendInput.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/input.hpp"

namespace deskhand::win {

/// Also releases any keys and buttons that a killed deskhand process left pressed.
std::unique_ptr<Input> make_input(const Context& context);

/// Returns false on the lock screen, at a UAC prompt, and in a disconnected remote session.
bool desktop_takes_input();

}  // namespace deskhand::win
