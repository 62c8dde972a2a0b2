#include "platform/linux/x11/keymap.hpp"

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

constexpr const char* xkbcommon_library = "libxkbcommon.so.0";
constexpr const char* xkbcommon_x11_library = "libxkbcommon-x11.so.0";
constexpr const char* xkb_library = "libxcb-xkb.so.1";

DELAY_LOAD(xkbcommon_library, xkb_context_new);
DELAY_LOAD(xkbcommon_library, xkb_context_unref);
DELAY_LOAD(xkbcommon_library, xkb_keymap_key_get_syms_by_level);
DELAY_LOAD(xkbcommon_library, xkb_keymap_num_layouts_for_key);
DELAY_LOAD(xkbcommon_library, xkb_keymap_unref);
DELAY_LOAD(xkbcommon_library, xkb_keysym_to_utf32);
DELAY_LOAD(xkbcommon_library, xkb_state_key_get_one_sym);
DELAY_LOAD(xkbcommon_library, xkb_state_new);
DELAY_LOAD(xkbcommon_library, xkb_state_serialize_layout);
DELAY_LOAD(xkbcommon_library, xkb_state_serialize_mods);
DELAY_LOAD(xkbcommon_library, xkb_state_unref);
DELAY_LOAD(xkbcommon_library, xkb_state_update_key);
DELAY_LOAD(xkbcommon_library, xkb_state_update_mask);
DELAY_LOAD(xkbcommon_x11_library, xkb_x11_get_core_keyboard_device_id);
DELAY_LOAD(xkbcommon_x11_library, xkb_x11_keymap_new_from_device);
DELAY_LOAD(xkbcommon_x11_library, xkb_x11_setup_xkb_extension);
DELAY_LOAD(xkbcommon_x11_library, xkb_x11_state_new_from_device);
DELAY_LOAD(xkb_library, xcb_xkb_latch_lock_state);

using XkbState = Handle<xkb_state, xkb_state_unref>;

/// The keysyms are in the order of `NamedKey`.
constexpr auto named_keysyms = std::to_array<xcb_keysym_t>({XKB_KEY_Control_L,
                                                            XKB_KEY_Shift_L,
                                                            XKB_KEY_Alt_L,
                                                            XKB_KEY_Super_L,
                                                            XKB_KEY_Return,
                                                            XKB_KEY_Tab,
                                                            XKB_KEY_Escape,
                                                            XKB_KEY_BackSpace,
                                                            XKB_KEY_Delete,
                                                            XKB_KEY_Insert,
                                                            XKB_KEY_Left,
                                                            XKB_KEY_Right,
                                                            XKB_KEY_Up,
                                                            XKB_KEY_Down,
                                                            XKB_KEY_Home,
                                                            XKB_KEY_End,
                                                            XKB_KEY_Prior,
                                                            XKB_KEY_Next,
                                                            XKB_KEY_Caps_Lock,
                                                            XKB_KEY_Num_Lock,
                                                            XKB_KEY_Scroll_Lock,
                                                            XKB_KEY_Print,
                                                            XKB_KEY_Pause,
                                                            XKB_KEY_Menu,
                                                            XKB_KEY_XF86AudioNext,
                                                            XKB_KEY_XF86AudioPrev,
                                                            XKB_KEY_XF86AudioPlay,
                                                            XKB_KEY_XF86AudioStop,
                                                            XKB_KEY_XF86AudioRaiseVolume,
                                                            XKB_KEY_XF86AudioLowerVolume,
                                                            XKB_KEY_XF86AudioMute});
static_assert(named_keysyms.size() == static_cast<std::size_t>(NamedKey::VolumeMute) + 1);

/// The keysym of a Latin-1 character is its code. The keysym of any other character is its code
/// plus this offset.
constexpr xcb_keysym_t unicode_keysyms = 0x1000000;

xcb_keysym_t keysym_of_character(char32_t character) {
  return character <= 0xFF ? character : unicode_keysyms + character;
}

/// Returns the one keysym that this file uses for a character. Layouts use legacy keysyms for many
/// characters.
xcb_keysym_t canonical(xcb_keysym_t keysym) {
  const bool is_function_key = keysym >= 0xFD00 && keysym <= 0xFFFF;
  const std::uint32_t character = is_function_key ? 0 : xkb_keysym_to_utf32(keysym);
  return character == 0 ? keysym : keysym_of_character(character);
}

