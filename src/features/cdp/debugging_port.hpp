// Finds a browser's debugging port, and gets a connection past the dialog that guards it.
#pragma once

#include <optional>
#include <string>

#include "engine/session.hpp"
#include "features/cdp/websocket.hpp"

namespace deskhand {

struct DebuggingPort {
  int number = 0;
  std::string path;
  /// One of those of the process that listens there.
  Window browser;

  std::string url() const;
};

/// From `DevToolsActivePort` in that folder, or else in the usual ones. Throws unless it names one
/// port whose owner has a window here.
DebuggingPort find_debugging_port(Session& session, const std::optional<std::string>& profile);

struct Attached {
  WebSocket socket;
  /// The button that was pressed, if the browser asked.
  std::optional<Element> approval;
};

Attached attach_to_port(Session& session, const DebuggingPort& port, Duration timeout);
/// Waits for another client's handshake, and returns the button that let it through.
Element approve_other_client(Session& session, const DebuggingPort& port, Duration timeout);

}  // namespace deskhand
