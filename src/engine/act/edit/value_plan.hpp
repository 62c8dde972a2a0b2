// Plans the actions that set a value: how the value is sent, and whether the edit is ended.
#pragma once

#include <string>

#include "engine/act/plan.hpp"

namespace deskhand {
/// Throws `not_invokable` unless the control takes a value.
void require_fillable(const ResolvedTarget& target);

/// Returns the text without the line breaks at its end, unless the field has several lines. A file
/// usually ends with a line break that is no part of its text.
std::string without_final_breaks(const Node& field, std::string text);

/// Throws if the target cannot take the value. The other parameters are those of `plan_action`.
Plan plan_value(const ResolvedTarget& target, const std::string& text, EditEnd end,
                const Context& context, bool is_automatic);

/// Adds an edit to a plan that toggles a box or chooses an option, if the program takes the new
/// value only when the control loses the focus.
void add_edit_if_needed(Plan& plan, const ResolvedTarget& target, const Context& context,
                        bool is_automatic);

}  // namespace deskhand
