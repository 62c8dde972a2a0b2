// The commands of a window's menu bar, as a tree of items.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "view/naming.hpp"

namespace deskhand {

/// The items of the window's menu bars.
std::vector<NodeIndex> top_menu_items(const Tree& tree);

/// The items of the menu that `opener` opens, as far as the tree has them.
std::vector<NodeIndex> menu_items_in(const Tree& tree, NodeIndex opener);

/// "File > Save As" is two names. Throws `bad_argument` for an empty one.
std::vector<std::string> parse_menu_path(std::string_view text);

}  // namespace deskhand
