#include "platform/linux/atspi/toolkits/libreoffice_writer_text.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/act/stepped_bar.hpp"
#include "platform/linux/atspi/text/document.hpp"
#include "platform/linux/atspi/toolkits/libreoffice_writer_portions.hpp"

namespace deskhand::atspi::libreoffice {
namespace {

struct Paragraph {
  Object object;
  std::string content;
  std::vector<Portion> portions;

  /// The remaining fields are read only with `Structure::Read`.
  int heading_level = 0;
  std::string table;
  std::optional<CellRange> cell;
  std::int32_t column = 0;
};

/// Returns the paragraphs of the main text that are on screen. That leaves out headers, notes and
/// frames.
std::vector<Object> shown_paragraphs(CallBatch& batch, const Object& parent) {
  std::vector<Object> children;
  batch.call(parent, accessible, "GetChildren", [&](Reply& reply) { children = reply.objects(); });
  batch.wait();
  std::vector<AtspiRole> atspi_roles(children.size());
  for (std::size_t index = 0; index < children.size(); ++index)
    batch.call(children[index], accessible, "GetRole", into(atspi_roles[index]));
  batch.wait();
  std::vector<Object> paragraphs;
  for (std::size_t index = 0; index < children.size(); ++index) {
    if (is_one_of(atspi_roles[index], AtspiRole::Paragraph, AtspiRole::Heading))
      paragraphs.push_back(children[index]);
    if (is_one_of(atspi_roles[index], AtspiRole::Table, AtspiRole::TableCell))
      std::ranges::move(shown_paragraphs(batch, children[index]), std::back_inserter(paragraphs));
  }
  return paragraphs;
}

Object neighbour_of(CallBatch& batch, const Object& paragraph, Relation way) {
  std::vector<Object> related;
  batch.call(paragraph, accessible, "GetRelationSet",
             [&](Reply& reply) { related = read_related(reply, way); });
  batch.wait();
  return related.empty() ? Object{} : related.front();
}

Object first_paragraph(CallBatch& batch, Object paragraph) {
  for (std::size_t count = 0; count < max_document_parts; ++count) {
    Object earlier = neighbour_of(batch, paragraph, Relation::FlowsFrom);
    if (earlier.is_null()) return paragraph;
    paragraph = std::move(earlier);
  }
  throw document_too_long();
}

/// The bullet or number of a list item is a run of its own, which ends with a space.
bool is_list_marker(std::string_view run) {
  if (!run.ends_with(' ') || run.size() < 2) return false;
  const std::u32string marker = decode_utf8(run.substr(0, run.size() - 1));
  const bool is_bullet = marker.size() == 1 && (marker.front() >= 0x2000 || marker.front() == U'·');
  return is_bullet || (marker.size() > 1 && marker.ends_with(U'.') &&
                       marker.find_first_not_of(U"0123456789") == marker.size() - 1);
}

class ParagraphReader {
 public:
  ParagraphReader(CallBatch& batch, Object document, Structure structure)
      : batch_(batch), document_(std::move(document)), structure_(structure) {}

  /// Returns false if no paragraph is on screen.
  bool read_in_place() {
    const std::vector<Object> shown = shown_paragraphs(batch_, document_);
    if (!shown.empty()) read_until(first_paragraph(batch_, shown.front()), {});
    return !shown.empty();
  }

  /// The object of a paragraph keeps the text that it first gave, until the paragraph has passed
  /// over the screen. So each paragraph is laid out on screen, and is read once it has left.
  void read_by_scrolling(SteppedBar& bar) {
    const double position = bar.position();
    paragraphs.clear();
    bar.go_to_start();
    for (bool has_moved = true; has_moved; has_moved = bar.turn_page(true)) {
      const std::vector<Object> shown = shown_paragraphs(batch_, document_);
      for (const Object& paragraph : shown)
        batch_.call(paragraph, text, "GetCharacterExtents", {}, "iu", 0, 0);
      batch_.wait();
      if (!shown.empty()) read_until(next_paragraph(shown.front()), shown);
    }
    bar.go_to_start();
    if (const std::vector<Object> shown = shown_paragraphs(batch_, document_); !shown.empty())
      read_until(next_paragraph(shown.front()), {});
    bar.step_to(position);
  }

  std::deque<Paragraph> paragraphs;

 private:
  Object next_paragraph(const Object& any) {
    return paragraphs.empty() ? first_paragraph(batch_, any)
                              : neighbour_of(batch_, paragraphs.back().object, Relation::FlowsTo);
  }

  void read_until(Object next, const std::vector<Object>& stops) {
    while (!next.is_null() && std::ranges::find(stops, next) == stops.end()) {
      if (paragraphs.size() >= max_document_parts) throw document_too_long();
      Paragraph& paragraph = paragraphs.emplace_back(Paragraph{.object = next});
      batch_.call(
          next, text, "GetText",
          [this, &paragraph](Reply& reply) {
            paragraph.content = reply.text();
            fetch_portions(batch_, paragraph.object,
                           static_cast<std::int32_t>(utf8_to_utf16(paragraph.content).size()),
                           paragraph.portions);
          },
          "ii", 0, -1);
      if (structure_ == Structure::Read) fetch_structure(paragraph);
      next = neighbour_of(batch_, next, Relation::FlowsTo);
    }
  }

