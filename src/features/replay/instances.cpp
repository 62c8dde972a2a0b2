#include "features/replay/instances.hpp"

#include <algorithm>
#include <variant>

#include "engine/desktop/program_monitor.hpp"
#include "engine/resolve/window_choice.hpp"

namespace deskhand {
namespace {

bool includes_window(const std::vector<Window>& windows, const Window& window) {
  return std::ranges::find(windows, window.ref, &Window::ref) != windows.end();
}

}  // namespace

LaunchedInstances::LaunchedInstances(Session& session)
    : session_(session), monitor_(session.monitor) {
  session_.filter_windows = [this](std::vector<Window>& listed) { filter(listed); };
}

LaunchedInstances::~LaunchedInstances() { session_.filter_windows = nullptr; }

void LaunchedInstances::begin_line(const std::optional<WindowTarget>& window, bool launches) {
  line_window_ = window;
  line_launches_ = launches;
  before_launch_.reset();
}

void LaunchedInstances::add(const Launched& launched) {
  for (const Window& window : before_launch_.value_or(std::vector<Window>())) {
    if (!includes_window(own_, window)) earlier_.push_back(window);
  }
  launches_.push_back(launched);
  programs_.push_back(launched.identity);
  if (!launched.window) return;
  // To attach to a program is to adopt all of its windows.
  std::erase_if(earlier_, [&](const Window& window) {
    return launched.child ? window.ref == launched.window->ref
                          : window.process == launched.window->process;
  });
  remember(*launched.window);
}

bool LaunchedInstances::was_returned(const Window& window) const {
  return std::ranges::any_of(launches_, [&](const Launched& launched) {
    return launched.window && launched.window->ref == window.ref;
  });
}

void LaunchedInstances::remember(const Window& window) {
  if (std::ranges::any_of(own_, [&](const Window& known) {
        return known.ref == window.ref && known.title == window.title;
      }))
    return;
  own_.push_back(window);
  if (window.kind == WindowKind::Popup || is_launched_process(window)) return;
  processes_.push_back(window.process);
  programs_.push_back(identity_of(session_, window));
  if (monitor_ != nullptr) monitor_->follow(window);
}

bool LaunchedInstances::is_launched_process(const Window& window) const {
  return window.process.pid != 0 &&
         std::ranges::find(processes_, window.process) != processes_.end();
}

bool LaunchedInstances::is_own(const Window& window) const {
  if (includes_window(own_, window)) return true;
  const auto is_dialog_of = [&](const Window& owner) {
    return window.owner_handle != 0 && window.owner_handle == owner.window_handle;
  };
  if (std::ranges::any_of(own_, is_dialog_of)) return true;
  if (includes_window(earlier_, window) || std::ranges::any_of(earlier_, is_dialog_of))
    return false;
  return is_launched_process(window) ||
         std::ranges::any_of(launches_, [&](const Launched& launched) {
           return launched.child && launched.child->includes(window.process);
         });
}

bool LaunchedInstances::is_of_launched_program(const Window& window) const {
  const ProgramIdentity identity = identity_of(session_, window);
  // Where the system does not tell which script an interpreter runs, the script may be the same.
  if (identity.name.empty())
    return !window.process_name.empty() &&
           std::ranges::find(own_, window.process_name, &Window::process_name) != own_.end();
  return std::ranges::find(programs_, identity.name, &ProgramIdentity::name) != programs_.end();
}

void LaunchedInstances::filter(std::vector<Window>& listed) {
  if (line_launches_) {
    if (!before_launch_) before_launch_ = listed;
    return;
  }
  if (launches_.empty()) return;
  for (const Window& window : listed) {
    if (is_own(window)) remember(window);
  }
  // A line that names a process or a handle leaves no doubt.
  if (line_window_ && !std::holds_alternative<TitleOrProgram>(*line_window_)) return;
  // A name means the launched instance if it fits that instance best, now or earlier.
  std::vector<Window> known = own_;
  known.insert(known.end(), listed.begin(), listed.end());
  const std::vector<Window> named =
      line_window_ ? windows_matching(known, *line_window_) : std::vector<Window>();
  const bool names_own = std::ranges::any_of(
      named, [&](const Window& window) { return includes_window(own_, window); });
  const auto fits_name = [&](const Window& window) {
    return !windows_matching({window}, *line_window_).empty();
  };
  std::erase_if(listed, [&](const Window& window) {
    return !includes_window(own_, window) && !window.shell_part &&
           ((names_own && fits_name(window)) || is_of_launched_program(window));
  });
}

}  // namespace deskhand
