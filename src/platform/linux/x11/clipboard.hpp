// The X11 clipboard. X11 does not store the content: the program that owns the clipboard answers
// each request.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/clipboard.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

/// The arguments must outlive the result.
std::unique_ptr<Clipboard> make_clipboard(Connection& x, const Context& context);

}  // namespace deskhand::x11
