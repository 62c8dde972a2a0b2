// The freedesktop notification server: what it was heard to be sent, and its own controls.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/notifications.hpp"

namespace deskhand {

/// The context's environment is the desktop's. Nothing is connected before the first use.
std::unique_ptr<Notifications> make_notifications(Context context);

}  // namespace deskhand
