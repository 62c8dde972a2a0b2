#include "platform/linux/x11/screen.hpp"

#include <xcb/composite.h>
#include <xcb/randr.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <ranges>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "imaging/picture.hpp"
#include "os/posix/delay_load.hpp"
#include "platform/linux/x11/input.hpp"
#include "platform/linux/x11/windows.hpp"

namespace deskhand::x11 {
namespace {

constexpr const char* composite_library = "libxcb-composite.so.0";
constexpr const char* randr_library = "libxcb-randr.so.0";

DELAY_LOAD(composite_library, xcb_composite_query_version);
DELAY_LOAD(composite_library, xcb_composite_redirect_window);
DELAY_LOAD(composite_library, xcb_composite_name_window_pixmap);
DELAY_LOAD(randr_library, xcb_randr_get_monitors);
DELAY_LOAD(randr_library, xcb_randr_get_monitors_monitors_iterator);
DELAY_LOAD(randr_library, xcb_randr_monitor_info_next);

/// Returns the window's rectangle in desktop coordinates, or an empty rectangle if the window has
/// closed.
Rect area_of(Connection& x, xcb_window_t window, Deadline deadline) {
  const auto asked = xcb_translate_coordinates(x.get(), window, x.root(), 0, 0);
  const auto size = x.await<xcb_get_geometry_reply_t>(xcb_get_geometry(x.get(), window), deadline);
  const auto origin = x.await<xcb_translate_coordinates_reply_t>(asked, deadline);
  return size && origin ? Rect{origin->dst_x, origin->dst_y, size->width, size->height} : Rect{};
}

/// X11 has one scale for all monitors.
double scale_of(Connection& x, Deadline deadline) {
  constexpr std::string_view setting = "Xft.dpi:";
  const std::string resources = x.text(x.ask(x.root(), XCB_ATOM_RESOURCE_MANAGER), deadline);
  for (const std::string_view line : split(resources, '\n')) {
    if (line.starts_with(setting))
      return parse_number(trim(line.substr(setting.size()))).value_or(96) / 96;
  }
  return 1;
}

std::string name_of_atom(Connection& x, xcb_atom_t atom, Deadline deadline) {
  const auto reply = x.await<xcb_get_atom_name_reply_t>(xcb_get_atom_name(x.get(), atom), deadline);
  return reply ? repair_utf8({xcb_get_atom_name_name(reply.get()), reply->name_len}) : "";
}

/// Maps each child of the root window that holds a program's window to that program's window.
std::map<xcb_window_t, xcb_window_t> clients_by_frame(Connection& x, Deadline deadline) {
  constexpr int max_depth = 8;
  std::map<xcb_window_t, xcb_window_t> clients;
  for (const xcb_window_t client :
       x.numbers(x.ask(x.root(), Atom::ClientListStacking), deadline).value_or(Numbers())) {
    xcb_window_t frame = client;
    for (int level = 0; level < max_depth; ++level) {
      const auto tree = x.await<xcb_query_tree_reply_t>(xcb_query_tree(x.get(), frame), deadline);
      if (!tree || tree->parent == x.root()) break;
      frame = tree->parent;
    }
    clients[frame] = client;
  }
  return clients;
}

StackedWindow stacked_window_of(Connection& x, xcb_window_t frame,
                                const std::map<xcb_window_t, xcb_window_t>& clients,
                                Deadline deadline) {
  const bool is_managed = clients.contains(frame);
  const xcb_window_t own = is_managed ? clients.at(frame) : frame;
  const auto attributes =
      x.await<xcb_get_window_attributes_reply_t>(xcb_get_window_attributes(x.get(), own), deadline);
  const Numbers shadow = x.numbers(x.ask(own, Atom::GtkFrameExtents), deadline).value_or(Numbers());
  return {.window_handle = own,
          .pid = pid_of(x, own, deadline),
          .rect = without_shadow(area_of(x, frame, deadline), shadow),
          .is_popup = !is_managed && attributes && attributes->override_redirect != 0};
}

/// Returns nothing if the drawable no longer exists, or does not contain all of `area`.
std::optional<Image> fetch_pixels(Connection& x, xcb_drawable_t drawable, const Rect& area,
                                  Deadline deadline) {
  const auto reply = x.await<xcb_get_image_reply_t>(
      xcb_get_image(x.get(), XCB_IMAGE_FORMAT_Z_PIXMAP, drawable, static_cast<std::int16_t>(area.x),
                    static_cast<std::int16_t>(area.y), static_cast<std::uint16_t>(area.width),
                    static_cast<std::uint16_t>(area.height), ~0U),
      deadline);
  if (!reply) return std::nullopt;
  Image image(area.width, area.height);
  const auto size = static_cast<std::size_t>(xcb_get_image_data_length(reply.get()));
  if ((reply->depth != 24 && reply->depth != 32) || size != image.pixels.size() * sizeof(Pixel) ||
      xcb_get_setup(x.get())->image_byte_order != XCB_IMAGE_ORDER_LSB_FIRST) {
    throw Error(
        Code::Unsupported,
        formatted("pictures need a screen with 24 bits of colour, and this has {}", reply->depth),
        "start the X server with a depth of 24");
  }
  std::memcpy(image.pixels.data(), xcb_get_image_data(reply.get()), size);
  return image;
}

class X11Screen : public Screen {
 public:
  explicit X11Screen(Connection& x) : x_(x) {}

