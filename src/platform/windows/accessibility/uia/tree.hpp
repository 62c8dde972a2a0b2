// Reads a window through UI Automation into a raw tree. It must run inside a `Job`.
#pragma once

#include <unordered_map>

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/fetch.hpp"

namespace deskhand::win {

inline constexpr int max_document_length = 16 << 20;

struct UiaTree {
  RawNode root;
  bool cut_short = false;
  /// The elements by their keys. Actions take their element from here, because UI Automation cannot
  /// look up an element by its runtime id.
  std::unordered_map<std::string, UiaElement> elements;
};

/// Fills `tree`. Its root has no children if the window has gone or exposes no elements.
void read_through_uia(UiaTree& tree, const Automation& automation, HWND window,
                      const ReadRequest& request, Heartbeat& heartbeat);

}  // namespace deskhand::win
