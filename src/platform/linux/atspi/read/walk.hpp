// Reads the objects of a window with many calls in flight, and passes over those out of reach.
#pragma once

#include <deque>
#include <map>
#include <unordered_set>

#include "platform/linux/atspi/native_id.hpp"
#include "platform/linux/atspi/read/cache.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

class Walk {
 public:
  /// Performs the whole walk.
  Walk(CallBatch& batch, const Object& window, const ReadRequest& request);

  /// The root is not `kept` if the window has closed.
  RawNode& root() { return raw_nodes_.front(); }
  std::deque<RawNode>& raw_nodes() { return raw_nodes_; }
  bool cut_short() const { return cut_short_; }
  bool has_only_target() const { return has_only_target_; }
  bool is_in_reach(const RawNode& raw) const;

 private:
  friend class PagedDocumentReader;
  friend class RowReader;

  /// Returns null, and marks the walk as cut short, at the limit on nodes or depth.
  RawNode* add_child(RawNode& parent, const Object& object);
  /// Adds and visits a child. Returns null also for an object that was visited before.
  RawNode* visit_child(RawNode& parent, const Object& object);
  // An object passes through `visit`, `on_state`, `look_for_popover`, `on_basics` and `descend`, in
  // that order. Each step queues calls, and their replies start the next step.
  void visit(RawNode& raw);
  void on_state(RawNode& raw);
  void look_for_showing_child(RawNode& raw);
  void on_visibility(RawNode& raw);
  const RawNode& first_cell_of_class(RawNode& raw);
  void look_for_popover(RawNode& raw);
  void on_basics(RawNode& raw);
  void descend(RawNode& raw);
  /// Returns whether the walk leaves out all children of `raw` but the child that leads to the
  /// target.
  bool only_leads_to_target(const RawNode& raw) const;
  bool is_closed_top_menu(const RawNode& raw) const;
  bool is_left_out(const RawNode& raw) const;
  /// A program may replace an object between two calls of the walk, as a browser does with a text
  /// that changes. This reads the replacements, which would otherwise be missing from the tree.
  void read_replacements();
  void list_children_again(RawNode& parent, std::unordered_set<const RawNode*>& asked);
  /// Visits the children that `Quirks::find_unlisted_children` finds. Returns whether it found any.
  bool read_unlisted_children();
  /// Fetches the whole text of each long label or paragraph, because that text becomes a name.
  void complete_long_names();

  /// Returns the child of `raw` that leads to the target, or a null object.
  Object wanted_child(const RawNode& raw) const;

  CallBatch& batch_;
  const ReadRequest& request_;
  Cache cache_;
  /// This holds the target and then its ancestors.
  std::vector<Object> lineage_;
  /// This is set if the target is a cell or row without a stable object. `lineage_` then starts at
  /// the table.
  std::optional<CellPosition> wanted_cell_;
  std::deque<RawNode> raw_nodes_;
  std::unordered_set<std::string> seen_;
  /// These tables, long lists and documents are read one at a time, after all calls in flight are
  /// answered.
  std::vector<RawNode*> deferred_;
  /// This holds the first cell that was visited in each table and column. Headers count as column
  /// -1.
  std::map<std::pair<const RawNode*, std::int32_t>, const RawNode*> first_cells_;
  /// `read_replacements` has looked at this many nodes. The root has no replacement.
  std::size_t checked_ = 1;
  /// `read_unlisted_children` has looked at this many nodes.
  std::size_t searched_ = 1;
  bool cut_short_ = false;
  bool has_only_target_ = false;
};

}  // namespace deskhand::atspi
