// Chooses which children of a big MSAA list or table are read. It must run inside a `Job`.
#pragma once

#include <set>

#include "os/windows/job.hpp"
#include "platform/accessibility.hpp"
#include "platform/windows/accessibility/msaa/object.hpp"

namespace deskhand::win {

struct MsaaRows {
  /// The indexes of the children that are rows. A row of headers comes before them, and scroll bars
  /// come after them.
  Span rows;
  /// The indexes of the children to read.
  std::set<int> wanted;
};

/// `key` is the container's key, and `host` is the window that holds the container.
MsaaRows choose_rows(const MsaaObject& container, int child_count, const std::string& key,
                     HWND host, const ReadRequest& request, Heartbeat& heartbeat);

/// Returns the key of the container's child at `index`.
std::string msaa_child_key(const std::string& container, int index);

}  // namespace deskhand::win
