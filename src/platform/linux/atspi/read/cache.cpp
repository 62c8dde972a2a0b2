#include "platform/linux/atspi/read/cache.hpp"

namespace deskhand::atspi {

Cache::Cache(CallBatch& batch, const ReadRequest& request) : bus_name_(batch.program.bus_name) {
  const CacheUse use = batch.quirks.cache_use;
  const bool is_search = request.reach == Reach::ClosedMenus;
  const bool is_faster = use == CacheUse::Always || (is_search && use == CacheUse::ForSearches);
  if (!is_faster || request.texts_only) return;
  batch.call({bus_name_, "/org/a11y/atspi/cache"}, "org.a11y.atspi.Cache", "GetItems",
             [this](Reply& reply) {
               if (!reply.enter('a')) return;
               while (reply.enter('r')) {
                 read_item(reply);
                 reply.leave();
               }
             });
  batch.wait();
}

void Cache::read_item(Reply& reply) {
  const Object object = reply.object();
  reply.object();
  const Object parent = reply.object();
  // The older format has a list of children here instead of an index. Such items are not used.
  if (reply.enter('a')) {
    reply.leave();
    return;
  }
  const std::int32_t index = reply.integer();
  CachedItem basics;
  basics.child_count = reply.integer();
  basics.interfaces = read_interfaces(reply);
  basics.name = reply.text();
  basics.atspi_role = read_role(reply);
  basics.description = reply.text();
  basics.atspi_states = read_states(reply);
  if (object.bus != bus_name_) return;
  children_[parent.path].emplace_back(index, object.path);
  if (basics.child_count >= 0) items_.emplace(object.path, std::move(basics));
}

const CachedItem* Cache::item_of_object(const Object& object) const {
  const auto found = items_.find(object.path);
  return object.bus != bus_name_ || found == items_.end() ? nullptr : &found->second;
}

std::optional<std::vector<Object>> Cache::children_of(const Object& object,
                                                      std::int32_t count) const {
  const auto found = children_.find(object.path);
  if (object.bus != bus_name_ || found == children_.end() || std::ssize(found->second) != count) {
    return std::nullopt;
  }
  std::vector<Object> children(found->second.size());
  for (const auto& [index, path] : found->second) {
    if (index < 0 || index >= count || !children[static_cast<std::size_t>(index)].is_null()) {
      return std::nullopt;
    }
    children[static_cast<std::size_t>(index)] = {bus_name_, path};
  }
  return children;
}

}  // namespace deskhand::atspi
