// Finds the children of a long list that may hold a name, and reads nothing but names for that.
#pragma once

#include <optional>
#include <set>
#include <string_view>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// Returns the indexes of the children in which any node could get `name`. Returns nothing if only
/// a read of the whole list can tell that. It needs `Quirks::lists_text_runs_as_children`, because
/// every text must be the name of some object.
std::optional<std::set<std::int32_t>> children_that_may_hold(CallBatch& batch, const Object& list,
                                                             std::string_view name);

}  // namespace deskhand::atspi
