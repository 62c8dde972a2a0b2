// The real pointer, behind the checks that keep it on the intended control or window.
#pragma once

#include <optional>

#include "engine/act/route.hpp"
#include "engine/resolve/resolver.hpp"
#include "platform/input.hpp"

namespace deskhand {

enum class Raise : std::uint8_t { Always, IfCovered, Never };

/// Where to go for the target, once that is what lies there. Throws `blocked` if it stays covered.
PointerTarget expose(Session& session, const ResolvedTarget& target, Raise raise);

enum class Ease : std::uint8_t { Linear, In, Out, InOut };

/// From where the pointer is, in 120 steps a second.
void glide(InputLease& lease, Point to, Duration over, Ease ease, Deadline deadline);

/// What the screen shows of the window now. Nothing where the system does not tell.
std::optional<Digest> pixels_of(Session& session, const Window& window);

SentAction click_on(Session& session, const ResolvedTarget& target, const Gesture& gesture = {});
SentAction hover_over(Session& session, const ResolvedTarget& target, const Gesture& gesture);
SentAction drag_between(Session& session, const ResolvedTarget& from, const ResolvedTarget& to,
                        const Gesture& gesture);

/// Over a control, at the middle of what shows of it, whatever lies inside it there.
SentAction turn_wheel_over(Session& session, const ResolvedTarget& target, Direction direction,
                           const Gesture& gesture);

}  // namespace deskhand
