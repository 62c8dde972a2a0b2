// A session of mutter's screen cast, which may belong to a session of its remote desktop.
#pragma once

#include <list>

#include "platform/linux/wayland/compositor.hpp"
#include "platform/linux/wayland/pipewire.hpp"

namespace deskhand::wayland::gnome {

/// Makes a session of the remote desktop, which lasts until it is stopped or the bus is closed.
Service create_remote_desktop(Compositor& compositor, Deadline deadline);

/// GNOME Shell shows a sign in its top bar from `start` until shortly after the destructor.
class Session {
 public:
  enum class Use : std::uint8_t { Pictures, Input };

  struct Stream {
    explicit Stream(Service own) : service(std::move(own)), nodes(service, "PipeWireStreamAdded") {}
    Service service;
    Inbox nodes;
  };

  Session(Compositor& compositor, Use use, Deadline deadline);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// The streams must be added before `start`. No stream draws the pointer into its frames.
  Stream& record_monitor(const Display& monitor, Deadline deadline, bool tells_pointer = false);
  /// Points on this stream count from the corner of the window's buffer.
  Stream& record_focused_window(Deadline deadline);
  /// mutter 43 crashes if a stream of an area is asked to tell where the pointer is.
  Stream& record_area(const Rect& area, Deadline deadline);
  void start(Deadline deadline);

  std::unique_ptr<VideoStream> play(Stream& stream, Deadline deadline) const;
  void move_pointer(const Stream& stream, double x, double y) const;
  const Service& remote_desktop() const { return controller_; }

 private:
  Stream& add(Received reply);

  Compositor& compositor_;
  Service screen_cast_;
  /// This is the session that is started and stopped.
  Service controller_;
  std::list<Stream> streams_;
};

}  // namespace deskhand::wayland::gnome
