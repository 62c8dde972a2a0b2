#include "engine/desktop/arranging.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/format.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/locks.hpp"
#include "engine/resolve/window_choice.hpp"
#include "platform/screen.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

class Arranger {
 public:
  Arranger(Session& session, Window chosen) : window(std::move(chosen)), session_(session) {}

  void set_state(WindowState wanted, WindowCommand command) {
    // Microsoft Windows restores a minimized window to its previous state, which may be maximized.
    // A second request is then needed.
    for (int round = 0; round < 2 && window.state != wanted; ++round) {
      const WindowState was = window.state;
      session_.platform().windows().send(window, command, session_.deadline);
      if (!await([&] { return window.state != was; }) || window.state == WindowState::Unknown)
        break;
    }
    if (window.state == wanted) return;
    if (window.state == WindowState::Unknown) {
      session_.notes.emplace_back(
          "the desktop does not tell this window's state, because another window looks like it");
      return;
    }
    throw Error(Code::Failed,
                formatted("{} is still {}", short_label(window), name_of(window.state)),
                "the program or the window manager does not allow that for this window");
  }

  void place(const ArrangeRequest& request) {
    set_state(WindowState::Normal, WindowCommand::Restore);
    if (!window.rect)
      throw Error(Code::Unsupported,
                  formatted("the system does not tell where {} is", short_label(window)));
    const Rect was = *window.rect;
    const Rect wanted{request.x.value_or(was.x), request.y.value_or(was.y),
                      request.width.value_or(was.width), request.height.value_or(was.height)};
    const std::vector<Display> displays = session_.platform().screen().displays(session_.deadline);
    if (std::ranges::all_of(displays, [&](const Display& display) {
          return intersection(display.rect, wanted).empty();
        })) {
      throw Error(Code::BadArgument,
                  formatted("at {},{} the window would be on no monitor", wanted.x, wanted.y),
                  "`displays` lists the monitors");
    }
    // A window that moves to a monitor with another scale changes its own size, so the request is
    // sent a second time.
    for (int round = 0; round < 2 && window.rect && window.rect != wanted; ++round) {
      const Rect from = *window.rect;
      session_.platform().windows().place(window, wanted, session_.deadline);
      if (!await([&] { return window.rect != from; },
                 round == 0 ? session_.timing.activation : session_.timing.first_change))
        break;
    }
    if (window.rect == wanted) return;
    const std::string limits = placement_is_limited;
    if (window.rect == was)
      throw Error(Code::Failed,
                  formatted("{} is still at {},{} {}x{}", short_label(window), was.x, was.y,
                            was.width, was.height),
                  limits);
    session_.notes.push_back("that is not quite as asked: " + limits);
  }

  void reread() { window = choose_window(session_, window.ref).window; }

  Window window;

 private:
  bool await(const std::function<bool()>& has_begun) {
    return await(has_begun, session_.timing.activation);
  }

  /// Waits until the change has begun, and then until the window's rectangle stops changing.
  /// Returns whether the change began within `max_wait`.
  bool await(const std::function<bool()>& has_begun, Duration max_wait) {
    const Deadline patience = session_.deadline.within(max_wait);
    for (std::optional<Rect> earlier;; earlier = has_begun() ? window.rect : std::nullopt) {
      patience.sleep(session_.timing.quiet * 2);
      reread();
      if (has_begun() && window.rect == earlier) return true;
      if (patience.passed()) return has_begun();
    }
  }

  Session& session_;
};

}  // namespace

Arranged arrange_window(Session& session, const ArrangeRequest& request) {
  // The input lease is held because moving a window would disturb another command's drag.
  const std::shared_ptr<InputLease> lease = acquire_input(session);
  const Window before = choose_window(session, request.window).window;
  Arranger arranger(session, before);
  switch (request.how) {
    case Arrangement::Focus:
      // The window is always raised, because it may have the keyboard focus and still be covered.
      session.platform().windows().activate(before, session.deadline);
      if (!before.behind_modal) bring_to_front(session, before);
      poll_until(session, [&] {
        arranger.reread();
        return arranger.window.focused || before.behind_modal;
      });
      if (before.behind_modal)
        session.notes.emplace_back("its modal dialog takes the focus in its place: see `windows`");
      break;
    case Arrangement::Move:
    case Arrangement::Resize: arranger.place(request); break;
    case Arrangement::Minimize:
      arranger.set_state(WindowState::Minimized, WindowCommand::Minimize);
      break;
    case Arrangement::Maximize:
      arranger.set_state(WindowState::Maximized, WindowCommand::Maximize);
      break;
    case Arrangement::Restore:
      arranger.set_state(WindowState::Normal, WindowCommand::Restore);
      break;
  }
  const Window& after = arranger.window;
  if (after.state == WindowState::Unknown) return {request.how, after, Effect::Pending};
  const bool is_same =
      after.rect == before.rect && after.state == before.state && after.focused == before.focused;
  return {request.how, after, is_same ? Effect::Unchanged : Effect::Changed};
}

std::string_view name_of(Arrangement how) {
  constexpr auto words = std::to_array<std::string_view>(
      {"focus", "move", "resize", "minimize", "maximize", "restore"});
  static_assert(words.size() == static_cast<std::size_t>(Arrangement::Restore) + 1);
  return words.at(static_cast<std::size_t>(how));
}

}  // namespace deskhand
