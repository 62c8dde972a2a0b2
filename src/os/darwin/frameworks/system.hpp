// The Objective-C runtime, IOKit's power assertions, and the responsible process.
#pragma once

#include "os/darwin/frameworks/core_foundation.hpp"

namespace deskhand::mac {

inline constexpr std::uint32_t kIOPMAssertionLevelOn = 255;

// clang-format off
IMPORT_FUNCTION(objc_library, CFTypeRef, objc_getClass, (const char*));
IMPORT_FUNCTION(objc_library, const void*, sel_registerName, (const char*));
IMPORT_FUNCTION(objc_library, void*, objc_autoreleasePoolPush, ());
IMPORT_FUNCTION(objc_library, void, objc_autoreleasePoolPop, (void*));

IMPORT_FUNCTION(io_kit_library, std::int32_t, IOPMAssertionCreateWithName, (CFTypeRef, std::uint32_t, CFTypeRef, std::uint32_t*));
IMPORT_FUNCTION(io_kit_library, std::int32_t, IOPMAssertionRelease, (std::uint32_t));

IMPORT_PRIVATE_FUNCTION(system_library, std::int32_t, responsible_pid_function, responsibility_get_pid_responsible_for_pid, (std::int32_t));
// clang-format on

/// Sends an Objective-C message. The runtime's function must be called with the method's exact
/// type.
template <typename Result = CFTypeRef, typename... Arguments>
Result send_message(CFTypeRef receiver, const char* selector, Arguments... arguments) {
  using Method = Result (*)(CFTypeRef, const void*, Arguments...);
  static const auto send = reinterpret_cast<Method>(load_symbol(objc_library, "objc_msgSend"));
  return send(receiver, sel_registerName(selector), arguments...);
}

}  // namespace deskhand::mac
