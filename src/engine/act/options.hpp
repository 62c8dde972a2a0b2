// Finds an option by its name inside a combo box, a list or a set of tabs.
#pragma once

#include <string>

#include "engine/act/sent_action.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Throws unless exactly one option has that name, and that option can be used. A long list is
/// searched to its end, if the deadline allows.
ResolvedTarget find_option_or_row(Session& session, const ResolvedTarget& container,
                                  const std::string& name);

/// Selects the option. If the options exist only while the box's list is open, the list is opened
/// first and is closed again afterwards.
SentAction choose_in_combo_box(Session& session, const ResolvedTarget& box,
                               const std::string& name);

}  // namespace deskhand
