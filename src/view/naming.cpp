#include "view/naming.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"

namespace deskhand {
namespace {

constexpr char32_t object_mark = 0xFFFC;

bool is_space(char32_t c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == 0xA0; }

/// Returns true for direction marks, zero-width spaces, soft hyphens and the object replacement
/// character.
bool is_invisible(char32_t c) {
  return c == 0xAD || c == 0x200B || c == 0x200E || c == 0x200F || (c >= 0x202A && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF || c == object_mark;
}

std::string plain(const Node& node, std::string_view text) {
  return node.traits.has(Trait::Markup) ? one_line(strip_markup(text)) : one_line(text);
}

/// Returns the lower-case name of the HTML tag at the front of `text`. Returns an empty text if
/// there is no known tag, as in "a < b".
std::string tag_name(std::string_view text) {
  constexpr auto tags = std::to_array<std::string_view>(
      {"a",    "b",     "big",  "body", "br", "center", "code", "div",    "em",
       "font", "h1",    "h2",   "h3",   "h4", "head",   "hr",   "html",   "i",
       "img",  "li",    "nobr", "p",    "qt", "small",  "span", "strong", "sub",
       "sup",  "table", "td",   "tr",   "tt", "u",      "ul"});
  if (!text.starts_with('<') || text.find('>') == std::string_view::npos) return {};
  text.remove_prefix(text.starts_with("</") ? 2 : 1);
  std::string name = lower_case(text.substr(0, text.find_first_of(" />")));
  return std::ranges::find(tags, name) == tags.end() ? std::string() : name;
}

bool take_entity(std::string_view& text, std::string& result) {
  constexpr auto entities =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"&amp;", "&"},
                                                                    {"&lt;", "<"},
                                                                    {"&gt;", ">"},
                                                                    {"&quot;", "\""},
                                                                    {"&nbsp;", " "},
                                                                    {"&radic;", "√"},
                                                                    {"&times;", "×"},
                                                                    {"&minus;", "−"},
                                                                    {"&sum;", "∑"},
                                                                    {"&sigma;", "σ"}});
  for (const auto& [entity, character] : entities) {
    if (!text.starts_with(entity)) continue;
    result += character;
    text.remove_prefix(entity.size());
    return true;
  }
  return false;
}

class Namer {
 public:
  explicit Namer(NamedTree& named) : named_(named), tree_(named.tree) {}

  void name_all() {
    for (const Node& node : tree_.nodes) {
      named_.names.push_back(node.traits.has_any({Trait::FillerName, Trait::DoubtfulName})
                                 ? ""
                                 : plain(node, node.name));
    }
    named_.owners.assign(tree_.size(), no_node);
    for (NodeIndex index = 1; index < tree_.size(); ++index) {
      const Node& node = tree_[index];
      if (button_roles.has(node.role) || row_roles.has(node.role)) name_from_content(index);
      if (node.role == Role::Text) continue;
      std::string& name = named_.names[index];
      // Qt reports a group box as the label of every control in the box.
      if (name.empty() && !names_enclosing_group(node)) name = plain(node, node.label);
      if (name.empty() && is_control(node) && !row_roles.has(node.role)) name_from_column(index);
      if (field_roles.has(node.role) || node.role == Role::CheckBox) name_from_neighbour(index);
      if (name.empty() && is_control(node)) {
        name = plain(node, split(node.description, '\n').front());
      }
      if (name.empty()) name = tooltip_of_row(named_, index);
      if (name.empty() && node.traits.has(Trait::DoubtfulName)) name = plain(node, node.name);
      if (name.empty() && node.role == Role::Hyperlink) name_from_enclosing_text(index);
      if (node.role == Role::ComboBox) absorb_choice(index);
      if (!is_control(node)) absorb_caption(index);
    }
  }

 private:
  bool names_enclosing_group(const Node& node) const {
    const NodeIndex group =
        node.label.empty() ? no_node : tree_.enclosing(node.parent, {Role::Group});
    return group != no_node && tree_[group].name == node.label;
  }

  void name_from_content(NodeIndex control) {
    const std::vector<NodeIndex> texts = inner_texts(named_, control);
    std::string& name = named_.names[control];
    if (texts.empty()) {
      if (name.empty() && row_roles.has(tree_[control].role)) name_from_cells(control);
      return;
    }
    const bool is_row = row_roles.has(tree_[control].role);
    std::vector<std::string> words;
    words.reserve(texts.size());
    for (const NodeIndex text : texts) words.push_back(named_.names[text]);
    const std::string content = is_row ? words.front() : join(words, " ");
    // GTK 4.8 joins a button's own label, with its access key, to the label inside it: "_No No".
    std::string bare = name;
    if (const std::size_t mark = bare.find('_'); mark < content.size()) bare.erase(mark, 1);
    const std::string doubled = content + " " + content;
    if (name.empty() || name == doubled || bare == doubled) name = content;
    for (const NodeIndex text : texts) {
      if (is_row || name.find(named_.names[text]) != std::string::npos) {
        named_.owners[text] = control;
      }
    }
  }

