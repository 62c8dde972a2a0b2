#include "platform/linux/atspi/read/name_search.hpp"

#include <algorithm>
#include <vector>

#include "view/name_match.hpp"

namespace deskhand::atspi {
namespace {

/// Returns nothing if the program does not list the descendants, or if they are too many.
std::vector<Object> descendants_of(CallBatch& batch, const Object& list) {
  constexpr int max_descendants = 60'000;
  constexpr int match_all = 1;
  constexpr unsigned reading_order = 1;
  std::vector<Object> descendants;
  // The rule asks for no states, attributes, roles or interfaces, so every object fulfils it.
  batch.call(
      list, collection, "GetMatches", [&](Reply& reply) { descendants = reply.objects(); },
      "(aiia{ss}iaiiasib)uib", 0, match_all, 0, match_all, 0, match_all, 0, match_all, 0,
      reading_order, max_descendants, 1);
  batch.wait();
  if (descendants.size() >= max_descendants) descendants.clear();
  return descendants;
}

}  // namespace

std::optional<std::set<std::int32_t>> children_that_may_hold(CallBatch& batch, const Object& list,
                                                             std::string_view name) {
  constexpr std::size_t max_hits = 200;
  const std::vector<Object> descendants = descendants_of(batch, list);
  if (descendants.empty()) return std::nullopt;
  const WantedName wanted(name);
  std::vector<Object> hits;
  bool is_certain = true;
  for (const Object& object : descendants) {
    batch.get(object, accessible, "Name", [&](Reply& reply) {
      // An object that has gone may have a replacement, which the program has not listed.
      is_certain = is_certain && !reply.failed();
      const std::string own_name = reply.text();
      if (wanted.may_be_made_from(own_name)) hits.push_back(object);
      if (!own_name.empty()) return;
      batch.get(object, accessible, "Description", [&](Reply& description) {
        if (wanted.may_be_made_from(description.text())) hits.push_back(object);
      });
    });
  }
  batch.wait();
  if (!is_certain || hits.size() > max_hits) return std::nullopt;

  std::set<std::int32_t> indexes;
  for (const std::vector<Object>& lineage : batch.lineages(hits)) {
    const auto self = std::ranges::find(lineage, list);
    is_certain = is_certain && self != lineage.end() && self != lineage.begin();
    if (!is_certain) break;
    batch.call(*(self - 1), accessible, "GetIndexInParent",
               [&](Reply& reply) { indexes.insert(reply.failed() ? -1 : reply.integer()); });
    // A header gives its name to the unnamed controls in every row.
    for (auto part = lineage.begin(); part != self; ++part) {
      batch.call(*part, accessible, "GetRole", [&](Reply& reply) {
        is_certain = is_certain && !is_one_of(read_role(reply), AtspiRole::ColumnHeader,
                                              AtspiRole::TableColumnHeader);
      });
    }
  }
  batch.wait();
  return is_certain && !indexes.contains(-1) ? std::optional(indexes) : std::nullopt;
}

}  // namespace deskhand::atspi
