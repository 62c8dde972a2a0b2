// Sends a message of AX to a stand-in program.
#pragma once

#include "macos/frameworks/objects.hpp"

namespace deskhand::mac::exported {

/// An element's data is its program's pid and its id. The id 0 is the program itself, and the pid 0
/// is the whole system. The reply's value goes into `value`.
AXError send_to(CFTypeRef element, Json request, Json& value);

}  // namespace deskhand::mac::exported
