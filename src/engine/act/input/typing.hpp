// Checks that typed text has arrived in its field. An input method can keep the keys for itself, or
// turn them into other characters.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Returns whether text that is typed into the control must show in its value. A terminal and a
/// password field need not show the text.
bool shows_typing(const Node& node);

/// Returns whether the change from `before` to `after` has every word and digit of `typed`, in
/// order. A program may change their case, and the spaces and punctuation between them.
bool has_arrived(std::string_view before, std::string_view after, std::string_view typed);

/// Waits until `typed` shows in the field, whose text was `before`, and throws `failed` if the text
/// does not come. Returns the last reading, or nothing if the field is gone.
std::optional<ResolvedTarget> require_typed(Session& session, const ResolvedTarget& field,
                                            const std::string& before, const std::string& typed);

/// Types into the target, or into the control of its window that has the focus. The text before the
/// first key such as Enter must arrive before that key is pressed.
void type_text(Session& session, const ResolvedTarget& target, std::vector<Chord> keys,
               bool ends_with_file_break);

}  // namespace deskhand
