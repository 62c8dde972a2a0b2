// The programs that `launch` has started on a private desktop. A desktop finds its processes by a
// token in their environment, but some programs overwrite their environment, as Chromium does.
#pragma once

#include <cstdint>
#include <vector>

#include "model/context.hpp"
#include "model/window.hpp"

namespace deskhand {

/// Records the process in the desktop's runtime folder. Does nothing unless `desktop` holds the
/// variables of a private desktop.
void record_launched(const Environment& desktop, std::int64_t pid);

/// Returns the recorded processes, including those that have ended.
std::vector<ProcessId> launched_on(const Environment& desktop);

}  // namespace deskhand
