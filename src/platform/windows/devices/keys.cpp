#include "platform/windows/devices/keys.hpp"

#include <array>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand::win {
namespace {

struct VirtualKey {
  WORD code = 0;
  /// Without this flag, the arrow and navigation keys would be those of the number pad.
  bool extended = false;
};

/// The entries are in the order of `NamedKey`.
constexpr auto named_keys = std::to_array<VirtualKey>({{VK_CONTROL},
                                                       {VK_SHIFT},
                                                       {VK_MENU},
                                                       {VK_LWIN, true},
                                                       {VK_RETURN},
                                                       {VK_TAB},
                                                       {VK_ESCAPE},
                                                       {VK_BACK},
                                                       {VK_DELETE, true},
                                                       {VK_INSERT, true},
                                                       {VK_LEFT, true},
                                                       {VK_RIGHT, true},
                                                       {VK_UP, true},
                                                       {VK_DOWN, true},
                                                       {VK_HOME, true},
                                                       {VK_END, true},
                                                       {VK_PRIOR, true},
                                                       {VK_NEXT, true},
                                                       {VK_CAPITAL},
                                                       {VK_NUMLOCK, true},
                                                       {VK_SCROLL},
                                                       {VK_SNAPSHOT, true},
                                                       {VK_PAUSE},
                                                       {VK_APPS, true},
                                                       {VK_MEDIA_NEXT_TRACK, true},
                                                       {VK_MEDIA_PREV_TRACK, true},
                                                       {VK_MEDIA_PLAY_PAUSE, true},
                                                       {VK_MEDIA_STOP, true},
                                                       {VK_VOLUME_UP, true},
                                                       {VK_VOLUME_DOWN, true},
                                                       {VK_VOLUME_MUTE, true}});
static_assert(named_keys.size() == static_cast<std::size_t>(NamedKey::VolumeMute) + 1);

INPUT key_event(WORD code, WORD scan, DWORD flags) {
  INPUT event{};
  event.type = INPUT_KEYBOARD;
  event.ki = {code, scan, flags, 0, 0};
  return event;
}

/// Sends a character as Unicode, so that neither the keyboard layout nor Caps Lock can change it.
std::vector<INPUT> text_events(char32_t character) {
  std::vector<INPUT> events;
  for (const wchar_t unit : wide(encode_utf8({&character, 1}))) {
    events.push_back(key_event(0, unit, KEYEVENTF_UNICODE));
    events.push_back(key_event(0, unit, KEYEVENTF_UNICODE | KEYEVENTF_KEYUP));
  }
  return events;
}

/// Returns the key for the character, and adds to `modifiers` the modifiers that the layout needs
/// for it.
VirtualKey key_for(char32_t character, HKL layout, Flags<NamedKey>& modifiers) {
  const SHORT found =
      character <= 0xFFFF ? VkKeyScanExW(static_cast<wchar_t>(character), layout) : SHORT{-1};
  // Shortcuts use the virtual keys of Latin letters and digits in every layout, even in one that
  // lacks those characters.
  if (character >= U'0' && character <= U'9') return {static_cast<WORD>(character)};
  if (found == -1 && character >= U'a' && character <= U'z')
    return {static_cast<WORD>(character - U'a' + U'A')};
  if (found == -1) {
    throw Error(
        Code::Unsupported,
        formatted("the keyboard layout has no key for {}", quote(encode_utf8({&character, 1}))),
        "use `type` for text");
  }
  const unsigned needed = HIBYTE(found);
  if ((needed & 1U) != 0) modifiers.set(NamedKey::Shift);
  if ((needed & 2U) != 0) modifiers.set(NamedKey::Control);
  if ((needed & 4U) != 0) modifiers.set(NamedKey::Alt);
  return {LOBYTE(found)};
}

VirtualKey virtual_key(const Key& key, HKL layout, Flags<NamedKey>& modifiers) {
  if (const auto* character = std::get_if<char32_t>(&key))
    return key_for(*character, layout, modifiers);
  if (const auto* function = std::get_if<FunctionKey>(&key))
    return {static_cast<WORD>(VK_F1 + function->number - 1)};
  return named_keys.at(static_cast<std::size_t>(std::get<NamedKey>(key)));
}

}  // namespace

std::vector<INPUT> events_for(const Chord& chord, HKL layout, bool as_keys) {
  const auto* character = std::get_if<char32_t>(&chord.key);
  // A space is sent as a key, because buttons and check boxes react to the space bar and not to the
  // character.
  if (character != nullptr && !as_keys && chord.modifiers.empty() && *character != U' ')
    return text_events(*character);
  Flags<NamedKey> modifiers = chord.modifiers;
  virtual_key(chord.key, layout, modifiers);
  std::vector<INPUT> events;
  for (const NamedKey modifier : modifier_keys) {
    if (modifiers.has(modifier)) events.push_back(press_of(modifier, layout));
  }
  events.push_back(press_of(chord.key, layout));
  for (std::size_t index = events.size(); index-- > 0;) {
    INPUT release = events[index];
    release.ki.dwFlags |= KEYEVENTF_KEYUP;
    events.push_back(release);
  }
  return events;
}

INPUT press_of(const Key& key, HKL layout) {
  Flags<NamedKey> unused;
  const VirtualKey down = virtual_key(key, layout, unused);
  return key_event(down.code,
                   static_cast<WORD>(MapVirtualKeyExW(down.code, MAPVK_VK_TO_VSC, layout)),
                   down.extended ? KEYEVENTF_EXTENDEDKEY : 0);
}

}  // namespace deskhand::win
