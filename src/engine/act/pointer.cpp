#include "engine/act/pointer.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "engine/resolve/frames.hpp"
#include "engine/act/keyboard.hpp"
#include "engine/resolve/window_choice.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "platform/screen.hpp"
#include "imaging/picture.hpp"
#include "view/render.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

Spot spot_on_control(Session& session, const Located& target) {
  const Window& window = target.reading.window;
  const std::optional<Point> point =
      session.accessibility().clickable_point(window, target.control(), session.deadline);
  if (!point) {
    throw Error(
        Code::NotInvokable,
        formatted("{} has no point at which the pointer is sure to hit it",
                  mention(target.element())),
        formatted("name a point in it, as in {}@5,5, or reach it with `key Tab --window {}`",
                  target.ref.text(), window.ref.text()));
  }
  return {.point = *point,
          .layer = window.native_id,
          .or_own_popup = is_floating(target),
          .can_be_raised = true};
}

bool is_exposed(Session& session, const Window& window, const Spot& spot) {
  const Layer under =
      session.platform().screen().layer_at(spot.point, session.deadline).value_or(Layer{});
  if (under.native_id == spot.layer) return under.native_id != 0 || !window.ref;
  return spot.or_own_popup && under.is_popup && under.pid == window.process.pid;
}

/// The pointer would stop at the edge, on something else.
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
Sent at_target(Session& session, const Located& target, Raise raise, const Gesture& gesture,
               bool may_draw, Work work) {
  const std::shared_ptr<InputTurn> turn = take_input(session);
  const Spot spot = expose(session, target, raise);
  turn->move(spot.point);
  Sent sent{.via = Via::Pointer, .point = spot.point};
  if (may_draw) {
    // What lights up under the pointer is no effect of the gesture.
    turn->catch_up();
    sent.pixels = pixels_of(session, target.reading.window);
  }
  try {
    for (const NamedKey modifier : modifier_keys) {
      if (gesture.modifiers.has(modifier)) turn->set_key(modifier, true);
    }
    work(*turn);
    for (const NamedKey modifier : std::views::reverse(modifier_keys)) {
      if (gesture.modifiers.has(modifier)) turn->set_key(modifier, false);
    }
    turn->catch_up();
  } catch (Error& error) {
    throw std::move(error).after_delivery();
  }
  return sent;
}

}  // namespace

Spot expose(Session& session, const Located& target, Raise raise) {
  const Window& window = target.reading.window;
  require_real_input(session, window);
  require_unblocked(window, target.listed);
  if (target.ref && target.control().states.has(State::Offscreen)) {
    throw Error(
        Code::NotInvokable,
        formatted("{} is not on screen, so the pointer cannot reach it", mention(target.element())),
        target.control().traits.has(Trait::InClosedMenu)
            ? "`expand` its menu first"
            : formatted("`scroll-to {}` brings it into view", target.ref.text()));
  }
  take_input(session)->prepare(window, {}, session.deadline);
  const bool may_raise = raise != Raise::Never && window.kind != WindowKind::Popup &&
                         (!target.spot || target.spot->can_be_raised);
  if (may_raise && (raise == Raise::Always || window.state == WindowState::Minimized))
    bring_to_front(session, window);
  const Spot spot = target.spot ? *target.spot : spot_on_control(session, target);
  require_on_a_monitor(session, spot.point);
  if (is_exposed(session, window, spot)) return spot;
  if (may_raise) {
    // A window can have the keyboard, and lie under another all the same.
    session.platform().windows().activate(window, session.deadline);
    if (comes_true(session, [&] { return is_exposed(session, window, spot); })) return spot;
  }
  throw Error(Code::Blocked,
              "another window or a menu covers the target, so the pointer was not sent there",
              "see what it is with `capture`, and close or move that");
}

void glide(InputTurn& turn, Point to, Duration over, Ease ease, Deadline deadline) {
  constexpr Duration step{8};
  const Point from = turn.pointer();
  const Clock::time_point start = Clock::now();
  // Every step is sent, however late: programs tell a drag from a click by the steps on the way.
  for (Duration due = step; due < over; due += step) {
    deadline.check();
    deadline.sleep(due - time_since(start));
    const double share = eased(to_seconds(due) / to_seconds(over), ease);
    const auto between = [&](int one, int other) {
      return static_cast<int>(std::lround(std::lerp(one, other, share)));
    };
    turn.move({between(from.x, to.x), between(from.y, to.y)});
  }
  turn.move(to);
}

std::optional<Digest> pixels_of(Session& session, const Window& window) {
  try {
    if (!window.rect) return std::nullopt;
    return digest_of(session.platform().screen().grab(*window.rect, session.deadline));
  } catch (const Error& error) {
    if (error.code != Code::Unsupported) throw;
    return std::nullopt;
  }
}

Sent click_on(Session& session, const Located& target, const Gesture& gesture) {
  return at_target(session, target, Raise::Always, gesture, target.spot.has_value(),
                   [&](InputTurn& turn) {
                     for (int count = 0; count < gesture.count; ++count) {
                       turn.set_button(gesture.button, true);
                       turn.set_button(gesture.button, false);
                     }
                   });
}

Sent hover_over(Session& session, const Located& target, const Gesture& gesture) {
  const std::shared_ptr<InputTurn> whole_turn = take_input(session);
  expose(session, target, Raise::IfCovered);
  const std::optional<Digest> pixels = pixels_of(session, target.reading.window);
  Sent sent = at_target(session, target, Raise::Never, gesture, false,
                        [&](InputTurn&) { session.deadline.sleep(gesture.hold); });
  sent.pixels = pixels;
  return sent;
}

Sent drag_between(Session& session, const Located& from, const Located& to,
                  const Gesture& gesture) {
  const std::shared_ptr<InputTurn> whole_turn = take_input(session);
  // Raising the one window must not bury the other's point.
  expose(session, to, Raise::IfCovered);
  const Spot start = expose(session, from, Raise::Always);
  const Spot end = expose(session, to, Raise::Never);
  return at_target(session, from, Raise::Never, gesture, true, [&](InputTurn& turn) {
    turn.set_button(gesture.button, true);
    turn.catch_up();
    glide(turn, end.point, gesture.duration, Ease::InOut, session.deadline);
    turn.catch_up();
    session.deadline.sleep(gesture.hold);
    // What is dragged may be a window, or be drawn in one.
    const Layer under =
        session.platform().screen().layer_at(end.point, session.deadline).value_or(Layer{});
    const bool is_clear = under.native_id == end.layer ||
                          under.pid == from.reading.window.process.pid ||
                          under.pid == to.reading.window.process.pid;
    if (!is_clear) glide(turn, start.point, gesture.duration, Ease::InOut, session.deadline);
    turn.set_button(gesture.button, false);
    if (!is_clear)
      throw Error(Code::Blocked,
                  "another window came over the place of the drop, so the drag was taken back",
                  "see what it is with `capture`");
  });
}

Sent turn_wheel_over(Session& session, const Located& target, Direction direction,
                     const Gesture& gesture) {
  Located over = target;
  if (!over.spot) {
    over = *find_frame(session, {.target = target.ref}, Purpose::Read).owner;
    over.spot = Spot{.point = shown_part(over).centre(),
                     .layer = over.reading.window.native_id,
                     .or_own_popup = is_floating(over),
                     .can_be_raised = true};
  }
  return at_target(session, over, Raise::IfCovered, gesture, true, [&](InputTurn& turn) {
    for (int notch = 0; notch < gesture.count; ++notch) turn.turn_wheel(direction);
  });
}

}  // namespace deskhand