  std::vector<Display> displays(Deadline deadline) override {
    const double scale = scale_of(x_, deadline);
    std::vector<Display> found;
    // A server older than RandR 1.5 answers with an error.
    const auto reply = x_.has_extension("RANDR", deadline)
                           ? x_.await<xcb_randr_get_monitors_reply_t>(
                                 xcb_randr_get_monitors(x_.get(), x_.root(), 1), deadline)
                           : nullptr;
    for (auto at = reply ? xcb_randr_get_monitors_monitors_iterator(reply.get())
                         : xcb_randr_monitor_info_iterator_t{};
         at.rem > 0; xcb_randr_monitor_info_next(&at)) {
      const xcb_randr_monitor_info_t& monitor = *at.data;
      found.push_back({static_cast<int>(found.size()) + 1,
                       name_of_atom(x_, monitor.name, deadline),
                       {monitor.x, monitor.y, monitor.width, monitor.height},
                       monitor.primary != 0,
                       scale});
    }
    if (found.empty())
      found.push_back({1, "screen", area_of(x_, x_.root(), deadline), true, scale});
    if (std::ranges::none_of(found, &Display::primary)) found.front().primary = true;
    return found;
  }

  std::vector<StackedWindow> stack(Deadline deadline) override { return list_stack(x_, deadline); }

  std::optional<StackedWindow> window_at(Point point, Deadline deadline) override {
    const auto under = x_.await<xcb_translate_coordinates_reply_t>(
        xcb_translate_coordinates(x_.get(), x_.root(), x_.root(),
                                  static_cast<std::int16_t>(point.x),
                                  static_cast<std::int16_t>(point.y)),
        deadline);
    if (!under || under->child == XCB_NONE) return std::nullopt;
    return stacked_window_of(x_, under->child, clients_by_frame(x_, deadline), deadline);
  }

  Image grab(const Rect& area, Deadline deadline) override {
    const Rect inside = intersection(area, area_of(x_, x_.root(), deadline));
    Image image =
        inside.empty() ? Image() : fetch_pixels(x_, x_.root(), inside, deadline).value_or(Image());
    if (area.same_size({0, 0, image.width, image.height})) return image;
    return cropped(image, {area.x - inside.x, area.y - inside.y, area.width, area.height});
  }

  /// X11 does not keep the pixels of a covered window. A redirected window gets its own pixels,
  /// which start as a copy of the screen, and the server asks the program to draw the rest.
  std::optional<Image> grab_window(const Window& window, Deadline deadline) override {
    constexpr Duration time_to_draw{1000};
    constexpr Duration poll_interval{25};
    require_x11_window(window);
    const auto id = static_cast<xcb_window_t>(window.window_handle);
    if (!window.rect || !x_.has_extension("Composite", deadline)) return std::nullopt;
    if (drawn_.contains(id)) return own_pixels(id, *window.rect, deadline);
    x_.await<xcb_composite_query_version_reply_t>(xcb_composite_query_version(x_.get(), 0, 2),
                                                  deadline);
    // The redirection ends when our connection closes.
    xcb_composite_redirect_window(x_.get(), id, XCB_COMPOSITE_REDIRECT_AUTOMATIC);
    if (window.unresponsive) return std::nullopt;
    const Deadline drawing_deadline = deadline.within(time_to_draw);
    await_program(x_, id, drawing_deadline);
    std::optional<Digest> earlier;
    // A window with an animation never looks the same twice.
    for (int polls_left = 4;;) {
      std::optional<Image> image = own_pixels(id, *window.rect, deadline);
      if (!image) return std::nullopt;
      const Digest now = digest_of(*image);
      const bool has_drawn = now != digest_of(grab(*window.rect, deadline)) && !is_blank(*image);
      if (has_drawn && (now == earlier || --polls_left == 0 || drawing_deadline.passed())) {
        drawn_.insert(id);
        return image;
      }
      if (drawing_deadline.passed()) return std::nullopt;
      earlier = now;
      drawing_deadline.sleep(poll_interval);
    }
  }

 private:
  std::optional<Image> own_pixels(xcb_window_t window, const Rect& rect, Deadline deadline) {
    const Rect whole = area_of(x_, window, deadline);
    const auto size =
        x_.await<xcb_get_geometry_reply_t>(xcb_get_geometry(x_.get(), window), deadline);
    const int border = size ? size->border_width : 0;
    const xcb_pixmap_t pixmap = xcb_generate_id(x_.get());
    xcb_composite_name_window_pixmap(x_.get(), window, pixmap);
    std::optional<Image> image = fetch_pixels(
        x_, pixmap, {rect.x - whole.x + border, rect.y - whole.y + border, rect.width, rect.height},
        deadline);
    xcb_free_pixmap(x_.get(), pixmap);
    return image;
  }

  Connection& x_;
  /// The windows that were redirected, and that their programs have drawn since then.
  std::set<xcb_window_t> drawn_;
};

}  // namespace

std::unique_ptr<Screen> make_screen(Connection& x) { return std::make_unique<X11Screen>(x); }

std::vector<StackedWindow> list_stack(Connection& x, Deadline deadline) {
  const auto clients = clients_by_frame(x, deadline);
  std::vector<std::pair<xcb_window_t, xcb_get_window_attributes_cookie_t>> asked;
  for (const xcb_window_t frame : children_of_root(x, deadline))
    asked.emplace_back(frame, xcb_get_window_attributes(x.get(), frame));
  std::vector<StackedWindow> found;
  for (const auto& [frame, cookie] : std::views::reverse(asked)) {
    const auto attributes = x.await<xcb_get_window_attributes_reply_t>(cookie, deadline);
    if (attributes && attributes->map_state == XCB_MAP_STATE_VIEWABLE &&
        attributes->_class == XCB_WINDOW_CLASS_INPUT_OUTPUT) {
      found.push_back(stacked_window_of(x, frame, clients, deadline));
    }
  }
  return found;
}

}  // namespace deskhand::x11
