#include "platform/linux/atspi/text/rich_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/native_id.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/text/document.hpp"
#include "platform/linux/atspi/text/formats.hpp"
#include "platform/linux/atspi/text/selection.hpp"
#include "platform/linux/atspi/text/text_runs.hpp"

namespace deskhand::atspi {
namespace {

/// The number of characters that an object reports shows which unit it counts in.
void probe_units(CallBatch& batch, TextMap& map) {
  for (TextSource& source : map.sources) {
    if (std::ranges::all_of(source.content, [](char32_t each) { return each <= 0xFFFF; })) continue;
    batch.get(source.object, text, "CharacterCount", [&source](Reply& reply) {
      source.counts_utf16 = reply.integer() > std::ssize(source.content);
    });
  }
  batch.wait();
}

/// GTK's text leaves out pictures and hidden characters, although its offsets count them. Returns
/// the text with the mark of an embedded object for each of them.
std::string with_omitted_characters(CallBatch& batch, const Object& object,
                                    const std::string& content) {
  std::int32_t count = 0;
  batch.get(object, text, "CharacterCount", into(count));
  batch.wait();
  if (!batch.quirks.omits_pictures_from_text ||
      static_cast<std::size_t>(count) <= character_count(content))
    return content;
  std::u32string characters;
  for (std::int32_t offset = 0; offset < count; ++offset) {
    batch.call(
        object, text, "GetCharacterAtOffset",
        [&](Reply& reply) {
          const auto character = static_cast<char32_t>(reply.integer());
          characters += character == 0 ? U'\uFFFC' : character;
        },
        "i", offset);
  }
  batch.wait();
  return encode_utf8(characters);
}

/// Each source reports its own part of the selection.
void read_selection(CallBatch& batch, const TextMap& map, RichText& rich) {
  std::vector<TextSpan> parts;
  std::vector<NativeSelection> told(map.sources.size());
  for (std::size_t index = 0; index < told.size(); ++index)
    fetch_selection(batch, map.sources[index].object,
                    [&told, index](NativeSelection each) { told[index] = each; });
  batch.wait();
  // A block that holds the caret's block reports the caret too, and comes first.
  for (std::size_t index = 0; index < told.size(); ++index) {
    const TextSource& source = map.sources[index];
    const TextSpan span{source.index_at(told[index].begin), source.index_at(told[index].end)};
    if (!span.empty()) std::ranges::copy(map.spans_of(index, span), std::back_inserter(parts));
    const std::size_t at = source.index_at(told[index].caret);
    const std::vector<TextSpan> places = map.spans_of(index, {at, at});
    if (told[index].caret >= 0 && !places.empty()) rich.caret = places.back().begin;
    rich.hides_selection = rich.hides_selection || told[index].is_hidden;
  }
  std::ranges::sort(parts, {}, &TextSpan::begin);
  for (const TextSpan part : parts) {
    if (!rich.selection) rich.selection = part;
    // Other text between two parts means that they are two selections.
    if (map.text().find_first_not_of(U" \t\n", rich.selection->end) < part.begin) break;
    rich.selection->end = std::max(rich.selection->end, part.end);
  }
}

TextSpan span_for_formats(const TextMap& map, const RichText& rich, TextDetail detail) {
  if (detail == TextDetail::Structure) return {0, map.text().size()};
  if (rich.selection) return *rich.selection;
  // A cell or a label has no caret.
  if (!rich.caret) return {0, map.sources.size() == 1 ? map.text().size() : 0};
  const std::size_t caret = *rich.caret;
  const bool starts_line = caret == 0 || map.text()[caret - 1] == U'\n';
  return starts_line ? TextSpan{caret, std::min(caret + 1, map.text().size())}
                     : TextSpan{caret - 1, caret};
}

}  // namespace

TextMap map_text(CallBatch& batch, const Node& node, Structure structure) {
  const Object object = object_of(node.native_id);
  if (node.traits.has(Trait::Hypertext)) return map_document(batch, object, structure);
  Interfaces interfaces;
  batch.call(object, accessible, "GetInterfaces", into(interfaces));
  batch.wait();
  if (!interfaces.has(Interface::Text)) throw no_text_interface();
  const std::string content = fetch_text(batch, object);
  if (batch.quirks.has_text_blocks && content.find(embedded_mark) != std::string::npos)
    return map_document(batch, object, structure);
  TextMap map;
  const std::size_t source =
      map.add_source(object, with_omitted_characters(batch, object, content));
  const std::u32string& characters = map.sources[source].content;
  if (content.find(embedded_mark) == std::string::npos) {
    map.append_without_marks(source, {0, characters.size()});
  } else {
    map.append({source, 0}, characters);
  }
  return map;
}

RichText read_rich_text(CallBatch& batch, TextMap& map, TextDetail detail) {
  RichText rich{.text = encode_utf8(map.text()),
                .blocks = map.blocks,
                .anchors = map.anchors,
                .unread = map.unread};
  probe_units(batch, map);
  read_selection(batch, map, rich);
  if (detail != TextDetail::Plain)
    rich.runs = read_runs(batch, map, span_for_formats(map, rich, detail));
  return rich;
}

}  // namespace deskhand::atspi
