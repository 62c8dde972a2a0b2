#include "engine/resolve/window_choice.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/desktop/program_monitor.hpp"
#include "engine/refs/refs.hpp"
#include "model/candidates.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

template <typename Test>
std::vector<Window> filter_windows(const std::vector<Window>& windows, Test test) {
  std::vector<Window> kept;
  std::ranges::copy_if(windows, std::back_inserter(kept), test);
  return kept;
}

bool is_choosable(const Window& window) {
  return window.kind != WindowKind::Popup && !window.is_caller;
}

/// Returns the only match, or the main window to which all the other matches belong.
Window only_or_owner(const std::vector<Window>& found, const std::vector<Window>& listed,
                     const WindowTarget& target) {
  if (found.empty()) {
    throw with_candidates(
        Error(Code::NoWindow, formatted("no window matches {}", describe(target)),
              "pass one of the open windows as --window wN, or `launch` the program"),
        filter_windows(listed, is_choosable));
  }
  for (const Window& window : found) {
    const std::vector<Window> family = family_of(window, listed);
    const bool owns_all = std::ranges::all_of(found, [&](const Window& other) {
      return std::ranges::find(family, other.ref, &Window::ref) != family.end();
    });
    if (owns_all && (found.size() == 1 || window.kind == WindowKind::Main)) return window;
  }
  throw with_candidates(
      Error(Code::Ambiguous, formatted("{} windows match {}", found.size(), describe(target)),
            "pass one of them as --window wN"),
      found);
}

std::vector<Window> in_front(const std::vector<Window>& listed) {
  const std::vector<Window> others = filter_windows(
      listed, [](const Window& window) { return is_choosable(window) && !is_put_away(window); });
  if (others.empty()) return {};
  const auto focused = std::ranges::find_if(others, &Window::focused);
  return {focused == others.end() ? others.front() : *focused};
}

ChosenWindow choose_by_ref(Session& session, WindowRef ref) {
  const WindowRecord record = look_up(session, ref);
  const bool is_running = session.platform().processes().is_running(record.window.process);
  if (is_running) {
    follow_program(session, record.window);
    std::vector<Window> listed = session.windows({.process = record.window.process});
    const auto found = std::ranges::find(listed, ref, &Window::ref);
    if (found != listed.end()) return {*found, listed};
    const auto frozen = std::ranges::find_if(listed, &Window::unresponsive);
    if (frozen != listed.end()) throw unresponsive_error(record.window);
  } else if (record.window.kind == WindowKind::Main) {
    std::vector<Window> listed = session.windows();
    const std::vector<Window> successors = filter_windows(
        successors_of(record, listed),
        [&](const Window& successor) { return successor.title == record.window.title; });
    if (successors.size() == 1) {
      session.notes.push_back(formatted("@{} rebound to @{}: its program restarted", ref.text(),
                                        successors.front().ref.text()));
      follow_program(session, successors.front());
      return {successors.front(), listed};
    }
  }
  throw Error(Code::StaleRef,
              formatted("{} has closed{}", short_label(record.window),
                        is_running ? "" : ": its program has ended"),
              "take a fresh ref from `windows`");
}

}  // namespace

ChosenWindow choose_window(Session& session, const std::optional<WindowTarget>& target) {
  if (const auto* ref = target ? std::get_if<WindowRef>(&*target) : nullptr) {
    return choose_by_ref(session, *ref);
  }
  const auto candidates = [&](const std::vector<Window>& listed) {
    return target ? windows_matching(listed, *target) : in_front(listed);
  };
  // The first listing waits only briefly, so that an unrelated frozen program does not slow the
  // command. The listing is repeated with the full wait only if the wanted window may belong to a
  // program that did not answer.
  std::vector<Window> listed = session.windows({.patience = session.timing.bystander});
  std::vector<Window> found = candidates(listed);
  const bool may_be_hidden = std::ranges::any_of(listed, [&](const Window& window) {
    return window.unresponsive && (window.window_handle == 0 || found.empty());
  });
  if (may_be_hidden || std::ranges::any_of(found, &Window::unresponsive)) {
    listed = session.windows();
    found = candidates(listed);
  }
  if (target) found = {only_or_owner(found, listed, *target)};
  if (found.empty()) {
    throw Error(Code::NoWindow, "no window is on screen, the caller's own aside",
                "`launch` a program, or pass one from `windows` as --window");
  }
  follow_program(session, found.front());
  return {found.front(), listed};
}

std::optional<Window> owner_of(const Window& window, const std::vector<Window>& listed) {
  const auto owner = std::ranges::find_if(
      listed, [&](const Window& other) { return may_belong_to(window, other); });
  return owner == listed.end() ? std::nullopt : std::optional(*owner);
}

