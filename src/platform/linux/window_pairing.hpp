// Finds which accessible window is which window of the display server.
#pragma once

#include <set>
#include <vector>

#include "model/window.hpp"

namespace deskhand {

/// Merges each accessible window into its native window, and returns the other accessible windows.
/// On Wayland, a window that cannot be told from its look-alikes is returned as one that
/// `needs_measuring`, and those look-alikes are removed from `natives`.
std::vector<Window> pair_up(std::vector<Window>& natives, std::vector<Window> accessibles,
                            const std::set<std::int64_t>& pids_on_the_bus);

}  // namespace deskhand
