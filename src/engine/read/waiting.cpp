#include "engine/read/waiting.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/observer.hpp"
#include "engine/read/control_text.hpp"
#include "engine/read/surfaces.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/selector_search.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/candidates.hpp"
#include "model/trait.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

Error wait_timeout_error(const std::string& what, Duration timeout,
                         std::string_view where_to_look) {
  return {Code::Timeout, formatted("after {:g} s, {}", to_seconds(timeout), what),
          formatted("give a longer timeout, or see what is there with `{}`", where_to_look)};
}

bool means_absence(const Error& error) {
  return !error.is_out_of_reach && (error.code == Code::StaleRef || error.code == Code::NotFound ||
                                    error.code == Code::NoWindow);
}

std::vector<Window> windows_now(Session& session) {
  std::vector<Window> listed = session.windows({.patience = session.timing.bystander * 4});
  std::erase_if(listed, [](const Window& window) { return window.kind == WindowKind::Popup; });
  return listed;
}

/// Returns whether a ref's window is still on screen, but has lost its tree and with it its ref.
/// Throws if the ref was never issued, or belongs to another desktop.
bool has_lost_its_tree(Session& session, const std::optional<WindowTarget>& target) {
  const auto* ref = target ? std::get_if<WindowRef>(&*target) : nullptr;
  if (ref == nullptr) return false;
  try {
    const Window known = look_up(session, *ref).window;
    return known.window_handle != 0 &&
           std::ranges::any_of(windows_now(session), [&](const Window& window) {
             return window.window_handle == known.window_handle &&
                    window.process == known.process && window.native_id.key.empty();
           });
  } catch (const Error& error) {
    if (error.code != Code::StaleRef || error.is_out_of_reach) throw;
    return false;
  }
}

/// Returns the window in which the query looks, or nothing if its ref is too old to tell.
std::optional<WindowTarget> searched_window(Session& session, const TargetQuery& query) {
  const auto* ref = std::get_if<ElementRef>(&query.target);
  if (ref == nullptr) return query.window;
  try {
    return look_up(session, *ref).record.window;
  } catch (const Error& error) {
    if (!means_absence(error)) throw;
    return std::nullopt;
  }
}

/// Returns whether a stale ref may stand for a row that has only been scrolled away, in a list that
/// reuses the objects of its rows.
bool may_be_scrolled_away(Session& session, ElementRef ref) {
  try {
    const KnownElement known = look_up(session, ref);
    if (!row_roles.has(known.record.role)) return false;
    const WindowSnapshot snapshot =
        session.read(choose_window(session, known.record.window).window);
    return std::ranges::any_of(snapshot.tree().nodes, [](const Node& node) {
      return node.traits.has(Trait::RowsOnDemand) && node.unread > 0;
    });
  } catch (const Error& error) {
    if (!means_absence(error)) throw;
    return false;
  }
}

/// A window, program or surface that can appear or disappear, and the window to report for it.
struct Presence {
  std::string key;
  Window window;
};

std::vector<Presence> presences(Session& session, Event event,
                                const std::optional<WindowTarget>& target) {
  std::vector<Presence> found;
  if (event == Event::SurfaceAppeared || event == Event::SurfaceDismissed) {
    for (const FoundSurface& surface : find_surfaces(session, target, std::nullopt)) {
      const Window& window = surface.root.snapshot.window;
      if (surface.kind != Surface::MenuBar)
        found.push_back({window.ref.text() + surface.root.ref.text(), window});
    }
    return found;
  }
  const bool is_of_programs = event == Event::AppLaunched || event == Event::AppTerminated;
  for (const Window& window : windows_now(session)) {
    // The handle is the better key, because a window's ref can change while the window opens or
    // closes.
    const std::string own =
        window.window_handle != 0 ? std::to_string(window.window_handle) : window.ref.text();
    if (event != Event::FocusChanged || window.focused)
      found.push_back({is_of_programs && window.process.pid != 0
                           ? formatted("pid {}", window.process.pid)
                           : own,
                       window});
  }
  return found;
}

}  // namespace

