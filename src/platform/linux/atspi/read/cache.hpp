// The objects of a program from one `Cache.GetItems` call. Their values are current, but any object
// may be missing, so a list of children is used only if it is complete.
#pragma once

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
  Cache(CallBatch& batch, const ReadRequest& request);

  /// Returns null if the cache lacks the object.
  const CachedItem* item_of_object(const Object& object) const;
  /// Returns nothing unless the cache has all `count` children.
  std::optional<std::vector<Object>> children_of(const Object& object, std::int32_t count) const;

 private:
  void read_item(Reply& reply);

  std::string bus_name_;
  /// Both maps are keyed by the object's path. A child is stored as its index and its path.
  std::unordered_map<std::string, CachedItem> items_;
  std::unordered_map<std::string, std::vector<std::pair<std::int32_t, std::string>>> children_;
};

}  // namespace deskhand::atspi
