#include "model/screen.hpp"

namespace deskhand {

Rect virtual_screen(std::span<const Display> displays) {
  Rect whole;
  for (const Display& display : displays) whole = enclosure(whole, display.rect);
  return whole;
}

}  // namespace deskhand
