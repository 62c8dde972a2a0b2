// Fetches the details that only some objects need: text, numbers, ids, labels and actions.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// These two queue their calls. `raw` has the details once the calls are answered.
void fetch_details(CallBatch& batch, RawNode& raw);
void fetch_shortcut(CallBatch& batch, RawNode& raw);

using ActionNames = std::initializer_list<std::string_view>;

/// Returns the names of the object's actions, in lower case.
std::vector<std::string> fetch_action_names(CallBatch& batch, const Object& object);

/// Returns the index of the first action in `wanted` that is among `names`. The wanted names must
/// be in lower case.
std::optional<std::int32_t> find_action(const std::vector<std::string>& names, ActionNames wanted);

/// Returns the whole text of an object that has the Text interface.
std::string fetch_text(CallBatch& batch, const Object& object);

/// Returns whether the object is a text field, which may be read-only.
bool is_text_field(const CachedItem& raw);

/// Returns whether a person operates an object of this role by pressing it.
bool is_pressable(AtspiRole atspi_role);
/// Returns whether the object shows its children as icons that can be selected.
bool is_icon_view(const CachedItem& raw);

/// Returns the names in the form of `Accessibility::native_actions`, by the index of the action.
std::vector<std::string> native_action_names(CallBatch& batch, const Object& object);

/// Queues the calls for a part of an object's text, and then calls `done` with that part.
void fetch_range(CallBatch& batch, const Object& object, std::int32_t begin, std::int32_t end,
                 std::function<void(std::string)> done);

}  // namespace deskhand::atspi
