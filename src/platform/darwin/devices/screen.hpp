// Tells what the displays show. All coordinates are points, and a picture has one pixel for each
// point.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/screen.hpp"

namespace deskhand::mac {

/// `context` must outlive the result.
std::unique_ptr<Screen> make_screen(const Context& context);

}  // namespace deskhand::mac
