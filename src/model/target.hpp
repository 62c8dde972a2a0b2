// How callers name a control or a window, and the parsers of those forms.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "model/geometry.hpp"
#include "model/ref.hpp"
#include "model/role.hpp"

namespace deskhand {

struct Selector {
  enum class Kind : std::uint8_t { Name, LiteralName, Id, Cell };

  Kind kind = Kind::Name;
  /// Empty for any role.
  Roles roles;
  std::string text;
  bool operator==(const Selector&) const = default;
};

struct FramePoint {
  /// `w3`, `e12`, `win:ID`, `img:N`, `monitor:N` or `virtual`.
  std::string frame;
  /// Nothing for the frame's centre.
  std::optional<Point> offset;
  bool operator==(const FramePoint&) const = default;
};

using Target = std::variant<ElementRef, FramePoint, Selector>;

/// Throws `missing_ref` for a blank text and `bad_argument` for a malformed one.
Target parse_target(std::string_view text);
/// A text that `parse_target` reads as `target`.
std::string to_string(const Target& target);

struct WindowHandle {
  std::uint64_t id = 0;
};
struct OfProcess {
  std::int64_t pid = 0;
};
struct TitleOrProgram {
  std::string part;
};
using WindowTarget = std::variant<WindowRef, WindowHandle, OfProcess, TitleOrProgram>;

WindowTarget parse_window_target(std::string_view text);

}  // namespace deskhand
