#include "platform/linux/wayland/seat_use.hpp"

#include <filesystem>
#include <fstream>
#include <ranges>

namespace deskhand::wayland {

void press(Seat& seat, const Chord& chord) {
  for (const NamedKey modifier : modifier_keys) {
    if (chord.modifiers.has(modifier)) seat.set_key(modifier, true);
  }
  seat.set_key(chord.key, true);
  seat.set_key(chord.key, false);
  for (const NamedKey modifier : std::views::reverse(modifier_keys)) {
    if (chord.modifiers.has(modifier)) seat.set_key(modifier, false);
  }
}

bool is_cased(const Key& key) {
  // Some layouts also let Caps Lock shift the digits and the signs.
  const auto* character = std::get_if<char32_t>(&key);
  return character != nullptr && *character != U' ';
}

bool is_caps_lock_lit() {
  std::error_code ignored;
  for (const auto& light : std::filesystem::directory_iterator("/sys/class/leds", ignored)) {
    int brightness = 0;
    if (light.path().string().ends_with("::capslock"))
      std::ifstream(light.path() / "brightness") >> brightness;
    if (brightness != 0) return true;
  }
  return false;
}

void set_last_key(const std::vector<KeyCode>& keys, bool down,
                  const std::function<void(std::uint32_t, bool)>& send) {
  const std::span shifts(keys.data(), down ? keys.size() - 1 : 0);
  for (const KeyCode shift : shifts) send(shift - first_key_code, true);
  send(keys.back() - first_key_code, down);
  for (const KeyCode shift : std::views::reverse(shifts)) send(shift - first_key_code, false);
}

}  // namespace deskhand::wayland
