// X11's clipboard, which is a program that answers requests, and has no store of its own.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/clipboard.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

/// `x` may be null. Both arguments must outlive the result.
std::unique_ptr<Clipboard> make_clipboard(Connection* x, const Environment& environment,
                                          bool is_embedded);

}  // namespace deskhand::x11
