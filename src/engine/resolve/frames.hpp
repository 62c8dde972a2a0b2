// Converts frames, and points in frames, to current pixels of the desktop. A frame is the rectangle
// that a point's coordinates are relative to: a control, a window, a monitor, the whole desktop or
// a captured picture.
#pragma once

#include <optional>

#include "engine/resolve/image_store.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

struct Frame {
  /// Where the frame is now, in desktop coordinates.
  Rect rect;
  /// The size of the frame in its own coordinates. For a picture, this is its size in pixels, which
  /// may be smaller than `rect`.
  int width = 0;
  int height = 0;
  /// The control or window that the frame stands for. This is empty for a monitor, for the desktop,
  /// and for a picture of either.
  std::optional<ResolvedTarget> owner;
  std::optional<ImageRecord> picture;

  /// Converts `region` from the frame's coordinates to the desktop's. Throws `bad_argument` unless
  /// the region lies wholly inside the frame.
  Rect on_desktop(const Rect& region) const;
};

/// Returns the frame of the query's target. For a point, the offset is ignored. For a control, the
/// frame is the control's bounds.
Frame find_frame(Session& session, const TargetQuery& query, Purpose purpose);

/// Like `resolve`, but also accepts a point. For a point, the result has its `pointer` set, and
/// holds the control or window that the point belongs to.
ResolvedTarget resolve_any(Session& session, const TargetQuery& query, Purpose purpose);

/// Returns a target for a pixel of the desktop, with the window that is on top there.
ResolvedTarget resolve_pixel(Session& session, Point point);

/// Returns the part of the control that its containers do not clip. The snapshot must have been
/// read with exact bounds.
Rect shown_part(const ResolvedTarget& target);

/// Returns whether the control is drawn in a menu or a drop-down list, which the window system
/// stacks as a separate window.
bool is_floating(const ResolvedTarget& target);

}  // namespace deskhand
