// Reads the tree of a window. The walk has a stack of its own, because a thread's stack is small.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "platform/accessibility.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

/// An element as the latest read saw it.
struct SeenElement {
  Value element;
  /// See `identifying_text`.
  std::string text;
  bool in_page = false;
};

using SeenElements = std::map<std::string, SeenElement, std::less<>>;

struct WalkResult {
  Tree tree;
  /// The elements by the keys of their nodes.
  SeenElements seen;
};

/// `is_window` tells the sheets and menus that are listed as windows of their own, and so are left
/// out.
WalkResult walk_window(const AxElement& root, const Window& window, const ReadRequest& request,
                       const std::function<bool(const AxElement&)>& is_window);

}  // namespace deskhand::mac
