// Declares what deskhand uses of the system's frameworks, so that the build needs no Apple SDK.
//
// Each function and variable is loaded by its first use, so a missing name fails only the command
// that needs it. scripts/macos-declarations compares these declarations with two other sources.
#pragma once

#include "os/posix/delay_load.hpp"

namespace deskhand::mac {

// These are the paths of the system's libraries and programs. The tests define them anew, as the
// paths of their stand-ins.
extern const char* const core_foundation_library;
/// ApplicationServices has the accessibility functions and the pasteboard.
extern const char* const application_services_library;
extern const char* const core_graphics_library;
extern const char* const core_services_library;
extern const char* const carbon_library;
extern const char* const image_io_library;
extern const char* const io_kit_library;
extern const char* const vision_library;
extern const char* const objc_library;
extern const char* const system_library;
extern const char* const open_program;
extern const char* const osascript_program;
extern const char* const screencapture_program;

}  // namespace deskhand::mac

// Each macro also declares the C name itself, in the namespace `exported`. The product never links
// that name. A stand-in that defines the name with another type does not compile.
// NOLINTBEGIN(bugprone-macro-parentheses): a type or a declared name cannot be in parentheses.

/// A call throws `unsupported` if the system lacks the function.
#define IMPORT_FUNCTION(library, Result, name, parameters) \
  namespace exported {                                     \
  extern "C" Result name parameters;                       \
  }                                                        \
  inline constexpr auto name = &Delayed<library, #name, Result parameters>::call

/// `name()` returns the function, or null if the system lacks it. Apple does not document these.
#define IMPORT_PRIVATE_FUNCTION(library, Result, name, symbol, parameters)     \
  namespace exported {                                                         \
  extern "C" Result symbol parameters;                                         \
  }                                                                            \
  inline auto* name() {                                                        \
    static auto* const function =                                              \
        reinterpret_cast<Result(*) parameters>(find_symbol(library, #symbol)); \
    return function;                                                           \
  }                                                                            \
  static_assert(true)

/// `name()` returns a reference to the variable.
#define IMPORT_VARIABLE(library, Type, name)                                                  \
  namespace exported {                                                                        \
  extern "C" const Type name;                                                                 \
  }                                                                                           \
  inline const Type& name() {                                                                 \
    static const auto* const address = static_cast<const Type*>(load_symbol(library, #name)); \
    return *address;                                                                          \
  }                                                                                           \
  static_assert(true)

// NOLINTEND(bugprone-macro-parentheses)
