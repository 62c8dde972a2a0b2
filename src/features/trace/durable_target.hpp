// Names for a window and a control that will do in another run of the same program.
#pragma once

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// The values of `--window`, the target, `--in` and `--nth`. Empty or 0 where none is needed, or
/// for the first two where none was found.
struct DurableTarget {
  std::string window;
  std::string selector;
  std::string in;
  std::size_t nth = 0;
};

/// A dialog's title, or a main window's program where that has no other.
std::string durable_window(Session& session, const Window& window);
/// The shortest selector that matches only this control.
DurableTarget durable_target(Session& session, const WindowSnapshot& snapshot, NodeIndex node,
                             Purpose purpose);

}  // namespace deskhand
