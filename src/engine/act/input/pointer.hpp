// The real pointer, behind the checks that keep the pointer on the intended control or window.
#pragma once

#include <optional>

#include "engine/act/request.hpp"
#include "platform/input.hpp"

namespace deskhand {

/// When the target's window is brought to the front.
enum class Raise : std::uint8_t { Always, IfCovered, Never };

/// Returns the point to go to, once the target is what lies under that point. Throws `blocked` if
/// the target stays covered.
PointerTarget expose(Session& session, const ResolvedTarget& target, Raise raise);

enum class Ease : std::uint8_t { Linear, In, Out, InOut };

/// Moves the pointer from where it is to `to`, in about 120 steps a second.
void glide(InputLease& lease, Point to, Duration over, Ease ease, Deadline deadline);

/// Returns a digest of what the screen shows of the window, if the system can take pictures.
std::optional<Digest> pixels_of(Session& session, const Window& window);

struct PointerUse {
  /// Where the pointer went first.
  Point point;
  /// The window's pixels before the gesture. They are set where the tree may not show the change.
  std::optional<Digest> pixels;
};

PointerUse click_on(Session& session, const ResolvedTarget& target, const Gesture& gesture = {});
PointerUse hover_over(Session& session, const ResolvedTarget& target, const Gesture& gesture);
PointerUse drag_between(Session& session, const ResolvedTarget& from, const ResolvedTarget& to,
                        const Gesture& gesture);
/// If the target is a control, the wheel turns over the middle of its visible part, whichever child
/// lies there.
PointerUse turn_wheel_over(Session& session, const ResolvedTarget& target, Direction direction,
                           const Gesture& gesture);

}  // namespace deskhand
