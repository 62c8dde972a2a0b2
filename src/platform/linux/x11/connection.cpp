#include "platform/linux/x11/connection.hpp"

#include <X11/Xauth.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <future>
#include <span>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/platform.hpp"

namespace deskhand::x11 {
namespace {

constexpr const char* xau_library = "libXau.so.6";

DELAY_LOAD(xau_library, XauDisposeAuth);
DELAY_LOAD(xau_library, XauReadAuth);

constexpr auto atom_names = std::to_array<std::string_view>({"AT_SPI_BUS",
                                                             "UTF8_STRING",
                                                             "WM_PROTOCOLS",
                                                             "WM_WINDOW_ROLE",
                                                             "_GTK_FRAME_EXTENTS",
                                                             "_MOTIF_WM_HINTS",
                                                             "_NET_ACTIVE_WINDOW",
                                                             "_NET_CLIENT_LIST_STACKING",
                                                             "_NET_SUPPORTING_WM_CHECK",
                                                             "_NET_WM_NAME",
                                                             "_NET_WM_PID",
                                                             "_NET_WM_PING",
                                                             "_NET_WM_STATE",
                                                             "_NET_WM_STATE_HIDDEN",
                                                             "_NET_WM_STATE_MODAL",
                                                             "_NET_WM_STATE_MAXIMIZED_VERT",
                                                             "_NET_WM_STATE_MAXIMIZED_HORZ",
                                                             "_NET_WM_STATE_FULLSCREEN",
                                                             "_NET_WM_WINDOW_TYPE",
                                                             "_NET_WM_WINDOW_TYPE_DIALOG",
                                                             "_NET_WM_WINDOW_TYPE_DOCK",
                                                             "_NET_WM_WINDOW_TYPE_DESKTOP",
                                                             "_NET_WM_WINDOW_TYPE_NOTIFICATION",
                                                             "_NET_WM_WINDOW_TYPE_SPLASH",
                                                             "_NET_WM_WINDOW_TYPE_POPUP_MENU",
                                                             "_NET_WM_WINDOW_TYPE_DROPDOWN_MENU",
                                                             "WM_CHANGE_STATE",
                                                             "WM_DELETE_WINDOW",
                                                             "_NET_MOVERESIZE_WINDOW",
                                                             "_NET_WM_DESKTOP",
                                                             "_NET_CURRENT_DESKTOP",
                                                             "_NET_WM_WINDOW_TYPE_DND",
                                                             "_NET_SYSTEM_TRAY_S0"});
static_assert(atom_names.size() == static_cast<std::size_t>(Atom::TraySelection) + 1);

using RawConnection = Handle<xcb_connection_t, xcb_disconnect>;

void close_file(std::FILE* file) { std::fclose(file); }

/// Returns the authorisation cookies for a display. XCB would find them through this process's own
/// environment, which may belong to another desktop.
std::vector<std::string> cookies_for(const Environment& environment, std::string_view display) {
  std::string path = variable(environment, "XAUTHORITY");
  if (path.empty()) path = variable(environment, "HOME") + "/.Xauthority";
  const std::string_view number = split(display.substr(display.rfind(':') + 1), '.').front();
  std::vector<std::string> cookies;
  const Handle<std::FILE, close_file> file(std::fopen(path.c_str(), "rbe"));
  while (const Handle<Xauth, XauDisposeAuth> entry{file ? XauReadAuth(file.get()) : nullptr}) {
    const std::string_view for_number(entry->number, entry->number_length);
    if (std::string_view(entry->name, entry->name_length) == "MIT-MAGIC-COOKIE-1" &&
        (for_number.empty() || for_number == number)) {
      cookies.emplace_back(entry->data, entry->data_length);
    }
  }
  if (cookies.empty()) cookies.emplace_back();
  return cookies;
}

RawConnection connect_with(const std::string& display, std::vector<std::string> cookies) {
  std::string method = "MIT-MAGIC-COOKIE-1";
  for (std::string& cookie : cookies) {
    xcb_auth_info_t auth{static_cast<int>(cookie.empty() ? 0 : method.size()), method.data(),
                         static_cast<int>(cookie.size()), cookie.data()};
    RawConnection connection(
        xcb_connect_to_display_with_auth_info(display.c_str(), &auth, nullptr));
    if (xcb_connection_has_error(connection.get()) == 0) return connection;
  }
  return nullptr;
}

Error server_not_responding() {
  return {Code::Unresponsive, "the X server is not responding",
          "a frozen program may be holding a grab on it; resume or end that program"};
}

}  // namespace

std::unique_ptr<Connection> Connection::open(const Environment& environment, Deadline deadline) {
  const std::string display = variable(environment, "DISPLAY");
  if (display.empty()) return nullptr;
  // XCB's handshake has no timeout, so it runs on a thread that can be abandoned.
  std::packaged_task<RawConnection()> task([display, cookies = cookies_for(environment, display)] {
    return connect_with(display, cookies);
  });
  std::future<RawConnection> result = task.get_future();
  std::thread(std::move(task)).detach();
  if (result.wait_for(deadline.within(unresponsive_after).remaining()) !=
      std::future_status::ready) {
    deadline.check();
    throw server_not_responding();
  }
  auto self = std::make_unique<Connection>();
  self->connection_ = result.get();
  if (!self->connection_) return nullptr;
  self->root_ = xcb_setup_roots_iterator(xcb_get_setup(self->get())).data->root;
  std::vector<xcb_intern_atom_cookie_t> cookies;
  cookies.reserve(atom_names.size());
  for (const std::string_view name : atom_names) {
    cookies.push_back(xcb_intern_atom(self->get(), 0, static_cast<std::uint16_t>(name.size()),
                                      std::string(name).c_str()));
  }
  for (const xcb_intern_atom_cookie_t cookie : cookies) {
    const auto reply = self->await<xcb_intern_atom_reply_t>(cookie, deadline);
    self->atoms_.push_back(reply ? reply->atom : xcb_atom_t{XCB_NONE});
  }
  return self;
}

void Connection::await_traffic(Deadline deadline) const {
  pollfd readable{xcb_get_file_descriptor(get()), POLLIN, 0};
  poll(&readable, 1,
       static_cast<int>(deadline.within(Deadline::max_block_time).remaining().count()));
}

void* Connection::await_reply(unsigned sequence, Deadline deadline) {
  const Deadline silence(unresponsive_after);
  xcb_flush(get());
  void* reply = nullptr;
  Answer<xcb_generic_error_t> error;
  while (xcb_poll_for_reply(get(), sequence, &reply, out(error)) == 0) {
    deadline.check();
    if (silence.passed()) throw server_not_responding();
    await_traffic(deadline);
  }
  if (reply == nullptr && xcb_connection_has_error(get()) != 0) {
    throw Error(Code::NoDesktop, "the X server has ended", "start a desktop with `desktop start`");
  }
  return reply;
}

xcb_atom_t Connection::intern(const std::string& name, Deadline deadline) {
  const auto reply = await<xcb_intern_atom_reply_t>(
      xcb_intern_atom(get(), 0, static_cast<std::uint16_t>(name.size()), name.c_str()), deadline);
  return reply ? reply->atom : xcb_atom_t{XCB_NONE};
}

bool Connection::has_extension(const std::string& name, Deadline deadline) {
  const auto reply = await<xcb_query_extension_reply_t>(
      xcb_query_extension(get(), static_cast<std::uint16_t>(name.size()), name.c_str()), deadline);
  return reply && reply->present != 0;
}

xcb_window_t Connection::owner_of(xcb_atom_t selection, Deadline deadline) {
  const auto reply =
      await<xcb_get_selection_owner_reply_t>(xcb_get_selection_owner(get(), selection), deadline);
  return reply ? reply->owner : xcb_window_t{XCB_NONE};
}

void Connection::sync(Deadline deadline) {
  await<xcb_get_input_focus_reply_t>(xcb_get_input_focus(get()), deadline);
}

Answer<xcb_generic_event_t> Connection::next_event(Deadline deadline) {
  xcb_flush(get());
  for (;;) {
    Answer<xcb_generic_event_t> event(xcb_poll_for_event(get()));
    if (event || deadline.passed() || xcb_connection_has_error(get()) != 0) return event;
    await_traffic(deadline);
  }
}

xcb_get_property_cookie_t Connection::ask(xcb_window_t window, xcb_atom_t property) const {
  constexpr std::uint32_t max_words = 4096;
  return xcb_get_property(get(), 0, window, property, XCB_GET_PROPERTY_TYPE_ANY, 0, max_words);
}

std::optional<std::vector<std::uint32_t>> Connection::numbers(xcb_get_property_cookie_t cookie,
                                                              Deadline deadline) {
  const auto reply = await<xcb_get_property_reply_t>(cookie, deadline);
  if (!reply || reply->format != 32) return std::nullopt;
  const std::span values(static_cast<const std::uint32_t*>(xcb_get_property_value(reply.get())),
                         reply->value_len);
  return std::vector(values.begin(), values.end());
}

std::uint32_t Connection::number(xcb_get_property_cookie_t cookie, Deadline deadline) {
  const auto values = numbers(cookie, deadline);
  return values && !values->empty() ? values->front() : 0;
}

std::string Connection::text(xcb_get_property_cookie_t cookie, Deadline deadline) {
  const auto reply = await<xcb_get_property_reply_t>(cookie, deadline);
  if (!reply || reply->format != 8) return {};
  return text_of_property(
      {static_cast<const char*>(xcb_get_property_value(reply.get())), reply->value_len},
      reply->type == XCB_ATOM_STRING);
}

void Connection::send_message(xcb_window_t receiver, xcb_window_t window, Atom type,
                              const std::vector<std::uint32_t>& data) const {
  xcb_client_message_event_t event{};
  event.response_type = XCB_CLIENT_MESSAGE;
  event.format = 32;
  event.window = window;
  event.type = atom(type);
  std::ranges::copy(data, std::begin(event.data.data32));
  const std::uint32_t mask =
      receiver == root_ ? XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT
                        : XCB_EVENT_MASK_NO_EVENT;
  xcb_send_event(get(), 0, receiver, mask, reinterpret_cast<const char*>(&event));
  xcb_flush(get());
}

std::string text_of_property(std::string_view bytes, bool is_string) {
  if (!is_string || is_valid_utf8(bytes)) return repair_utf8(bytes);
  std::u32string characters;
  for (const char byte : bytes) characters += static_cast<unsigned char>(byte);
  return encode_utf8(characters);
}

}  // namespace deskhand::x11
