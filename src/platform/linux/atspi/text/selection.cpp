#include "platform/linux/atspi/text/selection.hpp"

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "platform/linux/atspi/text/text_map.hpp"

namespace deskhand::atspi {
namespace {

/// See `Quirks::converts_selection_twice`. The caret is one end of the selection, and is right.
NativeSelection converted_back(NativeSelection told, const std::string& content) {
  const TextSource source{.content = decode_utf8(content), .counts_utf16 = true};
  const auto back = [&](std::int32_t offset) {
    return source.offset_at(static_cast<std::size_t>(offset));
  };
  if (told.begin < told.end) {
    if (told.caret == back(told.begin) || told.caret == back(told.end))
      return {back(told.begin), back(told.end), told.caret};
    return told;
  }
  // Both ends are lost if the conversion takes one of them for the middle of a character.
  std::vector<std::int32_t> middles;
  std::int32_t units = 0;
  for (const char32_t character : source.content) {
    if (character > 0xFFFF) middles.push_back(++units);
    ++units;
  }
  if (told.begin != 0 || middles.empty()) return told;
  if (middles.size() > 1 || middles.front() == told.caret)
    return {.caret = told.caret, .is_hidden = true};
  return {std::min(middles.front(), told.caret), std::max(middles.front(), told.caret), told.caret};
}

}  // namespace

void fetch_selection(CallBatch& batch, const Object& object,
                     std::function<void(NativeSelection)> done) {
  const auto found = std::make_shared<NativeSelection>();
  batch.get(object, text, "CaretOffset",
            [found](Reply& reply) { found->caret = reply.failed() ? -1 : reply.integer(); });
  const auto on_selection = [&batch, object, found, done](Reply& reply) {
    const std::int32_t one = std::max(0, reply.integer());
    const std::int32_t other = std::max(0, reply.integer());
    found->begin = std::min(one, other);
    found->end = std::max(one, other);
    if (!batch.quirks.converts_selection_twice) {
      done(*found);
      return;
    }
    batch.call(
        object, text, "GetText",
        [found, done](Reply& content) { done(converted_back(*found, content.text())); }, "ii", 0,
        -1);
  };
  batch.call(object, text, "GetNSelections",
             [&batch, object, found, on_selection, done = std::move(done)](Reply& reply) {
               if (reply.integer() > 0) {
                 batch.call(object, text, "GetSelection", on_selection, "i", 0);
               } else {
                 done(*found);
               }
             });
}

}  // namespace deskhand::atspi
