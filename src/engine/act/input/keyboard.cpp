#include "engine/act/input/keyboard.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/input/pointer.hpp"
#include "engine/act/locks.hpp"
#include "engine/act/perform.hpp"

namespace deskhand {
namespace {

bool has_focus(Session& session, const ResolvedTarget& target) {
  const NativeId& native_id = target.control().native_id;
  const WindowSnapshot snapshot =
      session.read(target.snapshot.window, {.target = native_id, .target_only = true});
  const NodeIndex node = snapshot.find(native_id);
  if (node == no_node) return false;
  const NodeIndex end = snapshot.tree().subtree_end(node);
  for (NodeIndex index = node; index < end; ++index) {
    if (snapshot.tree()[index].states.has(State::Focused)) return true;
  }
  return false;
}

/// Asks `may_go_on` between keystrokes, and returns how many were sent.
std::size_t press_chords(InputLease& lease, std::span<const Chord> keys,
                         const std::function<bool()>& may_go_on, Deadline deadline) {
  // A program that falls far behind would go on typing after we have stopped.
  constexpr std::size_t max_unread = 32;
  const auto is_stopped = [&] { return deadline.passed() || deadline.cancelled(); };
  std::size_t sent = 0;
  try {
    while (sent < keys.size() && !is_stopped() && may_go_on()) {
      lease.press_chord(keys[sent++]);
      // Any key other than text may move the focus, so it must not overtake the keys before it.
      if (sent < keys.size() &&
          (!is_text(keys[sent - 1]) || !is_text(keys[sent]) || sent % max_unread == 0))
        lease.flush();
    }
  } catch (const Error&) {
    if (!is_stopped()) throw;
  }
  lease.flush();
  return sent;
}

}  // namespace

void require_real_input(InputPolicy policy, const Window& window) {
  if (policy == InputPolicy::Headless) {
    throw Error(Code::PolicyDenied,
                "this needs the real keyboard or pointer, and --headless is set",
                "leave out --headless");
  }
  if (window.is_caller) {
    throw Error(Code::PolicyDenied,
                formatted("{} is the caller's own terminal or client, which never gets input",
                          short_label(window)),
                "name another window with --window, or a control with --target");
  }
}

void bring_to_front(Session& session, const Window& window) {
  Windows& windows = session.platform().windows();
  const auto is_in_front = [&] { return windows.has_keyboard(window, session.deadline); };
  if (is_in_front()) return;
  // Another command may be typing, and must not lose the focus meanwhile.
  const std::shared_ptr<InputLease> lease = acquire_input(session);
  windows.activate(window, session.deadline);
  if (poll_until(session, is_in_front)) return;
  throw Error(Code::Blocked, formatted("{} did not come to the front", short_label(window)),
              "see in `windows` what has the focus, and close or answer that");
}

Window measured(Session& session, const Window& window) {
  if (!window.needs_measuring) return window;
  bring_to_front(session, window);
  return session.platform().windows().measure(window, session.deadline);
}

void raise_for_input(Session& session, const Window& window) {
  const std::shared_ptr<InputLease> lease = acquire_input(session);
  lease->prepare(window, {}, session.deadline);
  bring_to_front(session, window);
}

Via give_focus(Session& session, const ResolvedTarget& target) {
  const Window& window = target.snapshot.window;
  require_real_input(session.context.input, window);
  raise_for_input(session, window);
  if (has_focus(session, target)) return Via::Invoke;
  Via via = Via::Invoke;
  const Preparation preparation(session.sent_mark());
  try {
    perform(session, target, Operation::Focus);
  } catch (const Error& error) {
    // A click only puts the caret in a text field, but it would operate any other control.
    const bool takes_click =
        Roles{Role::Edit, Role::Spinner, Role::Document}.has(target.control().role);
    if (error.code != Code::NotInvokable || !takes_click) throw;
    click_on(session, target);
    via = Via::Pointer;
  }
  if (poll_until(session, [&] { return has_focus(session, target); })) return via;
  throw Error(
      Code::Failed,
      formatted("{} did not take the focus, so no key was sent", short_label(target.element())),
      formatted("reach it with `key Tab --window {}`", window.ref.text()));
}

void press_keys(Session& session, const Window& window, const std::vector<Chord>& keys,
                FocusMay focus, const std::function<void(const std::string&)>& after_text) {
  require_real_input(session.context.input, window);
  const std::shared_ptr<InputLease> lease = acquire_input(session);
  lease->prepare(window, keys, session.deadline);
  if (window.kind != WindowKind::Popup && focus != FocusMay::NotBeTaken)
    bring_to_front(session, window);
  Windows& windows = session.platform().windows();
  const auto has_keyboard = [&](const Window& candidate) {
    return windows.has_keyboard(candidate, session.deadline);
  };
  const auto may_go_on = [&] {
    if (has_keyboard(window)) return true;
    if (focus != FocusMay::MoveWithinProgram) return false;
    // A key may open or close a dialog, and for a moment then no window has the focus.
    return poll_until(session, [&] {
      return std::ranges::any_of(session.windows({.process = window.process}), has_keyboard);
    });
  };
  std::u32string text;
  while (after_text && text.size() < keys.size() && is_text(keys[text.size()]))
    text += std::get<char32_t>(keys[text.size()].key);
  const std::span<const Chord> all(keys);
  std::size_t sent = 0;
  if (!text.empty()) {
    sent = press_chords(*lease, all.first(text.size()), may_go_on, session.deadline);
    if (sent == text.size()) after_text(encode_utf8(text));
  }
  if (sent == text.size() && sent < keys.size())
    sent += press_chords(*lease, all.subspan(sent), may_go_on, session.deadline);
  if (sent == keys.size()) return;
  const bool stopped = session.deadline.cancelled() || session.deadline.passed();
  throw Error(
      session.deadline.passed() ? Code::Timeout : Code::Failed,
      formatted("{} of {} keystrokes were sent to {}: then {}", sent, keys.size(),
                short_label(window), stopped ? "the command was stopped" : "it lost the focus"),
      "see what arrived with `snapshot`, and send the rest");
}

}  // namespace deskhand
