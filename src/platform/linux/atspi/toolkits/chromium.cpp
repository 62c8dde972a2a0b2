// The quirks of Chromium and Electron, in addition to those in browser.cpp. They were measured on
// Chromium 156, and no later fix is known.

#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi::chromium {
namespace {

bool is_named_group(const RawNode& raw) {
  return raw.in_document && raw.atspi_role == AtspiRole::Panel && !raw.name.empty();
}

/// A `<fieldset>` keeps its old name when the text of its `<legend>` changes.
void rename_fieldsets(std::deque<RawNode>& raw_nodes) {
  for (RawNode& raw : raw_nodes) {
    if (!is_named_group(raw) || raw.children.empty()) continue;
    const RawNode& legend = *raw.children.front();
    if (legend.atspi_role == AtspiRole::Label && legend.children.empty() && legend.content &&
        raw.labelled_by == std::vector{legend.object})
      raw.name = *legend.content;
  }
}

}  // namespace

Quirks make_quirks() {
  Quirks quirks = browser::make_quirks();
  // The cache holds thousands of objects that are out of sight, and only a search needs them.
  quirks.cache_use = CacheUse::ForSearches;
  quirks.lists_text_runs_as_children = true;
  // A number field can keep its old text until the focus leaves it.
  quirks.prefers_value_text = true;
  quirks.scrolls_by_actions = true;
  quirks.needs_relations = is_named_group;
  quirks.walk_fixes = {rename_fieldsets};
  return quirks;
}

}  // namespace deskhand::atspi::chromium
