// Lists and controls the notifications of a freedesktop notification server. The list comes from
// monitoring the bus, because the protocol has no call that lists notifications.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/notifications.hpp"

namespace deskhand {

/// The context's environment must be that of the desktop. The result connects at its first use.
std::unique_ptr<Notifications> make_notifications(Context context);

}  // namespace deskhand
