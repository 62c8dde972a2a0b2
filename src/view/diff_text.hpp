// Writes the differences between two views as lines of text.
#pragma once

#include <string>
#include <vector>

#include "view/diff.hpp"

namespace deskhand {

/// Returns a line for each change. A crowd of toolbar controls that were only enabled, or only
/// disabled, shares one line.
std::string changes_text(const Changes& changes);

/// Returns a line such as `order: @e3 "C", @e2 "B"`, or an empty text if nothing was reordered.
std::string order_line(const Changes& changes);

/// Returns whether the text of the changes is longer than the text of the whole view. The earlier
/// names and values do not count, because the view could not replace them.
bool is_longer_than(const Changes& changes, const std::vector<Element>& view);

}  // namespace deskhand