Matches wait_for_target(Session& session, const TargetCondition& condition, Until until,
                        Duration timeout) {
  TargetQuery query = condition.target;
  query.timeout = {};
  validate(query);
  Matches matches;
  std::string obstacle;
  bool is_stale = false;
  const auto holds_now = [&] {
    matches = {};
    is_stale = false;
    try {
      const ResolvedTarget target =
          until == Until::Gone && std::holds_alternative<Selector>(query.target)
              ? search_for(session, query, Purpose::Read, {}, Absence::IsProof)
              : resolve(session, query, Purpose::Read);
      if (condition.value && target.control().states.has(State::Password))
        throw Error(Code::BadArgument, "a password's value cannot be read, and so not waited for");
      matches = {.elements = {target.element()}, .windows = {target.snapshot.window}};
      mark_printed(session, target.snapshot, matches.elements);
      const bool holds = condition.states.passes(target.control().states) &&
                         (!condition.value || whole_text(session, target) == condition.value);
      if (holds && until == Until::Present && session.observer != nullptr)
        session.observer->on_target(target, Purpose::Read);
      return holds == (until == Until::Present);
    } catch (const Error& error) {
      const bool is_incomplete = error.code == Code::Timeout && !session.deadline.passed() &&
                                 !session.deadline.cancelled();
      if (!means_absence(error) && !is_incomplete && error.code != Code::Unresponsive &&
          error.code != Code::Blocked)
        throw;
      obstacle = error.what();
      if (until == Until::Present || !means_absence(error)) return false;
      is_stale = error.code == Code::StaleRef;
      const auto* ref = std::get_if<ElementRef>(&query.target);
      if (ref == nullptr || !may_be_scrolled_away(session, *ref)) return true;
      obstacle = formatted("@{} is not on screen, but may be among the rows that are scrolled away",
                           ref->text());
      return false;
    }
  };
  const auto is_done = [&] {
    if (!holds_now()) return false;
    if (!is_stale) return true;
    if (has_lost_its_tree(session, searched_window(session, query))) {
      obstacle = "the window is open, but its controls cannot be read";
      return false;
    }
    // The tree may have come back in the meantime.
    return holds_now();
  };
  if (poll_for(session, timeout, is_done)) return matches;
  if (matches.elements.empty()) throw wait_timeout_error(obstacle, timeout, "snapshot");
  throw with_candidates(
      wait_timeout_error(short_label(matches.elements.front()) + " is not as asked", timeout,
                         "snapshot"),
      matches.elements);
}

Matches wait_for_window(Session& session, const WindowTarget& target, Until until,
                        Duration timeout) {
  Matches matches;
  bool was_seen = false;
  const auto is_done = [&] {
    matches.windows = windows_matching(windows_now(session), target);
    was_seen = was_seen || !matches.windows.empty();
    if (until == Until::Present) return !matches.windows.empty();
    if (!matches.windows.empty() || has_lost_its_tree(session, target)) return false;
    // The tree, and with it the ref, may have come back in the meantime.
    return !std::holds_alternative<WindowRef>(target) ||
           windows_matching(windows_now(session), target).empty();
  };
  if (!poll_for(session, timeout, is_done)) {
    if (until == Until::Gone)
      throw with_candidates(
          wait_timeout_error(formatted("{} is still open", describe(target)), timeout, "windows"),
          matches.windows);
    throw wait_timeout_error(formatted("no window matches {}", describe(target)), timeout,
                             "windows");
  }
  if (!was_seen)
    session.notes.push_back(formatted("no window matched {} to begin with", describe(target)));
  return matches;
}

