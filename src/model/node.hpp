// The tree of a window's controls, as a backend reads it. The view layer later chooses which nodes
// to show.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/flags.hpp"
#include "model/geometry.hpp"
#include "model/native_id.hpp"
#include "model/role.hpp"

namespace deskhand {

enum class State : std::uint8_t {
  Focused,
  Disabled,
  Checked,
  Mixed,
  Selected,
  Expanded,
  Collapsed,
  ReadOnly,
  Required,
  Invalid,
  Offscreen,
  Modal,
  Password,
};
using States = Flags<State>;

/// What a control can do through the accessibility API.
enum class Action : std::uint8_t { Invoke, Fill, Toggle, Expand, Select, Scroll };
using Actions = Flags<Action>;

/// The values are in model/trait.hpp, so that a new trait rebuilds only the files that use traits.
enum class Trait : std::uint8_t;
using Traits = Flags<Trait>;

/// What a spin box inside a field for a date or a time stands for.
enum class DatePart : std::uint8_t {
  None,
  Year,
  Month,
  Day,
  Hour,

  MinuteOrSecond,
  HalfOfDay
};

using NodeIndex = std::size_t;
inline constexpr NodeIndex no_node = static_cast<NodeIndex>(-1);

/// A `Node` keeps only the start and the end of a value that has more characters than this.
inline constexpr std::size_t max_node_value_length = 8192;
inline constexpr std::size_t max_selected_length = 1024;

/// One control, text or container. Every string is valid UTF-8. A node with `State::Password` has
/// no value.
struct Node {
  NativeId native_id;
  Role role = Role::Pane;
  /// The name that the program reports. view/naming.hpp derives the name that a person sees.
  std::string name;
  /// The text of the label that the program has associated with this control.
  std::string label;
  /// The tooltip or help text.
  std::string description;
  /// The identifier that the program's developer gave to the control, or an empty text.
  std::string id;
  std::optional<std::string> value;
  /// The number of characters in the whole value, even if `value` was shortened.
  std::size_t value_length = 0;
  /// The start of the text that is selected in this control, up to `max_selected_length`
  /// characters.
  /// A backend needs to read it only for the control that has the focus, and for a read's target.
  std::string selected_text;
  /// The number of characters in a password field, or 0 if it is unknown. No reply shows it.
  std::size_t password_length = 0;
  States states;
  Actions actions;
  Traits traits;
  DatePart date_part = DatePart::None;
  std::optional<Rect> bounds;
  /// The number of children or rows that exist but were not read.
  std::size_t unread = 0;
  /// The total size of a list or grid. Each count is 0 if the toolkit does not report it.
  std::int32_t row_count = 0;
  std::int32_t column_count = 0;
  /// For a spreadsheet, every cell with content lies within this many rows and columns. Each count
  /// is 0 if it is unknown, and is read only with `ReadRequest::with_used_range`.
  std::int32_t used_rows = 0;
  std::int32_t used_columns = 0;
  /// For a row, its index in its grid, from 0.
  std::optional<std::int32_t> row;
  /// For a header or a cell, the index of its column, from 0. The parent of a cell is its row.
  std::optional<std::int32_t> column;
  /// For a menu item, its keyboard shortcut. It is read only with `ReadRequest::with_shortcuts`.
  std::string shortcut;

  NodeIndex parent = no_node;
  std::vector<NodeIndex> children;
};

/// The nodes of a window in pre-order, which is their reading order. Node 0 is the window, and the
/// nodes of each subtree have consecutive indexes.
struct Tree {
  std::vector<Node> nodes;
  /// A limit on the number of nodes or on the depth ended the read, so any node may be missing.
  bool cut_short = false;
  /// Some controls were left out because they are scrolled out of view.
  bool has_more_offscreen = false;
  /// The backend has left out the rest of the window, as `ReadRequest::target_only` allows.
  bool has_only_target = false;
  /// The program shows the window's frame, but has not yet built the tree of the content.
  bool still_loading = false;
  /// A virtual list has scrolled to give rows for this read, and has stayed there.
  bool has_scrolled = false;
  /// The tree is up to date when it is read, and the program runs an action as soon as it gets the
  /// request. Otherwise the program has time to change between the last check and the action.
  bool acts_at_once = false;
  /// The name of the interface through which the backend read the tree. Reports show this name.
  std::string_view source;

  /// Appends a node and returns its index. `parent` must be the last node that was added, or one of
  /// that node's ancestors. The parent of the first node is `no_node`.
  NodeIndex add(NodeIndex parent, Node node);
  const Node& operator[](NodeIndex index) const { return nodes[index]; }
  std::size_t size() const { return nodes.size(); }

  /// Returns the index after the last descendant of `index`.
  NodeIndex subtree_end(NodeIndex index) const;
  /// Returns whether `index` is `ancestor` itself or one of its descendants.
  bool is_within(NodeIndex index, NodeIndex ancestor) const;
  /// Returns the node itself or its nearest ancestor that has one of `roles`, or else `no_node`.
  /// Never returns node 0, the window.
  NodeIndex enclosing(NodeIndex index, Roles roles) const;
  /// Returns the node whose native id has this key, or `no_node`.
  NodeIndex find(std::string_view key) const;
};

std::string_view name_of(State state);
std::string_view name_of(Action action);
std::vector<std::string> names_of(States states);
std::vector<std::string> names_of(Actions actions);

/// The states that a node must have, and the states that it must not have.
struct StateTest {
  States present;
  States absent;

  bool passes(States states) const {
    return present.without(states).empty() && !states.has_any(absent);
  }
  bool empty() const { return present.empty() && absent.empty(); }
};

/// Returns the words that a state test accepts: the names of the states, "enabled" and "visible".
std::vector<std::string> state_test_names();

/// Parses a comma-separated list of `state_test_names`, each of which may have the prefix "not-".
/// Throws `bad_argument` for any other word.
StateTest parse_state_test(std::string_view text);

/// Returns whether it is certain that no unread child of `container` has the same name as `match`.
/// `match` must be a node in `container` that has the name `ReadRequest::row_name`.
bool has_no_unread_twin(const Node& container, const Node& match);

/// Returns whether the node is an open popover, or is a menu or a combo box that is open.
bool is_open_popup(const Node& node);

/// Returns whether a person can operate this node, now or after it is enabled. A scroll bar does
/// not count.
bool is_control(const Node& node);

}  // namespace deskhand
