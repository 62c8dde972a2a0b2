// How a backend names a native control.
#pragma once

#include <string>

namespace deskhand {

/// Names a native control in a form that can be stored. Only its backend looks inside.
struct NativeId {
  /// The same for as long as the control lives, and unique within its process.
  std::string key;
  /// Whatever else helps the backend to reach the control. It may change between reads.
  std::string route;
};

}  // namespace deskhand
