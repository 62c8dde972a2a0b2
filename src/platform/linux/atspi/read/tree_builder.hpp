// Turns a finished walk into a `Tree`.
#pragma once

#include <cstdint>
#include <optional>

#include "model/window.hpp"
#include "platform/linux/atspi/native_id.hpp"
#include "platform/linux/atspi/read/raw_node.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

class Walk;

Tree build_tree(Walk& walk, const Program& program, const Window& window,
                const ReadRequest& request);

/// Maps a toolkit's coordinates, which may be scaled or relative to the window, onto the desktop.
class DesktopMapping {
 public:
  /// Nothing where the window system does not tell where the window is.
  static std::optional<DesktopMapping> of(const Window& window, const std::optional<Rect>& extents,
                                          Toolkit toolkit);
  /// For what is in a GTK 4 popover. GTK 4.8 tells positions as if that lay at its parent's corner,
  /// so it is found among the window's popups by its size.
  std::optional<DesktopMapping> into_popover(const Window& window, const Rect& extents) const;

  /// For LibreOffice's own widgets. 7.4 places them as if GTK's menu bar were not there, so their
  /// root pane ends that far above the window's end.
  DesktopMapping into_office_pane(const Window& window, const Rect& root_pane) const;

  Rect apply(const Rect& rect) const;

 private:
  double scale_ = 1;
  double shift_x_ = 0;
  double shift_y_ = 0;
};

}  // namespace deskhand::atspi
