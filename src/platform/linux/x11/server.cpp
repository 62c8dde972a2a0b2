#include "platform/linux/x11/server.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/x11/arrange.hpp"
#include "platform/linux/x11/clipboard.hpp"
#include "platform/linux/x11/input.hpp"
#include "platform/linux/x11/screen.hpp"
#include "platform/linux/x11/windows.hpp"

namespace deskhand::x11 {
namespace {

/// Gives a window that the window manager does not list the rectangle of the unmanaged X11 window
/// that matches its own extents at some scale.
void place_popup(Window& window, const Rect& own, std::vector<Popup>& popups) {
  if (window.kind == WindowKind::Dialog || own.empty()) return;
  const auto popup = std::ranges::find_if(popups, [&](const Popup& one) {
    const double scale = static_cast<double>(one.rect.width) / own.width;
    const auto is_near = [&](int real, int reported) {
      return std::abs(real - (reported * scale)) <= 16 + (std::abs(real) / 8.0);
    };
    return one.pid == window.process.pid && is_near(one.rect.x, own.x) &&
           is_near(one.rect.y, own.y) && is_near(one.rect.height, own.height);
  });
  if (popup == popups.end()) return;
  window.kind = WindowKind::Popup;
  window.window_handle = popup->handle;
  window.rect = popup->rect;
  popups.erase(popup);
}

class X11Windows : public WindowManager {
 public:
  explicit X11Windows(Connection& x) : x_(x) {}

  Flags<WindowAbility> abilities() const override {
    return {WindowAbility::ListsEveryWindow, WindowAbility::KnowsModalDialogs};
  }

  NativeWindows native_windows(Deadline deadline) override {
    return {list_windows(x_, deadline), list_popups(x_, deadline)};
  }

  void place_accessible_windows(std::vector<Window>& windows, const ExtentsByKey& extents,
                                std::vector<Popup>& popups, Deadline /*deadline*/) override {
    std::set<std::uint64_t> drag_icons;
    for (const Popup& popup : popups) {
      if (popup.is_drag_icon) drag_icons.insert(popup.handle);
    }
    for (Window& window : windows) {
      if (window.window_handle == 0) place_popup(window, extents.at(window.native_id.key), popups);
      window.can_be_activated = window.window_handle != 0;
    }
    std::erase_if(windows,
                  [&](const Window& window) { return drag_icons.contains(window.window_handle); });
  }

  void activate(const Window& window, Deadline deadline) override {
    x11::activate(x_, id_of(window), deadline);
  }

  bool has_keyboard(const Window& window, Deadline deadline) override {
    const std::vector<xcb_window_t> lineage = focus_lineage(x_, deadline);
    // A popup gets the keys through a grab, while the focus stays with its program's window.
    return window.kind == WindowKind::Popup || is_focused_inner_dialog(window)
               ? belongs_to_process(x_, lineage, window.process.pid, deadline)
               : std::ranges::find(lineage, window.window_handle) != lineage.end();
  }

  SentBy send(const Window& window, WindowCommand command, Deadline deadline) override {
    require_x11_window(window);
    send_command(x_, window, command, deadline);
    return SentBy::Request;
  }

  void place(const Window& window, const Rect& rect, Deadline deadline) override {
    place_window(x_, id_of(window), rect, deadline);
  }

  /// A sandboxed or remote program reports a pid that belongs to another process on this machine.
  bool disconnect_if_foreign(const Window& window, Deadline deadline) override {
    const auto id = static_cast<xcb_window_t>(window.window_handle);
    if (id == 0 || (window.process.start != 0 && window.process_name != "ssh" &&
                    client_pid(x_, id, deadline) == window.process.pid))
      return false;
    xcb_kill_client(x_.get(), id);
    x_.sync(deadline);
    return true;
  }

 private:
  static xcb_window_t id_of(const Window& window) {
    require_x11_window(window);
    return static_cast<xcb_window_t>(window.window_handle);
  }

  Connection& x_;
};

class X11Server : public DisplayServer {
 public:
  X11Server(Connection& x, sd_bus* bus, const Context& context)
      : x_(x), bus_(bus), context_(context), windows_(x) {}

  WindowManager& window_manager() override { return windows_; }
  std::unique_ptr<Input> make_input(Accessibility& /*accessibility*/, Deadline deadline) override {
    return x11::make_input(x_, bus_, context_, deadline);
  }
  std::unique_ptr<Screen> make_screen(Windows& /*listed*/) override { return x11::make_screen(x_); }
  std::unique_ptr<Clipboard> make_clipboard() override { return x11::make_clipboard(x_, context_); }

  std::vector<Check> diagnose(bool /*fix*/, Deadline deadline) override {
    Check check{"real input", Check::Outcome::Warning,
                "X11 display " + quote_if_needed(variable(context_.environment, "DISPLAY"))};
    if (!x_.has_extension("XTEST", deadline)) {
      check.detail += " has no XTEST";
      check.remedy =
          "`click` and `fill` work all the same; for `type` and `key`, use `deskhand desktop "
          "start`";
    } else if (!has_window_manager(x_, deadline)) {
      check.detail += " has no window manager";
      check.remedy = "run one, such as openbox, so that dialogs get the focus";
    } else {
      check.outcome = Check::Outcome::Ok;
    }
    return {check};
  }

 private:
  Connection& x_;
  sd_bus* bus_;
  const Context& context_;
  X11Windows windows_;
};

}  // namespace

std::unique_ptr<DisplayServer> make_server(Connection& x, sd_bus* accessibility_bus,
                                           const Context& context) {
  return std::make_unique<X11Server>(x, accessibility_bus, context);
}

std::unique_ptr<WindowManager> make_window_manager(Connection& x) {
  return std::make_unique<X11Windows>(x);
}

}  // namespace deskhand::x11
