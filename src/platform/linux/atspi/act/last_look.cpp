#include "platform/linux/atspi/act/last_look.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"

namespace deskhand::atspi {
namespace {

void compare_texts(CallBatch& batch, const Object& object, const SeenObject& seen, bool& differs) {
  batch.get(object, accessible, "Name",
            [&seen, &differs](Reply& reply) { differs = differs || reply.text() != seen.name; });
  if (!seen.content) return;
  // An end of -1 gives an empty text in GTK 4.8, and the end of a block is not known in advance.
  const auto length = static_cast<std::int32_t>(seen.content_length);
  if (length > 0) {
    batch.get(object, text, "CharacterCount",
              [length, &differs](Reply& reply) { differs = differs || reply.integer() != length; });
  }
  batch.call(
      object, text, "GetText",
      [&seen, &differs](Reply& reply) { differs = differs || read_text(reply) != seen.content; },
      "ii", 0, length > 0 ? length : -1);
}

}  // namespace

std::vector<SeenObject> seen_in(const std::deque<RawNode>& raw_nodes) {
  std::vector<SeenObject> all;
  all.reserve(raw_nodes.size());
  for (const RawNode& raw : raw_nodes) {
    if (!raw.kept || raw.table_row || raw.parent == nullptr) continue;
    const RawNode& parent = *raw.parent;
    // The walk names the cells of a sheet itself, and a header's object may be shared.
    if (parent.table_row ? parent.parent->traits.has(Trait::Sheet) : raw.column.has_value())
      continue;
    SeenObject& seen = all.emplace_back(SeenObject{.object = raw.object, .name = raw.name});
    const bool has_whole_text = raw.content && !raw.content->empty() &&
                                raw.content_length <= max_node_value_length &&
                                !is_text_field(raw) && raw.atspi_role != AtspiRole::ComboBox;
    if (has_whole_text) seen.content = raw.content;
    if (seen.content && raw.is_block) std::erase(*seen.content, run_break.front());
    seen.content_length = raw.content_length;
    if (parent.table_row && raw.column)
      seen.position = CellPosition{parent.object, *parent.table_row, *raw.column};
    if (parent.is_block && raw.atspi_role == AtspiRole::Static) seen.block = parent.object;
  }
  return all;
}

std::vector<SeenObject> seen_of(const std::vector<SeenObject>& seen,
                                std::span<const NativeId> native_ids) {
  std::vector<SeenObject> witnesses;
  for (const NativeId& native_id : native_ids) {
    const Object object = object_of(native_id);
    for (const SeenObject& each : seen) {
      if ((each.object == object || each.block == object) &&
          std::ranges::find(witnesses, each.object, &SeenObject::object) == witnesses.end())
        witnesses.push_back(each);
    }
  }
  return witnesses;
}

void require_unchanged(CallBatch& batch, std::span<const SeenObject> witnesses) {
  bool differs = false;
  for (const SeenObject& seen : witnesses) {
    compare_texts(batch, seen.object, seen, differs);
    if (!seen.position) continue;
    // A cell's object follows its row when the table is sorted, and a row is selected by its index.
    batch.call(
        seen.position->table, table, "GetAccessibleAt",
        [&batch, &seen, &differs](Reply& reply) {
          const Object there = reply.object();
          if (there != seen.object) compare_texts(batch, there, seen, differs);
        },
        "ii", seen.position->row, seen.position->column);
  }
  batch.wait();
  if (differs) throw changed_before_sending();
}

}  // namespace deskhand::atspi