bool use_xkb(Connection& x) {
  return xkb_x11_setup_xkb_extension(
             x.get(), XKB_X11_MIN_MAJOR_XKB_VERSION, XKB_X11_MIN_MINOR_XKB_VERSION,
             XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS, nullptr, nullptr, nullptr, nullptr) != 0;
}

}  // namespace

xcb_keysym_t keysym_of(const Key& key) {
  if (const auto* character = std::get_if<char32_t>(&key)) return keysym_of_character(*character);
  if (const auto* function = std::get_if<FunctionKey>(&key)) {
    return XKB_KEY_F1 + static_cast<xcb_keysym_t>(function->number - 1);
  }
  return named_keysyms.at(static_cast<std::size_t>(std::get<NamedKey>(key)));
}

Keymap::Keymap(Connection& x, Deadline deadline) {
  // The calls of xkbcommon have no deadline, so this first checks that the server responds.
  x.sync(deadline);
  const Handle<xkb_context, xkb_context_unref> context(
      xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES));
  const std::int32_t device = use_xkb(x) ? xkb_x11_get_core_keyboard_device_id(x.get()) : -1;
  const Handle<xkb_keymap, xkb_keymap_unref> keymap(
      device < 0 || !context ? nullptr
                             : xkb_x11_keymap_new_from_device(context.get(), x.get(), device,
                                                              XKB_KEYMAP_COMPILE_NO_FLAGS));
  const XkbState live(keymap ? xkb_x11_state_new_from_device(keymap.get(), x.get(), device)
                             : nullptr);
  if (!live) throw Error(Code::Unsupported, "the X server does not tell its keyboard layout (XKB)");
  const xkb_mod_mask_t locks = xkb_state_serialize_mods(live.get(), XKB_STATE_MODS_LOCKED);
  const xkb_layout_index_t layout =
      xkb_state_serialize_layout(live.get(), XKB_STATE_LAYOUT_EFFECTIVE);

  const xcb_setup_t& setup = *xcb_get_setup(x.get());
  const auto add_level = [&](const std::vector<xcb_keycode_t>& held) {
    const XkbState state(xkb_state_new(keymap.get()));
    xkb_state_update_mask(state.get(), 0, 0, locks & ~xkb_mod_mask_t{XCB_MOD_MASK_LOCK}, 0, 0,
                          layout);
    for (const xcb_keycode_t key : held) xkb_state_update_key(state.get(), key, XKB_KEY_DOWN);
    for (xkb_keycode_t key = setup.min_keycode; key <= setup.max_keycode; ++key) {
      const xcb_keysym_t keysym = canonical(xkb_state_key_get_one_sym(state.get(), key));
      if (keysym == XKB_KEY_NoSymbol || keys_.contains(keysym)) continue;
      keys_.emplace(keysym, held).first->second.push_back(static_cast<xcb_keycode_t>(key));
    }
  };
  add_level({});
  const std::vector<xcb_keycode_t>* shift = keys_for(XKB_KEY_Shift_L);
  const std::vector<xcb_keycode_t>* alt_gr = keys_for(XKB_KEY_ISO_Level3_Shift);
  if (shift != nullptr) add_level(*shift);
  if (alt_gr != nullptr) add_level({alt_gr->back()});
  if (shift != nullptr && alt_gr != nullptr) add_level({shift->back(), alt_gr->back()});

  // Keycode 8 is unused too, but toolkits treat it as "no key".
  for (xkb_keycode_t key = setup.max_keycode; key > setup.min_keycode; --key) {
    const xkb_layout_index_t layouts = xkb_keymap_num_layouts_for_key(keymap.get(), key);
    if (layouts == 0) spare_.push_back(static_cast<xcb_keycode_t>(key));
    for (xkb_layout_index_t other = 0; other < layouts; ++other) {
      const xkb_keysym_t* keysyms = nullptr;
      if (xkb_keymap_key_get_syms_by_level(keymap.get(), key, other, 0, &keysyms) == 1)
        in_any_layout_[*keysyms] = static_cast<xcb_keycode_t>(key);
    }
  }
}

const std::vector<xcb_keycode_t>* Keymap::keys_for(xcb_keysym_t keysym) const {
  const auto found = keys_.find(keysym);
  return found == keys_.end() ? nullptr : &found->second;
}

std::optional<xcb_keycode_t> Keymap::key_in_other_layout(xcb_keysym_t keysym) const {
  const auto found = in_any_layout_.find(keysym);
  const bool is_letter = keysym >= XKB_KEY_a && keysym <= XKB_KEY_z;
  return !is_letter || keys_.contains(keysym) || found == in_any_layout_.end()
             ? std::nullopt
             : std::optional(found->second);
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
