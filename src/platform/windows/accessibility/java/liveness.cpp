#include "platform/windows/accessibility/java/liveness.hpp"

#include "base/format.hpp"
#include "platform/windows/accessibility/java/object.hpp"
#include "view/render.hpp"

namespace deskhand::win {

void require_java_to_respond(const Window& window, Deadline deadline) {
  if (!java::has_bridge(window_of(window))) return;
  try {
    java::Channel channel(window, deadline);
    java::Object::of_window(channel, window_of(window));
  } catch (const Error& error) {
    // A dialog that holds up the bridge can still be closed.
    if (error.code == Code::Blocked) return;
    if (error.code != Code::Unresponsive) throw;
    throw Error(Code::Unresponsive, formatted("{} is not responding", short_label(window)),
                formatted("try again later, or end it with `quit {} --force`", window.ref.text()));
  }
}

}  // namespace deskhand::win
