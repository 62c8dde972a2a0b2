// ApplicationServices: the accessibility interface (AX) and the pasteboard. The names of AX's
// attributes, roles and actions are plain strings, and stand where they are used.
#pragma once

#include "os/darwin/frameworks/core_foundation.hpp"

namespace deskhand::mac {

using AXError = std::int32_t;
using OSStatus = std::int32_t;
using AXObserverCallback = void (*)(CFTypeRef, CFTypeRef, CFTypeRef, void*);

inline constexpr AXError kAXErrorSuccess = 0;
inline constexpr AXError kAXErrorIllegalArgument = -25201;
inline constexpr AXError kAXErrorInvalidUIElement = -25202;
inline constexpr AXError kAXErrorCannotComplete = -25204;
inline constexpr AXError kAXErrorAPIDisabled = -25211;

inline constexpr std::uint32_t kAXValueCGPointType = 1;
inline constexpr std::uint32_t kAXValueCGSizeType = 2;
inline constexpr std::uint32_t kAXValueCFRangeType = 4;

inline constexpr std::uint32_t kAXMenuItemModifierShift = 1;
inline constexpr std::uint32_t kAXMenuItemModifierOption = 2;
inline constexpr std::uint32_t kAXMenuItemModifierControl = 4;
inline constexpr std::uint32_t kAXMenuItemModifierNoCommand = 8;

// clang-format off
IMPORT_FUNCTION(application_services_library, Boolean, AXIsProcessTrusted, ());
IMPORT_FUNCTION(application_services_library, Boolean, AXIsProcessTrustedWithOptions, (CFTypeRef));
IMPORT_VARIABLE(application_services_library, CFTypeRef, kAXTrustedCheckOptionPrompt);

IMPORT_FUNCTION(application_services_library, CFTypeID, AXUIElementGetTypeID, ());
IMPORT_FUNCTION(application_services_library, CFTypeRef, AXUIElementCreateApplication, (std::int32_t));
IMPORT_FUNCTION(application_services_library, CFTypeRef, AXUIElementCreateSystemWide, ());
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementGetPid, (CFTypeRef, std::int32_t*));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementSetMessagingTimeout, (CFTypeRef, float));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementCopyAttributeNames, (CFTypeRef, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementCopyAttributeValue, (CFTypeRef, CFTypeRef, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementCopyAttributeValues, (CFTypeRef, CFTypeRef, CFIndex, CFIndex, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementGetAttributeValueCount, (CFTypeRef, CFTypeRef, CFIndex*));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementCopyMultipleAttributeValues, (CFTypeRef, CFTypeRef, std::uint32_t, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementCopyParameterizedAttributeValue, (CFTypeRef, CFTypeRef, CFTypeRef, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementIsAttributeSettable, (CFTypeRef, CFTypeRef, Boolean*));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementSetAttributeValue, (CFTypeRef, CFTypeRef, CFTypeRef));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementCopyActionNames, (CFTypeRef, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementCopyActionDescription, (CFTypeRef, CFTypeRef, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementPerformAction, (CFTypeRef, CFTypeRef));
IMPORT_FUNCTION(application_services_library, AXError, AXUIElementCopyElementAtPosition, (CFTypeRef, float, float, CFTypeRef*));

IMPORT_FUNCTION(application_services_library, CFTypeID, AXValueGetTypeID, ());
IMPORT_FUNCTION(application_services_library, CFTypeRef, AXValueCreate, (std::uint32_t, const void*));
IMPORT_FUNCTION(application_services_library, Boolean, AXValueGetValue, (CFTypeRef, std::uint32_t, void*));

IMPORT_FUNCTION(application_services_library, AXError, AXObserverCreate, (std::int32_t, AXObserverCallback, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, AXError, AXObserverAddNotification, (CFTypeRef, CFTypeRef, CFTypeRef, void*));
IMPORT_FUNCTION(application_services_library, CFTypeRef, AXObserverGetRunLoopSource, (CFTypeRef));

// NOLINTBEGIN(bugprone-reserved-identifier): these are the system's names.
IMPORT_PRIVATE_FUNCTION(application_services_library, AXError, window_id_function, _AXUIElementGetWindow, (CFTypeRef, std::uint32_t*));
IMPORT_PRIVATE_FUNCTION(application_services_library, CFTypeRef, token_function, _AXUIElementRemoteTokenCreate, (CFTypeRef));
IMPORT_PRIVATE_FUNCTION(application_services_library, CFTypeRef, element_of_token_function, _AXUIElementCreateWithRemoteToken, (CFTypeRef));
// NOLINTEND(bugprone-reserved-identifier)

IMPORT_FUNCTION(application_services_library, OSStatus, PasteboardCreate, (CFTypeRef, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, std::uint32_t, PasteboardSynchronize, (CFTypeRef));
IMPORT_FUNCTION(application_services_library, OSStatus, PasteboardClear, (CFTypeRef));
IMPORT_FUNCTION(application_services_library, OSStatus, PasteboardGetItemCount, (CFTypeRef, unsigned long*));
IMPORT_FUNCTION(application_services_library, OSStatus, PasteboardGetItemIdentifier, (CFTypeRef, CFIndex, void**));
IMPORT_FUNCTION(application_services_library, OSStatus, PasteboardCopyItemFlavors, (CFTypeRef, void*, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, OSStatus, PasteboardCopyItemFlavorData, (CFTypeRef, void*, CFTypeRef, CFTypeRef*));
IMPORT_FUNCTION(application_services_library, OSStatus, PasteboardPutItemFlavor, (CFTypeRef, void*, CFTypeRef, CFTypeRef, std::uint32_t));
// clang-format on

}  // namespace deskhand::mac