  void name_from_cells(NodeIndex row) {
    for (const IndexedNode& cell : cells_of(named_, row)) {
      if (named_.names[row].empty() && is_data_cell(tree_[cell.node]) &&
          tree_[cell.node].role != Role::Pane)
        named_.names[row] = tree_[cell.node].value ? text_of_cell(named_, cell.node)
                                                   : one_line(text_of_cell(named_, cell.node));
    }
  }

  void name_from_column(NodeIndex control) {
    const std::optional<std::int32_t> column =
        tree_[control].column ? tree_[control].column : tree_[tree_[control].parent].column;
    const NodeIndex grid = column ? tree_.enclosing(control, collection_roles) : no_node;
    if (grid == no_node) return;
    if (!headers_.contains(grid)) headers_[grid] = headers_of(tree_, grid);
    for (const IndexedNode& header : headers_[grid]) {
      if (header.place == column) named_.names[control] = named_.names[header.node];
    }
  }

  /// GTK 3 puts a label's link inside the label, with no name of its own.
  void name_from_enclosing_text(NodeIndex link) {
    const NodeIndex parent = tree_[link].parent;
    if (tree_[parent].role != Role::Text || tree_[parent].children.size() != 1) return;
    named_.names[link] = named_.names[parent];
    named_.owners[parent] = link;
  }

  /// Returns `index` if it is a text, or the text that is its only content. Returns `no_node` if
  /// there is no such text, or if the text is empty or already has an owner.
  NodeIndex as_text(NodeIndex index) const {
    while (tree_[index].role == Role::Pane && tree_[index].children.size() == 1) {
      index = tree_[index].children.front();
    }
    const bool usable = tree_[index].role == Role::Text && !named_.names[index].empty() &&
                        named_.owners[index] == no_node &&
                        !tree_[index].traits.has(Trait::NotALabel);
    return usable ? index : no_node;
  }

  static bool is_left_of(const Rect& label, const Rect& field) {
    return label.x < field.x && label.y < field.bottom() && field.y < label.bottom();
  }

  static bool is_just_above(const Rect& label, const Rect& field) {
    const std::int64_t gap = field.y - label.bottom();
    return gap >= -2 && gap <= label.height && label.x < field.right() && field.x < label.right();
  }

  NodeIndex label_among_siblings(NodeIndex index) const {
    constexpr std::ptrdiff_t max_between = 8;
    const std::vector<NodeIndex>& siblings = tree_[tree_[index].parent].children;
    const auto self = std::ranges::lower_bound(siblings, index);
    const std::optional<Rect>& field = tree_[index].bounds;
    for (auto at = self; at != siblings.begin() && self - at < max_between;) {
      const NodeIndex text = as_text(*--at);
      if (text == no_node) continue;
      const std::optional<Rect>& label = tree_[text].bounds;
      const bool adjacent = self - at == 1;
      if (!field || !label) return adjacent ? text : no_node;
      if ((adjacent && is_left_of(*label, *field)) || is_just_above(*label, *field)) return text;
    }
    return label_in_column_before(index);
  }

  /// Finds a field's label in a form that has a column of labels beside a column of fields.
  NodeIndex label_in_column_before(NodeIndex field) const {
    const NodeIndex column = tree_[field].parent;
    if (column == 0 || !tree_[field].bounds) return no_node;
    const std::vector<NodeIndex>& columns = tree_[tree_[column].parent].children;
    const auto self = std::ranges::lower_bound(columns, column);
    if (self == columns.begin() ||
        tree_[*(self - 1)].children.size() != tree_[column].children.size())
      return no_node;
    for (const NodeIndex label : tree_[*(self - 1)].children) {
      if (as_text(label) == label && tree_[label].bounds &&
          is_left_of(*tree_[label].bounds, *tree_[field].bounds))
        return label;
    }
    return no_node;
  }

  bool wraps_only(NodeIndex parent, NodeIndex child) const {
    return parent != 0 && tree_[parent].role == Role::Pane &&
           std::ranges::all_of(tree_[parent].children, [&](NodeIndex other) {
             // A field's own drop-down button has no name.
             return other == child || tree_[other].role == Role::ScrollBar ||
                    (tree_[other].role == Role::Button && other > child &&
                     tree_[other].name.empty() && tree_[other].children.empty());
           });
  }

