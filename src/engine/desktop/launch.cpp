#include "engine/desktop/launch.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/desktop/arranging.hpp"
#include "engine/desktop/launch_target.hpp"
#include "engine/desktop/launched_window.hpp"
#include "engine/policy/launch_rules.hpp"
#include "engine/policy/user_files.hpp"
#include "engine/read/snapshot.hpp"
#include "model/secrets.hpp"
#include "os/files.hpp"
#include "view/prune.hpp"

namespace deskhand {
namespace {

/// How long to wait for a better result before accepting a window that shows no controls, a window
/// that existed before the launch, or another process's window while the child still runs.
constexpr Duration empty_window_grace{2000};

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

/// A title such as "Loading…" is about to be replaced.
bool has_interim_title(const Window& window) {
  return window.kind == WindowKind::Main && window.title.ends_with("…");
}

/// Returns an empty string if the log is larger than 1 MiB or cannot be read.
std::string content_of_log(const std::string& path) {
  try {
    return read_file(path, std::size_t{1} << 20U).value_or("");
  } catch (const Error&) {
    return {};
  }
}

/// Waits until the launched program shows a window that is ready for use.
class WindowWait {
 public:
  WindowWait(Session& session, LaunchedWindowFinder& finder, Child& child,
             const LaunchRequest& request, std::size_t earlier_output)
      : session_(session),
        finder_(finder),
        child_(child),
        log_path_(request.log_path),
        program_(quote(elide_middle(request.program, 80))),
        earlier_output_(earlier_output) {}

  Window run(Duration timeout) {
    const Deadline patience = session_.deadline.within(timeout);
    for (;;) {
      const bool is_active = finder_.observe(child_);
      const std::optional<int> exit_code = child_.exit_code();
      finder_.refresh();
      if (const std::optional<Window> window = new_window(is_active, exit_code, patience)) {
        if (is_ready(*window, patience)) return *window;
      } else {
        if (exit_code) {
          if (auto reused = after_exit(*exit_code, is_active, patience)) return *std::move(reused);
        }
        if (patience.passed()) throw timeout_error(timeout);
        for_controls_.reset();
      }
      session_.report_progress(formatted("waiting for a window of {}", program_));
      pause(patience);
    }
  }

 private:
  static bool may_have_succeeded(int exit_code) {
    return exit_code == 0 || exit_code == unknown_exit_code;
  }

  /// Starts the grace period if it has not begun, and returns whether it is over.
  static bool is_over(std::optional<Deadline>& grace, Deadline patience) {
    if (!grace) grace = patience.within(empty_window_grace);
    return grace->passed();
  }

  std::optional<Window> new_window(bool is_active, std::optional<int> exit_code,
                                   Deadline patience) {
    if (std::optional<Window> own = finder_.own_window(child_)) return own;
    if (exit_code && !may_have_succeeded(*exit_code)) return std::nullopt;
    // A child that still runs may be about to open a window of its own.
    std::optional<Window> other = finder_.handed_over_window();
    if (!other || (is_active && !is_over(for_own_window_, patience))) return std::nullopt;
    return other;
  }

  bool is_ready(const Window& window, Deadline patience) {
    if (!for_controls_) for_controls_ = patience.within(empty_window_grace);
    if (!for_loading_) for_loading_ = patience.within(empty_window_grace * 5);
    const Readiness readiness = readiness_of(session_, window);
    if (readiness == Readiness::Ready)
      return (is_placed(session_, window) && !has_interim_title(window)) || for_controls_->passed();
    if (readiness == Readiness::Loading) for_controls_ = for_loading_;
    if (!for_controls_->passed() || !session_.platform().processes().is_running(window.process))
      return false;
    session_.notes.push_back(explain_empty(session_, window));
    return true;
  }

