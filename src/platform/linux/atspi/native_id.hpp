// The AT-SPI objects that a node's locator stands for.
#pragma once

#include <optional>
#include <string>

#include "model/node.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::atspi {

/// For a row of a table that has only cells: its first cell that is no check box.
Object object_of(const NativeId& native_id);

struct TableRow {
  Object table;
  std::int32_t index = 0;
  /// The cell that carries the row's expander.
  Object expander;
};

std::optional<TableRow> table_row_of(const NativeId& native_id);

/// The key of a cell for which its toolkit makes a new object each time that it is asked.
struct CellPlace {
  Object table;
  /// -1 for a header.
  std::int32_t row = 0;
  /// -1 for a whole row of a sheet.
  std::int32_t column = 0;

  std::string key() const;
};

std::optional<CellPlace> cell_place_of(const NativeId& native_id);

/// Ends the route of a sheet's cells and rows.
inline constexpr std::string_view sheet_route = " sheet";

}  // namespace deskhand::atspi
