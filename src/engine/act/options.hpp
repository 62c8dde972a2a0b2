// Finds an option by its name inside a combo box, a list or a set of tabs.
#pragma once

#include <string>

#include "engine/act/route.hpp"

namespace deskhand {

/// Throws unless exactly one option has that name, and can be used. A long list is searched to its
/// end, if the deadline allows.
ResolvedTarget find_option_or_row(Session& session, const ResolvedTarget& container,
                                  const std::string& name);

/// Opens the box's list if the options exist only then, and leaves it closed.
SentAction choose_in_combo_box(Session& session, const ResolvedTarget& box,
                               const std::string& name);

}  // namespace deskhand