  /// Handles a child that has ended without a new window. Throws if the child has failed.
  std::optional<Window> after_exit(int exit_code, bool is_active, Deadline patience) {
    if (!may_have_succeeded(exit_code))
      throw exit_error(formatted("ended with exit code {}", exit_code));
    const bool is_final = patience.passed() || (!is_active && is_over(for_new_window_, patience));
    // Without an exit code, an unchanged window does not show that the child has reached it.
    std::optional<Window> reused = finder_.reused_window(!is_final || exit_code != 0);
    if (reused) {
      session_.notes.emplace_back("the program was running already, and opened no new window");
    } else if (is_final && exit_code == unknown_exit_code) {
      throw exit_error("ended without a window, and the host program has discarded its exit code");
    }
    return reused;
  }

  /// A program that hands its work over may run very briefly, so the child is observed more often
  /// than the windows are listed.
  void pause(Deadline patience) {
    constexpr Duration step{10};
    const Deadline end = patience.within(session_.timing.poll);
    do {
      end.sleep(step);
      finder_.observe(child_);
    } while (!end.passed());
  }

  std::string where_output_is() const { return formatted("its output is in {}", quote(log_path_)); }

  Error exit_error(const std::string& what) const {
    return {Code::Failed,
            formatted("{} {}{}", program_, what,
                      log_tail(session_.context, log_path_, earlier_output_)),
            where_output_is()};
  }

  Error timeout_error(Duration timeout) const {
    std::string_view advice = "look again with `windows`";
    if (!finder_.new_windows().empty())
      advice = "another program has opened a window, which --title can name if you mean it";
    if (session_.policy.allowlist) advice = "its process may have a name that is not allowed";
    return {
        Code::Timeout,
        formatted("{} opened no window within {:g} s, and {}", program_, to_seconds(timeout),
                  child_.exit_code() ? "has ended" : formatted("runs on as pid {}", child_.pid())),
        formatted("{}; {}", advice, where_output_is())};
  }

  Session& session_;
  LaunchedWindowFinder& finder_;
  Child& child_;
  std::string log_path_;
  std::string program_;
  std::size_t earlier_output_;
  std::optional<Deadline> for_controls_;
  std::optional<Deadline> for_loading_;
  std::optional<Deadline> for_own_window_;
  std::optional<Deadline> for_new_window_;
};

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
  require_launchable(session.policy, request.launch);
  const LaunchRequest launch = checked_launch_request(session.context, request);
  const std::size_t earlier_output = content_of_log(launch.log_path).size();
  const std::shared_ptr<Child> child =
      session.platform().processes().launch(launch, session.deadline);
  Launched launched{.pid = child->pid(), .log = launch.log_path, .child = child};
  if (request.timeout == Duration{0}) return launched;
  try {
    launched.window =
        WindowWait(session, finder, *child, launch, earlier_output).run(request.timeout);
    launched.pid = launched.window->process.pid;
  } catch (const Error& error) {
    const bool has_none = error.code == Code::Timeout || child->exit_code();
    if (!request.window_is_optional || !has_none) throw;
    session.notes.emplace_back(error.what());
    if (child->exit_code() != unknown_exit_code) launched.exit_code = child->exit_code();
  }
  return launched;
}

}  // namespace

Launched launch_program(Session& session, ProgramRequest request) {
  try {
    request.launch = resolve_launch_target(session, request.launch);
  } catch (const Error& error) {
    // A running program can be attached to by its name, even if that name starts nothing.
    const bool names_nothing = error.code == Code::NotFound || error.code == Code::PolicyDenied;
    const std::string name = lower_case(request.launch.program);
    const bool may_be_program =
        name.find_first_of("./\\:") == std::string::npos || name.ends_with(".exe");
    if (!request.attach || !names_nothing || !may_be_program ||
        !LaunchedWindowFinder(session, request).running_window())
      throw;
  }
  LaunchedWindowFinder finder(session, request);
  const std::optional<Window> running = request.attach ? finder.running_window() : std::nullopt;
  Launched launched =
      running ? Launched{running->process.pid, running} : start_program(session, finder, request);
  launched.identity = finder.requested();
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
