// The objects of a program from one `Cache.GetItems` call. Their values are current, but any object
// may be missing, so a list of children is used only if it is complete.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "platform/linux/atspi/program.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

class Cache {
 public:
  /// The cache stays empty where the walk is faster without it, or where the call gives nothing.
  Cache(CallBatch& batch, const Object& window, const ReadRequest& request);

  /// Notes whether later reads of the window may use the cache.
  void learn_from(const std::deque<RawNode>& raw_nodes) const;

  /// Returns null if the cache lacks the object.
  const CachedItem* item_of_object(const Object& object) const;
  /// Returns nothing unless the cache has all `count` children.
  std::optional<std::vector<Object>> children_of(const Object& object, std::int32_t count) const;

 private:
  void read_item(Reply& reply);

  std::string bus_name_;
  /// If the call is quadratic, this file lists the windows that are known to be small, or else says
  /// that the program has a huge container.
  std::string verdict_file_;
  /// This is the window's line for that file, if the file lacks it.
  std::string new_window_;
  /// Both maps are keyed by the object's path. A child is stored as its index and its path.
  std::unordered_map<std::string, CachedItem> items_;
  std::unordered_map<std::string, std::vector<std::pair<std::int32_t, std::string>>> children_;
};

}  // namespace deskhand::atspi
