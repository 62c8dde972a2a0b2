// Frames, and the points in them, as pixels on the desktop now.
#pragma once

#include <optional>

#include "engine/resolve/image_store.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

struct Frame {
  Rect rect;
  /// The range of the frame's own coordinates, which for a picture are its pixels.
  int width = 0;
  int height = 0;
  /// The control or the window that it is. Nothing for a monitor, the desktop or a picture of
  /// those.
  std::optional<ResolvedTarget> owner;
  std::optional<ImageRecord> picture;

  /// Throws `bad_argument` unless `region`, in the frame's coordinates, lies wholly inside it.
  Rect on_desktop(const Rect& region) const;
};

/// A point's offset is left aside. A control is its own frame.
Frame find_frame(Session& session, const TargetQuery& query, Purpose purpose);

/// A control as `resolve` finds it, or a point with its `pointer` and the window that lies there.
ResolvedTarget resolve_any(Session& session, const TargetQuery& query, Purpose purpose);

/// What lies at that pixel of the desktop.
ResolvedTarget resolve_pixel(Session& session, Point point);

/// The part of a control that no container cuts off. The reading has exact bounds.
Rect shown_part(const ResolvedTarget& target);

/// Whether the control is drawn in a menu or a drop-down list, which is a layer of its own.
bool is_floating(const ResolvedTarget& target);

}  // namespace deskhand
