#include "engine/act/input/pointer.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/error.hpp"
#include "base/format.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/input/popups.hpp"
#include "engine/act/locks.hpp"
#include "engine/resolve/frames.hpp"
#include "engine/resolve/window_choice.hpp"
#include "imaging/picture.hpp"
#include "model/trait.hpp"
#include "platform/screen.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

PointerTarget pointer_target_on(Session& session, const ResolvedTarget& target) {
  const Window window = measured(session, target.snapshot.window);
  if (window.outline && !window.rect) {
    throw Error(Code::Unsupported,
                formatted("this Wayland desktop does not tell where {} is", short_label(window)),
                "leave out --headed, use `key`, or click a point of a picture from `capture`");
  }
  const std::optional<Point> point =
      session.accessibility().clickable_point(window, target.control(), session.deadline);
  if (!point) {
    throw Error(
        Code::NotInvokable,
        formatted("{} has no point at which the pointer is sure to hit it",
                  short_label(target.element())),
        formatted("name a point in it, as in {}@5,5, or reach it with `key Tab --window {}`",
                  target.ref.text(), window.ref.text()));
  }
  const bool may_be_misplaced = window.outline && is_floating(target);
  return {.point = may_be_misplaced ? point_in_popup(session, target, window, *point) : *point,
          .window_handle = window.window_handle,
          .or_own_popup = is_floating(target),
          .can_be_raised = true};
}

bool is_exposed(Session& session, const Window& window, const PointerTarget& pointer) {
  const StackedWindow under = session.platform()
                                  .screen()
                                  .window_at(pointer.point, session.deadline)
                                  .value_or(StackedWindow{});
  if (under.window_handle == pointer.window_handle) return under.window_handle != 0 || !window.ref;
  return pointer.or_own_popup && under.is_popup && under.pid == window.process.pid;
}

/// A pointer that is sent outside the monitors stops at their edge, on some other control.
void require_on_a_monitor(Session& session, Point point) {
  const std::vector<Display> displays = session.platform().screen().displays(session.deadline);
  if (std::ranges::any_of(displays,
                          [&](const Display& display) { return display.rect.contains(point); }))
    return;
  throw Error(Code::Blocked,
              formatted("the target is at {},{}, which is on no monitor", point.x, point.y),
              "`displays` lists the monitors, and `windows move` moves a window");
}

double eased(double share, Ease ease) {
  switch (ease) {
    case Ease::In: return share * share;
    case Ease::Out: return 1 - eased(1 - share, Ease::In);
    case Ease::InOut: return share < 0.5 ? 2 * share * share : 1 - eased(1 - share, Ease::InOut);
    case Ease::Linear: break;
  }
  return share;
}

/// Brings the pointer to the target, and runs `work` there with the gesture's modifiers held.
template <typename Work>
PointerUse at_target(Session& session, const ResolvedTarget& target, Raise raise,
                     const Gesture& gesture, bool may_draw, Work work) {
  const std::shared_ptr<InputLease> lease = acquire_input(session);
  const PointerTarget pointer = expose(session, target, raise);
  lease->move(pointer.point);
  PointerUse use{.point = pointer.point};
  if (may_draw) {
    // What lights up under the pointer is no effect of the gesture.
    lease->flush();
    use.pixels = pixels_of(session, target.snapshot.window);
  }
  for (const NamedKey modifier : modifier_keys) {
    if (gesture.modifiers.has(modifier)) lease->set_key(modifier, true);
  }
  work(*lease);
  for (const NamedKey modifier : std::views::reverse(modifier_keys)) {
    if (gesture.modifiers.has(modifier)) lease->set_key(modifier, false);
  }
  lease->flush();
  return use;
}

}  // namespace

PointerTarget expose(Session& session, const ResolvedTarget& target, Raise raise) {
  const Window& window = target.snapshot.window;
  require_real_input(session.context.input, window);
  require_unblocked(window, target.listed);
  if (target.ref && target.control().states.has(State::Offscreen)) {
    throw Error(Code::NotInvokable,
                formatted("{} is not on screen, so the pointer cannot reach it",
                          short_label(target.element())),
                target.control().traits.has(Trait::InClosedMenu)
                    ? "`expand` its menu first"
                    : formatted("`scroll-to {}` brings it into view", target.ref.text()));
  }
  acquire_input(session)->prepare(window, {}, session.deadline);
  const bool may_raise = raise != Raise::Never && window.kind != WindowKind::Popup &&
                         (!target.pointer || target.pointer->can_be_raised);
  if (may_raise && (raise == Raise::Always || is_put_away(window))) bring_to_front(session, window);
  const PointerTarget pointer =
      target.pointer ? *target.pointer : pointer_target_on(session, target);
  require_on_a_monitor(session, pointer.point);
  if (!session.platform().screen().stacks_popups() && target.ref) {
    require_no_other_popup(target);
    // A popup lies over every window, and is open only while its program has the keyboard.
    if (is_floating(target) && session.platform().windows().has_keyboard(window, session.deadline))
      return pointer;
  }
  if (is_exposed(session, window, pointer)) return pointer;
  if (may_raise) {
    // A window can have the keyboard, and still lie under another window.
    session.platform().windows().activate(window, session.deadline);
    if (poll_until(session, [&] { return is_exposed(session, window, pointer); })) return pointer;
  }
  throw Error(Code::Blocked,
              "another window or a menu covers the target, so the pointer was not sent there",
              "see what it is with `capture`, and close or move that");
}

