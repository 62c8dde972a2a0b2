// Reads a window through UI Automation into a raw tree. It must run inside a `Job`.
#pragma once

#include <unordered_map>

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/fetch/fetcher.hpp"
#include "platform/windows/accessibility/uia/grids.hpp"

namespace deskhand::win {

struct KeptElement {
  UiaElement element;
  /// The innermost window that holds the element.
  HWND host = nullptr;
  /// The open combo box of which the element is an option, or null. The tree keeps that element
  /// too.
  IUIAutomationElement* combo_box = nullptr;
  /// The innermost ancestor that has the Selection pattern, or null. The tree keeps it too.
  IUIAutomationElement* container = nullptr;
  /// This is set for a list or a grid.
  GridLayout layout;
};

struct UiaTree {
  RawNode root;
  bool cut_short = false;
  /// Some elements were not fetched, because they are off screen in a long page.
  bool lacks_offscreen = false;
  /// The elements by their keys. Actions take their element from here, because UI Automation cannot
  /// look up an element by its runtime id.
  std::unordered_map<std::string, KeptElement> elements;
};

/// Fills `tree`. Its root has no children if the window has gone or exposes no elements. After
/// `time`, the read returns what it has.
void read_through_uia(UiaTree& tree, const Automation& automation, HWND window,
                      const ReadRequest& request, Heartbeat& heartbeat, Duration time);

}  // namespace deskhand::win
