// The quirks of Chromium and Electron, in addition to those in browser.cpp. They were measured on
// Chromium 156, and no later fix is known.

#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi::chromium {

Quirks make_quirks() {
  Quirks quirks = browser::make_quirks();
  // The cache holds thousands of objects that are out of sight, and only a search needs them.
  quirks.cache_use = CacheUse::ForSearches;
  quirks.lists_text_runs_as_children = true;
  // A number field can keep its old text until the focus leaves it.
  quirks.prefers_value_text = true;
  quirks.scrolls_by_actions = true;
  return quirks;
}

}  // namespace deskhand::atspi::chromium
