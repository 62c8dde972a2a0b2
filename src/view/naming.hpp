// Gives each node the name that a person sees for it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/node.hpp"

namespace deskhand {

/// `names` and `owners` have one entry for each node.
struct NamedTree {
  Tree tree;
  std::vector<std::string> names;
  /// For a text that is shown as part of another node (its name, or a row's cell): that node.
  std::vector<NodeIndex> owners;
};

NamedTree name_nodes(Tree tree);

/// The text of a rich-text name. Digits that are raised or lowered stay so.
std::string strip_markup(std::string_view text);

/// The texts inside `control` that belong to no control nested in it.
std::vector<NodeIndex> inner_texts(const NamedTree& named, NodeIndex control);

}  // namespace deskhand
