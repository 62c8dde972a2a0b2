// Owns the X11 clipboard, and answers the requests for its content.
#pragma once

#include "platform/linux/display/clipboard_keeper.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

extern const KeeperKind keeper;

/// Makes an invisible window that receives an event whenever one of its properties changes.
xcb_window_t make_transfer_window(Connection& x);

}  // namespace deskhand::x11
