// The pointer's buttons, and the ways in which things scroll.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace deskhand {

enum class Button : std::uint8_t { Left, Right, Middle, Back, Forward };

/// In the order of `Button`.
inline std::vector<std::string> button_names() { return {"left", "right", "middle", "x1", "x2"}; }

/// The side of the content that comes into view.
enum class Direction : std::uint8_t { Up, Down, Left, Right };

inline bool is_vertical(Direction direction) {
  return direction == Direction::Up || direction == Direction::Down;
}
inline bool is_forward(Direction direction) {
  return direction == Direction::Down || direction == Direction::Right;
}

struct ScrollBy {
  Direction direction = Direction::Down;
  /// 0 is all the way.
  int pages = 1;
};

}  // namespace deskhand
