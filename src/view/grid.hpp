// Finds the rows, cells and headers of lists and grids, in every shape that toolkits give them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/cells.hpp"
#include "view/naming.hpp"

namespace deskhand {

/// A row, cell or header, with its index in the grid. `place` counts from 0.
struct IndexedNode {
  std::int32_t place = 0;
  NodeIndex node = no_node;
};

/// Returns the rows whose index is known, in order. If the backend reports no indexes, the rows are
/// counted, which is possible only if all rows were read.
std::vector<IndexedNode> rows_of(const Tree& tree, NodeIndex grid);

/// Returns the cells of a row. If the toolkit has no cells, each text and control in the row is a
/// cell.
std::vector<IndexedNode> cells_of(const NamedTree& named, NodeIndex row);
std::vector<IndexedNode> headers_of(const Tree& tree, NodeIndex grid);

/// Returns the text of a cell with its line breaks, or an empty text if the value is withheld.
/// The text of a check box is
/// "true" or "false".
std::string text_of_cell(const NamedTree& named, NodeIndex cell);

/// Returns the outermost lists and grids in the subtree of `scope`, which may be `scope` itself.
std::vector<NodeIndex> grids_in(const Tree& tree, NodeIndex scope);

/// Returns the range of rows on screen. Returns nothing if all rows were read, or if the indexes of
/// the rows are unknown.
std::optional<Span> rows_on_screen(const Tree& tree, NodeIndex grid);

/// Returns whether the node is a header, and the tree lacks the header of the column before it.
bool follows_unseen_column(const Tree& tree, NodeIndex header);

/// Returns whether a container has children, rows or columns that were not read.
bool has_unread_cells(const Tree& tree, NodeIndex grid);

/// Returns whether a node is a cell that holds only data. A view shows such a cell in its row's
/// line.
bool is_data_cell(const Node& node);
bool is_in_sheet(const Tree& tree, NodeIndex node);

}  // namespace deskhand
