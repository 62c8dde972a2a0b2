// Walks the controls of a Java window.
#pragma once

#include "platform/windows/accessibility/java/channel.hpp"
#include "platform/windows/accessibility/raw_node.hpp"

namespace deskhand::win::java {

/// Returns nothing if the bridge does not know the window.
std::optional<RawNode> read_window(Channel& channel, const Window& window,
                                   const ReadRequest& request);

}  // namespace deskhand::win::java
