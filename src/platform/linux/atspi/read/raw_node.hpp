// An AT-SPI object as a walk found it, before it becomes a `Node`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/node.hpp"
#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// In the order of `Reach`, with one more. A child is never in a better place than its parent.
enum class Visibility : std::uint8_t { OnScreen, ScrolledAway, InClosedMenu, Hidden };

/// What `Cache.GetItems` gives for many objects at once.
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
  /// False for an object that the walk passed over, with all below it.
  bool kept = false;
  std::size_t unread = 0;

  /// In the toolkit's own coordinates, as is `clip`: the area in which children can be seen.
  std::optional<Rect> extents;
  std::optional<Rect> clip;
  std::string id;
  bool knows_id = false;
  std::string label;
  std::string first_action;
  std::optional<std::string> content;
  std::size_t content_length = 0;
  std::optional<double> number;
  /// The pages that a GTK 4 tab shows.
  std::vector<Object> controlled;

  /// The index of a row that we made up for a table that has only cells. `object` is the table.
  std::optional<std::int32_t> table_row;
  /// As in a `Node`.
  std::optional<std::int32_t> row;
  std::optional<std::int32_t> column;
  std::int32_t row_count = 0;
  std::int32_t column_count = 0;
  Traits traits;
  std::string shortcut;
  /// Stands for `object` in locators, where the toolkit makes a new object each time it is asked.
  std::string alias;

  /// The read's target, or one of its ancestors.
  bool wanted = false;
  /// The target, or one of its descendants.
  bool below_target = false;
  /// GTK 4 has not laid it out, or an ancestor, and the extents that it tells are old ones.
  bool unmapped = false;
  /// One of LibreOffice's own, where that was asked.
  bool is_office_widget = false;
  bool in_document = false;
  /// `content` is its text, with a mark for each object in that.
  bool is_block = false;
  bool in_row = false;
  bool in_scroller = false;
  bool in_button = false;
};

}  // namespace deskhand::atspi
