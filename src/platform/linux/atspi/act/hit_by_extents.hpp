// Finds where a click lands from the extents of the widgets alone, for a toolkit whose own hit test
// cannot be trusted and whose positions leave out padding (see read/padding.hpp).
#pragma once

#include <map>
#include <span>
#include <vector>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// Returns whether a click on an object of this role goes to the control that holds the object.
bool passes_clicks_on(AtspiRole atspi_role);

/// Returns once the object has stopped moving, as a dialog does at the end of its animation.
void wait_until_at_rest(CallBatch& batch, const Object& object);

class HitByExtents {
 public:
  /// `lineage` holds the target and its ancestors up to the window.
  HitByExtents(CallBatch& batch, std::span<const Object> lineage);

  /// Returns the part of `area` that lies on the target whether or not its ancestors have padding.
  Rect sure_part(const Rect& area) const;
  /// Returns whether a click at a point of the `sure_part` reaches the target. Only what lies
  /// inside `surface` can be in the way, and a control inside the target is in the way unless
  /// `may_hit_parts` is set.
  bool hits(Point point, const Object& surface, bool may_hit_parts);

 private:
  struct Widget {
    Object object;
    AtspiRole atspi_role = AtspiRole::Invalid;
    std::optional<Rect> extents;
    bool is_popover = false;
  };

  void fetch_children(const Object& parent);
  /// Returns whether the widget, or a widget inside it, would take a click at the point.
  bool takes_click(const Widget& widget, Point point, int depth);

  CallBatch& batch_;
  std::span<const Object> lineage_;
  /// The children of each object, by the object's key, from the lowest to the uppermost.
  std::map<std::string, std::vector<Widget>> children_;
  /// The target truly lies between these two distances from where it claims to be.
  Point least_shift_;
  Point greatest_shift_;
};

}  // namespace deskhand::atspi
