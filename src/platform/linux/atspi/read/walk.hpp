// Reads a window's objects with many calls in flight, passing over what is out of reach.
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
  Walk(CallBatch& batch, const Object& window, const ReadRequest& request);

  /// Not `kept` if the window has gone.
  RawNode& root() { return raw_nodes_.front(); }
  std::deque<RawNode>& raw_nodes() { return raw_nodes_; }
  bool cut_short() const { return cut_short_; }
  bool is_in_reach(const RawNode& raw) const;

 private:
  friend class RowReader;

  RawNode* add_child(RawNode& parent, const Object& object);
  /// Null for an object that was met before.
  RawNode* visit_child(RawNode& parent, const Object& object);
  void visit(RawNode& raw);
  void on_state(RawNode& raw);
  const RawNode& first_of_class(RawNode& raw);
  void on_item(RawNode& raw);
  void descend(RawNode& raw);
  bool is_left_out(const RawNode& raw) const;

  /// The child of `raw` that leads to the target, or null.
  Object wanted_child(const RawNode& raw) const;

  CallBatch& batch_;
  const ReadRequest& request_;
  Cache cache_;
  /// The target and its ancestors.
  std::vector<Object> lineage_;
  /// Where the target is a cell or row that has no lasting object. `lineage_` then starts at its
  /// table.
  std::optional<CellPlace> wanted_cell_;
  std::deque<RawNode> raw_nodes_;
  std::unordered_set<std::string> seen_;
  /// Read one at a time, once the calls in flight are answered.
  std::vector<RawNode*> put_off_;
  /// By table and column.
  std::map<std::pair<const RawNode*, std::int32_t>, const RawNode*> first_cells_;
  bool cut_short_ = false;
};

}  // namespace deskhand::atspi
