// The forms in which callers name a control or a window, and the parsers of those forms.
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

/// Describes a control by its name, its id or its cell address.
struct Selector {
  /// `Name` is written `Save` or `button:Save`, and the others `name:Save`, `id:save` and
  /// `cell:B2`.
  enum class Kind : std::uint8_t { Name, LiteralName, Id, Cell };

  Kind kind = Kind::Name;
  /// An empty set accepts every role.
  Roles roles;
  std::string text;
  /// For a text such as "Status: failed", which may be a label and not a role with a name, the
  /// whole text.
  std::string as_label;
  bool operator==(const Selector&) const = default;
};

/// A point that is measured from the top left corner of a frame, such as `w3@400,200`.
struct FramePoint {
  /// The frame is `w3`, `e12`, `win:ID`, `img:N`, `monitor:N` or `virtual`.
  std::string frame;
  /// Without an offset, the point is the centre of the frame.
  std::optional<Point> offset;
  bool operator==(const FramePoint&) const = default;
};

using Target = std::variant<ElementRef, FramePoint, Selector>;

/// Throws `missing_ref` for a blank text and `bad_argument` for a malformed one.
Target parse_target(std::string_view text);
/// Returns a text that `parse_target` parses back into `target`.
std::string to_string(const Target& target);

/// A window that is named as `win:ID`.
struct WindowHandle {
  std::uint64_t id = 0;
};
/// The windows that are named as `pid:N`.
struct OfProcess {
  std::int64_t pid = 0;
};
/// The windows whose title or program name contains a text.
struct TitleOrProgram {
  std::string part;
};
using WindowTarget = std::variant<WindowRef, WindowHandle, OfProcess, TitleOrProgram>;

/// Throws `missing_ref` for a blank text and `bad_argument` for a malformed ref or number.
WindowTarget parse_window_target(std::string_view text);

/// Returns the ref that the text stands for, if the text is a ref as deskhand or another tool
/// writes it: "e12", "@e12", "[e12]" or "[ref=e12]". `prefix` is 'e' for a control, or 'w' for a
/// window.
std::optional<std::string> ref_meant_by(std::string_view text, char prefix);

}  // namespace deskhand
