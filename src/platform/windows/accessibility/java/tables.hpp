// Reads the headers, rows and cells of a table.
//
// For a table's cell, the bridge gives the renderer that draws it, which has neither bounds nor
// states. Only a hit test gives the cell itself.
#pragma once

#include "platform/windows/accessibility/java/rows.hpp"

namespace deskhand::win::java {

/// The position of a table's row of headers. A header is found under this row and its column.
inline constexpr int header_row = -1;

/// Returns the component that draws the table's headers, or a null object.
Object header_of(const Object& table, int columns);

Info read_cell(const Object& table, int columns, CellPosition position);

struct HitCell {
  CellPosition position;
  Rect bounds;
};

/// Returns the table's cell at a point in Java's coordinates, if the program tells it.
std::optional<HitCell> cell_at(const Object& table, int columns, HWND window, Point point);

/// Finds a cell by hit tests along its row, and returns its bounds in Java's coordinates. They are
/// empty if the cell is not found.
Rect find_cell(const Object& table, HWND window, CellPosition position);

void add_table_rows(RawNode& raw, const Collection& table, HWND window);

}  // namespace deskhand::win::java
