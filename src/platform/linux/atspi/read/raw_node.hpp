// An AT-SPI object as the walk found it, before it becomes a `Node`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/node.hpp"
#include "platform/linux/atspi/protocol.hpp"

namespace deskhand::atspi {

/// The first three values correspond to those of `Reach`. A child is never more visible than its
/// parent.
enum class Visibility : std::uint8_t { OnScreen, ScrolledAway, InClosedMenu, Hidden };

/// The facts that `Cache.GetItems` gives for many objects at once.
struct CachedItem {
  AtspiRole atspi_role = AtspiRole::Invalid;
  AtspiStates atspi_states;
  Interfaces interfaces;
  std::string name;
  std::string description;
  std::int32_t child_count = 0;
};

struct RawNode : CachedItem {
  Object object;
  RawNode* parent = nullptr;
  std::vector<RawNode*> children;
  std::size_t depth = 0;
  Visibility visibility = Visibility::OnScreen;
  /// This is false for an object that the walk passed over together with its descendants.
  bool kept = false;
  /// The object did not answer a call that every living object answers.
  bool is_gone = false;
  /// `children` came from one `GetChildren` call.
  bool has_listed_children = false;
  /// This many rows exist and were not read.
  std::size_t unread = 0;
  /// A web page says that its table has this many rows more than the page has made.
  std::size_t unmade_rows = 0;

  /// Both rectangles are in the toolkit's coordinates. Children can be seen only inside `clip`.
  std::optional<Rect> extents;
  std::optional<Rect> clip;
  std::string id;
  /// `GetAll` has given the id, which may be empty.
  bool knows_id = false;
  std::string label;
  /// The name of the first action, if the walk asked for it.
  std::string first_action;
  /// The object's text, or the choice of a combo box. A long text keeps only its start and its end.
  std::optional<std::string> content;
  std::size_t content_length = 0;
  std::string selected_text;
  /// What a field draws for the first character of its text, if the walk asked for that.
  std::string first_drawn_character;
  std::optional<double> number;
  DatePart date_part = DatePart::None;

  /// The targets of the CONTROLLER_FOR relation, if the walk asked for the relations.
  std::vector<Object> controlled;

  /// The index of a row that the walk made up for a table that has only cells. The `object` of such
  /// a row is the table.
  std::optional<std::int32_t> table_row;
  /// The next eight fields have the same meaning as in `Node`.
  std::optional<std::int32_t> row;
  std::optional<std::int32_t> column;
  std::int32_t row_count = 0;
  std::int32_t column_count = 0;
  std::int32_t used_rows = 0;
  std::int32_t used_columns = 0;
  Traits traits;
  std::string shortcut;
  /// This replaces the object's key where the toolkit makes a new object for each request.
  std::string alias;

  /// The object is the target of the read, or an ancestor of the target.
  bool wanted = false;
  /// The object is the target of the read, or a descendant of the target.
  bool below_target = false;
  /// The toolkit has not laid out this widget or an ancestor, so its extents are stale.
  bool unmapped = false;
  /// The object is a popup window that is part of its parent's tree.
  bool is_popover = false;
  /// See `Quirks::is_self_drawn`. The walk sets this only for a read with exact bounds.
  bool is_self_drawn = false;
  /// `content` is the text of a block, with a mark for each embedded object. See hypertext.hpp.
  bool is_block = false;
  /// Each of these says that an ancestor is of that kind.
  bool in_document = false;
  bool in_row = false;
  bool in_scroller = false;
  bool in_button = false;

  /// Returns the key of the node's `NativeId`.
  std::string key() const { return alias.empty() ? object.key() : alias; }

  /// Returns whether one of the nearest `levels` ancestors has the role.
  bool has_ancestor(AtspiRole role, int levels) const {
    return parent != nullptr && levels > 0 &&
           (parent->atspi_role == role || parent->has_ancestor(role, levels - 1));
  }
};

}  // namespace deskhand::atspi
