#include "engine/act/outcome/settle.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "model/trait.hpp"
#include "view/prune.hpp"

namespace deskhand {
namespace {

bool has_ref(const std::vector<Window>& windows, WindowRef ref) {
  return std::ranges::find(windows, ref, &Window::ref) != windows.end();
}

std::string focused_key(const Tree& tree) {
  for (NodeIndex index = tree.size(); index-- > 1;) {
    if (tree[index].states.has(State::Focused)) return tree[index].native_id.key;
  }
  return {};
}

/// The target may be scrolled away or in a closed menu, and then no view shows the target.
bool has_changed_unseen(const ResolvedTarget& target, const WindowSnapshot& after) {
  if (!target.ref || !target.control().states.has(State::Offscreen)) return false;
  const NodeIndex now = after.find(target.control().native_id);
  return now == no_node ||
         digest_of(target.snapshot.named, {{target.node, 0}}) != digest_of(after.named, {{now, 0}});
}

bool has_focus_moved(const ResolvedTarget& target, const WindowSnapshot& after) {
  // A window that comes forward reports its focus again. That is no move of the focus.
  const std::string was = focused_key(target.snapshot.tree());
  const std::string now = focused_key(after.tree());
  return !was.empty() && !now.empty() && now != was &&
         !(target.ref && now == target.control().native_id.key);
}

void compare_windows(const ResolvedTarget& target, SettledState& after) {
  const Window& window = target.snapshot.window;
  // The window system can list a window for a moment after its program has let go of it.
  std::erase_if(after.listed, [&](const Window& now) {
    return now.native_id.key.empty() && !has_ref(target.listed, now.ref) &&
           now.window_handle != 0 &&
           std::ranges::find(target.listed, now.window_handle, &Window::window_handle) !=
               target.listed.end();
  });
  after.silent = std::ranges::any_of(after.listed, [&](const Window& now) {
    return now.unresponsive && now.process == window.process;
  });
  for (const Window& now : after.listed) {
    const bool is_placeholder = now.unresponsive && now.window_handle == 0;
    // The earlier listing may have left out the shell's windows, but these two never open.
    const bool is_always_there =
        now.shell_part == Surface::Taskbar || now.shell_part == Surface::Desktop;
    if (!has_ref(target.listed, now.ref) && !is_placeholder && !is_always_there)
      after.opened.push_back(now);
  }
  if (after.silent) return;
  for (const Window& earlier : target.listed) {
    const bool related =
        window.ref && (earlier.process == window.process || may_belong_to(earlier, window));
    if (related && !has_ref(after.listed, earlier.ref)) after.closed.push_back(earlier);
  }
}

/// A closing window loses its controls first, and leaves the list of windows afterwards.
bool is_closing(const ResolvedTarget& target, const SettledState& after) {
  return after.snapshot && after.snapshot->tree().nodes.empty() &&
         !target.snapshot.tree().nodes.empty();
}

/// Returns whether a button or a key may have closed a dialog that is still fading out. A dialog
/// that has the focus has not closed, but in a window at the back no control has the focus.
bool may_be_fading_out(const ResolvedTarget& target, const SettledState& after) {
  if (!after.snapshot || (target.ref && target.control().role != Role::Button)) return false;
  const Tree& tree = after.snapshot->tree();
  for (NodeIndex index = tree.size(); index-- > 1;) {
    if (!tree[index].traits.has(Trait::FadesOut)) continue;
    const NodeIndex focus = tree.find(focused_key(tree));
    return target.snapshot.find(tree[index].native_id) != no_node &&
           (focus == no_node || !tree.is_within(focus, index));
  }
  return false;
}

/// A second press of a toggle button that is still down would only release the button.
bool is_still_down(const ResolvedTarget& target, const SettledState& after) {
  const NodeIndex now = after.snapshot ? after.snapshot->find(target.control().native_id) : no_node;
  return now != no_node && after.snapshot->tree()[now].states.has(State::Checked) !=
                               target.control().states.has(State::Checked);
}

/// A system may block a dialog's owner before it shows the dialog.
bool is_opening_dialog(const ResolvedTarget& target, const SettledState& after) {
  const auto now = std::ranges::find(after.listed, target.snapshot.window.ref, &Window::ref);
  return now != after.listed.end() && now->behind_modal && !target.snapshot.window.behind_modal &&
         after.opened.empty();
}

}  // namespace

SettledState read_state(Session& session, const ResolvedTarget& target, ChangeFilter& filter,
                        Duration patience) {
  const Window& window = target.snapshot.window;
  SettledState after;
  after.listed = session.windows({.process = window.process, .patience = patience});
  compare_windows(target, after);
  const auto now = std::ranges::find(after.listed, window.ref, &Window::ref);
  if (now == after.listed.end() || now->unresponsive) return after;
  ReadRequest request;
  if (target.ref) request.target = target.control().native_id;
  // If the action has scrolled its target away, this read must not bring the target back.
  request.may_scroll = target.ref && target.control().states.has(State::Offscreen);
  try {
    after.snapshot = session.read(*now, request);
  } catch (const Error& error) {
    if (error.code != Code::Unresponsive && error.code != Code::Blocked) throw;
    after.silent = after.opened.empty();
    return after;
  }
  filter.observe(*after.snapshot);
  // A window may grow with a counter that it shows.
  const bool was_moved =
      window.rect != now->rect && !filter.is_undecided() && filter.moving().empty();
  after.changed = filter.has_effect() || was_moved || window.state != now->state ||
                  has_changed_unseen(target, *after.snapshot);
  after.only_focus_moved = !after.changed && has_focus_moved(target, *after.snapshot);
  after.changed = after.changed || after.only_focus_moved;
  return after;
}

SettledState settle(Session& session, const ResolvedTarget& target, ChangeWatch& watch,
                    ChangeFilter& filter, DeliveryTiming delivery,
                    const std::function<bool(const SettledState&)>& is_complete) {
  const Timing& timing = session.timing;
  if (!delivery.answered) {
    // The program is still in its handler, or in a modal loop. One quick read shows which.
    SettledState after = read_state(session, target, filter, timing.bystander);
    after.silent = after.silent || !after.changed;
    return after;
  }
  session.deadline.sleep(delivery.hold);
  // The wait ends here even if the program keeps changing.
  const Deadline bound = session.deadline.within(timing.max_settle_time);
  // A dialog that is certain to come is waited for longer.
  const Deadline for_dialog = session.deadline.within(timing.max_settle_time * 5);
  // An action that has not had its whole effect by this time is taken to have no more effect.
  const Deadline first_change = bound.within(timing.first_change + delivery.lag);
  const Deadline release = bound.within(delivery.release);
  const auto await_pause = [&] {
    while (!bound.passed() && watch.wait(bound.within(timing.quiet))) {
    }
  };
  // The release of a toggle button is the first event after those of its press.
  if (!release.passed()) {
    await_pause();
    watch.wait(release);
  }
  for (bool is_last_read = false;;) {
    // Wait for a pause in the events, so that the read does not see a change half done.
    if (!is_last_read) await_pause();
    SettledState after = read_state(session, target, filter, unresponsive_after);
    if (is_opening_dialog(target, after) && !for_dialog.passed()) {
      for_dialog.sleep(timing.quiet);
      continue;
    }
    if (after.silent || bound.passed()) return after;
    if (may_be_fading_out(target, after)) {
      bound.sleep(timing.poll);
      continue;
    }
    // The read is out of date if the window is half closed, or if an event came during the read.
    if (is_closing(target, after) || watch.wait(bound.within(Duration{0}))) {
      is_last_read = false;
      continue;
    }
    if (!release.passed() && is_still_down(target, after) && watch.wait(release)) continue;
    if (is_last_read || is_complete(after)) return after;
    // Some changes send no event, so a wait that saw no event still ends with one more read.
    is_last_read = !watch.wait(first_change);
  }
}

}  // namespace deskhand
