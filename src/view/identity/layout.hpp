// What the search for a control's identity must know about the boxes of a window.
#pragma once

#include <unordered_map>
#include <utility>
#include <vector>

#include "view/naming.hpp"

namespace deskhand {

using NodeList = std::vector<NodeIndex>;

/// The bars of a window. They stay while the window shows other records and pages.
inline constexpr Roles bar_roles{Role::ToolBar,  Role::StatusBar, Role::MenuBar, Role::Menu,
                                 Role::TitleBar, Role::AppBar,    Role::ToolTip, Role::ScrollBar};

/// Counts what a box holds, apart from the content of bars, collections and dialogs.
struct BoxContent {
  std::size_t texts = 0;
  std::size_t controls = 0;
  std::size_t fields = 0;
  std::size_t collections = 0;

  bool operator==(const BoxContent&) const = default;
};

class Layout {
 public:
  /// `source` must outlive the layout, and must not be empty.
  explicit Layout(const NamedTree& source);

  NodeIndex end_of(NodeIndex node) const { return places_[node].end; }
  std::size_t depth_of(NodeIndex node) const { return places_[node].depth; }
  const BoxContent& content_of(NodeIndex box) const { return places_[box].content; }
  /// Returns the nearest ancestor that is a document, a dialog or the window.
  NodeIndex page_of(NodeIndex node) const { return places_[node].page; }
  bool is_in_bar(NodeIndex node) const { return places_[node].is_in_bar; }
  /// Returns whether the node is a control that is no part of a row, a field or a document's text.
  bool is_free_control(NodeIndex node) const;
  /// Returns whether the node is a text that is no part of a control, although it may be a label.
  bool is_plain_text(NodeIndex node) const;
  /// Returns whether some of the box's content is scrolled away, so that the read may lack its
  /// start.
  bool is_scrolled(NodeIndex box) const;

  /// Appends the first few nodes in `box` that show a name or a value, including `box` itself.
  /// The content of collections, pages and dialogs is left out.
  void add_shown_nodes(NodeIndex box, NodeList& nodes) const;
  /// Returns the siblings that lie to the left or to the right of the node, in reading order.
  NodeList siblings_on_line(NodeIndex node, const Rect& line) const;

  const NamedTree& named;
  const Tree& tree;

 private:
  struct Place {
    NodeIndex end = 0;
    NodeIndex page = 0;
    std::size_t depth = 0;
    BoxContent content;
    bool is_in_bar = false;
    bool is_in_control = false;
    bool is_in_row = false;
  };

  std::vector<Place> places_;
  /// The children of a box, sorted by the heights of their centres. It is filled on first use.
  mutable std::unordered_map<NodeIndex, std::vector<std::pair<int, NodeIndex>>> children_by_height_;
};

/// Returns whether the two rectangles lie side by side.
bool is_on_same_line(const Rect& one, const Rect& other);

/// Returns the value of a node if the value can help to recognise a record, or else an empty text.
std::string identifying_value(const Node& node);

}  // namespace deskhand
