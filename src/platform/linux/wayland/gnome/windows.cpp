// The windows of mutter. It lists none, so the list comes from accessibility and from XWayland. It
// takes no requests about windows either, so its keyboard shortcuts are pressed.

#include <algorithm>
#include <functional>

#include "base/format.hpp"
#include "platform/linux/atspi/window_queries.hpp"
#include "platform/linux/atspi/windows.hpp"
#include "platform/linux/wayland/accessible_windows.hpp"
#include "platform/linux/wayland/gnome/gnome.hpp"
#include "platform/linux/wayland/gnome/matching.hpp"
#include "platform/linux/wayland/gnome/measuring.hpp"
#include "platform/linux/wayland/gnome/shell_placement.hpp"
#include "platform/linux/wayland/gnome/workspaces.hpp"
#include "platform/linux/x11/server.hpp"

namespace deskhand::wayland::gnome {
namespace {

/// A program takes clicks this far outside its frame, in order to be resized.
constexpr int resize_margin = 16;

Window with_outline(Window window, const Outline& outline) {
  window.outline = outline;
  window.needs_measuring = false;
  // XWayland counts other pixels than the compositor on some scaled desktops.
  if (!is_x11_window(window) || intersection(*window.rect, outline.frame) != *window.rect)
    window.rect = outline.frame;
  return window;
}

class MutterWindows : public AccessibleWindows {
 public:
  MutterWindows(Compositor& compositor, SeatSource seat, Deadline deadline)
      : AccessibleWindows(compositor, std::move(seat)) {
    if (compositor.owns(shell_name, deadline)) shell_.emplace(compositor);
    if (compositor.xwayland != nullptr) x11_ = x11::make_window_manager(*compositor.xwayland);
  }

  NativeWindows native_windows(Deadline deadline) override {
    return x11_ ? x11_->native_windows(deadline) : NativeWindows{};
  }

  void place_accessible_windows(std::vector<Window>& windows, const ExtentsByKey& extents,
                                std::vector<Popup>& popups, Deadline deadline) override {
    // This helper draws the title bars of X11 windows, and has a tree for each title bar.
    std::erase_if(windows,
                  [](const Window& window) { return window.process_name == "mutter-x11-frames"; });
    std::vector<Window*> toplevels;
    for (Window& window : windows) {
      // The shell has one window, which holds its top bar, its menus and its dialogs.
      if (window.process.pid == compositor_.pid()) window.shell_part = Surface::Taskbar;
      if (window.kind == WindowKind::Popup) continue;
      if (window.window_handle == 0) window.window_handle = handle_for(window.native_id.key);
      window.needs_measuring = true;
      toplevels.push_back(&window);
    }
    if (shell_)
      stack_ = place_by_actors(compositor_, *shell_, toplevels, extents, popups, deadline);
    const auto depth = [&](const Window& window) {
      return std::ranges::find(stack_, window.window_handle, &StackedWindow::window_handle);
    };
    std::ranges::stable_sort(windows, {}, [&](const Window& window) {
      return std::tuple(window.kind != WindowKind::Popup, depth(window), !window.focused);
    });
    complete_wayland_windows(compositor_, windows, extents, popups, deadline);
  }

  Window measure(const Window& window, Deadline deadline) override {
    // Measuring may move the pointer, which would spoil a drag.
    const bool is_known = measured_ && measured_->window_handle == window.window_handle &&
                          (compositor_.is_button_down || time_since(measured_at_) < Duration{300});
    if (!is_known) {
      measured_.reset();
      measured_ = measure_when_at_rest(window, deadline);
      measured_at_ = Clock::now();
    }
    return with_outline(window, *measured_->outline);
  }

  bool stacks_popups() const override { return shell_.has_value(); }

  std::vector<StackedWindow> stack(Windows& listed, Deadline deadline) override {
    if (!shell_) return stack_of_focused_window(listed, deadline);
    listed.list({.patience = Duration{500}}, deadline);
    std::vector<StackedWindow> all;
    for (const Rect& rect : shell_->chrome(deadline))
      all.push_back({handle_for(formatted("{} {}", rect.x, rect.y)), compositor_.pid(), rect});
    all.insert(all.end(), stack_.begin(), stack_.end());
    return all;
  }

  std::optional<StackedWindow> window_at(Windows& listed, Point point, Deadline deadline) override {
    for (const StackedWindow& stacked : stack(listed, deadline)) {
      const int margin = stacked.pid == compositor_.pid() || stacked.is_popup ? 0 : resize_margin;
      const Rect& rect = stacked.rect;
      if (!Rect{rect.x - margin, rect.y - margin, rect.width + (2 * margin),
                rect.height + (2 * margin)}
               .contains(point))
        continue;
      // Without the shell, only the pixels show that a popup or another window lies on top.
      const bool is_uncovered =
          shell_ || compositor_.is_button_down ||
          shows_focused_window(compositor_, *measured_->outline, point, deadline);
      return is_uncovered ? std::optional(stacked) : std::nullopt;
    }
    return std::nullopt;
  }

