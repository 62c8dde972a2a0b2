#include "platform/linux/display/keymap.hpp"

#include <xkbcommon/xkbcommon.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "os/handle.hpp"
#include "os/posix/delay_load.hpp"

namespace deskhand {
namespace {

DELAY_LOAD(xkbcommon_library, xkb_context_new);
DELAY_LOAD(xkbcommon_library, xkb_context_unref);
DELAY_LOAD(xkbcommon_library, xkb_keymap_key_get_syms_by_level);
DELAY_LOAD(xkbcommon_library, xkb_keymap_max_keycode);
DELAY_LOAD(xkbcommon_library, xkb_keymap_new_from_string);
DELAY_LOAD(xkbcommon_library, xkb_keymap_num_layouts);
DELAY_LOAD(xkbcommon_library, xkb_keymap_num_layouts_for_key);
DELAY_LOAD(xkbcommon_library, xkb_keymap_num_levels_for_key);
DELAY_LOAD(xkbcommon_library, xkb_keymap_unref);
DELAY_LOAD(xkbcommon_library, xkb_keysym_to_utf32);
DELAY_LOAD(xkbcommon_library, xkb_state_key_get_one_sym);
DELAY_LOAD(xkbcommon_library, xkb_state_new);
DELAY_LOAD(xkbcommon_library, xkb_state_unref);
DELAY_LOAD(xkbcommon_library, xkb_state_update_key);
DELAY_LOAD(xkbcommon_library, xkb_state_update_mask);

using XkbState = Handle<xkb_state, xkb_state_unref>;

/// The keysyms are in the order of `NamedKey`.
constexpr auto named_keysyms = std::to_array<Keysym>({XKB_KEY_Control_L,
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
constexpr Keysym unicode_keysyms = 0x1000000;

Keysym keysym_of_character(char32_t character) {
  return character <= 0xFF ? character : unicode_keysyms + character;
}

/// Returns the one keysym that this file uses for a character. Layouts use legacy keysyms for many
/// characters.
Keysym canonical(Keysym keysym) {
  const bool is_function_key = keysym >= 0xFD00 && keysym <= 0xFFFF;
  const std::uint32_t character = is_function_key ? 0 : xkb_keysym_to_utf32(keysym);
  return character == 0 ? keysym : keysym_of_character(character);
}

}  // namespace

Keysym keysym_of(const Key& key) {
  if (const auto* character = std::get_if<char32_t>(&key)) return keysym_of_character(*character);
  if (const auto* function = std::get_if<FunctionKey>(&key)) {
    return XKB_KEY_F1 + static_cast<Keysym>(function->number - 1);
  }
  return named_keysyms.at(static_cast<std::size_t>(std::get<NamedKey>(key)));
}

Keymap::Keymap(xkb_keymap* keymap, std::uint32_t locks, std::uint32_t layout) {
  // X11 programs cannot receive a higher key code, also not under XWayland.
  const KeyCode last_key = std::min(xkb_keymap_max_keycode(keymap), KeyCode{255});
  const auto add_level = [&](const std::vector<KeyCode>& held) {
    const XkbState state(xkb_state_new(keymap));
    xkb_state_update_mask(state.get(), 0, 0, locks, 0, 0, layout);
    for (const KeyCode key : held) xkb_state_update_key(state.get(), key, XKB_KEY_DOWN);
    for (xkb_keycode_t key = first_key_code; key <= last_key; ++key) {
      const Keysym keysym = canonical(xkb_state_key_get_one_sym(state.get(), key));
      if (keysym == XKB_KEY_NoSymbol || keys_.contains(keysym)) continue;
      keys_.emplace(keysym, held).first->second.push_back(key);
    }
  };
  add_level({});
  const std::vector<KeyCode>* shift = keys_for(XKB_KEY_Shift_L);
  const std::vector<KeyCode>* alt_gr = keys_for(XKB_KEY_ISO_Level3_Shift);
  if (shift != nullptr) add_level(*shift);
  if (alt_gr != nullptr) add_level({alt_gr->back()});
  if (shift != nullptr && alt_gr != nullptr) add_level({shift->back(), alt_gr->back()});

  for (KeyCode key = first_key_code; key <= last_key; ++key) {
    for (std::uint32_t level = 0; level < xkb_keymap_num_levels_for_key(keymap, key, layout);
         ++level) {
      const xkb_keysym_t* keysyms = nullptr;
      if (xkb_keymap_key_get_syms_by_level(keymap, key, layout, level, &keysyms) == 1)
        first_levels_.emplace(*keysyms, level);
    }
  }

  // Keycode 8 is unused too, but toolkits treat it as "no key".
  for (xkb_keycode_t key = last_key; key > first_key_code; --key) {
    const xkb_layout_index_t layouts = xkb_keymap_num_layouts_for_key(keymap, key);
    if (layouts == 0) spare_.push_back(key);
    for (xkb_layout_index_t other = 0; other < layouts; ++other) {
      const xkb_keysym_t* keysyms = nullptr;
      if (xkb_keymap_key_get_syms_by_level(keymap, key, other, 0, &keysyms) == 1)
        in_any_layout_[*keysyms] = key;
    }
  }
}

const std::vector<KeyCode>* Keymap::keys_for(Keysym keysym) const {
  const auto found = keys_.find(keysym);
  return found == keys_.end() ? nullptr : &found->second;
}

bool Keymap::is_found_by_keysym(Keysym keysym) const {
  const auto found = first_levels_.find(keysym);
  return keys_.contains(keysym) && found != first_levels_.end() && found->second <= 2;
}

std::optional<KeyCode> Keymap::key_in_other_layout(Keysym keysym) const {
  const auto found = in_any_layout_.find(keysym);
  const bool is_letter = keysym >= XKB_KEY_a && keysym <= XKB_KEY_z;
  return !is_letter || keys_.contains(keysym) || found == in_any_layout_.end()
             ? std::nullopt
             : std::optional(found->second);
}

std::vector<Keymap> layouts_in(const std::string& text) {
  const Handle<xkb_context, xkb_context_unref> context(
      xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES));
  const Handle<xkb_keymap, xkb_keymap_unref> keymap(
      context ? xkb_keymap_new_from_string(context.get(), text.c_str(), XKB_KEYMAP_FORMAT_TEXT_V1,
                                           XKB_KEYMAP_COMPILE_NO_FLAGS)
              : nullptr);
  std::vector<Keymap> layouts;
  for (std::uint32_t layout = 0; keymap && layout < xkb_keymap_num_layouts(keymap.get()); ++layout)
    layouts.emplace_back(keymap.get(), 0, layout);
  if (layouts.empty()) throw Error(Code::Unsupported, "the keyboard layout cannot be read");
  return layouts;
}

}  // namespace deskhand
