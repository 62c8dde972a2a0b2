// The rows, cells and headers of lists and grids, whatever shape their toolkit gives them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/cells.hpp"
#include "view/naming.hpp"

namespace deskhand {

/// A row or a cell, and its place from 0.
struct IndexedNode {
  std::int32_t place = 0;
  NodeIndex node = no_node;
};

/// The rows whose place is known, which without the backend's word takes all of them being read.
std::vector<IndexedNode> rows_of(const Tree& tree, NodeIndex grid);

/// Where the toolkit has no cells, each text and control of the row counts as one.
std::vector<IndexedNode> cells_of(const NamedTree& named, NodeIndex row);
std::vector<IndexedNode> headers_of(const Tree& tree, NodeIndex grid);

/// Empty for a value that is withheld. A check box is "true" or "false".
std::string text_of_cell(const NamedTree& named, NodeIndex cell);

/// The lists and grids that `scope` is or holds, without those nested in another.
std::vector<NodeIndex> grids_in(const Tree& tree, NodeIndex scope);

/// The rows on screen of a list that has more than were read, if their places are known.
std::optional<Span> rows_on_screen(const Tree& tree, NodeIndex grid);

/// A cell that holds only data, which a view shows in its row's line.
bool is_data_cell(const Node& node);
bool is_in_sheet(const Tree& tree, NodeIndex node);

}  // namespace deskhand
