#include "engine/desktop/launch.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/desktop/arranging.hpp"
#include "engine/policy/user_files.hpp"
#include "engine/read/snapshot.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/secrets.hpp"
#include "os/files.hpp"
#include "view/prune.hpp"

namespace deskhand {
namespace {

/// How long to wait for a better result before accepting a window that shows no controls, or a
/// window that existed before the launch.
constexpr Duration empty_window_grace{2000};

/// Returns the file name in lower case and without its extension: "/opt/x/Calc.exe" gives "calc".
std::string stem_of(std::string_view program) {
  const std::string name = fold_case(program.substr(program.find_last_of("/\\") + 1));
  return name.substr(0, name.find('.'));
}

/// Finds the launched program's window by comparing listings with a listing from before the launch.
class LaunchedWindowFinder {
 public:
  LaunchedWindowFinder(Session& session, const ProgramRequest& request)
      : session_(session),
        wanted_(request.window),
        stem_(stem_of(request.launch.program)),
        file_(request.launch.arguments.empty() ? "" : stem_of(request.launch.arguments.back())),
        before_(session.windows({.patience = session.timing.bystander})) {}

  /// Returns a new window of the child. Failing that, returns a new window of the same program
  /// after a hand-off. As a last resort, returns the only new window of any program.
  std::optional<Window> new_window(Child& child, bool handed_off) {
    listed_ = session_.windows({.patience = session_.timing.bystander * 4});
    std::vector<Window> fresh = wanted_ ? windows_matching(listed_, *wanted_) : listed_;
    std::erase_if(fresh, [&](const Window& window) {
      return window.kind == WindowKind::Popup || window.unresponsive || was_there(window);
    });
    // Main windows are tried first. The listing is front to back, so a dialog that the program
    // opens at once would otherwise be chosen.
    std::ranges::stable_partition(
        fresh, [](const Window& window) { return window.kind == WindowKind::Main; });
    for (const Window& window : fresh) {
      if (child.includes(window.process)) return window;
    }
    for (const Window& window : fresh) {
      if (is_same_program(window) && (handed_off || was_running(window))) return window;
    }
    const bool program_was_running =
        std::ranges::any_of(before_, [&](const Window& window) { return is_same_program(window); });
    if ((wanted_ || (handed_off && !program_was_running)) && fresh.size() == 1)
      return fresh.front();
    return std::nullopt;
  }

  /// Returns the frontmost window, from before the launch, that is the wanted window or whose
  /// program has exactly the launched name.
  std::optional<Window> running_window() const {
    for (const Window& window : wanted_ ? windows_matching(before_, *wanted_) : before_) {
      if (window.kind != WindowKind::Popup && !window.is_caller &&
          (wanted_ || stem_of(window.process_name) == stem_))
        return window;
    }
    return std::nullopt;
  }

  /// Returns the window of an instance that was already running. Some programs, when started again,
  /// only raise that window or add a tab to it.
  std::optional<Window> reused_window(bool must_have_changed) const {
    for (const Window& window : wanted_ ? windows_matching(listed_, *wanted_) : listed_) {
      const auto earlier = std::ranges::find(before_, window.ref, &Window::ref);
      if (earlier == before_.end()) continue;
      // A launcher such as lowriter has another name than its program, so the window is also
      // recognised by the file name in its title.
      const bool shows_file = earlier->title != window.title && !file_.empty() &&
                              contains_ignoring_case(window.title, file_);
      if (!is_same_program(window) && !shows_file) continue;
      if (window.kind == WindowKind::Main &&
          (!must_have_changed || earlier->title != window.title)) {
        return window;
      }
    }
    return std::nullopt;
  }

 private:
  bool was_there(const Window& window) const {
    return std::ranges::any_of(before_, [&](const Window& earlier) {
      return earlier.ref == window.ref || (earlier.process == window.process &&
                                           earlier.unresponsive && earlier.window_handle == 0);
    });
  }
  bool was_running(const Window& window) const {
    return std::ranges::find(before_, window.process, &Window::process) != before_.end();
  }
  bool is_same_program(const Window& window) const {
    const std::string name = stem_of(window.process_name);
    return !name.empty() && !stem_.empty() && (name.starts_with(stem_) || stem_.starts_with(name));
  }