  bool has_keyboard(const Window& window, Deadline deadline) override {
    return is_x11_window(window) ? x11_->has_keyboard(window, deadline)
                                 : AccessibleWindows::has_keyboard(window, deadline);
  }

  void activate(const Window& window, Deadline deadline) override {
    if (is_x11_window(window)) {
      x11_->activate(window, deadline);
      return;
    }
    if (has_keyboard(window, deadline)) return;
    const std::shared_ptr<FileLock> lock = lock_for_shortcut(deadline);
    leave_overview(deadline);
    if (has_keyboard_with_seat(window, deadline) || window.behind_modal) return;
    if (shell_ && (window.on_other_workspace || window.may_be_on_other_workspace)) {
      const auto is_here = [&] { return is_on_this_workspace(window, deadline); };
      if (search_workspaces(*shell_, seat_(deadline), is_here, deadline)) return;
    }
    // Without the shell, a window that has no tree is in no list.
    cycle_to(window, shell_ ? shell_->actors(deadline).size() : all_windows(deadline).size() + 1,
             deadline);
  }

  SentBy send(const Window& window, WindowCommand command, Deadline deadline) override {
    if (is_x11_window(window)) {
      return x11_->send(window, command, deadline);
    }
    if (command != WindowCommand::Close && !shell_) {
      throw Error(
          Code::Unsupported,
          "mutter without GNOME Shell does not tell whether a window is minimized or maximized");
    }
    if (send_through_toolkit(window, command, deadline)) return SentBy::Request;
    const std::shared_ptr<FileLock> lock = lock_for_shortcut(deadline);
    activate(window, deadline);
    if (command == WindowCommand::Restore && window.state != WindowState::Maximized)
      return SentBy::Keyboard;
    Seat& seat = seat_(deadline);
    if (!has_keyboard(window, deadline)) {
      throw Error(Code::Blocked,
                  "the window did not come to the front, where GNOME's shortcut needs it",
                  "see in `windows` what has the focus")
          .before_delivery();
    }
    const auto shortcuts = std::to_array<Chord>({{{NamedKey::Super}, U'h'},
                                                 {{NamedKey::Super}, NamedKey::Up},
                                                 {{NamedKey::Super}, NamedKey::Down},
                                                 {{NamedKey::Alt}, FunctionKey{4}}});
    static_assert(shortcuts.size() == static_cast<std::size_t>(WindowCommand::Close) + 1);
    const Chord& shortcut = shortcuts.at(static_cast<std::size_t>(command));
    press(seat, shortcut);
    return SentBy::Keyboard;
  }

  void place(const Window& window, const Rect& rect, Deadline deadline) override {
    if (is_x11_window(window)) {
      x11_->place(window, rect, deadline);
    } else {
      AccessibleWindows::place(window, rect, deadline);
    }
  }

  bool disconnect_if_foreign(const Window& window, Deadline deadline) override {
    return is_x11_window(window) && x11_->disconnect_if_foreign(window, deadline);
  }

 private:
  /// Returns the extents that the window's frame must fit, or nothing if any size may be right.
  /// XWayland may scale a program by any factor.
  Rect extents_to_fit(const Window& window, Deadline deadline) {
    const std::vector<Output>& outputs = compositor_.outputs(deadline);
    const bool is_scaled =
        std::ranges::any_of(outputs, [](const Output& one) { return one.display.scale != 1; });
    if (is_x11_window(window) && (is_scaled || window.native_id.key.empty())) return {};
    return atspi::extents_of_window(compositor_.accessibility_bus, window, deadline);
  }

  Rect size_on_screen(const Window& window, Deadline deadline) {
    const Rect extents = extents_to_fit(window, deadline);
    const int unit = compositor_.units_per_logical_pixel(deadline);
    return {0, 0, extents.width * unit, extents.height * unit};
  }

  /// Without the shell's actors, only another listed window of the same size gives a reason to
  /// doubt.
  bool may_not_be_in_front(const Window& window, Deadline deadline) {
    if (shell_) {
      return may_lie_behind(compositor_, window, size_on_screen(window, deadline),
                            shell_->actors(deadline), deadline);
    }
    const Rect extents = extents_to_fit(window, deadline);

    const auto is_like_it = [&](const Window& other) {
      return other.rect && other.rect->same_size(extents);
    };
    return std::ranges::count_if(all_windows(deadline), is_like_it) > 1 &&
           shows_popup(compositor_, window, deadline);
  }

