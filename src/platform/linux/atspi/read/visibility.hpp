// Tells where an object is: on screen, scrolled away, in a closed menu or hidden. Each toolkit
// says it in its own way, and none says all of it.
#pragma once

#include "platform/linux/atspi/read/raw_node.hpp"

namespace deskhand::atspi {

/// From the item's states and its parent alone, so that what is hidden costs one call.
Visibility visibility_by_state(const RawNode& raw, Toolkit toolkit);

/// Refines `raw.visibility` once its kind and extents are known, and sets `raw.clip`.
void refine_visibility(RawNode& raw, Toolkit toolkit);

/// GTK 4.8 has no role for these, and is known to name them after their class.
bool is_popover(AtspiRole atspi_role, std::string_view name, Toolkit toolkit);

/// Whether this is one of GTK 4's list, column and grid views.
bool recycles_rows(const RawNode& list, Toolkit toolkit);

/// Whether GTK 4 may have stopped showing this row or page, and left it its last extents.
bool may_keep_old_extents(const RawNode& raw, Toolkit toolkit);

}  // namespace deskhand::atspi
