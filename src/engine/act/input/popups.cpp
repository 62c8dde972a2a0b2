#include "engine/act/input/popups.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "engine/resolve/frames.hpp"
#include "model/trait.hpp"
#include "platform/screen.hpp"
#include "view/render.hpp"

namespace deskhand {

namespace {

/// Returns the rectangle around the target and its shown siblings, as their program reports it.
Rect area_of_items(Session& session, const ResolvedTarget& target, const Window& window) {
  const NativeId& native_id = target.control().native_id;
  const WindowSnapshot now = session.read(window, {.target = native_id, .exact_bounds = true});
  const Tree& tree = now.tree();
  const NodeIndex node = now.find(native_id);
  if (node == no_node) return {};
  const Node& parent = tree[tree[node].parent];
  Rect items;
  for (const NodeIndex sibling : parent.children) {
    if (!tree[sibling].states.has(State::Offscreen))
      items = enclosure(items, tree[sibling].bounds.value_or(Rect{}));
  }
  // A scrolled list shows only a part of its first and last items.
  const Rect shown = intersection(items, parent.bounds.value_or(items));
  return collection_roles.has(parent.role) && !shown.empty() ? shown : items;
}

/// Returns whether the target is in a popover, whose toolkit learns its place from the compositor,
/// or in a menu that a web page draws inside its own window.
bool knows_its_place(const ResolvedTarget& target) {
  const Tree& tree = target.snapshot.tree();
  for (NodeIndex outer = target.node; outer != no_node; outer = tree[outer].parent) {
    if (tree[outer].traits.has(Trait::Floating) || tree[outer].role == Role::Document) return true;
    if (tree[outer].role == Role::ComboBox && outer != target.node) break;
  }
  return false;
}

/// Returns by how much the popup is away from where its program believes it to be.
std::optional<Point> shift_to_popup(const std::vector<StackedWindow>& popups, const Rect& items) {
  // A menu has this much padding and shadow around its items at most, and about evenly.
  constexpr int max_excess = 32;
  const auto fits = [&](const StackedWindow& popup) {
    const auto [least, most] =
        std::minmax({popup.rect.width - items.width, popup.rect.height - items.height});
    return least >= 0 && most <= max_excess;
  };
  if (std::ranges::count_if(popups, fits) != 1) return std::nullopt;
  const Point centre = std::ranges::find_if(popups, fits)->rect.centre();
  return Point{centre.x - items.centre().x, centre.y - items.centre().y};
}

}  // namespace

Point point_in_popup(Session& session, const ResolvedTarget& target, const Window& window,
                     Point believed) {
  // A popup that is a window of its own was placed by the compositor's list.
  if (window.kind == WindowKind::Popup) return believed;
  Screen& screen = session.platform().screen();
  std::vector<StackedWindow> popups;
  if (screen.stacks_popups()) popups = screen.stack(session.deadline);
  std::erase_if(popups, [&](const StackedWindow& stacked) {
    return !stacked.is_popup || stacked.pid != window.process.pid;
  });
  const bool is_inside_window = screen.stacks_popups() && popups.empty();
  if (is_inside_window || knows_its_place(target)) return believed;
  if (const std::optional<Point> shift =
          shift_to_popup(popups, area_of_items(session, target, window)))
    return {believed.x + shift->x, believed.y + shift->y};
  throw Error(
      Code::NotInvokable,
      formatted("{} is in a popup whose place on the screen is not known",
                short_label(target.element())),
      formatted("leave out --headed, or use `key Down Enter --window {}`", window.ref.text()));
}

void require_no_other_popup(const ResolvedTarget& target) {
  const Tree& tree = target.snapshot.tree();
  const auto is_other_open_popup = [&](NodeIndex index) {
    return is_open_popup(tree[index]) && !tree.is_within(target.node, index) &&
           !tree.is_within(index, target.node);
  };
  const Window& window = target.snapshot.window;
  bool is_any_open = window.kind != WindowKind::Popup && !is_floating(target) &&
                     std::ranges::any_of(target.listed, [&](const Window& other) {
                       return other.kind == WindowKind::Popup && other.process == window.process;
                     });
  for (NodeIndex index = 1; index < tree.size(); ++index)
    is_any_open = is_any_open || is_other_open_popup(index);
  if (!is_any_open) return;
  throw Error(Code::Blocked, "an open menu may cover the target, so the pointer was not sent there",
              formatted("close it with `key Escape --window {}`", window.ref.text()));
}

}  // namespace deskhand
