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

/// A position, and the gravity by which the window manager must interpret it.
struct Placement {
  Point position;
  std::uint32_t gravity = XCB_GRAVITY_STATIC;
};

/// Expresses the position of the window itself in the gravity that the window has asked for. With
/// any other gravity, Openbox 3.6 stores a wrong position: it later restores the window beside its
/// place, and ignores a move back.
Placement in_own_gravity(Connection& x, xcb_window_t window, Point position, Deadline deadline) {
  // ICCCM 4.1.2.3 gives the layout of WM_NORMAL_HINTS.
  constexpr std::uint32_t has_gravity = 1U << 9U;
  constexpr std::size_t gravity_index = 17;
  const Numbers hints =
      x.numbers(x.ask(window, XCB_ATOM_WM_NORMAL_HINTS), deadline).value_or(Numbers());
  const Numbers frame = x.numbers(x.ask(window, x.intern("_NET_FRAME_EXTENTS", deadline)), deadline)
                            .value_or(Numbers());
  const std::uint32_t gravity = hints.size() > gravity_index && (hints.front() & has_gravity) != 0
                                    ? hints[gravity_index]
                                    : std::uint32_t{XCB_GRAVITY_NORTH_WEST};
  // With static gravity, the position is that of the window itself and not of its frame.
  if (frame.size() != 4 || gravity < XCB_GRAVITY_NORTH_WEST || gravity > XCB_GRAVITY_SOUTH_EAST)
    return {position};
  // The nine gravities name the corners, the edges and the centre of the frame, row by row.
  const auto shift = [](std::uint32_t before, std::uint32_t after, std::uint32_t halves) {
    return static_cast<int>(((before + after) * halves / 2) - before);
  };
  return {{position.x + shift(frame[0], frame[1], (gravity - 1) % 3),
           position.y + shift(frame[2], frame[3], (gravity - 1) / 3)},
          gravity};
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
    const auto [position, gravity] =
        in_own_gravity(x, window, {rect.x - inset.x, rect.y - inset.y}, deadline);
    const std::uint32_t flags = gravity | (std::uint32_t{all_four} << 8U) | (pager << 12U);
    x.send_message(x.root(), window, Atom::MoveResize,
                   {flags, static_cast<std::uint32_t>(position.x),
                    static_cast<std::uint32_t>(position.y), sides[2], sides[3]});
  } else {
    xcb_configure_window(x.get(), window, all_four, sides.data());
  }
  x.sync(deadline);
}

}  // namespace deskhand::x11
