#include "platform/linux/x11/windows.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include <xcb/res.h>

#include "base/text.hpp"
#include "os/linux/proc.hpp"
#include "os/posix/delay_load.hpp"
#include "platform/platform.hpp"

namespace deskhand::x11 {
namespace {

constexpr const char* res_library = "libxcb-res.so.0";

DELAY_LOAD(res_library, xcb_res_client_id_value_value);
DELAY_LOAD(res_library, xcb_res_query_client_ids);
DELAY_LOAD(res_library, xcb_res_query_client_ids_ids_iterator);

constexpr int max_window_depth = 32;

/// The requests for one window. All requests are sent before any reply is read.
struct WindowRequests {
  WindowRequests(Connection& x, xcb_window_t window)
      : id(window),
        name(x.ask(id, Atom::Name)),
        old_name(x.ask(id, XCB_ATOM_WM_NAME)),
        window_class(x.ask(id, XCB_ATOM_WM_CLASS)),
        role(x.ask(id, Atom::WmWindowRole)),
        pid(x.ask(id, Atom::Pid)),
        owner(x.ask(id, XCB_ATOM_WM_TRANSIENT_FOR)),
        states(x.ask(id, Atom::State)),
        types(x.ask(id, Atom::Type)),
        shadow(x.ask(id, Atom::GtkFrameExtents)),
        workspace(x.ask(id, Atom::Workspace)),
        attributes(xcb_get_window_attributes(x.get(), id)),
        size(xcb_get_geometry(x.get(), id)),
        origin(xcb_translate_coordinates(x.get(), id, x.root(), 0, 0)) {}

