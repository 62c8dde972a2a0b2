// Reads a window's objects with many calls in flight, passing over what is out of reach.
#pragma once

#include <deque>
#include <map>
#include <unordered_set>

#include "platform/linux/atspi/read/cache.hpp"
#include "platform/linux/atspi/native_id.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

class Walk {
 public:
  Walk(Conversation& talk, const Object& window, const ReadRequest& request);

  /// Not `kept` if the window has gone.
  Item& root() { return items_.front(); }
  std::deque<Item>& items() { return items_; }
  bool cut_short() const { return cut_short_; }
  bool is_in_reach(const Item& item) const;

 private:
  friend class RowReader;

  Item* add_child(Item& parent, const Object& object);
  /// Null for an object that was met before.
  Item* visit_child(Item& parent, const Object& object);
  void visit(Item& item);
  void on_state(Item& item);
  const Item& first_of_class(Item& item);
  void on_basics(Item& item);
  void descend(Item& item);
  bool is_left_out(const Item& item) const;

  /// The child of `item` that leads to the target, or null.
  Object wanted_child(const Item& item) const;

  Conversation& talk_;
  const ReadRequest& request_;
  Cache cache_;
  /// The target and its ancestors.
  std::vector<Object> lineage_;
  /// Where the target is a cell or row that has no lasting object. `lineage_` then starts at its
  /// table.
  std::optional<CellPlace> wanted_cell_;
  std::deque<Item> items_;
  std::unordered_set<std::string> seen_;
  /// Read one at a time, once the calls in flight are answered.
  std::vector<Item*> put_off_;
  /// By table and column.
  std::map<std::pair<const Item*, std::int32_t>, const Item*> first_cells_;
  bool cut_short_ = false;
};

}  // namespace deskhand::atspi
