#include "view/menus.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"

namespace deskhand {

std::vector<NodeIndex> top_menu_items(const Tree& tree) {
  std::vector<NodeIndex> items;
  for (NodeIndex index = 1; index < tree.size(); ++index) {
    if (tree[index].role != Role::MenuBar || tree[index].traits.has(Trait::Hidden)) continue;
    const std::vector<NodeIndex> of_bar = menu_items_in(tree, index);
    items.insert(items.end(), of_bar.begin(), of_bar.end());
  }
  return items;
}

std::vector<NodeIndex> menu_items_in(const Tree& tree, NodeIndex opener) {
  std::vector<NodeIndex> items;
  const NodeIndex end = tree.subtree_end(opener);
  for (NodeIndex index = opener + 1; index < end;) {
    const Node& node = tree[index];
    const bool is_item = Roles{Role::MenuItem, Role::CheckBox, Role::RadioButton}.has(node.role);
    if (is_item && !node.traits.has(Trait::Hidden)) items.push_back(index);
    index = is_item ? tree.subtree_end(index) : index + 1;
  }
  return items;
}

std::vector<std::string> parse_menu_path(std::string_view text) {
  // If the path has spaces around its separators, a name may contain ">", as in "HTML <b>".
  const std::string_view mark = text.find(" > ") == std::string_view::npos ? ">" : " > ";
  std::vector<std::string> names;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(mark, start), text.size());
    names.emplace_back(trim(text.substr(start, end - start)));
    if (names.back().empty())
      throw Error(Code::BadArgument,
                  formatted("the menu path {} has an empty name", quote(elide_middle(text, 80))),
                  "write it as \"File > Save As\"");
    start = end + mark.size();
  }
  return names;
}

}  // namespace deskhand
