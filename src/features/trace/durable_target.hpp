// Finds names for a window and a control that are still valid in another run of the same program.
#pragma once

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// The values for `--window`, the target, `--in` and `--nth`. A value is empty or 0 if it is not
/// needed. `window` and `selector` are also empty if no suitable name was found.
struct DurableTarget {
  std::string window;
  std::string selector;
  std::string in;
  std::size_t nth = 0;
};

/// Returns a name that matches only this window and its family, or an empty string. It prefers the
/// title for a dialog, and the program's name for any other window.
std::string durable_window(Session& session, const Window& window);
/// Returns the shortest selector that matches only this control.
DurableTarget durable_target(Session& session, const WindowSnapshot& snapshot, NodeIndex node,
                             Purpose purpose);

}  // namespace deskhand
