#include "engine/real_input.hpp"

#include <algorithm>

#include "model/error.hpp"
#include "model/format.hpp"

namespace deskhand {
namespace {

/// Polls `test` for as long as a window manager or a program may take to move the focus.
template <typename Test>
bool comes_true(Session& session, Test test) {
  const Deadline patience = session.deadline.within(session.timing.activation);
  while (!test()) {
    if (patience.passed()) return false;
    patience.sleep(session.timing.quiet / 3);
  }
  return true;
}

bool has_focus(Session& session, const Located& target) {
  const Locator& locator = target.control().locator;
  const Reading reading = session.read(target.reading.window, {.target = locator});
  const NodeIndex node = reading.find(locator);
  if (node == no_node) return false;
  const NodeIndex end = reading.tree().subtree_end(node);
  for (NodeIndex index = node; index < end; ++index) {
    if (reading.tree()[index].states.has(State::Focused)) return true;
  }
  return false;
}

}  // namespace

void require_real_input(const Session& session, const Window& window) {
  if (session.context.input == InputPolicy::Headless) {
    throw Error(Code::PolicyDenied,
                "this needs the real keyboard or pointer, and --headless is set",
                "leave out --headless");
  }
  if (window.is_caller) {
    throw Error(Code::PolicyDenied,
                formatted("{} is the caller's own terminal or client, which never gets input",
                          mention(window)),
                "name another window with --window, or a control with --target");
  }
}

void bring_to_front(Session& session, const Window& window) {
  Windows& windows = session.platform().windows();
  const auto is_in_front = [&] { return windows.has_keyboard(window, session.deadline); };
  if (is_in_front()) return;
  windows.activate(window, session.deadline);
  if (comes_true(session, is_in_front)) return;
  throw Error(Code::Blocked, formatted("{} did not come to the front", mention(window)),
              "see in `windows` what has the focus, and close or answer that");
}

Via give_focus(Session& session, const Located& target) {
  const Window& window = target.reading.window;
  require_real_input(session, window);
  bring_to_front(session, window);
  if (has_focus(session, target)) return Via::Invoke;
  Via via = Via::Invoke;
  try {
    session.accessibility().perform(window, target.control(), Operation::Focus, {},
                                    session.deadline);
  } catch (const Error& error) {
    // A click puts the caret in a field, but would work any other control.
    const bool takes_click =
        Roles{Role::Edit, Role::Spinner, Role::Document}.has(target.control().role);
    if (error.code != Code::NotInvokable || !takes_click) throw;
    click_on(session, target);
    via = Via::Pointer;
  }
  if (comes_true(session, [&] { return has_focus(session, target); })) return via;
  throw Error(Code::Failed,
              formatted("{} did not take the focus, so no key was sent", mention(target.element())),
              formatted("reach it with `key Tab --window {}`", window.ref.text()));
}

void click_on(Session& session, const Located& target) {
  const Window& window = target.reading.window;
  require_real_input(session, window);
  if (target.control().states.has(State::Offscreen)) {
    throw Error(
        Code::NotInvokable,
        formatted("{} is not on screen, so the pointer cannot reach it", mention(target.element())),
        "scroll to it first: click a neighbour with --headed, then `key PageDown` or `key PageUp`");
  }
  if (window.kind != WindowKind::Popup) bring_to_front(session, window);
  const std::optional<Point> point =
      session.accessibility().clickable_point(window, target.control(), session.deadline);
  if (!point) {
    throw Error(
        Code::NotInvokable,
        formatted("{} has no point at which a click is sure to hit it", mention(target.element())),
        formatted("reach it with `key Tab --window {}`, then press Space", window.ref.text()));
  }
  session.platform().input().click(window, *point, session.deadline);
}

void press_keys(Session& session, const Located& target, const std::vector<Chord>& keys,
                FocusMay focus) {
  const Window& window = target.reading.window;
  require_real_input(session, window);
  if (window.kind != WindowKind::Popup) bring_to_front(session, window);
  Windows& windows = session.platform().windows();
  const auto has_keyboard = [&](const Window& candidate) {
    return windows.has_keyboard(candidate, session.deadline);
  };
  const auto may_go_on = [&] {
    if (has_keyboard(window)) return true;
    if (focus == FocusMay::NotMove) return false;
    // A key may open or close a dialog, and for a moment then no window has the focus.
    return comes_true(session, [&] {
      return std::ranges::any_of(session.windows({.process = window.process}), has_keyboard);
    });
  };
  const std::size_t sent =
      session.platform().input().press(window, keys, may_go_on, session.deadline);
  if (sent == keys.size()) return;
  const bool stopped = session.deadline.cancelled() || session.deadline.passed();
  Error error(session.deadline.passed() ? Code::Timeout : Code::Failed,
              formatted("{} of {} keystrokes were sent to {}: then {}", sent, keys.size(),
                        mention(window), stopped ? "the command was stopped" : "it lost the focus"),
              "see what arrived with `snapshot`, and send the rest");
  error.retry_safe = sent == 0;
  throw std::move(error);
}

}  // namespace deskhand