  xcb_window_t id;
  xcb_get_property_cookie_t name;
  xcb_get_property_cookie_t old_name;
  xcb_get_property_cookie_t window_class;
  xcb_get_property_cookie_t role;
  xcb_get_property_cookie_t pid;
  xcb_get_property_cookie_t owner;
  xcb_get_property_cookie_t states;
  xcb_get_property_cookie_t types;
  xcb_get_property_cookie_t shadow;
  xcb_get_property_cookie_t workspace;
  xcb_get_window_attributes_cookie_t attributes;
  xcb_get_geometry_cookie_t size;
  xcb_translate_coordinates_cookie_t origin;
};

/// The first hint has a bit that says whether the third hint, the decorations, is valid.
bool declines_decorations(Connection& x, xcb_window_t window, Deadline deadline) {
  const Numbers hints = x.numbers(x.ask(window, Atom::MotifHints), deadline).value_or(Numbers());
  return hints.size() > 2 && (hints[0] & 2U) != 0 && hints[2] == 0;
}

/// Takes the properties that give a window's workspace and the current workspace.
bool is_other_workspace(const std::optional<Numbers>& own, const std::optional<Numbers>& current) {
  constexpr std::uint32_t every_workspace = 0xFFFFFFFF;
  return own && current && !own->empty() && !current->empty() && own->front() != every_workspace &&
         own->front() != current->front();
}

std::optional<Window> read_window(Connection& x, const WindowRequests& asked, bool managed,
                                  Deadline deadline) {
  Window window;
  window.window_handle = asked.id;
  window.title = x.text(asked.name, deadline);
  if (std::string old_name = x.text(asked.old_name, deadline); window.title.empty()) {
    window.title = std::move(old_name);
  }
  window.process_name = split(x.text(asked.window_class, deadline), '\0').front();
  window.is_file_chooser = x.text(asked.role, deadline) == "GtkFileChooserDialog";
  window.process.pid = x.number(asked.pid, deadline);
  const xcb_window_t owner = x.number(asked.owner, deadline);
  const Numbers states = x.numbers(asked.states, deadline).value_or(Numbers());
  const Numbers types = x.numbers(asked.types, deadline).value_or(Numbers());
  const Numbers shadow = x.numbers(asked.shadow, deadline).value_or(Numbers());
  const auto attributes = x.await<xcb_get_window_attributes_reply_t>(asked.attributes, deadline);
  const auto size = x.await<xcb_get_geometry_reply_t>(asked.size, deadline);
  const auto origin = x.await<xcb_translate_coordinates_reply_t>(asked.origin, deadline);
  const auto has = [&](const Numbers& atoms, Atom name) {
    return std::ranges::find(atoms, x.atom(name)) != atoms.end();
  };
  if (!attributes || !size || !origin) return std::nullopt;
  if (!managed &&
      (attributes->map_state != XCB_MAP_STATE_VIEWABLE || attributes->override_redirect != 0)) {
    return std::nullopt;
  }
  window.rect = without_shadow({origin->dst_x, origin->dst_y, size->width, size->height}, shadow);
  window.owner_handle = owner == x.root() ? 0 : owner;
  if (owner != XCB_NONE || has(types, Atom::TypeDialog)) window.kind = WindowKind::Dialog;
  window.modal = has(states, Atom::StateModal);
  if (has(states, Atom::StateFullScreen) || (has(states, Atom::StateMaximizedVertically) &&
                                             has(states, Atom::StateMaximizedHorizontally))) {
    window.state = WindowState::Maximized;
  }
  if (has(states, Atom::StateHidden)) window.state = WindowState::Minimized;
  if (window.is_file_chooser) window.has_header_bar = declines_decorations(x, asked.id, deadline);
  if (window.process.pid == 0) window.process.pid = client_pid(x, asked.id, deadline);
  if (has(types, Atom::TypeDesktop)) window.shell_part = Surface::Desktop;
  if (has(types, Atom::TypeNotification)) window.shell_part = Surface::Notifications;
  if (has(types, Atom::TypeDock)) {
    window.shell_part = Surface::Taskbar;
    // X11 reports which process owns the tray, but not where in the panel the tray is.
    if (pid_of(x, x.owner_of(x.atom(Atom::TraySelection), deadline), deadline) ==
            window.process.pid &&
        window.process.pid != 0)
      window.tray = window.rect;
  }
  if (window.shell_part || has(types, Atom::TypeSplash)) window.kind = WindowKind::Popup;
  return window;
}

}  // namespace

std::vector<Window> list_windows(Connection& x, Deadline deadline) {
  const auto stacking = x.ask(x.root(), Atom::ClientListStacking);
  const auto active = x.ask(x.root(), Atom::ActiveWindow);
  const auto workspace = x.ask(x.root(), Atom::CurrentWorkspace);
  const std::optional<Numbers> managed = x.numbers(stacking, deadline);
  const std::optional<Numbers> current = x.numbers(workspace, deadline);
  Numbers focused{x.number(active, deadline)};
  if (!managed) focused = focus_lineage(x, deadline);
  std::vector<WindowRequests> requests;
  for (const xcb_window_t id : managed ? *managed : children_of_root(x, deadline)) {
    requests.emplace_back(x, id);
  }
  std::vector<Window> windows;
  for (const WindowRequests& asked : requests) {
    std::optional<Window> window = read_window(x, asked, managed.has_value(), deadline);
    const std::optional<Numbers> own = x.numbers(asked.workspace, deadline);
    if (!window) continue;
    window->on_other_workspace = is_other_workspace(own, current);
    window->focused = std::ranges::find(focused, asked.id) != focused.end();
    windows.push_back(*std::move(window));
  }
  std::ranges::reverse(windows);
  return windows;
}

std::vector<Popup> list_popups(Connection& x, Deadline deadline) {
  std::vector<std::pair<xcb_window_t, xcb_get_window_attributes_cookie_t>> asked;
  for (const xcb_window_t window : children_of_root(x, deadline))
    asked.emplace_back(window, xcb_get_window_attributes(x.get(), window));
  std::vector<Popup> popups;
  for (const auto& [id, cookie] : std::views::reverse(asked)) {
    const auto attributes = x.await<xcb_get_window_attributes_reply_t>(cookie, deadline);
    if (!attributes || attributes->override_redirect == 0 ||
        attributes->map_state != XCB_MAP_STATE_VIEWABLE ||
        attributes->_class != XCB_WINDOW_CLASS_INPUT_OUTPUT)
      continue;
    const auto size = x.await<xcb_get_geometry_reply_t>(xcb_get_geometry(x.get(), id), deadline);
    if (!size) continue;
    const Numbers types = x.numbers(x.ask(id, Atom::Type), deadline).value_or(Numbers());
    const auto is = [&](Atom type) {
      return std::ranges::find(types, x.atom(type)) != types.end();
    };
    const Numbers shadow =
        x.numbers(x.ask(id, Atom::GtkFrameExtents), deadline).value_or(Numbers());
    popups.push_back({.handle = id,
                      .pid = x.number(x.ask(id, Atom::Pid), deadline),
                      .rect = without_shadow({size->x, size->y, size->width, size->height}, shadow),
                      .is_context_menu = is(Atom::TypePopupMenu) && !is(Atom::TypeDropDownMenu),
                      .is_drag_icon = is(Atom::TypeDragIcon)});
  }
  return popups;
}

bool is_xwayland(Connection& x, Deadline deadline) {
  // Every Xwayland has this atom, and so does any other server that mutter manages.
  const std::string name = "WL_SURFACE_ID";
  const auto atom = x.await<xcb_intern_atom_reply_t>(
      xcb_intern_atom(x.get(), 1, static_cast<std::uint16_t>(name.size()), name.c_str()), deadline);
  if (!atom || atom->atom == XCB_NONE) return false;
  // Xwayland has had an extension of its own since version 23.1.
  return x.has_extension("XWAYLAND", deadline) ||
         process_info(client_pid(x, x.root(), deadline)).value_or(ProcessInfo{}).command ==
             "Xwayland";
}

bool has_window_manager(Connection& x, Deadline deadline) {
  return x.number(x.ask(x.root(), Atom::SupportingWmCheck), deadline) != XCB_NONE;
}

void activate(Connection& x, xcb_window_t window, Deadline deadline) {
  if (has_window_manager(x, deadline)) {
    // Window managers obey a pager without applying their focus-stealing rules.
    constexpr std::uint32_t from_pager = 2;
    // Some window managers would otherwise move the window to the current workspace.
    const std::optional<Numbers> own = x.numbers(x.ask(window, Atom::Workspace), deadline);
    if (own &&
        is_other_workspace(own, x.numbers(x.ask(x.root(), Atom::CurrentWorkspace), deadline)))
      x.send_message(x.root(), x.root(), Atom::CurrentWorkspace, {own->front(), XCB_CURRENT_TIME});
    x.send_message(x.root(), window, Atom::ActiveWindow, {from_pager, XCB_CURRENT_TIME});
    return;
  }
  const std::uint32_t on_top = XCB_STACK_MODE_ABOVE;
  xcb_configure_window(x.get(), window, XCB_CONFIG_WINDOW_STACK_MODE, &on_top);
  xcb_set_input_focus(x.get(), XCB_INPUT_FOCUS_PARENT, window, XCB_CURRENT_TIME);
  x.sync(deadline);
}

std::vector<xcb_window_t> focus_lineage(Connection& x, Deadline deadline) {
  const auto focus = x.await<xcb_get_input_focus_reply_t>(xcb_get_input_focus(x.get()), deadline);
  std::vector<xcb_window_t> lineage;
  xcb_window_t window = focus ? focus->focus : xcb_window_t{XCB_NONE};
  while (window > XCB_INPUT_FOCUS_POINTER_ROOT && window != x.root() &&
         lineage.size() < max_window_depth) {
    lineage.push_back(window);
    const auto tree = x.await<xcb_query_tree_reply_t>(xcb_query_tree(x.get(), window), deadline);
    window = tree ? tree->parent : xcb_window_t{XCB_NONE};
  }
  return lineage;
}

bool belongs_to_process(Connection& x, const std::vector<xcb_window_t>& windows, std::int64_t pid,
                        Deadline deadline) {
  return pid != 0 && std::ranges::any_of(windows, [&](xcb_window_t window) {
           return x.number(x.ask(window, Atom::Pid), deadline) == pid;
         });
}

bool is_grabbed_by_another(Connection& x, std::int64_t pid, Deadline deadline) {
  bool own_popup = false;
  bool other_popup = false;
  for (const Popup& popup : list_popups(x, deadline)) {
    if (popup.pid != 0) (popup.pid == pid ? own_popup : other_popup) = true;
  }
  if (own_popup || !other_popup) return false;
  // X11 does not report who holds a grab. It reports only that our own grab is refused.
  const auto grab = x.await<xcb_grab_pointer_reply_t>(
      xcb_grab_pointer(x.get(), 0, x.root(), 0, XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC, XCB_NONE,
                       XCB_NONE, XCB_CURRENT_TIME),
      deadline);
  xcb_ungrab_pointer(x.get(), XCB_CURRENT_TIME);
  return grab && grab->status == XCB_GRAB_STATUS_ALREADY_GRABBED;
}

bool await_program(Connection& x, xcb_window_t window, Deadline deadline) {
  const Numbers protocols =
      x.numbers(x.ask(window, Atom::WmProtocols), deadline).value_or(Numbers());
  if (std::ranges::find(protocols, x.atom(Atom::Ping)) == protocols.end()) return false;
  // The answer goes to the root window, with one event mask from GTK and another from Qt. The
  // destruction of the window is reported to the window itself.
  const std::uint32_t on_root =
      XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_STRUCTURE_NOTIFY;
  const std::uint32_t on_window = XCB_EVENT_MASK_STRUCTURE_NOTIFY;
  xcb_change_window_attributes(x.get(), x.root(), XCB_CW_EVENT_MASK, &on_root);
  xcb_change_window_attributes(x.get(), window, XCB_CW_EVENT_MASK, &on_window);
  // A window that closed just before the watch began would produce no event.
  if (!x.await<xcb_get_geometry_reply_t>(xcb_get_geometry(x.get(), window), deadline)) return true;
  const auto token = static_cast<std::uint32_t>(xcb_no_operation(x.get()).sequence);
  x.send_message(window, window, Atom::WmProtocols, {x.atom(Atom::Ping), token, window});
  const Deadline silence = deadline.within(unresponsive_after);
  while (const Answer<xcb_generic_event_t> event = x.next_event(silence)) {
    const unsigned type = event->response_type & 0x7FU;
    if (type == XCB_DESTROY_NOTIFY &&
        reinterpret_cast<const xcb_destroy_notify_event_t*>(event.get())->window == window) {
      return true;
    }
    if (type != XCB_CLIENT_MESSAGE) continue;
    const auto& data =
        reinterpret_cast<const xcb_client_message_event_t*>(event.get())->data.data32;
    if (data[0] == x.atom(Atom::Ping) && data[1] == token && data[2] == window) return true;
  }
  return false;
}

Rect without_shadow(Rect rect, const Numbers& shadow) {
  constexpr std::uint32_t max_side = 1000;
  if (shadow.size() != 4 || std::ranges::max(shadow) > max_side) return rect;
  const auto side = [&](std::size_t index) { return static_cast<int>(shadow[index]); };
  return {rect.x + side(0), rect.y + side(2), rect.width - side(0) - side(1),
          rect.height - side(2) - side(3)};
}

Numbers children_of_root(Connection& x, Deadline deadline) {
  const auto tree = x.await<xcb_query_tree_reply_t>(xcb_query_tree(x.get(), x.root()), deadline);
  if (!tree) return {};
  const std::span children(xcb_query_tree_children(tree.get()), tree->children_len);
  return {children.begin(), children.end()};
}

std::int64_t client_pid(Connection& x, xcb_window_t window, Deadline deadline) {
  if (window == XCB_NONE || !x.has_extension("X-Resource", deadline)) return 0;
  const xcb_res_client_id_spec_t wanted{window, XCB_RES_CLIENT_ID_MASK_LOCAL_CLIENT_PID};
  const auto reply = x.await<xcb_res_query_client_ids_reply_t>(
      xcb_res_query_client_ids(x.get(), 1, &wanted), deadline);
  if (!reply || reply->num_ids == 0) return 0;
  const xcb_res_client_id_value_t* id = xcb_res_query_client_ids_ids_iterator(reply.get()).data;
  return id->length == 0 ? 0 : *xcb_res_client_id_value_value(id);
}

std::int64_t pid_of(Connection& x, xcb_window_t window, Deadline deadline) {
  const std::int64_t claimed = x.number(x.ask(window, Atom::Pid), deadline);
  return claimed != 0 ? claimed : client_pid(x, window, deadline);
}

}  // namespace deskhand::x11
