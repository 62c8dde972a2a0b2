#include "platform/linux/x11/keyboard.hpp"

#include <xkbcommon/xkbcommon-x11.h>
#include <xkbcommon/xkbcommon.h>

#include <array>

#include "base/error.hpp"
#include "os/posix/delay_load.hpp"

// Debian 12's <xcb/xkb.h> has a field named `explicit`, so C++ cannot include it.
extern "C" xcb_void_cookie_t xcb_xkb_latch_lock_state(
    xcb_connection_t* connection, std::uint16_t device, std::uint8_t affected_locks,
    std::uint8_t locks, std::uint8_t lock_group, std::uint8_t group_lock,
    std::uint8_t affected_latches, std::uint8_t latch_group, std::uint16_t group_latch);

namespace deskhand::x11 {
namespace {

constexpr const char* xkbcommon_x11_library = "libxkbcommon-x11.so.0";
constexpr const char* xkb_library = "libxcb-xkb.so.1";

DELAY_LOAD(xkbcommon_library, xkb_context_new);
DELAY_LOAD(xkbcommon_library, xkb_context_unref);
DELAY_LOAD(xkbcommon_library, xkb_keymap_unref);
DELAY_LOAD(xkbcommon_library, xkb_state_serialize_layout);
DELAY_LOAD(xkbcommon_library, xkb_state_serialize_mods);
DELAY_LOAD(xkbcommon_library, xkb_state_unref);
DELAY_LOAD(xkbcommon_x11_library, xkb_x11_get_core_keyboard_device_id);
DELAY_LOAD(xkbcommon_x11_library, xkb_x11_keymap_new_from_device);
DELAY_LOAD(xkbcommon_x11_library, xkb_x11_setup_xkb_extension);
DELAY_LOAD(xkbcommon_x11_library, xkb_x11_state_new_from_device);
DELAY_LOAD(xkb_library, xcb_xkb_latch_lock_state);

bool use_xkb(Connection& x) {
  return xkb_x11_setup_xkb_extension(
             x.get(), XKB_X11_MIN_MAJOR_XKB_VERSION, XKB_X11_MIN_MINOR_XKB_VERSION,
             XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS, nullptr, nullptr, nullptr, nullptr) != 0;
}

}  // namespace

Keymap read_keymap(Connection& x, Deadline deadline) {
  // The calls of xkbcommon have no deadline, so this first checks that the server responds.
  x.sync(deadline);
  const Handle<xkb_context, xkb_context_unref> context(
      xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES));
  const std::int32_t device = use_xkb(x) ? xkb_x11_get_core_keyboard_device_id(x.get()) : -1;
  const Handle<xkb_keymap, xkb_keymap_unref> keymap(
      device < 0 || !context ? nullptr
                             : xkb_x11_keymap_new_from_device(context.get(), x.get(), device,
                                                              XKB_KEYMAP_COMPILE_NO_FLAGS));
  const Handle<xkb_state, xkb_state_unref> live(
      keymap ? xkb_x11_state_new_from_device(keymap.get(), x.get(), device) : nullptr);
  if (!live) throw Error(Code::Unsupported, "the X server does not tell its keyboard layout (XKB)");
  const xkb_mod_mask_t locks = xkb_state_serialize_mods(live.get(), XKB_STATE_MODS_LOCKED);
  const xkb_layout_index_t layout =
      xkb_state_serialize_layout(live.get(), XKB_STATE_LAYOUT_EFFECTIVE);
  return {keymap.get(), locks & ~xkb_mod_mask_t{XCB_MOD_MASK_LOCK}, layout};
}

void set_caps_lock(Connection& x, bool on) {
  constexpr std::uint16_t core_keyboard = 0x100;
  constexpr std::uint8_t lock = XCB_MOD_MASK_LOCK;
  if (use_xkb(x))
    xcb_xkb_latch_lock_state(x.get(), core_keyboard, lock, on ? lock : 0, 0, 0, 0, 0, 0);
}

void bind_key(Connection& x, xcb_keycode_t key, xcb_keysym_t keysym) {
  // With only one keysym, X would put a capital letter on the key's shifted level.
  const std::array levels{keysym, keysym};
  xcb_change_keyboard_mapping(x.get(), 1, key, levels.size(), levels.data());
}

}  // namespace deskhand::x11
