#include "platform/linux/atspi/read/cache.hpp"

#include <algorithm>

#include "os/files.hpp"

namespace deskhand::atspi {
namespace {

constexpr std::string_view huge_mark = "huge\n";

bool is_huge(const CachedItem& item) {
  constexpr std::int32_t max_children = 1000;
  return item.child_count > max_children && !item.atspi_states.has(AtspiState::ManagesDescendants);
}

}  // namespace

Cache::Cache(CallBatch& batch, const Object& window, const ReadRequest& request)
    : bus_name_(batch.program.bus_name) {
  const CacheUse use = batch.quirks.cache_use;
  const bool is_search = request.reach == Reach::ClosedMenus;
  const bool is_faster = use == CacheUse::Always || (is_search && use == CacheUse::ForSearches);
  if (!is_faster || request.texts_only) return;
  if (batch.quirks.cache_is_quadratic && batch.program.sockets) {
    constexpr std::size_t max_bytes = std::size_t{1} << 24U;
    verdict_file_ = batch.program.sockets.state_file(".windows");
    const std::string known = read_file(verdict_file_, max_bytes).value_or("");
    if (known.find(huge_mark) != std::string::npos) {
      verdict_file_.clear();
      return;
    }
    if (known.find(window.path + "\n") == std::string::npos) {
      new_window_ = window.path + "\n";
      return;
    }
  }
  batch.call({bus_name_, "/org/a11y/atspi/cache"}, "org.a11y.atspi.Cache", "GetItems",
             [this](Reply& reply) {
               if (!reply.enter('a')) return;
               while (reply.enter('r')) {
                 read_item(reply);
                 reply.leave();
               }
             });
  try {
    batch.wait();
  } catch (const Error& error) {
    // A container has grown since the window was read, or lies in a hidden part.
    if (error.code == Code::Unresponsive && !verdict_file_.empty())
      append_to_file(verdict_file_, huge_mark, "");
    throw;
  }
}

void Cache::learn_from(const std::deque<RawNode>& raw_nodes) const {
  if (verdict_file_.empty()) return;
  if (std::ranges::any_of(raw_nodes, is_huge) ||
      std::ranges::any_of(items_, [](const auto& item) { return is_huge(item.second); })) {
    append_to_file(verdict_file_, huge_mark, "");
  } else if (!new_window_.empty()) {
    append_to_file(verdict_file_, new_window_, "");
  }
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
