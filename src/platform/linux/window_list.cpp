#include "platform/linux/window_list.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "platform/linux/atspi/windows.hpp"
#include "platform/linux/window_pairing.hpp"

namespace deskhand {
namespace {

void set_process(Window& window, const ProcessInfo& process) {
  window.process = process.id;
  if (process.id.start == 0) return;
  window.process_name = program_name(process);
  window.started_at = start_time(process.id);
}

bool is_opened_from(const Window& window, const Window& ancestor, const std::vector<Window>& all) {
  std::uint64_t owner = window.owner_handle;
  for (std::size_t steps = 0; owner != 0 && steps < all.size(); ++steps) {
    if (owner == ancestor.window_handle) return true;
    const auto next = std::ranges::find(all, owner, &Window::window_handle);
    owner = next == all.end() ? 0 : next->owner_handle;
  }
  return false;
}

/// A modal dialog blocks its whole program, except the windows that were opened from that dialog.
void mark_blocked(std::vector<Window>& windows) {
  for (Window& window : windows) {
    window.behind_modal = std::ranges::any_of(windows, [&](const Window& dialog) {
      if (!dialog.modal || &dialog == &window || window.kind == WindowKind::Popup) return false;
      if (is_opened_from(dialog, window, windows)) return true;
      const bool is_in_front = &dialog < &window;
      return dialog.process == window.process && !is_opened_from(window, dialog, windows) &&
             (!window.modal || is_in_front);
    });
  }
}

/// Adds each remaining popup to the `popups` of its program's windows, because it shows a part of
/// their tree. A context menu that is in no tree is also listed as a window of its own.
void add_popups_without_tree(std::vector<Window>& windows, const std::vector<Popup>& popups,
                             sd_bus* bus, Deadline deadline) {
  std::vector<Window> menus;
  for (const Popup& popup : popups) {
    for (Window& window : windows) {
      if (window.process.pid != popup.pid || popup.pid == 0) continue;
      window.popups.push_back(popup.rect);
      if (!popup.is_context_menu || (!menus.empty() && menus.back().window_handle == popup.handle))
        continue;
      if (window.native_id.key.empty() ||
          !atspi::has_context_menus_without_tree(bus, window, deadline))
        continue;
      menus.push_back({.window_handle = popup.handle,
                       .process_name = window.process_name,
                       .process = window.process,
                       .started_at = window.started_at,
                       .kind = WindowKind::Popup,
                       .rect = popup.rect});
    }
  }
  windows.insert(windows.begin(), menus.begin(), menus.end());
}

/// Chromium draws a dialog such as "Bookmark added" inside its main window, which keeps the focus
/// of the display server and passes the keys on.
bool may_be_drawn_in_focused(const Window& unpaired, const std::vector<Window>& natives) {
  return unpaired.kind == WindowKind::Dialog &&
         std::ranges::any_of(natives, [&](const Window& native) {
           return native.focused && native.process == unpaired.process;
         });
}

class MergedWindows : public Windows {
 public:
  MergedWindows(sd_bus* bus, WindowManager& manager) : bus_(bus), manager_(manager) {}

  std::vector<Window> list(const WindowQuery& query, Deadline deadline) override {
    auto [natives, popups] = manager_.native_windows(deadline);
    add_processes(natives);
    std::set<std::int64_t> wanted;
    if (query.process) wanted = with_helpers(query.process->pid, natives);
    const auto is_wanted = [&](std::int64_t pid) { return !query.process || wanted.contains(pid); };

    std::set<std::int64_t> pids_on_the_bus;
    std::vector<atspi::ProgramWindows> programs;
    if (bus_ != nullptr) {
      programs = atspi::list_programs(
          bus_,
          [&](std::int64_t pid) {
            pids_on_the_bus.insert(pid);
            return is_wanted(pid);
          },
          manager_.abilities().has(WindowAbility::KnowsModalDialogs) ? atspi::Alerts::AsTold
                                                                     : atspi::Alerts::AreModal,
          query.patience, deadline);
    }
    std::vector<Window> windows = accessible_windows(programs);
    ExtentsByKey extents;
    for (const Window& window : windows)
      extents[window.native_id.key] = window.rect.value_or(Rect{});
    windows = pair_up(natives, std::move(windows), pids_on_the_bus);
    for (Window& window : windows) {
      window.rect.reset();
      window.focused = window.focused && window.kind != WindowKind::Popup &&
                       (!reports_positions() || may_be_drawn_in_focused(window, natives));
    }
    if (!reports_positions()) erase_unseen_windows(windows);
    windows.insert(windows.end(), natives.begin(), natives.end());
    manager_.place_accessible_windows(windows, extents, popups, deadline);
    // On X11 such a window may first be recognised as a popup.
    if (reports_positions()) erase_unseen_windows(windows);

    add_popups_without_tree(windows, popups, bus_, deadline);
    for (const atspi::ProgramWindows& program : programs) {
      if (!program.answered) mark_unresponsive(windows, program.process);
    }
    std::erase_if(windows, [&](const Window& window) {
      return !is_wanted(window.process.pid) ||
             (window.shell_part && !query.process && !query.with_shell);
    });
    mark_blocked(windows);
    return windows;
  }

