// Finds what there is to read beside main windows: menus, popups, alerts, and the shell's parts.
#pragma once

#include <optional>
#include <vector>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

struct FoundSurface {
  Surface kind = Surface::Popup;
  /// A whole window, whose tree may be unread; or with a ref, a part of one.
  ResolvedTarget root;
};

/// Front to back. With a window, its own; else those of the window in front, every program's popups
/// and alerts, and the shell's. With a kind, only what that needs is read.
std::vector<FoundSurface> find_surfaces(Session& session, const std::optional<WindowTarget>& window,
                                        std::optional<Surface> kind);

/// The frontmost of that kind. Throws `not_found`.
ResolvedTarget front_surface(Session& session, const std::optional<WindowTarget>& window,
                             Surface kind);

std::string name_of(Surface kind);

}  // namespace deskhand
