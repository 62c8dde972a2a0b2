// Decides whether an object is on screen, scrolled away, in a closed menu or hidden. No toolkit
// reports all of that directly, so it is derived from states, ancestors and extents.
#pragma once

#include <optional>

#include "platform/linux/atspi/toolkits/quirks.hpp"

namespace deskhand::atspi {

/// Uses only the object's states and its ancestors, so that a hidden object costs one call.
Visibility visibility_by_state(const RawNode& raw, const Quirks& quirks);

/// Refines `raw.visibility` once the role and extents are known, and sets `raw.clip`.
void refine_visibility(RawNode& raw, const Quirks& quirks);

/// Returns false if there are no extents, or if their x is the lowest integer, which means
/// "nowhere".
bool has_position(const std::optional<Rect>& extents);

// The tests below are also used by the toolkits' rules. `raw` must have a parent.

bool is_in_menu(const RawNode& raw);
bool is_drop_down_list(const RawNode& raw);
/// Returns whether the object lacks SHOWING and is a grandchild of a combo box.
bool is_option_not_showing(const RawNode& raw);

}  // namespace deskhand::atspi