  Window measure_when_at_rest(const Window& window, Deadline deadline) {
    if (may_not_be_in_front(window, deadline)) {
      throw Error(Code::Blocked,
                  "the window has a menu open, and cannot be told from another window of its size",
                  formatted("close the menu with `key Escape --window {}`", window.ref.text()));
    }
    for (const Deadline patience = deadline.within(Duration{4000});;
         deadline.sleep(Duration{100})) {
      const bool is_last_try = patience.passed();
      const std::optional<Outline> outline = measure_focused_window(
          compositor_, shell_ ? &*shell_ : nullptr, extents_to_fit(window, deadline), deadline);
      if (!has_keyboard(window, deadline))
        throw Error(Code::Blocked, "the window lost the focus while its place was measured",
                    "try again");
      if (outline) return with_outline(window, *outline);
      if (is_last_try)
        throw Error(
            Code::Blocked,
            "the window's place could not be measured: it is moving, or is partly on no monitor",
            "try again, or use `click` and `fill` without real input");
    }
  }

  std::shared_ptr<FileLock> lock_for_shortcut(Deadline deadline) {
    // The wait is short, because the command that has the lock may be waiting for this command's
    // program.
    return compositor_.lock_input(deadline.within(unresponsive_after * 2));
  }

  /// No window can have the keyboard while the overview is open, as it is after logging in.
  void leave_overview(Deadline deadline) {
    const Service shell{compositor_.session_bus(), {shell_name, "/org/gnome/Shell"}, shell_name};
    if (!shell_ || !shell.property("OverviewActive", deadline).boolean()) return;
    shell.at(shell.object.path, "org.freedesktop.DBus.Properties")
        .call("Set", deadline, "ssv", shell_name, "OverviewActive", "b", 0);
    for (const Deadline patience = deadline.within(unresponsive_after);
         !patience.passed() && shell_->actors(deadline).empty();)
      patience.sleep(Duration{50});
  }

  /// Gives the window the keyboard if the current workspace shows it. No minimized window is
  /// restored.
  bool is_on_this_workspace(const Window& window, Deadline deadline) {
    if (has_keyboard(window, deadline)) return true;
    std::vector<Actor> shown = shell_->actors(deadline);
    std::erase_if(shown, std::mem_fn(&Actor::is_hidden));
    const Rect size = size_on_screen(window, deadline);
    if (std::ranges::none_of(shown, [&](const Actor& actor) { return may_draw(actor, size); }))
      return false;
    cycle_to(window, shown.size() - 1, deadline);
    return gets_keyboard(window, Duration{300}, deadline);
  }

  /// Presses Alt+Escape until the window has the keyboard. The shell goes as many windows back as
  /// Escape is pressed, and reaches the minimized windows last. mutter alone switches at each
  /// press, so there only the backward direction gets beyond two windows.
  void cycle_to(const Window& window, std::size_t count, Deadline deadline) {
    Seat& seat = seat_(deadline);
    // A busy shell may miscount, so there is a second pass.
    for (std::size_t round = 0; round < 2 * count; ++round) {
      if (!shell_) {
        press(seat, {{NamedKey::Alt, NamedKey::Shift}, NamedKey::Escape});
      } else {
        seat.set_key(NamedKey::Alt, true);
        for (std::size_t step = 0; step <= round % count; ++step) {
          press(seat, {{}, NamedKey::Escape});
          // The shell looks whether Alt is down only when it handles the key.
          event_deadline().sleep(Duration{60});
        }
        seat.set_key(NamedKey::Alt, false);
      }
      if (gets_keyboard(window, Duration{300}, deadline)) return;
    }
  }

  std::vector<Window> all_windows(Deadline deadline) const {
    return atspi::list_windows(compositor_.accessibility_bus, std::nullopt, Duration{500},
                               deadline);
  }

  std::vector<StackedWindow> stack_of_focused_window(Windows& listed, Deadline deadline) {
    // No window is active during a drag.
    if (!compositor_.is_button_down) {
      const std::vector<Window> windows = listed.list({.patience = Duration{500}}, deadline);
      const auto focused = std::ranges::find_if(windows, [&](const Window& window) {
        return window.needs_measuring && has_keyboard(window, deadline);
      });
      if (focused == windows.end()) return {};
      measure(*focused, deadline);
    }
    if (!measured_) return {};
    return {{measured_->window_handle, measured_->process.pid, measured_->outline->frame}};
  }

  std::optional<ShellTree> shell_;
  std::unique_ptr<WindowManager> x11_;
  /// The shell's windows and popups from front to back, as of the latest listing.
  std::vector<StackedWindow> stack_;
  std::optional<Window> measured_;
  Clock::time_point measured_at_;
};

}  // namespace

std::unique_ptr<StackingManager> make_window_manager(Compositor& compositor, SeatSource seat,
                                                     Deadline deadline) {
  return std::make_unique<MutterWindows>(compositor, std::move(seat), deadline);
}

}  // namespace deskhand::wayland::gnome
