#include "engine/read/surfaces.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"
#include "platform/notifications.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

bool is_shown_node(const Node& node) {
  return !node.states.has(State::Offscreen) && !node.traits.has(Trait::Hidden);
}

bool shows_menu_items(const Tree& tree, NodeIndex root) {
  for (NodeIndex node = root + 1; node < tree.subtree_end(root); ++node) {
    if (tree[node].role == Role::MenuItem && is_shown_node(tree[node])) return true;
  }
  return false;
}

std::optional<Surface> inner_surface(const Tree& tree, NodeIndex index) {
  const Node& node = tree[index];
  if (!is_shown_node(node)) return std::nullopt;
  if (node.role == Role::MenuBar) return Surface::MenuBar;
  if (node.role == Role::Window) return Surface::Alert;
  // GTK 3 makes a menu's items direct children of the item that opens the menu.
  const bool holds_items =
      node.role == Role::Menu ||
      (node.role == Role::MenuItem && std::ranges::any_of(node.children, [&](NodeIndex child) {
         return tree[child].role == Role::MenuItem;
       }));
  return holds_items && shows_menu_items(tree, index) ? std::optional(Surface::Menu) : std::nullopt;
}

class SurfaceSearch {
 public:
  SurfaceSearch(Session& session, std::vector<Window> listed, std::optional<Surface> kind)
      : session_(session), listed_(std::move(listed)), kind_(kind) {}

  /// Adds the window if the whole window is a surface.
  void add_whole(const Window& window) {
    ResolvedTarget root{.snapshot = {.window = window}, .node = 0, .listed = listed_};
    if (window.tray) add(Surface::Tray, root);
    if (window.shell_part) {
      add(*window.shell_part, root);
    } else if (window.kind == WindowKind::Main) {
      return;
    } else if (session_.platform().notifications().are_shown_in(window, session_.deadline)) {
      add(Surface::Notifications, root);
    } else if (window.kind == WindowKind::Dialog) {
      add(Surface::Alert, root);
    } else if (wants({Surface::Menu, Surface::Popup}) && !window.unresponsive) {
      root.snapshot = session_.read(window);
      // A popup without a tree is listed only if it is a menu.
      if (window.native_id.key.empty()) add(Surface::Menu, root);
      if (!root.snapshot.tree().nodes.empty())
        add(shows_menu_items(root.snapshot.tree(), 0) ? Surface::Menu : Surface::Popup, root);
    }
  }

  /// Adds the surfaces that are nodes of the window's tree.
  void add_parts(const Window& window) {
    if (!wants({Surface::Menu, Surface::MenuBar, Surface::Alert}) || window.unresponsive ||
        window.behind_modal)
      return;
    const WindowSnapshot snapshot = session_.read(window);
    // A node that comes later in the tree is further in front: a submenu follows its menu.
    for (NodeIndex node = snapshot.tree().size(); node-- > 1;) {
      const std::optional<Surface> kind = inner_surface(snapshot.tree(), node);
      if (!kind || !wants({*kind}) || is_in_a_popup(snapshot, node)) continue;
      add(*kind, {.snapshot = snapshot,
                  .node = node,
                  .ref = issue_ref(session_, snapshot, node).ref,
                  .listed = listed_});
    }
  }

  std::vector<FoundSurface> found;

 private:
  bool wants(Flags<Surface> kinds) const { return !kind_ || kinds.has(*kind_); }

  void add(Surface kind, const ResolvedTarget& root) {
    if (wants({kind})) found.push_back({kind, root});
  }

  /// Returns whether the menu was already found as a popup. A menu's items can appear both in the
  /// popup and in the menu's window.
  bool is_in_a_popup(const WindowSnapshot& snapshot, NodeIndex node) const {
    return std::ranges::any_of(snapshot.tree()[node].children, [&](NodeIndex child) {
      return std::ranges::any_of(found, [&](const FoundSurface& other) {
        return !other.root.ref &&
               other.root.snapshot.find(snapshot.tree()[child].native_id) != no_node;
      });
    });
  }

  Session& session_;
  std::vector<Window> listed_;
  std::optional<Surface> kind_;
};

}  // namespace

std::vector<FoundSurface> find_surfaces(Session& session, const std::optional<WindowTarget>& window,
                                        std::optional<Surface> kind) {
  ChosenWindow chosen;
  if (window) {
    chosen = choose_window(session, window);
  } else {
    chosen.listed = session.windows({.patience = session.timing.bystander * 4, .with_shell = true});
  }
  std::vector<Window> scope = window ? family_of(chosen.window, chosen.listed) : chosen.listed;
  std::erase_if(scope, [](const Window& each) { return each.is_caller; });
  SurfaceSearch search(session, chosen.listed, kind);
  for (const Window& each : scope) search.add_whole(each);
  for (const Window& each : scope) {
    if (each.kind != WindowKind::Popup && !is_put_away(each)) search.add_parts(each);
    if (each.kind != WindowKind::Popup && !window) break;
  }
  return std::move(search.found);
}

ResolvedTarget front_surface(Session& session, const std::optional<WindowTarget>& window,
                             Surface kind) {
  std::vector<FoundSurface> found = find_surfaces(session, window, kind);
  if (found.empty()) {
    const bool opens_from_taskbar = kind >= Surface::StartMenu;
    throw Error(Code::NotFound,
                formatted("no {} surface is open{}", name_of(kind),
                          window ? " in " + describe(*window) : ""),
                opens_from_taskbar ? "open it by its button in `snapshot --surface taskbar`"
                                   : "`surfaces` lists what is open");
  }
  if (found.size() > 1)
    session.notes.push_back(
        formatted("this is the first of {}: `surfaces` lists them", found.size()));
  return std::move(found.front().root);
}

std::string name_of(Surface kind) { return surface_names().at(static_cast<std::size_t>(kind)); }

}  // namespace deskhand
