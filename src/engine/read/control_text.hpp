// Reads the complete text of one control, where a snapshot holds only a shortened value.
#pragma once

#include <optional>
#include <string>

#include "engine/resolve/resolver.hpp"
#include "model/rich_text.hpp"

namespace deskhand {

/// Returns the control's complete value. Returns nothing for a control without a value, and for a
/// password field.
std::optional<std::string> whole_value(Session& session, const ResolvedTarget& target);

/// Returns the control's value if it has one. Otherwise returns the text of its descendants, one
/// line for each descendant or row, or else its name. Returns nothing for a password field.
std::optional<std::string> whole_text(Session& session, const ResolvedTarget& target);

/// Resolves a target that is only read, and notes if its ref has moved.
ResolvedTarget look_at(Session& session, const TargetQuery& query, const ReadRequest& request = {});

/// Records that the caller has seen the control's current name, so that its ref stays usable.
void saw_name(Session& session, const ResolvedTarget& target);

/// Reads the text with its selection. Throws for a password field, and for a control without text.
RichText rich_text_of(Session& session, const ResolvedTarget& target, TextDetail detail);

}  // namespace deskhand
