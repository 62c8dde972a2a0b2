// CoreGraphics and ImageIO: the window list, displays, input events and pictures.
#pragma once

#include <cstddef>

#include "os/darwin/frameworks/core_foundation.hpp"

namespace deskhand::mac {

// A C function can return only a structure without initializers.
struct CGPoint {
  double x;
  double y;
};

struct CGSize {
  double width;
  double height;
};

struct CGRect {
  CGPoint origin;
  CGSize size;
};

inline constexpr std::uint32_t kCGWindowListOptionAll = 0;
inline constexpr std::uint32_t kCGWindowListOptionOnScreenOnly = 1;
inline constexpr std::uint32_t kCGWindowListExcludeDesktopElements = 16;

inline constexpr std::uint32_t kCGEventLeftMouseDown = 1;
inline constexpr std::uint32_t kCGEventLeftMouseUp = 2;
inline constexpr std::uint32_t kCGEventRightMouseDown = 3;
inline constexpr std::uint32_t kCGEventRightMouseUp = 4;
inline constexpr std::uint32_t kCGEventMouseMoved = 5;
inline constexpr std::uint32_t kCGEventLeftMouseDragged = 6;
inline constexpr std::uint32_t kCGEventRightMouseDragged = 7;
inline constexpr std::uint32_t kCGEventOtherMouseDown = 25;
inline constexpr std::uint32_t kCGEventOtherMouseUp = 26;
inline constexpr std::uint32_t kCGEventOtherMouseDragged = 27;
inline constexpr std::uint32_t kCGMouseEventClickState = 1;
inline constexpr std::uint32_t kCGScrollEventUnitLine = 1;
inline constexpr std::uint32_t kCGHIDEventTap = 0;
inline constexpr std::int32_t kCGEventSourceStateHIDSystemState = 1;

inline constexpr std::uint64_t kCGEventFlagMaskShift = 0x20000;
inline constexpr std::uint64_t kCGEventFlagMaskControl = 0x40000;
inline constexpr std::uint64_t kCGEventFlagMaskAlternate = 0x80000;
inline constexpr std::uint64_t kCGEventFlagMaskCommand = 0x100000;
inline constexpr std::uint64_t kCGEventFlagMaskNumericPad = 0x200000;
inline constexpr std::uint64_t kCGEventFlagMaskSecondaryFn = 0x800000;

inline constexpr std::uint32_t kCGImageAlphaNoneSkipFirst = 6;
inline constexpr std::uint32_t kCGBitmapByteOrder32Little = 0x2000;
inline constexpr std::int32_t kCGImageStatusComplete = 0;

// clang-format off
IMPORT_FUNCTION(core_graphics_library, CFTypeRef, CGSessionCopyCurrentDictionary, ());
IMPORT_FUNCTION(core_graphics_library, bool, CGPreflightScreenCaptureAccess, ());
IMPORT_FUNCTION(core_graphics_library, bool, CGRequestScreenCaptureAccess, ());
IMPORT_FUNCTION(core_graphics_library, bool, CGPreflightPostEventAccess, ());

IMPORT_FUNCTION(core_graphics_library, CFTypeRef, CGWindowListCopyWindowInfo, (std::uint32_t, std::uint32_t));
IMPORT_VARIABLE(core_graphics_library, CFTypeRef, kCGWindowNumber);
IMPORT_VARIABLE(core_graphics_library, CFTypeRef, kCGWindowOwnerPID);
IMPORT_VARIABLE(core_graphics_library, CFTypeRef, kCGWindowName);
IMPORT_VARIABLE(core_graphics_library, CFTypeRef, kCGWindowBounds);
IMPORT_VARIABLE(core_graphics_library, CFTypeRef, kCGWindowLayer);
IMPORT_VARIABLE(core_graphics_library, CFTypeRef, kCGWindowAlpha);
IMPORT_VARIABLE(core_graphics_library, CFTypeRef, kCGWindowIsOnscreen);
IMPORT_FUNCTION(core_graphics_library, bool, CGRectMakeWithDictionaryRepresentation, (CFTypeRef, CGRect*));
IMPORT_PRIVATE_FUNCTION(core_graphics_library, std::int32_t, connection_function, CGSMainConnectionID, ());
IMPORT_PRIVATE_FUNCTION(core_graphics_library, CFTypeRef, spaces_function, CGSCopySpacesForWindows, (std::int32_t, std::int32_t, CFTypeRef));

IMPORT_FUNCTION(core_graphics_library, std::int32_t, CGGetActiveDisplayList, (std::uint32_t, std::uint32_t*, std::uint32_t*));
IMPORT_FUNCTION(core_graphics_library, std::uint32_t, CGMainDisplayID, ());
IMPORT_FUNCTION(core_graphics_library, CGRect, CGDisplayBounds, (std::uint32_t));

IMPORT_FUNCTION(core_graphics_library, CFTypeRef, CGEventCreate, (CFTypeRef));
IMPORT_FUNCTION(core_graphics_library, CFTypeRef, CGEventCreateKeyboardEvent, (CFTypeRef, std::uint16_t, bool));
IMPORT_FUNCTION(core_graphics_library, CFTypeRef, CGEventCreateMouseEvent, (CFTypeRef, std::uint32_t, CGPoint, std::uint32_t));
IMPORT_FUNCTION(core_graphics_library, CFTypeRef, CGEventCreateScrollWheelEvent2, (CFTypeRef, std::uint32_t, std::uint32_t, std::int32_t, std::int32_t, std::int32_t));
IMPORT_FUNCTION(core_graphics_library, CGPoint, CGEventGetLocation, (CFTypeRef));
IMPORT_FUNCTION(core_graphics_library, void, CGEventSetLocation, (CFTypeRef, CGPoint));
IMPORT_FUNCTION(core_graphics_library, void, CGEventSetFlags, (CFTypeRef, std::uint64_t));
IMPORT_FUNCTION(core_graphics_library, void, CGEventSetIntegerValueField, (CFTypeRef, std::uint32_t, std::int64_t));
IMPORT_FUNCTION(core_graphics_library, void, CGEventKeyboardSetUnicodeString, (CFTypeRef, unsigned long, const UniChar*));
IMPORT_FUNCTION(core_graphics_library, void, CGEventKeyboardGetUnicodeString, (CFTypeRef, unsigned long, unsigned long*, UniChar*));
IMPORT_FUNCTION(core_graphics_library, void, CGEventPost, (std::uint32_t, CFTypeRef));
IMPORT_FUNCTION(core_graphics_library, std::uint64_t, CGEventSourceFlagsState, (std::int32_t));

IMPORT_FUNCTION(core_graphics_library, CFTypeRef, CGColorSpaceCreateWithName, (CFTypeRef));
IMPORT_VARIABLE(core_graphics_library, CFTypeRef, kCGColorSpaceSRGB);
IMPORT_FUNCTION(core_graphics_library, CFTypeRef, CGBitmapContextCreate, (void*, std::size_t, std::size_t, std::size_t, std::size_t, CFTypeRef, std::uint32_t));
IMPORT_FUNCTION(core_graphics_library, CFTypeRef, CGBitmapContextCreateImage, (CFTypeRef));
IMPORT_FUNCTION(core_graphics_library, void, CGContextDrawImage, (CFTypeRef, CGRect, CFTypeRef));
IMPORT_FUNCTION(core_graphics_library, std::size_t, CGImageGetWidth, (CFTypeRef));
IMPORT_FUNCTION(core_graphics_library, std::size_t, CGImageGetHeight, (CFTypeRef));

IMPORT_FUNCTION(image_io_library, CFTypeRef, CGImageSourceCreateWithData, (CFTypeRef, CFTypeRef));
IMPORT_FUNCTION(image_io_library, CFTypeRef, CGImageSourceCreateImageAtIndex, (CFTypeRef, std::size_t, CFTypeRef));
IMPORT_FUNCTION(image_io_library, std::int32_t, CGImageSourceGetStatusAtIndex, (CFTypeRef, std::size_t));
IMPORT_FUNCTION(image_io_library, CFTypeRef, CGImageDestinationCreateWithData, (CFTypeRef, CFTypeRef, std::size_t, CFTypeRef));
IMPORT_FUNCTION(image_io_library, void, CGImageDestinationAddImage, (CFTypeRef, CFTypeRef, CFTypeRef));
IMPORT_FUNCTION(image_io_library, bool, CGImageDestinationFinalize, (CFTypeRef));
IMPORT_VARIABLE(image_io_library, CFTypeRef, kCGImageDestinationLossyCompressionQuality);
// clang-format on

}  // namespace deskhand::mac
