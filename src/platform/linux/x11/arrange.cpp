#include "platform/linux/x11/arrange.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "platform/linux/x11/windows.hpp"

namespace deskhand::x11 {
namespace {

/// Requests name a pager as their source, because window managers obey a pager without applying
/// their rules for programs.
constexpr std::uint32_t pager = 2;

void set_maximized(Connection& x, xcb_window_t window, bool on) {
  x.send_message(x.root(), window, Atom::State,
                 {on ? 1U : 0U, x.atom(Atom::StateMaximizedVertically),
                  x.atom(Atom::StateMaximizedHorizontally), pager});
  if (!on)
    x.send_message(x.root(), window, Atom::State, {0U, x.atom(Atom::StateFullScreen), 0U, pager});
}

/// Sends the request directly to the program. If a program does not support the request, a window
/// manager would disconnect the program, and its unsaved work would be lost.
void ask_to_close(Connection& x, xcb_window_t window, Deadline deadline) {
  const Numbers protocols =
      x.numbers(x.ask(window, Atom::WmProtocols), deadline).value_or(Numbers());
  if (std::ranges::find(protocols, x.atom(Atom::DeleteWindow)) == protocols.end()) {
    throw Error(Code::NotInvokable, "the window cannot be asked to close",
                "use its own command for that, or `quit --force`");
  }
  x.send_message(window, window, Atom::WmProtocols, {x.atom(Atom::DeleteWindow), XCB_CURRENT_TIME});
}

}  // namespace

void send_command(Connection& x, const Window& window, WindowCommand command, Deadline deadline) {
  const auto id = static_cast<xcb_window_t>(window.window_handle);
  constexpr std::uint32_t iconic = 3;
  if (command == WindowCommand::Close) {
    ask_to_close(x, id, deadline);
  } else if (!has_window_manager(x, deadline)) {
    throw Error(Code::Unsupported, "this needs a window manager, and none is running",
                "run one, such as openbox");
  } else if (command == WindowCommand::Minimize) {
    x.send_message(x.root(), id, Atom::ChangeState, {iconic});
  } else {
    if (window.state == WindowState::Minimized) xcb_map_window(x.get(), id);
    set_maximized(x, id, command == WindowCommand::Maximize);
  }
  x.sync(deadline);
}

void place_window(Connection& x, xcb_window_t window, const Rect& rect, Deadline deadline) {
  const Rect inset = without_shadow(
      {}, x.numbers(x.ask(window, Atom::GtkFrameExtents), deadline).value_or(Numbers()));
  const std::array sides{static_cast<std::uint32_t>(rect.x - inset.x),
                         static_cast<std::uint32_t>(rect.y - inset.y),
                         static_cast<std::uint32_t>(rect.width - inset.width),
                         static_cast<std::uint32_t>(rect.height - inset.height)};
  constexpr std::uint16_t all_four = XCB_CONFIG_WINDOW_X | XCB_CONFIG_WINDOW_Y |
                                     XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT;
  if (has_window_manager(x, deadline)) {
    // With static gravity, the position is that of the window itself and not of its frame.
    const std::uint32_t flags =
        XCB_GRAVITY_STATIC | (std::uint32_t{all_four} << 8U) | (pager << 12U);
    x.send_message(x.root(), window, Atom::MoveResize,
                   {flags, sides[0], sides[1], sides[2], sides[3]});
  } else {
    xcb_configure_window(x.get(), window, all_four, sides.data());
  }
  x.sync(deadline);
}

}  // namespace deskhand::x11