void glide(InputLease& lease, Point to, Duration over, Ease ease, Deadline deadline) {
  constexpr Duration step{8};
  const Point from = over > step ? lease.pointer() : to;
  const Clock::time_point start = Clock::now();
  // Every step is sent, however late: programs tell a drag from a click by the steps on the way.
  for (Duration due = step; due < over; due += step) {
    deadline.check();
    deadline.sleep(due - time_since(start));
    const double share = eased(to_seconds(due) / to_seconds(over), ease);
    const auto between = [&](int one, int other) {
      return static_cast<int>(std::lround(std::lerp(one, other, share)));
    };
    lease.move({between(from.x, to.x), between(from.y, to.y)});
  }
  lease.move(to);
}

std::optional<Digest> pixels_of(Session& session, const Window& window) {
  try {
    if (!window.rect) return std::nullopt;
    return digest_of(session.platform().screen().grab(*window.rect, session.deadline));
  } catch (const Error& error) {
    if (error.code != Code::Unsupported && error.code != Code::AccessDenied) throw;
    return std::nullopt;
  }
}

PointerUse click_on(Session& session, const ResolvedTarget& target, const Gesture& gesture) {
  return at_target(session, target, Raise::Always, gesture, target.pointer.has_value(),
                   [&](InputLease& lease) {
                     for (int count = 0; count < gesture.count; ++count) {
                       lease.set_button(gesture.button, true);
                       lease.set_button(gesture.button, false);
                     }
                   });
}

PointerUse hover_over(Session& session, const ResolvedTarget& target, const Gesture& gesture) {
  const std::shared_ptr<InputLease> whole_lease = acquire_input(session);
  expose(session, target, Raise::IfCovered);
  const std::optional<Digest> pixels = pixels_of(session, target.snapshot.window);
  PointerUse use = at_target(session, target, Raise::Never, gesture, false,
                             [&](InputLease&) { session.deadline.sleep(gesture.hold); });
  use.pixels = pixels;
  return use;
}

PointerUse drag_between(Session& session, const ResolvedTarget& from, const ResolvedTarget& to,
                        const Gesture& gesture) {
  const std::shared_ptr<InputLease> whole_lease = acquire_input(session);
  // Raising either window must not cover the point in the other window.
  expose(session, to, Raise::IfCovered);
  const PointerTarget start = expose(session, from, Raise::Always);
  const PointerTarget end = expose(session, to, Raise::Never);
  return at_target(session, from, Raise::Never, gesture, true, [&](InputLease& lease) {
    lease.set_button(gesture.button, true);
    lease.flush();
    glide(lease, end.point, gesture.duration, Ease::InOut, session.deadline);
    lease.flush();
    session.deadline.sleep(gesture.hold);
    // The dragged thing may itself be a window, so the two programs' own windows may lie there.
    const StackedWindow under = session.platform()
                                    .screen()
                                    .window_at(end.point, session.deadline)
                                    .value_or(StackedWindow{});
    const bool is_clear = under.window_handle == end.window_handle ||
                          under.pid == from.snapshot.window.process.pid ||
                          under.pid == to.snapshot.window.process.pid;
    if (!is_clear) glide(lease, start.point, gesture.duration, Ease::InOut, session.deadline);
    lease.set_button(gesture.button, false);
    if (!is_clear)
      throw Error(Code::Blocked,
                  "another window came over the place of the drop, so the drag was taken back",
                  "see what it is with `capture`");
  });
}

PointerUse turn_wheel_over(Session& session, const ResolvedTarget& target, Direction direction,
                           const Gesture& gesture) {
  ResolvedTarget over = target;
  if (!over.pointer) {
    over = *find_frame(session, {.target = target.ref}, Purpose::Read).owner;
    over.pointer = PointerTarget{.point = shown_part(over).centre(),
                                 .window_handle = over.snapshot.window.window_handle,
                                 .or_own_popup = is_floating(over),
                                 .can_be_raised = true};
  }
  return at_target(session, over, Raise::IfCovered, gesture, true, [&](InputLease& lease) {
    for (int notch = 0; notch < gesture.count; ++notch) lease.turn_wheel(direction);
  });
}

}  // namespace deskhand
