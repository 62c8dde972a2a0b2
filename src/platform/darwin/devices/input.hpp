// Posts keyboard and pointer events.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/input.hpp"

namespace deskhand::mac {

/// `context` must outlive the result.
std::unique_ptr<Input> make_input(const Context& context);

}  // namespace deskhand::mac
