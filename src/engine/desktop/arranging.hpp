// Moves, sizes, shows and hides a window, and reads back what came of it.
#pragma once

#include <optional>

#include "engine/act/action.hpp"

namespace deskhand {

enum class Arrangement : std::uint8_t { Focus, Move, Resize, Minimize, Maximize, Restore };

struct ArrangeRequest {
  Arrangement how = Arrangement::Focus;
  WindowTarget window;
  /// For `Move` and `Resize`. What is left out stays as it is.
  std::optional<int> x;
  std::optional<int> y;
  std::optional<int> width;
  std::optional<int> height;
};

struct Arranged {
  Arrangement how = Arrangement::Focus;
  /// As it is afterwards.
  Window window;
  Effect effect = Effect::Unchanged;
};

/// Throws `failed` if the window stayed as it was, and that is not as asked.
Arranged arrange_window(Session& session, const ArrangeRequest& request);

std::string_view name_of(Arrangement how);

}  // namespace deskhand
