#include "platform/linux/atspi/toolkits/libreoffice_writer_portions.hpp"

#include "base/text.hpp"

namespace deskhand::atspi::libreoffice {
namespace {

void fetch_from(CallBatch& batch, const Object& paragraph, std::int32_t offset, std::int32_t length,
                std::vector<Portion>& portions) {
  if (offset >= length) return;
  const auto on_run = [&batch, paragraph, offset, length, &portions](Reply& reply) {
    Portion portion;
    if (!reply.enter('a')) return;
    for (; reply.enter('e'); reply.leave()) {
      const std::string name = reply.text();
      const std::string setting = reply.text();
      portion.is_deleted =
          portion.is_deleted || (name == "text-tracked-change" && setting == "deletion");
      portion.attributes.append(name).append(setting);
    }
    reply.leave();
    reply.integer();
    portion.end = reply.integer();
    if (portion.end <= offset) {
      // Hidden text is an empty run, which is given in place of the run at this offset.
      portions.push_back({.end = offset + 1, .follows_hidden_text = true});
    } else {
      portions.push_back(std::move(portion));
    }
    // Writer takes a whole field for one character.
    batch.call(
        paragraph, text, "GetTextAtOffset",
        [&portions, index = portions.size() - 1](Reply& character) {
          portions[index].is_field = character_count(character.text()) > 1;
        },
        "iu", offset, 0);
    fetch_from(batch, paragraph, portions.back().end, length, portions);
  };
  batch.call(paragraph, text, "GetAttributeRun", on_run, "ib", offset, 0);
}

/// Nothing tells the mark of a footnote or an endnote, except that it is a number in a portion of
/// its own, directly after a word in the same format.
bool may_be_note_mark(std::u32string_view content, TextSpan span, const Portion& portion,
                      const Portion& earlier) {
  const std::u32string_view mark = content.substr(span.begin, span.end - span.begin);
  const bool is_number = mark.find_first_not_of(U"0123456789") == std::u32string_view::npos ||
                         mark.find_first_not_of(U"ivx*†") == std::u32string_view::npos;
  return is_number && mark.size() <= 4 && portion.attributes == earlier.attributes &&
         !earlier.follows_hidden_text &&
         std::u32string_view(U" \t0123456789").find(content[span.begin - 1]) ==
             std::u32string_view::npos;
}

}  // namespace

void fetch_portions(CallBatch& batch, const Object& paragraph, std::int32_t length,
                    std::vector<Portion>& portions) {
  fetch_from(batch, paragraph, 0, length, portions);
}

void append_portions(TextMap& map, std::size_t source, const std::vector<Portion>& portions) {
  const TextSource& paragraph = map.sources[source];
  std::size_t begin = 0;
  for (std::size_t index = 0; index < portions.size(); ++index) {
    const Portion& portion = portions[index];
    const TextSpan span{begin, std::max(begin, paragraph.index_at(portion.end))};
    begin = span.end;
    if (portion.is_deleted || span.empty()) continue;
    const std::size_t start = map.text().size();
    map.append_without_marks(source, span);
    const bool is_mark = index > 0 && span.begin > 0 &&
                         may_be_note_mark(paragraph.content, span, portion, portions[index - 1]);
    if (portion.is_field || portion.follows_hidden_text || is_mark)
      map.anchors.push_back({start, map.text().size()});
  }
  map.append_without_marks(source, {begin, paragraph.content.size()});
}

}  // namespace deskhand::atspi::libreoffice
