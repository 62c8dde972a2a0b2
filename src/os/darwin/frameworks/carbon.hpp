// Carbon and CoreServices: key codes, keyboard layouts and the applications that open documents.
#pragma once

#include "os/darwin/frameworks/core_foundation.hpp"

namespace deskhand::mac {

/// A key code names a place on the keyboard, whatever the layout writes there.
using KeyCode = std::uint16_t;

inline constexpr KeyCode kVK_Return = 0x24;
inline constexpr KeyCode kVK_Tab = 0x30;
inline constexpr KeyCode kVK_Space = 0x31;
inline constexpr KeyCode kVK_Delete = 0x33;
inline constexpr KeyCode kVK_Escape = 0x35;
inline constexpr KeyCode kVK_Command = 0x37;
inline constexpr KeyCode kVK_Shift = 0x38;
inline constexpr KeyCode kVK_Option = 0x3A;
inline constexpr KeyCode kVK_Control = 0x3B;
inline constexpr KeyCode kVK_Home = 0x73;
inline constexpr KeyCode kVK_PageUp = 0x74;
inline constexpr KeyCode kVK_ForwardDelete = 0x75;
inline constexpr KeyCode kVK_End = 0x77;
inline constexpr KeyCode kVK_PageDown = 0x79;
inline constexpr KeyCode kVK_LeftArrow = 0x7B;
inline constexpr KeyCode kVK_RightArrow = 0x7C;
inline constexpr KeyCode kVK_DownArrow = 0x7D;
inline constexpr KeyCode kVK_UpArrow = 0x7E;
inline constexpr KeyCode kVK_F1 = 0x7A;
inline constexpr KeyCode kVK_F2 = 0x78;
inline constexpr KeyCode kVK_F3 = 0x63;
inline constexpr KeyCode kVK_F4 = 0x76;
inline constexpr KeyCode kVK_F5 = 0x60;
inline constexpr KeyCode kVK_F6 = 0x61;
inline constexpr KeyCode kVK_F7 = 0x62;
inline constexpr KeyCode kVK_F8 = 0x64;
inline constexpr KeyCode kVK_F9 = 0x65;
inline constexpr KeyCode kVK_F10 = 0x6D;
inline constexpr KeyCode kVK_F11 = 0x67;
inline constexpr KeyCode kVK_F12 = 0x6F;
inline constexpr KeyCode kVK_F13 = 0x69;
inline constexpr KeyCode kVK_F14 = 0x6B;
inline constexpr KeyCode kVK_F15 = 0x71;
inline constexpr KeyCode kVK_F16 = 0x6A;
inline constexpr KeyCode kVK_F17 = 0x40;
inline constexpr KeyCode kVK_F18 = 0x4F;
inline constexpr KeyCode kVK_F19 = 0x50;
inline constexpr KeyCode kVK_F20 = 0x5A;

inline constexpr std::uint32_t cmdKey = 0x100;
inline constexpr std::uint32_t shiftKey = 0x200;
inline constexpr std::uint16_t kUCKeyActionDown = 0;
inline constexpr std::uint32_t kLSRolesAll = 0xFFFFFFFF;

// clang-format off
IMPORT_FUNCTION(carbon_library, CFTypeRef, TISCopyCurrentKeyboardLayoutInputSource, ());
IMPORT_FUNCTION(carbon_library, CFTypeRef, TISGetInputSourceProperty, (CFTypeRef, CFTypeRef));
IMPORT_VARIABLE(carbon_library, CFTypeRef, kTISPropertyUnicodeKeyLayoutData);
IMPORT_FUNCTION(carbon_library, std::uint8_t, LMGetKbdType, ());
IMPORT_FUNCTION(carbon_library, Boolean, IsSecureEventInputEnabled, ());

IMPORT_FUNCTION(core_services_library, std::int32_t, UCKeyTranslate, (const void*, KeyCode, std::uint16_t, std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t*, unsigned long, unsigned long*, UniChar*));
IMPORT_FUNCTION(core_services_library, CFTypeRef, LSCopyDefaultApplicationURLForURL, (CFTypeRef, std::uint32_t, CFTypeRef*));
// clang-format on

}  // namespace deskhand::mac
