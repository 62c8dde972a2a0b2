// Fetches what only some objects need: text, numbers, ids, labels and actions.
#pragma once

#include <string>

#include "platform/linux/atspi/read/raw_node.hpp"

namespace deskhand::atspi {

/// Adds the calls; `raw` is complete once they are answered.
void fetch_details(CallBatch& batch, RawNode& raw);

void fetch_shortcut(CallBatch& batch, RawNode& raw);

using ActionNames = std::initializer_list<std::string_view>;

/// The first of `wanted`, in lower case, that the object has. `GetActions` would give translated
/// names.
std::optional<std::int32_t> find_action(CallBatch& batch, const Object& object, ActionNames wanted);

/// The whole text of an object that has the Text interface.
std::string fetch_text(CallBatch& batch, const Object& object);

/// Whether the object shows text that a person can edit, or could if it were not read-only.
bool is_text_field(const CachedItem& raw);

/// GTK 4.8 names a widget that has no name after its class.
bool has_class_for_name(const RawNode& raw, Toolkit toolkit);

}  // namespace deskhand::atspi
