// What Chromium, and so Electron, must be told at its start on any system.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace deskhand {

inline void insert_chromium_flags(std::vector<std::string>& arguments) {
  // Without the second, a covered page neither scrolls nor shows what has changed.
  arguments.insert(std::ranges::find(arguments, "--"),
                   {"--force-renderer-accessibility", "--disable-backgrounding-occluded-windows"});
}

/// Whether its dialogs have OK before Cancel on this system.
bool chromium_puts_ok_first();

}  // namespace deskhand
