// Spells the name of a toolkit's action as `Accessibility::native_actions` gives it.
#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace deskhand {

/// Turns "ShowMenu", "show menu" and "show_menu" into "show-menu".
inline std::string native_action_name(std::string_view written) {
  std::string words;
  for (const char letter : written) {
    const bool follows_word = !words.empty() && words.back() >= 'a' && words.back() <= 'z';
    if (letter >= 'A' && letter <= 'Z' && follows_word) words += '-';
    words += letter == ' ' || letter == '_' ? '-' : letter;
  }
  return lower_case(words);
}

}  // namespace deskhand
