// Reads a window through UI Automation. It runs inside a `Job`.
#pragma once

#include <unordered_map>

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/fetch.hpp"

namespace deskhand::win {

inline constexpr int max_document_length = 16 << 20;

struct UiaTree {
  RawNode root;
  bool cut_short = false;
  /// By key. An element cannot be looked up by its runtime id, so actions take theirs from here.
  std::unordered_map<std::string, UiaElement> elements;
};

/// `reading.root` has no parts where the window has gone, or shows none.
void read_through_uia(UiaTree& reading, const Automation& automation, HWND window,
                      const ReadRequest& request, Heartbeat& heartbeat);

}  // namespace deskhand::win