  void fetch_structure(Paragraph& paragraph) {
    batch_.call(paragraph.object, accessible, "GetAttributes", [&paragraph](Reply& reply) {
      paragraph.heading_level =
          static_cast<int>(parse_integer(read_attribute(reply, "level").value_or("")).value_or(0));
    });

    batch_.get(paragraph.object, accessible, "Parent", [this, &paragraph](Reply& reply) {
      const Object cell = reply.object();
      if (cell == document_) return;
      batch_.get(cell, accessible, "Name",
                 [&paragraph](Reply& name) { paragraph.cell = parse_cell(name.text()); });
      batch_.get(cell, accessible, "Parent", [this, &paragraph, cell](Reply& grid) {
        fetch_place(paragraph, cell, grid.object());
      });
    });
  }

  void fetch_place(Paragraph& paragraph, const Object& cell, const Object& grid) {
    // A table has an object on each of its pages, which is named "Table1-2" on page 2.
    batch_.get(grid, accessible, "Name", [&paragraph](Reply& name) {
      paragraph.table = name.text();
      paragraph.table.erase(std::min(paragraph.table.rfind('-'), paragraph.table.size()));
    });
    // The letter in a cell's name counts a merged cell as one column.
    batch_.call(cell, accessible, "GetIndexInParent", [this, &paragraph, grid](Reply& index) {
      batch_.call(grid, table, "GetColumnAtIndex", into(paragraph.column), "i", index.integer());
    });
  }

  CallBatch& batch_;
  Object document_;
  Structure structure_;
};

bool has_suspect_run(const std::deque<Paragraph>& paragraphs) {
  return !std::ranges::search_n(paragraphs, suspect_run_among(paragraphs.size()), "", {},
                                &Paragraph::content)
              .empty();
}

/// Just after loading, Writer has laid out nothing beyond the screen.
bool may_be_withheld(const std::deque<Paragraph>& paragraphs, const std::vector<Object>& shown) {
  const auto is_shown = [&](const Paragraph& each) {
    return std::ranges::find(shown, each.object) != shown.end();
  };
  const auto is_unseen_and_empty = [&](const Paragraph& each) {
    return each.content.empty() && !is_shown(each);
  };
  if (std::ranges::none_of(paragraphs, is_unseen_and_empty)) return false;
  auto beyond = paragraphs.end();
  while (beyond != paragraphs.begin() && !is_shown(*std::prev(beyond))) --beyond;
  return has_suspect_run(paragraphs) ||
         (beyond != paragraphs.end() && std::all_of(beyond, paragraphs.end(), is_unseen_and_empty));
}

TextMap map_of(const std::deque<Paragraph>& paragraphs) {
  TextMap map;
  std::map<std::string, std::int32_t> tables;
  for (const Paragraph& paragraph : paragraphs) {
    if (!map.sources.empty()) map.append(U"\n");
    const std::size_t source = map.add_source(paragraph.object, paragraph.content);
    map.sources[source].counts_utf16 = true;

    TextSpan span{map.text().size(), map.text().size()};
    append_portions(map, source, paragraph.portions);
    span.end = map.text().size();
    if (paragraph.cell) {
      map.blocks.push_back({.kind = TextBlock::Kind::Cell,
                            .span = span,
                            .table = tables.emplace(paragraph.table, tables.size()).first->second,
                            .row = paragraph.cell->rows.begin,
                            .column = std::max(paragraph.column, 0)});
    } else if (paragraph.heading_level > 0) {
      map.blocks.push_back(
          {.kind = TextBlock::Kind::Heading, .span = span, .level = paragraph.heading_level});
    } else if (!paragraph.portions.empty() &&
               is_list_marker(slice(paragraph.content, 0,
                                    static_cast<std::size_t>(paragraph.portions.front().end)))) {
      map.blocks.push_back({.kind = TextBlock::Kind::ListItem, .span = span});
    }
  }
  return map;
}

}  // namespace

std::ptrdiff_t suspect_run_among(std::size_t paragraphs) {
  constexpr std::size_t cached = 250;
  return paragraphs > cached ? 3 : 10;
}

std::optional<TextMap> map_paragraphs(CallBatch& batch, const Object& document,
                                      Structure structure) {
  AtspiRole atspi_role = AtspiRole::Invalid;
  batch.call(document, accessible, "GetRole", into(atspi_role));
  batch.wait();
  if (atspi_role != AtspiRole::DocumentText) return std::nullopt;
  ParagraphReader reader(batch, document, structure);
  const bool is_read = reader.read_in_place();
  std::size_t unread = 0;
  if (!is_read || may_be_withheld(reader.paragraphs, shown_paragraphs(batch, document))) {
    if (std::optional<SteppedBar> bar = SteppedBar::beside(batch, document)) {
      reader.read_by_scrolling(*bar);
    } else if (has_suspect_run(reader.paragraphs)) {
      unread =
          static_cast<std::size_t>(std::ranges::count(reader.paragraphs, "", &Paragraph::content));
    }
  }
  if (reader.paragraphs.empty()) return std::nullopt;
  TextMap map = map_of(reader.paragraphs);
  map.unread = unread;
  if (unread > 0)
    map.append(decode_utf8(formatted(
        "\n[… {} paragraphs are empty, or Writer tells them only on screen or in its file]",
        unread)));
  return map;
}

Object go_to_paragraph(CallBatch& batch, const Object& document, std::size_t number) {
  const std::vector<Object> shown = shown_paragraphs(batch, document);
  Object paragraph = shown.empty() ? Object{} : first_paragraph(batch, shown.front());
  for (; number > 0 && !paragraph.is_null(); --number)
    paragraph = neighbour_of(batch, paragraph, Relation::FlowsTo);
  batch.call(paragraph, component, "GrabFocus", {});
  batch.wait();
  return paragraph;
}

}  // namespace deskhand::atspi::libreoffice
