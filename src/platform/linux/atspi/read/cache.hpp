// A program's objects from one `Cache.GetItems` call. Their values are fresh, but any object may be
// missing, so a list of children counts only where it is complete.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "platform/linux/atspi/read/raw_node.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

class Cache {
 public:
  /// Stays empty where a pruned walk is faster, or the call gives nothing.
  Cache(CallBatch& batch, const ReadRequest& request);

  const CachedItem* item_of_object(const Object& object) const;
  std::optional<std::vector<Object>> children_of(const Object& object, std::int32_t count) const;

 private:
  void read_item(Reply& reply);

  std::string bus_name_;
  /// These are keyed by path.
  std::unordered_map<std::string, CachedItem> items_;
  std::unordered_map<std::string, std::vector<std::pair<std::int32_t, std::string>>> children_;
};

}  // namespace deskhand::atspi
