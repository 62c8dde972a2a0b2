#include "engine/capture/camera.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/format.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/resolve/window_choice.hpp"
#include "imaging/picture.hpp"
#include "platform/screen.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

TargetQuery subject_of(Session& session, const Framing& framing) {
  if (framing.target) return *framing.target;
  return {.target =
              FramePoint{framing.window ? choose_window(session, framing.window).window.ref.text()
                                        : "virtual"}};
}

/// A window on another workspace has no pixels. It comes forward if that disturbs nobody.
Frame shown_frame(Session& session, const TargetQuery& subject) {
  Frame frame = find_frame(session, subject, Purpose::Read);
  if (!frame.owner || !frame.owner->snapshot.window.on_other_workspace) return frame;
  const Window& window = frame.owner->snapshot.window;
  if (!is_real_input_automatic(session)) {
    throw Error(Code::Blocked,
                formatted("{} is on another workspace, and so has no pixels", short_label(window)),
                formatted("`windows focus {}` brings it forward", window.ref.text()));
  }
  bring_to_front(session, window);
  // The program draws the window anew once the window is shown.
  session.deadline.sleep(session.timing.first_change);
  return find_frame(session, subject, Purpose::Read);
}

}  // namespace

Camera::Camera(Session& session, const Framing& framing) : session_(session) {
  const Frame frame = shown_frame(session, subject_of(session, framing));
  if (!frame.owner || !frame.owner->snapshot.window.ref)
    session.policy.require_no_allowlist("a picture of the screen");
  const bool is_control = frame.owner && frame.owner->ref;
  Rect& rect = record_.rect;
  rect = is_control ? shown_part(*frame.owner) : frame.rect;
  if (framing.region) rect = frame.on_desktop(*framing.region);
  if (frame.owner && frame.owner->snapshot.window.ref && !(is_control && is_floating(*frame.owner)))
    window_ = frame.owner->snapshot.window;
  is_whole_ = !is_control && !framing.region && !frame.picture;
  const double scale =
      std::min({1.0, 1.0 * framing.max_width / rect.width, 1.0 * framing.max_height / rect.height});
  record_.width = std::max(1, static_cast<int>(std::lround(rect.width * scale)));
  record_.height = std::max(1, static_cast<int>(std::lround(rect.height * scale)));
  record_.desktop = session.platform().desktop_id(session.deadline);
}

Image Camera::shoot() {
  Screen& screen = session_.platform().screen();
  std::vector<StackedWindow> stack = screen.stack(session_.deadline);
  if (window_) follow(stack);
  const Rect& rect = record_.rect;
  std::erase_if(stack, [&](const StackedWindow& stacked) {
    return intersection(stacked.rect, rect).empty();
  });
  record_.stack = stack;

  const bool is_visible = !window_ || is_fully_visible(stack);
  // Under an allowlist the window's own drawing is preferred. On the screen, another program may
  // show through a translucent window.
  const bool prefers_own =
      session_.policy.allowlist && window_ && is_visible && !stack.front().is_popup;
  if (std::optional<Image> own = prefers_own ? grab_from_window() : std::nullopt)
    return *std::move(own);
  std::optional<Image> shown;
  if (is_visible) shown = screen.grab(rect, session_.deadline);
  if (shown && !(is_whole_ && is_blank(*shown))) return *std::move(shown);
  if (std::optional<Image> own = grab_from_window()) return *std::move(own);
  if (shown) {
    session_.notes.emplace_back(
        "the picture is one flat colour: nothing is drawn there, or it is protected from capture");
    return *std::move(shown);
  }
  session_.notes.emplace_back(formatted(
      "{0} is covered and gave only a blank frame or none, so this is the screen there, with "
      "{2}; `windows focus {1}` raises it",
      short_label(*window_), window_->ref.text(),
      session_.policy.allowlist ? "other programs in black" : "what covers it"));
  return screen.grab(rect, session_.deadline);
}

std::optional<Image> Camera::grab_from_window() {
  const std::optional<Image> own =
      window_ ? session_.platform().screen().grab_window(*window_, session_.deadline)
              : std::nullopt;
  if (!own || is_blank(*own)) return std::nullopt;
  record_.stack = {*stacked_};
  const Rect& rect = record_.rect;
  return cropped(*own,
                 {rect.x - window_->rect->x, rect.y - window_->rect->y, rect.width, rect.height});
}

void Camera::follow(const std::vector<StackedWindow>& stack) {
  const auto now = std::ranges::find(stack, window_->window_handle, &StackedWindow::window_handle);
  if (now == stack.end() || (stacked_ && !stacked_->rect.same_size(now->rect))) {
    throw Error(Code::StaleRef,
                formatted("{} {}", short_label(*window_),
                          now == stack.end() ? "is not on the screen" : "was resized"),
                "see where it is with `windows`");
  }
  for (Rect* moved : {&record_.rect, &*window_->rect}) {
    moved->x += now->rect.x - stacked_.value_or(*now).rect.x;
    moved->y += now->rect.y - stacked_.value_or(*now).rect.y;
  }
  stacked_ = *now;
  record_.subject = now->window_handle;
}

/// Returns whether the captured area lies wholly on the monitors, and is not covered. The program's
/// own menus and tooltips do not count as covering, because they belong in the picture.
bool Camera::is_fully_visible(const std::vector<StackedWindow>& stack) const {
  const auto cover = std::ranges::find_if(stack, [&](const StackedWindow& stacked) {
    return stacked.window_handle == stacked_->window_handle || !stacked.is_popup ||
           stacked.pid != stacked_->pid;
  });
  if (cover == stack.end() || cover->window_handle != stacked_->window_handle) return false;
  std::int64_t unseen = std::int64_t{record_.rect.width} * record_.rect.height;
  for (const Display& display : session_.platform().screen().displays(session_.deadline)) {
    const Rect part = intersection(display.rect, record_.rect);
    unseen -= std::int64_t{part.width} * part.height;
  }
  return unseen <= 0;
}

}  // namespace deskhand