  bool reports_positions() const override {
    return manager_.abilities().has(WindowAbility::ListsEveryWindow);
  }

  Window measure(const Window& window, Deadline deadline) override {
    return manager_.measure(window, deadline);
  }
  void activate(const Window& window, Deadline deadline) override {
    manager_.activate(window, deadline);
  }
  bool has_keyboard(const Window& window, Deadline deadline) override {
    return manager_.has_keyboard(window, deadline);
  }
  SentBy send(const Window& window, WindowCommand command, Deadline deadline) override {
    return manager_.send(window, command, deadline);
  }
  void place(const Window& window, const Rect& rect, Deadline deadline) override {
    manager_.place(window, rect, deadline);
  }

 private:
  /// A main window without a title that the display server does not list is not really shown. For
  /// example, Chromium claims that the drop-downs of its address bar are showing. Where the server
  /// lists nothing, such a window counts as shown only if it has the focus or if its program has no
  /// main window with a title.
  void erase_unseen_windows(std::vector<Window>& windows) const {
    std::set<std::int64_t> with_title;
    for (const Window& window : windows) {
      if (window.kind == WindowKind::Main && !window.title.empty())
        with_title.insert(window.process.pid);
    }
    std::erase_if(windows, [&](const Window& window) {
      return window.kind == WindowKind::Main && window.title.empty() && window.window_handle == 0 &&
             !window.needs_measuring &&
             (reports_positions() || (!window.focused && with_title.contains(window.process.pid)));
    });
  }

  static void add_processes(std::vector<Window>& natives) {
    for (Window& window : natives) {
      const std::optional<ProcessInfo> process = process_info(window.process.pid);
      if (!process) continue;
      set_process(window, *process);
      window.unresponsive = process->stopped;
    }
  }

  /// Returns `pid` and the processes that show dialogs for it, as a portal does with a file dialog.
  static std::set<std::int64_t> with_helpers(std::int64_t pid, const std::vector<Window>& natives) {
    std::set<std::int64_t> pids{pid};
    for (const Window& window : natives) {
      const auto owner = std::ranges::find(natives, window.owner_handle, &Window::window_handle);
      if (owner != natives.end() && owner->process.pid == pid) pids.insert(window.process.pid);
    }
    return pids;
  }

  static std::vector<Window> accessible_windows(
      const std::vector<atspi::ProgramWindows>& programs) {
    std::vector<Window> windows;
    for (const atspi::ProgramWindows& program : programs) {
      for (Window window : program.windows) {
        set_process(window, program.process);
        windows.push_back(std::move(window));
      }
    }
    return windows;
  }

  void mark_unresponsive(std::vector<Window>& windows, const ProcessInfo& process) const {
    bool has_window = false;
    for (Window& window : windows) {
      if (window.process != process.id) continue;
      has_window = true;
      if (window.native_id.key.empty()) window.unresponsive = true;
    }
    if (has_window || reports_positions()) return;
    Window& stand_in = windows.emplace_back();
    set_process(stand_in, process);
    stand_in.unresponsive = true;
    stand_in.can_be_activated = false;
  }

  sd_bus* bus_;
  WindowManager& manager_;
};

}  // namespace

std::unique_ptr<Windows> make_windows(sd_bus* accessibility_bus, WindowManager& manager) {
  return std::make_unique<MergedWindows>(accessibility_bus, manager);
}

}  // namespace deskhand
