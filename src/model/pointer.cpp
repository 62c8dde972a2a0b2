#include "model/pointer.hpp"

#include <array>
#include <string_view>

namespace deskhand {

std::vector<std::string> button_names() {
  constexpr auto words = std::to_array<std::string_view>({"left", "right", "middle", "x1", "x2"});
  static_assert(words.size() == static_cast<std::size_t>(Button::Forward) + 1);
  return {words.begin(), words.end()};
}

}  // namespace deskhand
