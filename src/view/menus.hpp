// Finds the items of a window's menus, and parses menu paths.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "view/naming.hpp"

namespace deskhand {

/// Returns the top-level items of all the window's menu bars.
std::vector<NodeIndex> top_menu_items(const Tree& tree);

/// Returns the items of the menu that `opener` opens, if the tree contains them.
std::vector<NodeIndex> menu_items_in(const Tree& tree, NodeIndex opener);

/// Splits a path such as "File > Save As" into its names. Throws `bad_argument` for an empty name.
std::vector<std::string> parse_menu_path(std::string_view text);

}  // namespace deskhand
