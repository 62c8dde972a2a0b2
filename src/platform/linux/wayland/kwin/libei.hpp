// The part of libei 1 that is in use. Debian 12 has no headers for it, so it is declared here.
#pragma once

#include <cstdint>

#include "os/posix/delay_load.hpp"

namespace deskhand::wayland::kwin::ei {

struct Context;
struct Event;
struct Device;
struct Seat;

// NOLINTBEGIN(performance-enum-size): these are C enums.
enum class EventType : int {
  Disconnect = 2,
  SeatAdded = 3,
  DeviceRemoved = 6,
  DevicePaused = 7,
  DeviceResumed = 8,
  KeyboardModifiers = 9,
};
enum class Capability : int { AbsolutePointer = 2, Keyboard = 4, Scroll = 16, Button = 32 };
// NOLINTEND(performance-enum-size)

inline constexpr const char* ei_library = "libei.so.1";

template <Literal symbol, typename Function>
inline constexpr auto function = &Delayed<ei_library, symbol, Function>::call;

inline constexpr auto new_sender = function<"ei_new_sender", Context*(void*)>;
inline constexpr auto unref = function<"ei_unref", Context*(Context*)>;
inline constexpr auto configure_name = function<"ei_configure_name", void(Context*, const char*)>;
inline constexpr auto setup_backend_fd = function<"ei_setup_backend_fd", int(Context*, int)>;
inline constexpr auto get_fd = function<"ei_get_fd", int(Context*)>;
inline constexpr auto dispatch = function<"ei_dispatch", void(Context*)>;
inline constexpr auto now = function<"ei_now", std::uint64_t(Context*)>;
inline constexpr auto get_event = function<"ei_get_event", Event*(Context*)>;

inline constexpr auto event_unref = function<"ei_event_unref", Event*(Event*)>;
inline constexpr auto event_type = function<"ei_event_get_type", EventType(Event*)>;
inline constexpr auto event_seat = function<"ei_event_get_seat", Seat*(Event*)>;
inline constexpr auto event_device = function<"ei_event_get_device", Device*(Event*)>;
inline constexpr auto event_locked_modifiers =
    function<"ei_event_keyboard_get_xkb_mods_locked", std::uint32_t(Event*)>;

inline constexpr auto device_ref = function<"ei_device_ref", Device*(Device*)>;
inline constexpr auto device_unref = function<"ei_device_unref", Device*(Device*)>;
inline constexpr auto has_capability =
    function<"ei_device_has_capability", bool(Device*, Capability)>;
inline constexpr auto start_emulating =
    function<"ei_device_start_emulating", void(Device*, std::uint32_t)>;
inline constexpr auto frame = function<"ei_device_frame", void(Device*, std::uint64_t)>;
inline constexpr auto key = function<"ei_device_keyboard_key", void(Device*, std::uint32_t, bool)>;
inline constexpr auto button =
    function<"ei_device_button_button", void(Device*, std::uint32_t, bool)>;
inline constexpr auto move_to =
    function<"ei_device_pointer_motion_absolute", void(Device*, double, double)>;
inline constexpr auto scroll =
    function<"ei_device_scroll_discrete", void(Device*, std::int32_t, std::int32_t)>;

/// Asks for a keyboard and for an absolute pointer with buttons and a wheel.
inline void bind_keyboard_and_pointer(Seat* seat) {
  const auto bind =
      reinterpret_cast<void (*)(Seat*, ...)>(load_symbol(ei_library, "ei_seat_bind_capabilities"));
  bind(seat, Capability::Keyboard, Capability::AbsolutePointer, Capability::Button,
       Capability::Scroll, nullptr);
}

}  // namespace deskhand::wayland::kwin::ei
