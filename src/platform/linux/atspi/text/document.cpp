#include "platform/linux/atspi/text/document.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/text/text_runs.hpp"

namespace deskhand::atspi {
namespace {

struct Passage {
  Object object;
  AtspiRole atspi_role = AtspiRole::Invalid;
  /// The text as the object gave it, if the object has the Text interface.
  std::optional<std::string> content;
  /// The level of a heading.
  int level = 1;
  /// Object N lies between run N and run N + 1.
  std::vector<std::string> runs;
  std::vector<Passage*> objects;
};

struct Surroundings {
  bool in_cell = false;
  bool in_label = false;
  int list_depth = 0;
};

class DocumentReader {
 public:
  DocumentReader(CallBatch& batch, Structure structure) : batch_(batch), structure_(structure) {}

  TextMap read(const Object& document) {
    const Passage* root = visit(document, 0);
    batch_.wait();
    write(root, {});
    while (ends_with(U"\n")) map_.pop_back();
    for (TextBlock& block : map_.blocks) trim_block(block.span);
    return std::move(map_);
  }

 private:
  Passage* visit(const Object& object, int depth) {
    constexpr int max_depth = 200;
    if (object.is_null() || depth > max_depth || !seen_.insert(object.key()).second) return nullptr;
    if (passages_.size() >= max_document_parts) throw document_too_long();
    Passage& passage = passages_.emplace_back(Passage{.object = object});
    batch_.call(object, accessible, "GetRole", [this, &passage, depth](Reply& reply) {
      passage.atspi_role = read_role(reply);
      if (is_one_of(passage.atspi_role, AtspiRole::PasswordText, AtspiRole::Menu,
                    AtspiRole::ScrollBar))
        return;
      if (passage.atspi_role == AtspiRole::Heading && structure_ == Structure::Read) {
        batch_.call(passage.object, accessible, "GetAttributes", [&passage](Reply& attributes) {
          passage.level = static_cast<int>(
              parse_integer(read_attribute(attributes, "level").value_or("")).value_or(1));
        });
      }
      if (is_one_of(passage.atspi_role, AtspiRole::Image, AtspiRole::PushButton,
                    AtspiRole::CheckBox, AtspiRole::RadioButton)) {
        batch_.get(passage.object, accessible, "Name",
                   [&passage](Reply& name) { passage.runs = {name.text()}; });
        return;
      }
      batch_.call(
          passage.object, text, "GetText",
          [this, &passage, depth](Reply& content) { on_text(passage, content, depth); }, "ii", 0,
          -1);
    });
    return &passage;
  }

  void on_text(Passage& passage, Reply& content, int depth) {
    const bool has_text = !content.failed();
    if (has_text) {
      std::string whole = read_text(content);
      passage.runs = split_at_objects(whole);
      passage.content = whole;
      if (batch_.quirks.lists_text_runs_as_children) {
        separate_runs(batch_, passage.object, std::move(whole), {" ", "\n"},
                      [&passage](const std::string& separated) {
                        passage.runs = split_at_objects(separated);
                      });
      }
    }
    if (passage.runs.size() == 1) return;
    batch_.call(passage.object, accessible, "GetChildren",
                [this, &passage, depth, has_text](Reply& reply) {
                  const std::vector<Object> children = reply.objects();
                  if (!has_text || children.size() + 1 == passage.runs.size()) {
                    for (const Object& child : children)
                      passage.objects.push_back(visit(child, depth + 1));
                  } else {
                    follow_links(passage, depth);
                  }
                });
  }

  /// Finds the embedded objects through the Hypertext interface, where the children include other
  /// objects too.
  void follow_links(Passage& passage, int depth) {
    passage.objects.resize(passage.runs.size() - 1);
    for (std::size_t index = 0; index < passage.objects.size(); ++index) {
      const auto keep = [this, &passage, index, depth](Reply& reply) {
        passage.objects[index] = visit(reply.object(), depth + 1);
      };
      batch_.call(
          passage.object, hypertext, "GetLink",
          [this, keep](Reply& link) {
            batch_.call(link.object(), hyperlink, "GetObject", keep, "i", 0);
          },
          "i", static_cast<int>(index));
    }
  }

  /// Returns whether the text ends with one of the characters.
  bool ends_with(std::u32string_view characters) const {
    return !map_.text().empty() && characters.find(map_.text().back()) != std::u32string_view::npos;
  }

  void end_line() {
    while (ends_with(U" \t")) map_.pop_back();
    if (!map_.text().empty() && !ends_with(U"\n")) map_.append(U"\n");
  }

  /// A block's span was taken with the separators around it.
  void trim_block(TextSpan& span) const {
    const std::u32string& whole = map_.text();
    span.end = std::min(span.end, whole.size());
    span.begin = std::min(span.begin, span.end);
    while (!span.empty() && (whole[span.end - 1] == U'\n' || whole[span.end - 1] == U'\t'))
      --span.end;
  }

  /// An object may have ended its line or added a space already, and a separator would double that.
  void write_run(const std::string& bytes, bool follows_object, std::optional<TextPlace>& place) {
    const std::u32string characters = decode_utf8(bytes);
    std::u32string_view run = characters;
    if (follows_object && batch_.quirks.lists_text_runs_as_children) {
      if (run.starts_with(U'\n') && !ends_with(U"\t")) end_line();
      if (ends_with(U"\n \t") && (run.starts_with(U'\n') || run.starts_with(U' '))) {
        if (place && std::u32string_view(map_.sources[place->source].content)
                         .substr(place->index)
                         .starts_with(run.front()))
          ++place->index;
        run.remove_prefix(1);
      }
    }
    if (!place) {
      map_.append(run);
      return;
    }
    place = map_.append(*place, run);
    // The mark of the next object follows the run.
    place->index = std::min(place->index + 1, map_.sources[place->source].content.size());
  }

