// Scrolls by setting the value of a scroll bar, which goes from 0 to 1.
#pragma once

#include "platform/accessibility.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

/// See `Accessibility::scroll`.
Scrolled scroll_around(const AxElement& element, ScrollBy amount);

DeliveryTiming scroll_into_view(const AxElement& element);

}  // namespace deskhand::mac