  Session& session_;
  std::optional<WindowTarget> wanted_;
  std::string stem_;
  std::string file_;
  std::vector<Window> before_;
  std::vector<Window> listed_;
};

enum class Readiness : std::uint8_t { Empty, Loading, Ready };

/// A window can be listed before its program has filled it with controls, and before the window
/// system has placed it.
Readiness readiness_of(Session& session, const Window& window) {
  try {
    const WindowSnapshot snapshot = session.read(window);
    if (snapshot.tree().still_loading) return Readiness::Loading;
    return choose_entries(snapshot.named, {}).empty() ? Readiness::Empty : Readiness::Ready;
  } catch (const Error& error) {
    if (error.code == Code::AccessDenied) return Readiness::Ready;
    if (error.code != Code::Unresponsive && error.code != Code::Blocked) throw;
    return error.code == Code::Blocked ? Readiness::Empty : Readiness::Loading;
  }
}

/// Returns whether the window has been placed. Under Wayland no window ever has a rectangle, so
/// there is nothing to wait for.
bool is_placed(Session& session, const Window& window) {
  return window.rect || !session.platform().windows().reports_positions();
}

/// Returns an empty string if the log is larger than 1 MiB or cannot be read.
std::string content_of_log(const std::string& path) {
  try {
    return read_file(path, std::size_t{1} << 20U).value_or("");
  } catch (const Error&) {
    return {};
  }
}

Error no_window_opened_error(const Session& session, Child& child, const std::string& program,
                             Duration timeout, const std::string& see_log) {
  const std::string_view advice = session.policy.allowlist
                                      ? "its process may have a name that is not allowed"
                                      : "look again with `windows`";
  return {Code::Timeout,
          formatted("{} opened no window within {:g} s, and {}", program, to_seconds(timeout),
                    child.exit_code() ? "has ended" : formatted("runs on as pid {}", child.pid())),
          formatted("{}; {}", advice, see_log)};
}

Window await_window(Session& session, LaunchedWindowFinder& finder, Child& child,
                    const LaunchRequest& request, Duration timeout, std::size_t earlier_output) {
  const Deadline patience = session.deadline.within(timeout);
  const std::string program = quote(elide_middle(request.program, 80));
  const std::string see_log = formatted("its output is in {}", quote(request.log_path));
  std::optional<Deadline> for_controls;
  std::optional<Deadline> for_loading;
  std::optional<Deadline> for_new_window;
  for (;;) {
    const std::optional<int> exit_code = child.exit_code();
    if (const std::optional<Window> window = finder.new_window(child, exit_code == 0)) {
      if (!for_controls) for_controls = patience.within(empty_window_grace);
      if (!for_loading) for_loading = patience.within(empty_window_grace * 5);
      const Readiness readiness = readiness_of(session, *window);
      const bool ready = readiness == Readiness::Ready;
      if (readiness == Readiness::Loading) for_controls = for_loading;
      if ((ready && is_placed(session, *window)) || for_controls->passed()) {
        if (!ready) session.notes.push_back(explain_empty(session, *window));
        return *window;
      }
    } else if (exit_code == 0) {
      if (!for_new_window) for_new_window = patience.within(empty_window_grace);
      if (const auto reused = finder.reused_window(!for_new_window->passed())) {
        session.notes.emplace_back("the program was running already, and opened no new window");
        return *reused;
      }
    } else if (exit_code) {
      throw Error(Code::Failed,
                  formatted("{} ended with exit code {}{}", program, *exit_code,
                            log_tail(session.context, request.log_path, earlier_output)),
                  see_log);
    }
    if (patience.passed() && !for_controls)
      throw no_window_opened_error(session, child, program, timeout, see_log);
    if (for_controls && for_controls->passed()) for_controls.reset();
    session.report_progress(formatted("waiting for a window of {}", program));
    patience.sleep(session.timing.poll);
  }
}

/// Returns the launch request with its paths checked and made absolute. Also empties the log if the
/// caller asked for that.
LaunchRequest checked_launch_request(const Context& context, const ProgramRequest& request) {
  LaunchRequest launch = request.launch;
  if (!launch.folder.empty()) {
    launch.folder = callers_path(context, launch.folder);
    if (kind_of_file(launch.folder) != FileKind::Folder)
      throw Error(Code::BadArgument, formatted("there is no folder {}", quote(launch.folder)));
  }
  launch.log_path = launch.log_path.empty() ? scratch_path(context, "logs", ".log")
                                            : path_to_write(context, launch.log_path);
  require_savable(launch.log_path, Existing::Overwrite);
  if (request.overwrite_log) save_file(launch.log_path, "", Existing::Overwrite);
  return launch;
}

Launched start_program(Session& session, LaunchedWindowFinder& finder,
                       const ProgramRequest& request) {
  // The guard makes the same check, but only after the log has been emptied.
  session.policy.require_startable(request.launch.program, request.launch.variables);
  const LaunchRequest launch = checked_launch_request(session.context, request);
  const std::size_t earlier_output = content_of_log(launch.log_path).size();
  const std::unique_ptr<Child> child =
      session.platform().processes().launch(launch, session.deadline);
  if (request.timeout == Duration{0}) return {child->pid(), std::nullopt, launch.log_path};
  try {
    const Window window =
        await_window(session, finder, *child, launch, request.timeout, earlier_output);
    return {window.process.pid, window, launch.log_path};
  } catch (const Error& error) {
    const bool has_none = error.code == Code::Timeout || child->exit_code();
    if (!request.window_is_optional || !has_none) throw;
    session.notes.emplace_back(error.what());
    return {child->pid(), std::nullopt, launch.log_path, child->exit_code()};
  }
}

}  // namespace

Launched launch_program(Session& session, const ProgramRequest& request) {
  LaunchedWindowFinder finder(session, request);
  const std::optional<Window> running = request.attach ? finder.running_window() : std::nullopt;
  Launched launched =
      running ? Launched{running->process.pid, running} : start_program(session, finder, request);
  if (!launched.window) return launched;
  if (launched.window->behind_modal)
    session.notes.emplace_back("a modal dialog is in front of it: see `windows`");
  try {
    if (request.focus)
      launched.window = arrange_window(session, {.window = launched.window->ref}).window;
  } catch (const Error& error) {
    session.notes.emplace_back(error.what());
  }
  return launched;
}

std::string log_tail(const Context& context, const std::string& log, std::size_t from) {
  constexpr std::size_t shown = 300;
  const std::string text(trim(repair_utf8(masked(context, content_of_log(log).erase(0, from)))));
  const std::size_t length = character_count(text);
  return text.empty() ? "" : ": " + quote(slice(text, length - std::min(length, shown), length));
}

}  // namespace deskhand