  /// Records a heading, a list item or a cell that starts here, and returns its index.
  std::optional<std::size_t> open_block(const Passage& passage, bool is_cell,
                                        Surroundings& around) {
    TextBlock block{.span = {map_.text().size(), map_.text().size()}, .level = passage.level};
    if (passage.atspi_role == AtspiRole::List) ++around.list_depth;
    if (around.in_cell) return std::nullopt;
    if (passage.atspi_role == AtspiRole::Table)
      cell_ = {.kind = TextBlock::Kind::Cell, .table = cell_.table + 1, .row = -1};
    if (passage.atspi_role == AtspiRole::TableRow) {
      ++cell_.row;
      cell_.column = 0;
    }
    if (is_cell) {
      cell_.span = block.span;
      block = cell_;
      ++cell_.column;
    } else if (passage.atspi_role == AtspiRole::ListItem) {
      block.kind = TextBlock::Kind::ListItem;
      block.level = around.list_depth;
    } else if (passage.atspi_role != AtspiRole::Heading) {
      return std::nullopt;
    }
    map_.blocks.push_back(block);
    return map_.blocks.size() - 1;
  }

  void write_content(const Passage& passage, Surroundings around) {
    std::optional<TextPlace> place;
    if (passage.content) place = {map_.add_source(passage.object, *passage.content), 0};
    const std::size_t begin = map_.text().size();
    for (std::size_t index = 0; index < std::max(passage.runs.size(), passage.objects.size());
         ++index) {
      if (index < passage.runs.size()) write_run(passage.runs[index], index > 0, place);
      if (index < passage.objects.size()) write(passage.objects[index], around);
    }
    if (passage.atspi_role == AtspiRole::Link)
      map_.links.emplace_back(passage.object, TextSpan{begin, map_.text().size()});
  }

  void write(const Passage* passage, Surroundings around) {
    if (passage == nullptr) return;
    const AtspiRole atspi_role = passage->atspi_role;
    if (around.in_label && is_one_of(atspi_role, AtspiRole::CheckBox, AtspiRole::RadioButton))
      return;
    const bool is_cell =
        is_one_of(atspi_role, AtspiRole::TableCell, AtspiRole::ColumnHeader, AtspiRole::RowHeader,
                  AtspiRole::TableColumnHeader, AtspiRole::TableRowHeader);
    const bool is_block = is_one_of(
        atspi_role, AtspiRole::Paragraph, AtspiRole::Heading, AtspiRole::Section, AtspiRole::List,
        AtspiRole::ListItem, AtspiRole::Table, AtspiRole::TableRow, AtspiRole::Caption,
        AtspiRole::Form, AtspiRole::Landmark, AtspiRole::Panel, AtspiRole::DocumentWeb,
        AtspiRole::Article, AtspiRole::BlockQuote, AtspiRole::Footer, AtspiRole::Header);
    if (is_cell) cell_start_ = map_.text().size();
    // In a cell, a line ends only between two blocks, so that the row goes on after the cell.
    const auto end_block = [&] {
      if (is_block && (!around.in_cell || map_.text().size() > cell_start_)) end_line();
    };
    end_block();
    const std::optional<std::size_t> block = open_block(*passage, is_cell, around);
    write_content(*passage,
                  {around.in_cell || is_cell, atspi_role == AtspiRole::Label, around.list_depth});
    end_block();
    if (is_cell && map_.text().size() > cell_start_ && ends_with(U"\n")) map_.pop_back();
    if (block) map_.blocks[*block].span.end = map_.text().size();
    if (is_cell) map_.append(U"\t");
    // The text has no space between two fields, so a space is added.
    const bool is_field =
        is_one_of(atspi_role, AtspiRole::Label, AtspiRole::CheckBox, AtspiRole::RadioButton,
                  AtspiRole::PushButton, AtspiRole::Entry);
    const bool is_root = passage == &passages_.front();
    if (is_field && !is_root && !ends_with(U" ")) map_.append(U" ");
  }

  CallBatch& batch_;
  Structure structure_;
  std::deque<Passage> passages_;
  std::unordered_set<std::string> seen_;
  TextMap map_;
  /// The place of the next cell in its table.
  TextBlock cell_{.kind = TextBlock::Kind::Cell};
  /// The size of the text when the latest cell began.
  std::size_t cell_start_ = 0;
};

}  // namespace

Error document_too_long() {
  return {Code::TooLarge, formatted("the document has more than {} parts", max_document_parts),
          "`read` a part of it by its ref, or save it from the program"};
}

TextMap map_document(CallBatch& batch, const Object& document, Structure structure) {
  if (batch.quirks.map_document != nullptr) {
    if (std::optional<TextMap> map = batch.quirks.map_document(batch, document, structure))
      return *std::move(map);
  }
  return DocumentReader(batch, structure).read(document);
}

std::string read_document(CallBatch& batch, const Object& document) {
  return encode_utf8(map_document(batch, document, Structure::Skipped).text());
}

}  // namespace deskhand::atspi
