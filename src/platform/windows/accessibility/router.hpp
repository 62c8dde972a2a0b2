// Implements `Accessibility` for Windows, with an ordered list of readers.
#pragma once

#include <memory>

#include "platform/platform.hpp"

namespace deskhand::win {

std::unique_ptr<Accessibility> make_accessibility(const Context& context);

}  // namespace deskhand::win
