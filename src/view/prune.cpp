#include "view/prune.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/self_drawn.hpp"
#include "view/states.hpp"
#include "view/text_change.hpp"

namespace deskhand {
namespace {

constexpr std::size_t value_preview = 48;
constexpr std::size_t cells_preview = 160;

/// Returns a row in the form "A: 1 | C: total", because most cells of a spreadsheet are empty.
std::optional<std::string> filled_cells(const NamedTree& named, NodeIndex row) {
  std::vector<std::string> cells;
  for (const IndexedNode& cell : cells_of(named, row)) {
    const std::string text = text_of_cell(named, cell.node);
    if (!text.empty()) cells.push_back(formatted("{}: {}", column_name(cell.place), text));
  }
  return cells.empty() ? std::nullopt : std::optional(join(cells, " | "));
}

/// `KeepIfUsed` keeps a node only if the view shows something inside that node.
enum class Verdict : std::uint8_t { Keep, KeepIfUsed, SkipNode, SkipSubtree };

/// A row without a name or an action adds nothing, unless it keeps several lines together.
bool is_bare_wrapper(const NamedTree& named, NodeIndex row) {
  const Tree& tree = named.tree;
  const Node& node = tree[row];
  if (node.role != Role::ListItem || !named.names[row].empty() || node.value ||
      !node.actions.empty() || !node.states.without({State::Offscreen}).empty())
    return false;
  const NodeIndex end = tree.subtree_end(row);
  std::size_t controls = 0;
  for (NodeIndex inner = row + 1; inner < end; ++inner)
    controls += is_control(tree[inner]) ? 1U : 0U;
  return controls == 1;
}

Verdict judge(const NamedTree& named, NodeIndex index, const ViewOptions& options) {
  const Node& node = named.tree[index];
  const bool has_name = !named.names[index].empty();
  if (node.traits.has_any({Trait::Hidden, Trait::InClosedMenu})) return Verdict::SkipSubtree;
  if (node.states.has(State::Offscreen) && !options.offscreen) return Verdict::SkipSubtree;
  if (node.traits.has(Trait::Covered) && !options.all) return Verdict::SkipSubtree;
  if (node.role == Role::ScrollBar) return options.all ? Verdict::Keep : Verdict::SkipSubtree;
  if (is_data_cell(node) && !options.all &&
      (node.role != Role::DataItem || !node.states.has(State::Focused)))
    return Verdict::SkipNode;
  if (node.row && is_in_sheet(named.tree, index) && !filled_cells(named, index))
    return Verdict::KeepIfUsed;
  // On a web page, the row that holds the headers adds nothing to the headers themselves.
  if (row_roles.has(node.role) && !node.children.empty() &&
      std::ranges::all_of(node.children, [&](NodeIndex child) {
        return named.tree[child].role == Role::HeaderItem;
      }))
    return Verdict::SkipNode;
  if (!options.all && is_bare_wrapper(named, index)) return Verdict::SkipNode;
  if (is_control(node) || node.role == Role::ProgressBar || node.role == Role::Calendar ||
      is_self_drawn_area(named, index))
    return Verdict::Keep;
  if (options.all && (has_name || !node.id.empty())) return Verdict::Keep;
  if (node.role == Role::Text) {
    return has_name && named.owners[index] == no_node ? Verdict::Keep : Verdict::SkipNode;
  }
  if (node.role == Role::Window || node.role == Role::Document || node.unread > 0) {
    return Verdict::Keep;
  }
  if (collection_roles.has(node.role)) return Verdict::KeepIfUsed;
  if (!has_name || node.role == Role::Image || node.role == Role::Separator) {
    return Verdict::SkipNode;
  }
  // A named pane with nothing in it shows its name, as KCalc's display and Win32's group box do.
  const bool is_display =
      node.children.empty() &&
      Roles{Role::Pane, Role::Group, Role::StatusBar, Role::Custom, Role::ToolTip}.has(node.role);
  return is_display ? Verdict::Keep : Verdict::KeepIfUsed;
}

/// Returns the text of a row's cells, without a first cell that only repeats the row's name.
std::optional<std::string> other_cells(const NamedTree& named, NodeIndex row) {
  const Tree& tree = named.tree;
  if (!row_roles.has(tree[row].role) || tree[row].column) return std::nullopt;
  if (is_in_sheet(tree, row)) return filled_cells(named, row);
  std::vector<std::string> cells;
  for (const IndexedNode& cell : cells_of(named, row)) {
    const Node& node = tree[cell.node];
    if (node.role == Role::Pane) {
      // The controls in the cell have lines of their own.
      std::vector<std::string> texts;
      for (const NodeIndex text : inner_texts(named, cell.node))
        texts.push_back(name_as_written(named, text));
      texts.erase(std::ranges::unique(texts).begin(), texts.end());
      if (!texts.empty()) cells.push_back(join(texts, " "));
    } else if (is_data_cell(node) || (node.role == Role::Text && !named.names[cell.node].empty())) {
      cells.push_back(text_of_cell(named, cell.node));
    }
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  const auto first =
      std::ranges::find_if(cells, [](const std::string& text) { return !text.empty(); });
  if (first != cells.end() && one_line(*first) == one_line(named.names[row]))
    cells.erase(cells.begin(), first + 1);
  if (cells.empty() || one_line(join(cells, " ")) == named.names[row]) return std::nullopt;
  return join(cells, " | ");
}

Digest content_of(const NamedTree& named, NodeIndex index) {
  const Node& node = named.tree[index];
  return Hasher()
      .add(static_cast<std::uint64_t>(node.role))
      .add(named.names[index])
      .add(node.traits.has(Trait::MaybeMasked) ? "" : node.value.value_or(""))
      .add(node.value_length)
      .add(node.id)
      .add(node.states.without({State::Focused}).bits())
      .add(node.unread)
      .add(static_cast<std::uint64_t>(rows_on_screen(named.tree, index).value_or(Span{}).begin))
      .add(other_cells(named, index).value_or(""))
      .digest();
}

}  // namespace

std::vector<Entry> choose_entries(const NamedTree& named, const ViewOptions& options) {
  const Tree& tree = named.tree;
  if (tree.nodes.empty()) return {};
  const NodeIndex end = tree.subtree_end(options.root);
  std::vector<Verdict> verdicts(end, Verdict::SkipSubtree);
  verdicts[options.root] = options.root == 0 ? Verdict::SkipNode : Verdict::Keep;
  for (NodeIndex index = options.root + 1; index < end; ++index) {
    if (verdicts[tree[index].parent] != Verdict::SkipSubtree) {
      verdicts[index] = judge(named, index, options);
    }
  }

  std::vector<bool> used(end, false);
  for (NodeIndex index = end - 1; index > options.root; --index) {
    if (verdicts[index] == Verdict::KeepIfUsed && used[index]) verdicts[index] = Verdict::Keep;
    const bool shows_text = named.owners[index] == tree[index].parent;
    if (used[index] || shows_text || verdicts[index] == Verdict::Keep) {
      used[tree[index].parent] = true;
    }
  }

  std::vector<Entry> entries;
  std::vector<std::size_t> depth_below(end, 0);
  for (NodeIndex index = options.root; index < end; ++index) {
    const std::size_t depth = index == options.root ? 0 : depth_below[tree[index].parent];
    const bool kept = verdicts[index] == Verdict::Keep;
    if (kept) entries.push_back({index, depth});
    depth_below[index] = depth + (kept ? 1 : 0);
  }
  return entries;
}

std::vector<Entry> every_entry(const Tree& tree, NodeIndex root, std::optional<std::size_t> depth) {
  if (tree.nodes.empty()) return {};
  std::vector<Entry> entries;
  const NodeIndex end = tree.subtree_end(root);
  std::vector<std::size_t> depths(end, 0);
  for (NodeIndex index = root; index < end; ++index) {
    if (index != root) depths[index] = depths[tree[index].parent] + 1;
    if (!depth || depths[index] <= *depth) entries.push_back({index, depths[index]});
  }
  return entries;
}

Element element_of(const NamedTree& named, const Entry& entry) {
  Element element;
  element.node = named.tree[entry.node];
  element.node.parent = no_node;
  element.node.children.clear();
  element.name = named.names[entry.node];
  element.depth = entry.depth;
  element.folded = entry.folded;
  element.content = content_of(named, entry.node);
  element.rows = rows_on_screen(named.tree, entry.node);
  element.follows_unseen_column = follows_unseen_column(named.tree, entry.node);
  element.is_in_toolbar = named.tree.enclosing(entry.node, {Role::ToolBar}) != no_node;
  Node& node = element.node;
  element.is_named_by_tooltip = node.name.empty() &&
                                element.name == tooltip_of_row(named, entry.node) &&
                                !element.name.empty();
  if (node.states.has(State::Focused) && has_focus_inside(named.tree, entry.node))
    node.states.set(State::Focused, false);
  element.redacted = node.states.has(State::Password) ||
                     (node.traits.has(Trait::MaybeMasked) && node.value_length > 0);
  if (element.redacted) {
    node.value.reset();
    node.selected_text.clear();
  } else if (node.value && node.traits.has(Trait::Terminal)) {
    element.value = screen_preview(*node.value);
  } else if (node.value) {
    // The name of an editable heading is its text already, and a check box shows its state.
    if (node.role != Role::CheckBox &&
        (node.role != Role::Text || one_line(*node.value) != element.name))
      element.value = elide_middle(*node.value, value_preview);
  } else if (const std::optional<std::string> cells = other_cells(named, entry.node)) {
    element.value = elide_middle(*cells, cells_preview);
    element.cells = *cells;
  }
  return element;
}

Digest digest_of(const NamedTree& named, const std::vector<Entry>& entries) {
  Hasher hasher;
  for (const Entry& entry : entries) hasher.add(content_of(named, entry.node));
  return hasher.digest();
}

}  // namespace deskhand
