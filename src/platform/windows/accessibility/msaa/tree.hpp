// Reads a window through MSAA. The message reader gives the tree of child windows and the standard
// controls, and MSAA adds what the program says about each window. It must run inside a `Job`.
#pragma once

#include <unordered_map>

#include "os/windows/job.hpp"
#include "platform/windows/accessibility/msaa/object.hpp"
#include "platform/windows/accessibility/raw_node.hpp"

namespace deskhand::win {

struct KeptObject {
  MsaaObject object;
  /// The window that holds the object.
  HWND host = nullptr;
  bool is_cell = false;
  /// The cell's value or the other object's name, as the read found it.
  std::string text;
};

struct MsaaTree {
  /// This is nothing if MSAA tells no more about the window than messages do.
  std::optional<RawNode> root;
  /// The keys are those of the nodes. MSAA has no ids, so an item's key is its position.
  std::unordered_map<std::string, KeptObject> objects;
};

/// After `time`, the read returns what it has.
void read_through_msaa(MsaaTree& tree, HWND window, const ReadRequest& request,
                       Heartbeat& heartbeat, Duration time);

}  // namespace deskhand::win
