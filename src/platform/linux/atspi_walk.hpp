// Reads a window's objects with many calls in flight, passing over what is out of reach.
#pragma once

#include <deque>
#include <unordered_set>

#include "platform/linux/atspi_cache.hpp"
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
  Item* add_child(Item& parent, const Object& object);
  void visit(Item& item);
  void on_state(Item& item);
  void on_basics(Item& item);
  void visit_children(Item& item, const std::vector<Object>& children);
  void read_table(Item& item);
  void read_huge(Item& item);
  /// The child of `item` that leads to the target, or null.
  Object wanted_child(const Item& item) const;

  Conversation& talk_;
  const ReadRequest& request_;
  Cache cache_;
  /// The target and its ancestors.
  std::vector<Object> lineage_;
  std::deque<Item> items_;
  std::unordered_set<std::string> seen_;
  /// Read one at a time, once the calls in flight are answered.
  std::vector<Item*> put_off_;
  bool cut_short_ = false;
};

}  // namespace deskhand::atspi
