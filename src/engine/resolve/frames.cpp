#include "engine/resolve/frames.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"
#include "platform/screen.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

ResolvedTarget window_only_target(Window window, std::vector<Window> listed) {
  return {.snapshot = {.window = std::move(window)}, .node = 0, .listed = std::move(listed)};
}

Frame plain_frame(const Rect& rect, std::optional<ResolvedTarget> owner = std::nullopt) {
  return {rect, rect.width, rect.height, std::move(owner)};
}

void require_on_screen(const Window& window) {
  if (window.state == WindowState::Minimized) {
    throw Error(Code::Blocked,
                formatted("{} is minimized{}, and so has no pixels", short_label(window),
                          window.may_be_on_other_workspace ? " or on another workspace" : ""),
                formatted("`windows restore {}` brings it back", window.ref.text()));
  }
  if (!window.rect)
    throw Error(Code::Unsupported,
                formatted("the system does not tell where {} is", short_label(window)),
                "use `snapshot` and refs");
}

Frame control_frame(Session& session, const TargetQuery& query, Purpose purpose) {
  ResolvedTarget target = resolve(session, query, purpose, {.exact_bounds = true});
  if (const Window& window = target.snapshot.window;
      window.needs_measuring && window.state != WindowState::Minimized) {
    // This brings the window to the front, and throws if it cannot be measured there.
    measured(session, window);
    target = resolve(session, query, purpose, {.exact_bounds = true});
  }
  if (target.snapshot.window.kind != WindowKind::Popup) require_on_screen(target.snapshot.window);
  if (target.control().states.has(State::Offscreen) || shown_part(target).empty()) {
    throw Error(Code::NotInvokable,
                formatted("{} has no place on the screen", short_label(target.element())),
                formatted("`scroll-to {}` brings it into view", target.ref.text()));
  }
  const Rect bounds = *target.control().bounds;
  return plain_frame(bounds, std::move(target));
}

Frame monitor_frame(Session& session, std::uint64_t id) {
  for (const Display& display : session.platform().screen().displays(session.deadline)) {
    if (static_cast<std::uint64_t>(display.id) == id) return plain_frame(display.rect);
  }
  throw Error(Code::NotFound, formatted("there is no monitor {}", id), "`displays` lists them");
}

/// Returns the listed window that has the handle of `stacked`. For a popup that is not listed,
/// returns a window of the same process, preferably the focused window. Otherwise returns a window
/// without a ref.
ResolvedTarget owner_of_stacked_window(Session& session, const StackedWindow& stacked) {
  std::vector<Window> listed =
      session.windows({.patience = session.timing.bystander, .with_shell = true});
  auto owner = stacked.window_handle == 0
                   ? listed.end()
                   : std::ranges::find(listed, stacked.window_handle, &Window::window_handle);
  for (const bool must_be_focused : {true, false}) {
    if (owner != listed.end() || !stacked.is_popup || stacked.pid == 0) break;
    owner = std::ranges::find_if(listed, [&](const Window& window) {
      return window.process.pid == stacked.pid && (window.focused || !must_be_focused);
    });
  }
  if (owner != listed.end()) {
    ChosenWindow chosen = choose_window(session, owner->ref);
    return window_only_target(std::move(chosen.window), std::move(chosen.listed));
  }
  Window unlisted{.window_handle = stacked.window_handle,
                  .process = {stacked.pid},
                  .kind = WindowKind::Popup,
                  .rect = stacked.rect};
  unlisted.is_caller = stacked.pid != 0 && session.platform().processes().is_callers(unlisted);
  return window_only_target(std::move(unlisted), std::move(listed));
}

/// Returns how far a window has moved since the picture was taken, and sets `now` to the window's
/// current state. Throws `stale_ref` if the window is no longer on screen or was resized.
Point shift_since(Session& session, const StackedWindow& then, const std::string& handle,
                  StackedWindow& now) {
  const std::vector<StackedWindow> stack = session.platform().screen().stack(session.deadline);
  const auto found = std::ranges::find_if(stack, [&](const StackedWindow& stacked) {
    return stacked.window_handle == then.window_handle && stacked.pid == then.pid;
  });
  if (found == stack.end() || !found->rect.same_size(then.rect)) {
    throw Error(Code::StaleRef,
                formatted("{} is stale: the window that it shows {}", handle,
                          found == stack.end() ? "has closed, or is minimized" : "was resized"),
                "take a fresh picture with `capture`");
  }
  now = *found;
  return {now.rect.x - then.rect.x, now.rect.y - then.rect.y};
}

Frame picture_frame(Session& session, std::uint64_t number) {
  const ImageRecord picture = look_up_image(session, number);
  Frame frame{
      .rect = picture.rect, .width = picture.width, .height = picture.height, .picture = picture};
  const auto subject =
      std::ranges::find(picture.stack, picture.subject, &StackedWindow::window_handle);
  if (subject == picture.stack.end()) return frame;
  StackedWindow now;
  const Point shift = shift_since(session, *subject, formatted("img:{}", number), now);
  frame.rect.x += shift.x;
  frame.rect.y += shift.y;
  frame.owner = owner_of_stacked_window(session, now);
  return frame;
}

