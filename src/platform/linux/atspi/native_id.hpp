// Decodes the `NativeId` of a node into the AT-SPI objects that it names.
#pragma once

#include <optional>
#include <string>

#include "model/node.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::atspi {

/// Returns the object to call. For a made-up row, that is the row's first cell that is not a check
/// box.
Object object_of(const NativeId& native_id);

/// A row that the walk made up for a table that has only cells.
struct TableRow {
  Object table;
  std::int32_t index = 0;
  /// This cell has the action that expands the row.
  Object expander;
};

std::optional<TableRow> table_row_of(const NativeId& native_id);

/// Identifies a cell by its position, where the toolkit makes a new object for each request.
struct CellPosition {
  Object table;
  /// This is -1 for a header.
  std::int32_t row = 0;
  /// This is -1 for a whole row of a sheet.
  std::int32_t column = 0;

  std::string key() const;
};

std::optional<CellPosition> cell_position_of(const NativeId& native_id);

/// The route of each cell and row of a spreadsheet ends with this suffix.
inline constexpr std::string_view sheet_route = " sheet";

}  // namespace deskhand::atspi