std::vector<Window> family_of(const Window& window, const std::vector<Window>& listed) {
  std::vector<Window> members{window};
  const auto is_member = [&](const Window& other) {
    return std::ranges::find(members, other.ref, &Window::ref) != members.end();
  };
  for (std::size_t next = 0; next < members.size(); ++next) {
    for (const Window& other : listed) {
      if (!is_member(other) && may_belong_to(other, members[next])) members.push_back(other);
    }
  }
  return filter_windows(listed, is_member);
}

std::vector<Window> successors_of(const WindowRecord& record, const std::vector<Window>& listed) {
  // The system records start times in clock ticks and rounds them down, so a margin is allowed.
  constexpr std::int64_t tick = 20;
  return filter_windows(listed, [&](const Window& window) {
    return window.kind == WindowKind::Main && window.process_name == record.window.process_name &&
           window.started_at + tick >= record.last_seen;
  });
}

void require_unblocked(const Window& window, const std::vector<Window>& listed) {
  if (window.asks_for_consent) {
    throw Error(Code::PolicyDenied,
                formatted("{} asks for a person's consent, which deskhand never gives itself",
                          short_label(window)),
                "ask the person at this desktop to answer it");
  }
  if (!window.behind_modal) return;
  std::vector<Window> dialogs = filter_windows(family_of(window, listed), [&](const Window& other) {
    return other.ref != window.ref && other.kind == WindowKind::Dialog && !other.behind_modal;
  });
  if (dialogs.empty()) {
    dialogs = filter_windows(listed, [&](const Window& other) {
      return other.process == window.process && other.modal && !other.behind_modal;
    });
  }
  if (dialogs.empty()) {
    throw Error(Code::Blocked, formatted("{} takes no input at present", short_label(window)),
                "look for its dialog in `windows`");
  }
  throw Error(
      Code::Blocked,
      formatted("@{} is behind the modal dialog {}", window.ref.text(),
                short_label(dialogs.front())),
      formatted("answer the dialog first: `snapshot --window {}`", dialogs.front().ref.text()));
}

Error unresponsive_error(const Window& window) {
  return {Code::Unresponsive,
          formatted("{}, pid {}, is not responding", short_label(window), window.process.pid),
          "try again once it has finished its work; other programs are not affected"};
}

std::vector<Window> windows_matching(const std::vector<Window>& listed,
                                     const WindowTarget& target) {
  if (const auto* ref = std::get_if<WindowRef>(&target)) {
    return filter_windows(listed, [&](const Window& window) { return window.ref == *ref; });
  }
  if (const auto* native = std::get_if<WindowHandle>(&target)) {
    return filter_windows(listed,
                          [&](const Window& window) { return window.window_handle == native->id; });
  }
  if (const auto* process = std::get_if<OfProcess>(&target)) {
    return filter_windows(listed, [&](const Window& window) {
      return window.process.pid == process->pid && window.kind != WindowKind::Popup;
    });
  }
  // The caller's terminal is excluded, because its title often contains the running command and
  // would match the text.
  const std::string& part = std::get<TitleOrProgram>(target).part;
  const std::vector<Window> others = filter_windows(listed, is_choosable);
  std::vector<Window> found =
      filter_windows(others, [&](const Window& window) { return window.title == part; });
  for (const auto fold : {lower_case, fold_case}) {
    if (!found.empty()) break;
    found = filter_windows(others,
                           [&](const Window& window) { return fold(window.title) == fold(part); });
  }
  if (!found.empty()) return found;
  return filter_windows(others, [&](const Window& window) {
    return contains_ignoring_case(window.title, part) ||
           contains_ignoring_case(window.process_name, part);
  });
}

std::string describe(const WindowTarget& target) {
  if (const auto* ref = std::get_if<WindowRef>(&target)) return "@" + ref->text();
  if (const auto* native = std::get_if<WindowHandle>(&target)) {
    return formatted("win:{}", native->id);
  }
  if (const auto* process = std::get_if<OfProcess>(&target)) {
    return formatted("pid:{}", process->pid);
  }
  return quote(elide_middle(std::get<TitleOrProgram>(target).part, 80));
}

void require_not_callers(const Window& window) {
  if (!window.is_caller) return;
  throw Error(Code::PolicyDenied,
              formatted("{} is the caller's own terminal or client", short_label(window)),
              "name another window");
}

void require_closable(const ChosenWindow& chosen) {
  require_not_callers(chosen.window);
  require_unblocked(chosen.window, chosen.listed);
  if (!chosen.window.unresponsive) return;
  Error error = unresponsive_error(chosen.window);
  error.hint =
      formatted("try again later, or end it with `quit {} --force`", chosen.window.ref.text());
  throw std::move(error);
}

}  // namespace deskhand