  void name_from_neighbour(NodeIndex field) {
    NodeIndex outer = field;
    while (wraps_only(tree_[outer].parent, outer)) outer = tree_[outer].parent;
    const NodeIndex label = label_among_siblings(outer);
    if (label == no_node) return;
    std::string& name = named_.names[field];
    if (name.empty()) name = named_.names[label];
    if (name == named_.names[label]) named_.owners[label] = field;
  }

  /// Makes a combo box the owner of the inner text that shows its value.
  void absorb_choice(NodeIndex box) {
    for (const NodeIndex text : inner_texts(named_, box)) {
      if (named_.names[text] == tree_[box].value) named_.owners[text] = box;
    }
  }

  /// Makes a container the owner of a heading that repeats the container's name.
  void absorb_caption(NodeIndex container) {
    if (named_.names[container].empty()) return;
    for (const NodeIndex child : tree_[container].children) {
      const NodeIndex text = as_text(child);
      if (text != no_node && named_.names[text] == named_.names[container]) {
        named_.owners[text] = container;
      }
    }
  }

  NamedTree& named_;
  const Tree& tree_;
  std::map<NodeIndex, std::vector<IndexedNode>> headers_;
};

}  // namespace

std::string one_line(std::string_view text) {
  std::u32string result;
  for (const char32_t character : decode_utf8(text)) {
    if (is_invisible(character)) continue;
    if (!is_space(character)) {
      result += character;
    } else if (!result.empty() && result.back() != ' ') {
      result += ' ';
    }
  }
  if (result.ends_with(' ')) result.pop_back();
  return encode_utf8(result);
}

std::string strip_markup(std::string_view text) {
  constexpr std::string_view raised = "⁰¹²³⁴⁵⁶⁷⁸⁹";
  constexpr std::string_view lowered = "₀₁₂₃₄₅₆₇₈₉";
  std::string result;
  std::string_view digits;
  const auto is_digit = [&] { return !text.empty() && text.front() >= '0' && text.front() <= '9'; };
  while (!text.empty()) {
    if (const std::string tag = tag_name(text); !tag.empty()) {
      const bool opens = !text.starts_with("</");
      text.remove_prefix(text.find('>') + 1);
      if (tag == "sup") digits = opens ? raised : "";
      if (tag == "sub") digits = opens ? lowered : "";
      if (tag == "sup" && opens && !is_digit()) {
        result += '^';
        digits = "";
      }
      if (tag == "br" || tag == "p" || tag == "li" || tag == "td") result += ' ';
    } else if (!take_entity(text, result)) {
      const auto digit = static_cast<std::size_t>(text.front() - '0');
      result += !digits.empty() && is_digit() ? slice(digits, digit, digit + 1) : text.substr(0, 1);
      text.remove_prefix(1);
    }
  }
  return result;
}

std::vector<NodeIndex> inner_texts(const NamedTree& named, NodeIndex control) {
  const Tree& tree = named.tree;
  std::vector<NodeIndex> texts;
  // ATK puts a tab's page, and an expander's content, inside the control that reveals them.
  const bool holds_page =
      tree[control].role == Role::TabItem ||
      (tree[control].role == Role::Button && tree[control].actions.has(Action::Expand));
  if (holds_page && !named.names[control].empty()) return texts;
  const NodeIndex end = tree.subtree_end(control);
  for (NodeIndex index = control + 1; index < end;) {
    const Node& node = tree[index];
    // A cell of plain text is a text of its row, even if it can be edited.
    if ((is_control(node) && (node.role != Role::Text || !node.column)) ||
        node.role == Role::Menu) {
      index = tree.subtree_end(index);
      continue;
    }
    if (node.role == Role::Text && !named.names[index].empty()) {
      texts.push_back(index);
      if (holds_page) break;
    }
    ++index;
  }
  return texts;
}

std::string tooltip_of_row(const NamedTree& named, NodeIndex row) {
  const Tree& tree = named.tree;
  if (tree[row].role != Role::ListItem || tree[row].children.size() != 1) return {};
  const Node& inner = tree[tree[row].children.front()];
  const bool is_drawing = Roles{Role::Custom, Role::Image}.has(inner.role) && !is_control(inner);
  return is_drawing ? plain(inner, split(inner.description, '\n').front()) : "";
}

std::string name_as_written(const NamedTree& named, NodeIndex index) {
  const std::string& name = named.names[index];
  const std::string& reported = named.tree[index].name;
  if (name.empty() || reported == name || one_line(reported) != name) return name;
  std::u32string written = decode_utf8(reported);
  std::erase(written, object_mark);
  written.erase(written.find_last_not_of(' ') + 1);
  written.erase(0, written.find_first_not_of(' '));
  return encode_utf8(written);
}

NamedTree name_nodes(Tree tree) {
  NamedTree named{std::move(tree), {}, {}};
  Namer(named).name_all();
  return named;
}

}  // namespace deskhand
