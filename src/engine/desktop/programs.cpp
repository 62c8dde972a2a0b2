#include "engine/desktop/programs.hpp"

#include <algorithm>
#include <functional>

#include "base/error.hpp"
#include "base/format.hpp"
#include "engine/desktop/program_monitor.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/candidates.hpp"
#include "model/trait.hpp"
#include "view/prune.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

/// Each window whose process is unknown counts as a separate program.
bool are_one_program(const Window& one, const Window& other) {
  return one.process == other.process &&
         (one.process.pid != 0 || one.window_handle == other.window_handle);
}

ChosenWindow choose_program(Session& session, const WindowTarget& target) {
  try {
    return choose_window(session, target);
  } catch (const Error& error) {
    if (error.code != Code::Ambiguous ||
        windows_by_program(candidates_of(error).windows).size() != 1)
      throw;
    return choose_window(session, candidates_of(error).windows.front().ref);
  }
}

std::vector<Window> windows_of_program(const Window& window, std::vector<Window> listed) {
  std::erase_if(listed, [&](const Window& other) {
    return other.kind == WindowKind::Popup || !are_one_program(window, other);
  });
  return listed;
}

void ask_to_quit(Session& session, const ChosenWindow& chosen) {
  std::vector<Window> windows = windows_of_program(chosen.window, chosen.listed);
  const auto is_main = [](const Window& window) { return window.kind == WindowKind::Main; };
  if (std::ranges::any_of(windows, is_main)) std::erase_if(windows, std::not_fn(is_main));
  for (const Window& window : windows) require_closable({window, chosen.listed});
  if (session.platform().windows().ask_to_quit(chosen.window, session.deadline)) return;
  for (const Window& window : windows)
    session.platform().windows().send(window, WindowCommand::Close, session.deadline);
}

std::optional<WindowSnapshot> read_if_possible(Session& session, const Window& window,
                                               const ReadRequest& request = {}) {
  if (window.unresponsive) return std::nullopt;
  try {
    return session.read(window, request);
  } catch (const Error& error) {
    if (session.deadline.cancelled() || error.code == Code::Internal) throw;
    return std::nullopt;
  }
}

/// Returns the key of the uppermost modal dialog inside the window, or an empty text.
std::string inner_dialog_of(const std::optional<WindowSnapshot>& snapshot) {
  for (NodeIndex index = snapshot ? snapshot->tree().size() : 0; index-- > 1;) {
    const Node& node = snapshot->tree()[index];
    if (node.role == Role::Window && node.states.has(State::Modal)) return node.native_id.key;
  }
  return {};
}

/// Updates `quit` from the program's remaining windows. Returns true once there is nothing more to
/// wait for.
bool update_quit_status(Session& session, Quit& quit, const std::vector<Window>& before,
                        const std::optional<WindowSnapshot>& earlier) {
  const ProcessId& process = quit.window.process;
  const std::vector<Window> left = windows_of_program(
      quit.window, session.windows({.process = process, .patience = session.timing.bystander * 4}));
  quit.ended =
      process.start == 0 ? left.empty() : !session.platform().processes().is_running(process);
  quit.effect =
      std::ranges::any_of(left, &Window::unresponsive) ? Effect::Pending : Effect::Unchanged;
  if (left.empty() || quit.ended) quit.effect = Effect::Closed;
  for (const Window& window : quit.ended ? std::vector<Window>() : left) {
    const bool is_new = std::ranges::none_of(before, [&](const Window& old) {
      return old.ref == window.ref ||
             (old.window_handle != 0 && old.window_handle == window.window_handle);
    });
    if (earlier && window.ref == earlier->window.ref) {
      const std::optional<WindowSnapshot> now = read_if_possible(session, window);
      const std::string dialog = inner_dialog_of(now);
      if (now && !dialog.empty() && dialog != inner_dialog_of(earlier)) {
        quit.effect = Effect::Dialog;
        quit.dialog = view_of(session, *now, default_budget);
        return true;
      }
    }
    if (!is_new || window.kind != WindowKind::Dialog || window.unresponsive) continue;
    const WindowSnapshot snapshot = session.read(window);
    quit.effect = Effect::Dialog;
    // A dialog can be listed before it has any controls.
    if (choose_entries(snapshot.named, {}).empty()) return false;
    quit.dialog = view_of(session, snapshot, default_budget);
    return true;
  }
  return quit.ended;
}

}  // namespace

std::vector<std::vector<Window>> windows_by_program(const std::vector<Window>& listed) {
  std::vector<std::vector<Window>> programs;
  for (const Window& window : listed) {
    const bool is_known = std::ranges::any_of(programs, [&](const std::vector<Window>& windows) {
      return are_one_program(window, windows.front());
    });
    if (!is_known && window.kind != WindowKind::Popup)
      programs.push_back(windows_of_program(window, listed));
  }
  return programs;
}

Quit quit_program(Session& session, const WindowTarget& target, bool force, Duration timeout) {
  const ChosenWindow chosen = choose_program(session, target);
  Quit quit{.window = chosen.window, .forced = force};
  require_not_callers(quit.window);
  // One process may show the caller's terminal and other terminals.
  const std::vector<Window> siblings = windows_of_program(quit.window, chosen.listed);
  if (std::ranges::any_of(siblings, &Window::is_caller)) {
    throw Error(
        Code::PolicyDenied,
        formatted("the program of {} also shows the caller's own terminal or client",
                  short_label(quit.window)),
        formatted("close only this window, with `windows close {}`", quit.window.ref.text()));
  }
  std::optional<WindowSnapshot> earlier;
  if (force) {
    if (session.monitor != nullptr) session.monitor->expect_end(quit.window.process);
    session.platform().processes().kill(quit.window, session.deadline);
  } else {
    // Only the window of such a program is read in full and watched for a question inside it.
    const std::optional<WindowSnapshot> frame =
        read_if_possible(session, quit.window, {.max_nodes = 1});
    if (frame && frame->tree().size() > 0 && frame->tree()[0].traits.has(Trait::EndsAtOnceOrStays))
      earlier = read_if_possible(session, quit.window);
    ask_to_quit(session, chosen);
  }
  const Deadline patience = session.deadline.within(timeout);
  std::optional<Deadline> for_prompt_end;
  while (!update_quit_status(session, quit, chosen.listed, earlier) && !patience.passed()) {
    if (earlier && quit.effect == Effect::Closed && !for_prompt_end)
      for_prompt_end = patience.within(timeout / 3);
    if (for_prompt_end && for_prompt_end->passed()) break;
    patience.sleep(session.timing.poll);
  }
  if (quit.ended && session.monitor != nullptr) {
    // The program has ended as it was asked to, so a crash on the way gets only a note.
    session.monitor->note_bad_ends();
    session.monitor->expect_end(quit.window.process);
  }
  if (quit.ended || quit.effect == Effect::Dialog) return quit;
  session.notes.push_back(
      quit.effect == Effect::Closed
          ? formatted("its windows have closed, and pid {} runs on", quit.window.process.pid)
          : formatted("it may be asking something inside its window: see `snapshot --window {}`, "
                      "or add --force",
                      quit.window.ref.text()));
  return quit;
}

}  // namespace deskhand
