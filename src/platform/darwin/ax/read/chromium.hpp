// Chromium and Electron build the tree of a page only when they are asked to.
#pragma once

#include "model/window.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

/// Asks such a program for its pages. Returns false if it is another program, or was asked before.
bool ask_for_pages(const Window& window, Deadline deadline);

}  // namespace deskhand::mac
