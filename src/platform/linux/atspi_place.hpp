// Tells where an object is: on screen, scrolled away, in a closed menu or hidden. Each toolkit
// says it in its own way, and none says all of it.
#pragma once

#include "platform/linux/atspi_item.hpp"

namespace deskhand::atspi {

/// From the item's states and its parent alone, so that what is hidden costs one call.
Place place_by_state(const Item& item, Toolkit toolkit);

/// Refines `item.place` once its kind and extents are known, and sets `item.clip`.
void place_by_geometry(Item& item, Toolkit toolkit);

}  // namespace deskhand::atspi
