// CoreFoundation. All references have one type here, and `Value` tests an object's type at run
// time.
#pragma once

#include <cstdint>

#include "os/darwin/frameworks/import.hpp"

namespace deskhand::mac {

using Boolean = std::uint8_t;
using UniChar = char16_t;
using CFIndex = long;
using CFTypeID = unsigned long;
using CFTypeRef = const void*;

struct CFRange {
  CFIndex location = 0;
  CFIndex length = 0;
};

/// deskhand only passes on the address of a table of callbacks.
struct CFCallBacks {
  CFIndex version = 0;
};

inline constexpr CFIndex kCFNumberFloat64Type = 6;
inline constexpr std::int32_t kCFRunLoopRunFinished = 1;
inline constexpr std::int32_t kCFRunLoopRunHandledSource = 4;

// clang-format off
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFRetain, (CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, void, CFRelease, (CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, Boolean, CFEqual, (CFTypeRef, CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, CFTypeID, CFGetTypeID, (CFTypeRef));

IMPORT_FUNCTION(core_foundation_library, CFTypeID, CFStringGetTypeID, ());
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFStringCreateWithCharacters, (CFTypeRef, const UniChar*, CFIndex));
IMPORT_FUNCTION(core_foundation_library, CFIndex, CFStringGetLength, (CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, void, CFStringGetCharacters, (CFTypeRef, CFRange, UniChar*));

IMPORT_FUNCTION(core_foundation_library, CFTypeID, CFAttributedStringGetTypeID, ());
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFAttributedStringGetString, (CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFAttributedStringGetAttributes, (CFTypeRef, CFIndex, CFRange*));

IMPORT_FUNCTION(core_foundation_library, CFTypeID, CFNumberGetTypeID, ());
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFNumberCreate, (CFTypeRef, CFIndex, const void*));
IMPORT_FUNCTION(core_foundation_library, Boolean, CFNumberGetValue, (CFTypeRef, CFIndex, void*));

IMPORT_FUNCTION(core_foundation_library, CFTypeID, CFBooleanGetTypeID, ());
IMPORT_FUNCTION(core_foundation_library, Boolean, CFBooleanGetValue, (CFTypeRef));
IMPORT_VARIABLE(core_foundation_library, CFTypeRef, kCFBooleanTrue);
IMPORT_VARIABLE(core_foundation_library, CFTypeRef, kCFBooleanFalse);

IMPORT_FUNCTION(core_foundation_library, CFTypeID, CFDateGetTypeID, ());
IMPORT_FUNCTION(core_foundation_library, double, CFDateGetAbsoluteTime, (CFTypeRef));

IMPORT_FUNCTION(core_foundation_library, CFTypeID, CFDataGetTypeID, ());
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFDataCreate, (CFTypeRef, const std::uint8_t*, CFIndex));
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFDataCreateMutable, (CFTypeRef, CFIndex));
IMPORT_FUNCTION(core_foundation_library, CFIndex, CFDataGetLength, (CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, const std::uint8_t*, CFDataGetBytePtr, (CFTypeRef));

IMPORT_FUNCTION(core_foundation_library, CFTypeID, CFArrayGetTypeID, ());
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFArrayCreate, (CFTypeRef, const CFTypeRef*, CFIndex, const CFCallBacks*));
IMPORT_FUNCTION(core_foundation_library, CFIndex, CFArrayGetCount, (CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFArrayGetValueAtIndex, (CFTypeRef, CFIndex));
IMPORT_VARIABLE(core_foundation_library, CFCallBacks, kCFTypeArrayCallBacks);

IMPORT_FUNCTION(core_foundation_library, CFTypeID, CFDictionaryGetTypeID, ());
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFDictionaryCreate, (CFTypeRef, const CFTypeRef*, const CFTypeRef*, CFIndex, const CFCallBacks*, const CFCallBacks*));
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFDictionaryGetValue, (CFTypeRef, CFTypeRef));
IMPORT_VARIABLE(core_foundation_library, CFCallBacks, kCFTypeDictionaryKeyCallBacks);
IMPORT_VARIABLE(core_foundation_library, CFCallBacks, kCFTypeDictionaryValueCallBacks);

IMPORT_FUNCTION(core_foundation_library, CFTypeID, CFURLGetTypeID, ());
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFURLCreateWithString, (CFTypeRef, CFTypeRef, CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFURLCreateFromFileSystemRepresentation, (CFTypeRef, const char*, CFIndex, Boolean));
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFURLCreateFilePathURL, (CFTypeRef, CFTypeRef, CFTypeRef*));
IMPORT_FUNCTION(core_foundation_library, Boolean, CFURLGetFileSystemRepresentation, (CFTypeRef, Boolean, char*, CFIndex));
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFURLGetString, (CFTypeRef));

IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFBundleCreate, (CFTypeRef, CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFBundleGetIdentifier, (CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFBundleCopyExecutableURL, (CFTypeRef));

IMPORT_FUNCTION(core_foundation_library, CFTypeRef, CFRunLoopGetCurrent, ());
IMPORT_FUNCTION(core_foundation_library, void, CFRunLoopAddSource, (CFTypeRef, CFTypeRef, CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, void, CFRunLoopRemoveSource, (CFTypeRef, CFTypeRef, CFTypeRef));
IMPORT_FUNCTION(core_foundation_library, std::int32_t, CFRunLoopRunInMode, (CFTypeRef, double, Boolean));
// clang-format on

}  // namespace deskhand::mac
