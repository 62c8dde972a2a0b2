// Gives each node the name that a person sees for it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/node.hpp"

namespace deskhand {

/// A tree, with the name that a person sees for each node. `names` and `owners` are indexed like
/// the nodes.
struct NamedTree {
  Tree tree;
  std::vector<std::string> names;
  /// For a text that is shown as part of another node, such as a label or a row's cell, the index
  /// of that other node. For every other node the value is `no_node`.
  std::vector<NodeIndex> owners;
};

NamedTree name_nodes(Tree tree);

/// Removes invisible characters and outer spaces, and turns each run of white space into one space.
/// Every name has this form.
std::string one_line(std::string_view text);

/// Returns a node's name with the line breaks, tabs and inner spaces that the program gave it.
std::string name_as_written(const NamedTree& named, NodeIndex index);

/// Returns the plain text of a rich-text name. Superscript and subscript digits become the matching
/// Unicode characters.
std::string strip_markup(std::string_view text);

/// Returns the tooltip of a list item that holds only a drawing, such as a swatch of colour.
/// Returns an empty text for any other node.
std::string tooltip_of_row(const NamedTree& named, NodeIndex row);

/// Returns the named texts inside `control`, except those inside a nested control or menu.
std::vector<NodeIndex> inner_texts(const NamedTree& named, NodeIndex control);

}  // namespace deskhand
