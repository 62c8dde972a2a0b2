// Focuses, moves, resizes, minimizes, maximizes or restores a window, and reads back the result.
#pragma once

#include <optional>

#include "engine/act/action.hpp"

namespace deskhand {

enum class Arrangement : std::uint8_t { Focus, Move, Resize, Minimize, Maximize, Restore };

struct ArrangeRequest {
  Arrangement how = Arrangement::Focus;
  WindowTarget window;
  /// The new position and size, for `Move` and `Resize`. A value that is not set stays unchanged.
  std::optional<int> x;
  std::optional<int> y;
  std::optional<int> width;
  std::optional<int> height;
};

struct Arranged {
  Arrangement how = Arrangement::Focus;
  /// The window as it is after the change.
  Window window;
  Effect effect = Effect::Unchanged;
};

/// The hint of the failure when a window has not moved or resized at all.
inline constexpr const char* placement_is_limited =
    "the program or the window manager limits its size or place";

/// Throws `failed` if the window does not reach the requested state, or does not move or resize at
/// all when it should. A partial move or resize is reported in a note.
Arranged arrange_window(Session& session, const ArrangeRequest& request);

std::string_view name_of(Arrangement how);

}  // namespace deskhand
