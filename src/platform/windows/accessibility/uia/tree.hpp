// Reads a window through UI Automation into a raw tree. It must run inside a `Job`.
#pragma once

#include <unordered_map>

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/fetch/fetcher.hpp"

namespace deskhand::win {

inline constexpr int max_document_length = 16 << 20;

struct KeptElement {
  UiaElement element;
  /// The innermost window that holds the element.
  HWND host = nullptr;
  /// The open combo box of which the element is an option, or null. The tree keeps that element
  /// too.
  IUIAutomationElement* combo_box = nullptr;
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

/// Returns all the text of an element, or nothing if the element gives none. Throws `too_large`.
std::optional<std::string> whole_text_of(IUIAutomationElement* element,
                                         const Automation& automation, Heartbeat& heartbeat);

}  // namespace deskhand::win
