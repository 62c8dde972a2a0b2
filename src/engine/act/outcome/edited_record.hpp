// Decides whether the refs in a record outlive an action that changed the record's content.
#pragma once

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// `holds_our_value` says that the action set a value, and that the target now holds that value.
void keep_refs_of_edited_row(Session& session, const ResolvedTarget& target,
                             const WindowSnapshot& after, bool holds_our_value);

}  // namespace deskhand
