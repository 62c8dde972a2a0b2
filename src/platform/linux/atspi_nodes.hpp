// Turns a finished walk into a `Tree`, and a node's locator back into AT-SPI objects.
#pragma once

#include <cstdint>
#include <optional>

#include "model/window.hpp"
#include "platform/linux/atspi_item.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

class Walk;

Tree build_tree(Walk& walk, const Program& program, const Window& window,
                const ReadRequest& request);

/// For a row of a table that has only cells: its first cell that is no check box.
Object object_of(const Locator& locator);

struct TableRow {
  Object table;
  std::int32_t index = 0;
  /// The cell that carries the row's expander.
  Object expander;
};
std::optional<TableRow> table_row_of(const Locator& locator);

/// Maps a toolkit's coordinates, which may be scaled or relative to the window, onto the desktop.
class DesktopMapping {
 public:
  /// Nothing where the window system does not tell where the window is.
  static std::optional<DesktopMapping> of(const Window& window, const std::optional<Rect>& extents,
                                          Toolkit toolkit);
  /// For what is in a GTK 4 popover. GTK 4.8 tells positions as if that lay at its parent's corner,
  /// so it is found among the window's popups by its size.
  std::optional<DesktopMapping> into_popover(const Window& window, const Rect& extents) const;

  Rect apply(const Rect& rect) const;

 private:
  double scale_ = 1;
  double shift_x_ = 0;
  double shift_y_ = 0;
};

}  // namespace deskhand::atspi
