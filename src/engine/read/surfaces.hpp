// Finds surfaces, which are the things to read besides main windows: menus, popups, alerts, and
// parts of the shell.
#pragma once

#include <optional>
#include <vector>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

struct FoundSurface {
  Surface kind = Surface::Popup;
  /// If `root` has a ref, the surface is a part of a window. Otherwise it is a whole window, whose
  /// tree may be unread.
  ResolvedTarget root;
};

/// Returns the open surfaces, front to back. With a window, returns that window's surfaces.
/// Otherwise returns the front window's surfaces, every program's popups and alerts, and the
/// shell's surfaces. With a kind, reads only what is needed to find that kind.
std::vector<FoundSurface> find_surfaces(Session& session, const std::optional<WindowTarget>& window,
                                        std::optional<Surface> kind);

/// Returns the frontmost surface of this kind. Throws `not_found` if none is open.
ResolvedTarget front_surface(Session& session, const std::optional<WindowTarget>& window,
                             Surface kind);

std::string name_of(Surface kind);

}  // namespace deskhand
