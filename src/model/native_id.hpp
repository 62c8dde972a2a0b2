// A backend's identifier for a native control.
#pragma once

#include <string>

namespace deskhand {

/// Identifies a native control in a form that can be stored. Only the backend that made the
/// identifier interprets its strings.
struct NativeId {
  /// The key stays the same while the control exists, and is unique within the control's process.
  std::string key;
  /// Any other data that helps the backend to reach the control. The route may change between
  /// reads.
  std::string route;
};

}  // namespace deskhand
