// The flags that Chromium, and therefore Electron, needs at its start on every system.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace deskhand {

/// Adds the flags to a program's arguments, in front of any `--`.
inline void insert_chromium_flags(std::vector<std::string>& arguments) {
  // Without the second flag, a covered page neither scrolls nor reports what has changed.
  arguments.insert(std::ranges::find(arguments, "--"),
                   {"--force-renderer-accessibility", "--disable-backgrounding-occluded-windows"});
}

}  // namespace deskhand
