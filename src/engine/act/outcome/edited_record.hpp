// Decides which refs outlive an action that has changed what identifies their controls.
#pragma once

#include "engine/act/request.hpp"

namespace deskhand {

/// An edit leaves a row the same record, and a dialog the same question. A click on a push button
/// may bring the next record or question into the same controls, so it carries no ref over.
/// `holds_our_value` says that the action set a value, and that the target now holds that value.
void keep_refs_after_edit(Session& session, const ActionRequest& request,
                          const ResolvedTarget& target, const WindowSnapshot& after,
                          bool holds_our_value);

}  // namespace deskhand
