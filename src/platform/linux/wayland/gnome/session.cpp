#include "platform/linux/wayland/gnome/session.hpp"

#include "base/text.hpp"
#include "platform/linux/wayland/client/socket.hpp"
#include "platform/linux/wayland/gnome/gnome.hpp"

namespace deskhand::wayland::gnome {
namespace {

constexpr const char* screen_cast_name = "org.gnome.Mutter.ScreenCast";

}  // namespace

Service create_remote_desktop(Compositor& compositor, Deadline deadline) {
  const Service service{compositor.session_bus(),
                        {remote_desktop_name, "/org/gnome/Mutter/RemoteDesktop"},
                        remote_desktop_name};
  return service.at(service.call("CreateSession", deadline).text(),
                    "org.gnome.Mutter.RemoteDesktop.Session");
}

Session::Session(Compositor& compositor, Use use, Deadline deadline) : compositor_(compositor) {
  const Service service{compositor.session_bus(),
                        {screen_cast_name, "/org/gnome/Mutter/ScreenCast"},
                        screen_cast_name};
  const char* interface = "org.gnome.Mutter.ScreenCast.Session";
  if (use == Use::Pictures) {
    screen_cast_ =
        service.at(service.call("CreateSession", deadline, "a{sv}", 0).text(), interface);
    controller_ = screen_cast_;
    return;
  }
  controller_ = create_remote_desktop(compositor, deadline);
  const std::string id = controller_.property("SessionId", deadline).text();
  Received reply = service.call("CreateSession", deadline, "a{sv}", 1, "remote-desktop-session-id",
                                "s", id.c_str());
  screen_cast_ = service.at(reply.text(), interface);
}

Session::~Session() {
  try {
    controller_.try_call("Stop", Deadline(unresponsive_after));
  } catch (const std::exception&) {
    // mutter also ends the session when the connection closes.
    return;
  }
}

Session::Stream& Session::add(Received reply) {
  return streams_.emplace_back(screen_cast_.at(reply.text(), "org.gnome.Mutter.ScreenCast.Stream"));
}

Session::Stream& Session::record_monitor(const Display& monitor, Deadline deadline,
                                         bool tells_pointer) {
  constexpr std::uint32_t pointer_as_metadata = 2;
  return add(screen_cast_.call("RecordMonitor", deadline, "sa{sv}", monitor.name.c_str(), 1,
                               "cursor-mode", "u", tells_pointer ? pointer_as_metadata : 0));
}

Session::Stream& Session::record_focused_window(Deadline deadline) {
  return add(screen_cast_.call("RecordWindow", deadline, "a{sv}", 0));
}

Session::Stream& Session::record_area(const Rect& area, Deadline deadline) {
  return add(screen_cast_.call("RecordArea", deadline, "iiiia{sv}", area.x, area.y, area.width,
                               area.height, 0));
}

void Session::start(Deadline deadline) {
  const Received reply = controller_.try_call("Start", deadline);
  if (!reply.failed()) return;
  throw Error(Code::Unsupported,
              "mutter did not start its screen cast: " + quote(reply.error_text()),
              "check that pipewire is running, and that the screen is not locked");
}

std::unique_ptr<VideoStream> Session::play(Stream& stream, Deadline deadline) const {
  std::optional<Received> added = stream.nodes.take(deadline.within(unresponsive_after * 2));
  if (!added) {
    deadline.check();
    throw Error(Code::Unsupported, "mutter's screen cast did not start",
                "check that pipewire is running");
  }
  return std::make_unique<VideoStream>(
      connect_to(runtime_path(compositor_.context.environment, "pipewire-0")), added->natural());
}

void Session::move_pointer(const Stream& stream, double x, double y) const {
  controller_.call("NotifyPointerMotionAbsolute", event_deadline(), "sdd",
                   stream.service.object.path.c_str(), x, y);
}

}  // namespace deskhand::wayland::gnome