/// A point in a picture belongs to the window that was drawn there. If that window has moved, the
/// point moves with it.
ResolvedTarget resolve_in_picture(Session& session, const Frame& frame, const std::string& handle,
                                  Point point) {
  const ImageRecord& picture = *frame.picture;
  const Point then{point.x - frame.rect.x + picture.rect.x,
                   point.y - frame.rect.y + picture.rect.y};
  const auto drawn = std::ranges::find_if(
      picture.stack, [&](const StackedWindow& stacked) { return stacked.rect.contains(then); });
  StackedWindow now{.rect = picture.rect};
  const Point shift =
      drawn == picture.stack.end() ? Point{} : shift_since(session, *drawn, handle, now);
  ResolvedTarget target = frame.owner && now.window_handle == picture.subject
                              ? *frame.owner
                              : owner_of_stacked_window(session, now);
  target.pointer =
      PointerTarget{.point = {then.x + shift.x, then.y + shift.y},
                    .window_handle = now.window_handle,
                    .can_be_raised = now.window_handle == target.snapshot.window.window_handle};
  return target;
}

}  // namespace

Rect Frame::on_desktop(const Rect& region) const {
  if (region.empty() || intersection(region, {0, 0, width, height}) != region) {
    throw Error(
        Code::BadArgument,
        formatted(
            "{},{}{} is outside its frame, which is {}x{}", region.x, region.y,
            region.same_size({0, 0, 1, 1}) ? "" : formatted(" {}x{}", region.width, region.height),
            width, height),
        "count pixels from the frame's own top left");
  }
  const auto scaled = [](std::int64_t length, int real, int own) {
    return static_cast<int>(length * real / own);
  };
  const int left = scaled(region.x, rect.width, width);
  const int top = scaled(region.y, rect.height, height);
  return {rect.x + left, rect.y + top, scaled(region.right(), rect.width, width) - left,
          scaled(region.bottom(), rect.height, height) - top};
}

Frame find_frame(Session& session, const TargetQuery& query, Purpose purpose) {
  const auto* point = std::get_if<FramePoint>(&query.target);
  if (point == nullptr) return control_frame(session, query, purpose);
  const std::string& name = point->frame;
  if (name.starts_with('e')) return control_frame(session, {.target = parse_target(name)}, purpose);
  if (name == "virtual")
    return plain_frame(virtual_screen(session.platform().screen().displays(session.deadline)));
  if (name.starts_with('w')) {
    ChosenWindow chosen = choose_window(session, parse_window_target(name));
    // An estimate is good enough for a picture, which should not raise its window.
    const bool may_estimate =
        purpose == Purpose::Read && chosen.window.rect && !chosen.window.focused;
    if (!may_estimate && chosen.window.state != WindowState::Minimized)
      chosen.window = measured(session, chosen.window);
    require_on_screen(chosen.window);
    const Rect rect = *chosen.window.rect;
    return plain_frame(rect,
                       window_only_target(std::move(chosen.window), std::move(chosen.listed)));
  }
  const auto number =
      static_cast<std::uint64_t>(parse_integer(name.substr(name.find(':') + 1)).value_or(0));
  return name.starts_with("img:") ? picture_frame(session, number) : monitor_frame(session, number);
}

ResolvedTarget resolve_any(Session& session, const TargetQuery& query, Purpose purpose) {
  const auto* asked = std::get_if<FramePoint>(&query.target);
  if (asked == nullptr) return resolve(session, query, purpose);
  const Frame frame = find_frame(session, query, purpose);
  const Point offset = asked->offset.value_or(Point{frame.width / 2, frame.height / 2});
  const Point point = frame.on_desktop({offset.x, offset.y, 1, 1}).centre();
  if (frame.picture) return resolve_in_picture(session, frame, asked->frame, point);
  if (!frame.owner) return resolve_pixel(session, point);
  ResolvedTarget target = *frame.owner;
  if (target.ref && !shown_part(target).contains(point)) {
    throw Error(Code::NotInvokable,
                formatted("that point of {} is scrolled away", short_label(target.element())),
                "`scroll` until it shows");
  }
  target.pointer = PointerTarget{.point = point,
                                 .window_handle = target.snapshot.window.window_handle,
                                 .or_own_popup = !target.ref || is_floating(target),
                                 .can_be_raised = true};
  return target;
}

ResolvedTarget resolve_pixel(Session& session, Point point) {
  Screen& screen = session.platform().screen();
  const StackedWindow stacked =
      screen.window_at(point, session.deadline)
          .value_or(StackedWindow{.rect = virtual_screen(screen.displays(session.deadline))});
  ResolvedTarget target = owner_of_stacked_window(session, stacked);
  target.pointer = PointerTarget{.point = point, .window_handle = stacked.window_handle};
  return target;
}

Rect shown_part(const ResolvedTarget& target) {
  const Tree& tree = target.snapshot.tree();
  Rect part = target.control().bounds.value_or(Rect{});
  if (is_floating(target)) return part;
  for (NodeIndex outer = target.control().parent; outer != no_node && outer != 0;
       outer = tree[outer].parent) {
    // A container that does not overlap the control clips nothing. For example, a page lies outside
    // its tab, and a tree item lies outside its parent item.
    const Rect rest = intersection(part, tree[outer].bounds.value_or(Rect{}));
    if (!rest.empty()) part = rest;
  }
  return intersection(part, target.snapshot.window.rect.value_or(part));
}

bool is_floating(const ResolvedTarget& target) {
  const Tree& tree = target.snapshot.tree();
  for (NodeIndex outer = target.control().parent; outer != no_node; outer = tree[outer].parent) {
    if (Roles{Role::Menu, Role::MenuItem, Role::ComboBox}.has(tree[outer].role) ||
        tree[outer].traits.has(Trait::Floating))
      return true;
  }
  return target.snapshot.window.kind == WindowKind::Popup;
}

}  // namespace deskhand
