#include "engine/act/scrolling.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/format.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/act/input/pointer.hpp"
#include "engine/act/perform.hpp"
#include "engine/resolve/frames.hpp"
#include "view/prune.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

struct WheelTurn {
  Direction direction = Direction::Down;
  /// In pixels, where that is known.
  std::int64_t distance = 0;
  int notches = 1;
};

/// Returns the direction in which the target lies. If the program reports no bounds for the target,
/// the numbers of the rows decide. Without those, the direction is up when something after the
/// target is in view, and down otherwise.
WheelTurn towards(const Tree& tree, NodeIndex target, NodeIndex container, const Rect& view) {
  if (const std::optional<Rect>& bounds = tree[target].bounds; bounds && !bounds->empty()) {
    const bool is_level = bounds->bottom() > view.y && bounds->y < view.bottom();
    const std::int64_t distance =
        is_level ? std::int64_t{bounds->x} - view.x : std::int64_t{bounds->y} - view.y;
    const Direction forward = is_level ? Direction::Right : Direction::Down;
    const Direction back = is_level ? Direction::Left : Direction::Up;
    return {distance > 0 ? forward : back, std::abs(distance)};
  }
  const NodeIndex row = tree.enclosing(target, row_roles);
  for (const NodeIndex other : tree[container].children) {
    const Node& shown = tree[other];
    if (row == no_node || !tree[row].row || !shown.row || !shown.bounds ||
        shown.states.has(State::Offscreen) || other == row)
      continue;
    const std::int64_t rows = *tree[row].row - *shown.row;
    return {rows > 0 ? Direction::Down : Direction::Up, std::abs(rows) * shown.bounds->height};
  }
  for (NodeIndex later = tree.subtree_end(target); later < tree.subtree_end(container); ++later) {
    if (!tree[later].states.has(State::Offscreen) && tree[later].role != Role::ScrollBar)
      return {Direction::Up};
  }
  return {};
}

/// Returns whether anything moved.
bool turn_towards(Session& session, ResolvedTarget view, const WheelTurn& turn) {
  const Window& window = view.snapshot.window;
  if (!is_headed(session)) {
    constexpr std::int64_t max_pages = 500;
    const Rect shown = shown_part(view);
    const int page = std::max(1, is_vertical(turn.direction) ? shown.height : shown.width);
    const auto pages =
        static_cast<int>(std::clamp<std::int64_t>(turn.distance / page, 1, max_pages));
    const Scrolled scrolled = session.accessibility().scroll(
        window, view.snapshot.tree(), view.node, {turn.direction, pages}, session.deadline);
    session.deadline.sleep(std::max(session.timing.quiet, scrolled.delivery.hold));
    return scrolled.before != scrolled.after;
  }
  view.pointer = PointerTarget{.point = shown_part(view).centre(),
                               .window_handle = window.window_handle,
                               .or_own_popup = is_floating(view),
                               .can_be_raised = true};
  view.ref = {};
  const PointerUse use = turn_wheel_over(session, view, turn.direction, {.count = turn.notches});
  session.deadline.sleep(session.timing.poll);
  // A round trip lets the accessibility service, which may look at each notch, catch up.
  session.windows({.process = window.process});
  return use.pixels != pixels_of(session, window);
}

/// Scrolls the target's container a little at a time, until the target shows or nothing moves.
void approach(Session& session, const ResolvedTarget& target) {
  constexpr double max_notch_pixels = 160;
  constexpr double max_notches = 300;
  const NativeId& native_id = target.control().native_id;
  WheelTurn last;
  for (int idle_turns = 0; idle_turns < 3;) {
    ResolvedTarget view = target;
    view.snapshot =
        session.read(target.snapshot.window, {.target = native_id, .exact_bounds = true});
    const Tree& tree = view.snapshot.tree();
    const NodeIndex node = view.snapshot.find(native_id);
    if (node == no_node || !tree[node].states.has(State::Offscreen)) return;
    view.node = node;
    while (view.node != 0 &&
           (view.control().states.has(State::Offscreen) || shown_part(view).empty()))
      view.node = view.control().parent;
    WheelTurn turn = towards(tree, node, view.node, shown_part(view));
    // Once a turn has shown how far a notch goes, the next goes nearly all the way.
    const bool has_gained = turn.direction == last.direction && turn.distance < last.distance;
    const double notch = has_gained
                             ? static_cast<double>(last.distance - turn.distance) / last.notches
                             : max_notch_pixels;
    turn.notches = static_cast<int>(std::clamp(0.95 * static_cast<double>(turn.distance) / notch,
                                               1.0, has_gained ? max_notches : 40));
    idle_turns = turn_towards(session, view, turn) || has_gained ? 0 : idle_turns + 1;
    last = turn;
  }
}

}  // namespace

SentAction scroll_pages(Session& session, const ResolvedTarget& target, ScrollBy amount) {
  const std::optional<Digest> pixels = pixels_of(session, target.snapshot.window);
  const Scrolled scrolled = session.accessibility().scroll(
      target.snapshot.window, target.snapshot.tree(), target.node, amount, session.deadline);
  if (scrolled.after)
    session.notes.push_back(formatted("it is {:.0f}% of the way {}", *scrolled.after,
                                      is_vertical(amount.direction) ? "down" : "across"));
  return {.via = Via::Scroll,
          .delivery = scrolled.delivery,
          .pixels = scrolled.after ? std::nullopt : pixels,
          .has_changed = scrolled.before != scrolled.after};
}

DeliveryTiming scroll_into_view(Session& session, const ResolvedTarget& target) {
  if (!is_headed(session)) {
    try {
      return perform(session, target, Operation::ScrollIntoView);
    } catch (const Error& error) {
      // Some toolkits can be asked to show only the items of a list, as WPF can.
      if (error.code != Code::NotInvokable) throw;
    }
  }
  approach(session, target);
  return {};
}

void reveal(Session& session, const ResolvedTarget& target) {
  const Preparation preparation(session.sent_mark());
  try {
    scroll_into_view(session, target);
  } catch (const Error& error) {
    if (error.code != Code::NotInvokable) throw;
    session.notes.push_back(formatted("it stays out of view: `scroll-to {}{}` shows it",
                                      target.ref.text(),
                                      is_real_input_automatic(session) ? "" : " --headed"));
  }
}

}  // namespace deskhand
