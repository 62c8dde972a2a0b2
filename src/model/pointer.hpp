// The pointer's buttons, and the directions and amounts of scrolling.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace deskhand {

enum class Button : std::uint8_t { Left, Right, Middle, Back, Forward };

/// Returns the names of the buttons, in the order of `Button`.
std::vector<std::string> button_names();

/// The side of the content that scrolling brings into view.
enum class Direction : std::uint8_t { Up, Down, Left, Right };

inline bool is_vertical(Direction direction) {
  return direction == Direction::Up || direction == Direction::Down;
}
inline bool is_forward(Direction direction) {
  return direction == Direction::Down || direction == Direction::Right;
}

struct ScrollBy {
  Direction direction = Direction::Down;
  /// The number of pages to scroll. 0 means all the way to the end.
  int pages = 1;
};

}  // namespace deskhand