Matches wait_for_surface(Session& session, const std::optional<WindowTarget>& window, Surface kind,
                         Until until, Duration timeout) {
  std::vector<FoundSurface> found;
  const auto is_done = [&] {
    found = find_surfaces(session, window, kind);
    return found.empty() == (until == Until::Gone);
  };
  if (!poll_for(session, timeout, is_done)) {
    throw wait_timeout_error(
        formatted("{} {} surface is open", until == Until::Gone ? "a" : "no", name_of(kind)),
        timeout, "surfaces");
  }
  Matches matches;
  for (const FoundSurface& surface : found) {
    if (surface.root.ref) matches.elements.push_back(surface.root.element());
    const Window& own = surface.root.snapshot.window;
    if (std::ranges::find(matches.windows, own.ref, &Window::ref) == matches.windows.end())
      matches.windows.push_back(own);
  }
  return matches;
}

std::vector<Notification> wait_for_notification(Session& session, const NotificationFilter& filter,
                                                Until until, Duration timeout) {
  const std::unique_ptr<NotificationListener> listener =
      session.platform().notifications().listen(session.deadline);
  NotificationList list;
  const auto is_done = [&] {
    list = list_notifications(session, filter);
    return until == Until::Gone ? list.notifications.empty() && list.unheard == 0
                                : !list.notifications.empty();
  };
  const bool came = poll_for(session, timeout, is_done);
  if (!came || until == Until::Gone)
    std::ranges::move(list.gaps, std::back_inserter(session.notes));
  if (came) return list.notifications;
  throw wait_timeout_error(until == Until::Gone ? "the notification may still be there"
                                                : "no such notification has come",
                           timeout, "notifications list");
}

std::vector<std::string> event_names() {
  constexpr auto names = std::to_array<std::string_view>(
      {"window-opened", "window-closed", "app-launched", "app-terminated", "focus-changed",
       "surface-appeared", "surface-dismissed"});
  static_assert(names.size() == static_cast<std::size_t>(Event::SurfaceDismissed) + 1);
  return {names.begin(), names.end()};
}

Window wait_for_event(Session& session, Event event, const std::optional<WindowTarget>& window,
                      Duration timeout, const std::function<bool(const Window&)>& counts) {
  const bool is_leaving = event == Event::WindowClosed || event == Event::AppTerminated ||
                          event == Event::SurfaceDismissed;
  const bool is_of_surfaces = event == Event::SurfaceAppeared || event == Event::SurfaceDismissed;
  std::vector<Presence> before = presences(session, event, window);
  std::optional<Window> found;
  const auto is_done = [&] {
    const std::vector<Presence> now = presences(session, event, window);
    const auto lacks = [](const std::vector<Presence>& list, const Presence& entry) {
      return std::ranges::find(list, entry.key, &Presence::key) == list.end();
    };
    for (const Presence& entry : is_leaving ? before : now) {
      const ProcessId& process = entry.window.process;
      const bool is_still_running = event == Event::AppTerminated && process.start != 0 &&
                                    session.platform().processes().is_running(process);
      const bool is_meant =
          (!window || is_of_surfaces || !windows_matching({entry.window}, *window).empty()) &&
          (!counts || counts(entry.window));
      if (!found && is_meant && !is_still_running && lacks(is_leaving ? now : before, entry))
        found = entry.window;
    }
    // The baseline is updated on every poll. Something that appears during the wait can then be
    // seen to disappear, and something that disappears can be seen to return.
    if (is_leaving) {
      std::ranges::copy_if(now, std::back_inserter(before),
                           [&](const Presence& entry) { return lacks(before, entry); });
    } else {
      std::erase_if(before, [&](const Presence& entry) { return lacks(now, entry); });
    }
    return found.has_value();
  };
  if (poll_for(session, timeout, is_done)) return *found;
  throw wait_timeout_error(
      formatted("there was no {} event", event_names().at(static_cast<std::size_t>(event))),
      timeout, "windows");
}

}  // namespace deskhand
