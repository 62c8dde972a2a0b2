// Tells where an object is: on screen, scrolled away, in a closed menu or hidden. Each toolkit
// says it in its own way, and none says all of it.
#pragma once

#include "platform/linux/atspi/read/raw_node.hpp"

namespace deskhand::atspi {

/// From the item's states and its parent alone, so that what is hidden costs one call.
Place place_by_state(const Item& item, Toolkit toolkit);

/// Refines `item.place` once its kind and extents are known, and sets `item.clip`.
void place_by_geometry(Item& item, Toolkit toolkit);

/// GTK 4.8 has no role for these, and is known to name them after their class.
bool is_popover(Kind kind, std::string_view name, Toolkit toolkit);

/// Whether this is one of GTK 4's list, column and grid views.
bool recycles_rows(const Item& list, Toolkit toolkit);

/// Whether GTK 4 may have stopped showing this row or page, and left it its last extents.
bool may_keep_old_extents(const Item& item, Toolkit toolkit);

}  // namespace deskhand::atspi
