// A window's controls as a backend read them, before any choice of what to show.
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

enum class Action : std::uint8_t { Invoke, Fill, Toggle, Expand, Select, Scroll };
using Actions = Flags<Action>;

/// The values are in model/trait.hpp, so that a new trait rebuilds only the files that use traits.
enum class Trait : std::uint8_t;
using Traits = Flags<Trait>;

using NodeIndex = std::size_t;
inline constexpr NodeIndex no_node = static_cast<NodeIndex>(-1);

/// A longer value keeps only its start and its end in a `Node`.
inline constexpr std::size_t max_node_value_length = 8192;

/// Every string is valid UTF-8. A node with `State::Password` has no value.
struct Node {
  NativeId native_id;
  Role role = Role::Pane;
  std::string name;
  /// The text of the label that the program tied to this control.
  std::string label;
  /// A tooltip or help text.
  std::string description;
  std::string id;
  std::optional<std::string> value;
  /// In characters, of the whole value.
  std::size_t value_length = 0;
  States states;
  Actions actions;
  Traits traits;
  std::optional<Rect> bounds;
  /// How many children or rows exist but were not read.
  std::size_t unread = 0;
  /// Of a list or grid in all, where its toolkit tells; else 0.
  std::int32_t row_count = 0;
  std::int32_t column_count = 0;
  /// A row's place in its grid, from 0.
  std::optional<std::int32_t> row;
  /// Of a header, or of a cell, whose parent is its row.
  std::optional<std::int32_t> column;
  /// Of a menu item, where `ReadRequest::with_shortcuts` asks.
  std::string shortcut;

  NodeIndex parent = no_node;
  std::vector<NodeIndex> children;
};

/// Nodes in reading order: the window comes first, and each subtree is one unbroken run.
struct Tree {
  std::vector<Node> nodes;
  /// A limit on nodes or depth ended the read, so anything may be missing.
  bool cut_short = false;
  /// Some controls were left out because they are scrolled away.
  bool has_more_offscreen = false;
  /// The program has its frame, and has not yet built the tree of its content.
  bool still_loading = false;
  /// The interface that the backend read it through, for reports.
  std::string_view source;

  /// `parent` must be the last node added or one of its ancestors.
  NodeIndex add(NodeIndex parent, Node node);
  const Node& operator[](NodeIndex index) const { return nodes[index]; }
  std::size_t size() const { return nodes.size(); }

  /// One past the last descendant of `index`.
  NodeIndex subtree_end(NodeIndex index) const;
  bool is_within(NodeIndex index, NodeIndex ancestor) const;
  /// The node itself or its nearest ancestor that has one of `roles`, the window aside.
  NodeIndex enclosing(NodeIndex index, Roles roles) const;
  NodeIndex find(std::string_view key) const;
};

std::string_view name_of(State state);
std::string_view name_of(Action action);
std::vector<std::string> names_of(States states);
std::vector<std::string> names_of(Actions actions);

struct StateTest {
  States present;
  States absent;

  bool passes(States states) const {
    return present.without(states).empty() && !states.has_any(absent);
  }
  bool empty() const { return present.empty() && absent.empty(); }
};

/// The states' names, and "enabled" and "visible".
std::vector<std::string> state_test_names();

/// Those names, each perhaps after "not-", between commas. Throws `bad_argument`.
StateTest parse_state_test(std::string_view text);

/// For a `match` of the `ReadRequest::row_name` inside `container`.
bool has_no_unread_twin(const Node& container, const Node& match);

/// Whether a person would work this node, now or once it is enabled.
bool is_control(const Node& node);

}  // namespace deskhand
