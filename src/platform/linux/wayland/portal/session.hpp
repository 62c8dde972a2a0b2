// The remote desktop portal. The person agrees once, and a stored token then starts each session
// without a dialog.
#pragma once

#include "platform/linux/wayland/compositor.hpp"
#include "platform/linux/wayland/parts.hpp"

namespace deskhand::wayland::portal {

enum class Use : std::uint8_t { Input, Pictures, Clipboard };

/// Returns whether the portal has this ability, and can remember a person's consent.
bool offers(Compositor& compositor, Use use, Deadline deadline);
bool has_consent(const Compositor& compositor);
/// Returns whether a deskhand process is starting a session, for which a dialog may be open.
bool is_asking_for_consent(const Compositor& compositor);
/// Starts a session, and waits until the person has answered its dialog, if there is a dialog.
Check ask_for_consent(Compositor& compositor, Deadline deadline);

class Session {
  /// The session ends when this connection closes.
  Bus bus_;

 public:
  /// A monitor that the person has shared.
  struct Stream {
    std::uint32_t node = 0;
    Rect rect;
  };

  /// `patience` limits the wait for a person.
  Session(Compositor& desktop, Deadline deadline, Duration patience = unresponsive_after * 2);

  Service service(const char* interface) const;
  /// Throws `access_denied` unless the person has shared the monitor.
  const Stream& stream_of(const Display& monitor) const;

  Compositor& compositor;
  std::string path;
  /// This is null unless the person has shared the clipboard, and after `make_selection`.
  std::unique_ptr<Selection> selection;

 private:
  void read_results(Reply& results);

  std::vector<Stream> streams_;
};

// The session must outlive each of these parts.
std::unique_ptr<Seat> make_seat(Session& session, Deadline deadline);
std::unique_ptr<PixelSource> make_pixel_source(Session& session, Deadline deadline);
std::unique_ptr<Selection> make_selection(Session& session, Deadline deadline);

}  // namespace deskhand::wayland::portal
