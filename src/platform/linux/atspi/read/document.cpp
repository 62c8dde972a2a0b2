#include "platform/linux/atspi/read/document.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"

namespace deskhand::atspi {
namespace {

constexpr std::size_t max_passages = 100'000;

Error too_long() {
  return {Code::TooLarge, formatted("the document has more than {} parts", max_passages),
          "`read` a part of it by its ref, or save it from the program"};
}

struct Passage {
  Object object;
  AtspiRole atspi_role = AtspiRole::Invalid;
  /// An object stands between each two.
  std::vector<std::string> runs;
  std::vector<Passage*> objects;
};

class DocumentReader {
 public:
  explicit DocumentReader(CallBatch& batch) : batch_(batch) {}

  std::string read(const Object& document) {
    const Passage* root = visit(document, 0);
    batch_.wait();
    write(root);
    while (text_.ends_with('\n')) text_.pop_back();
    return std::move(text_);
  }

 private:
  Passage* visit(const Object& object, int depth) {
    constexpr int deepest = 200;
    if (object.is_null() || depth > deepest || !seen_.insert(object.key()).second) return nullptr;
    if (passages_.size() >= max_passages) throw too_long();
    Passage& passage = passages_.emplace_back(Passage{.object = object});
    batch_.call(object, accessible, "GetRole", [this, &passage, depth](Reply& reply) {
      passage.atspi_role = read_role(reply);
      if (is_one_of(passage.atspi_role, AtspiRole::PasswordText, AtspiRole::Menu,
                    AtspiRole::ScrollBar))
        return;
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
    if (has_text) passage.runs = split_at_objects(read_text(content));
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

  /// Where the children are not just the embedded objects, each of those is a link.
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

  void end_line() {
    while (text_.ends_with(' ') || text_.ends_with('\t')) text_.pop_back();
    if (!text_.empty() && !text_.ends_with('\n')) text_ += '\n';
  }

  void write(const Passage* passage, bool in_cell = false, bool in_label = false) {
    if (passage == nullptr) return;
    const AtspiRole atspi_role = passage->atspi_role;
    if (in_label && is_one_of(atspi_role, AtspiRole::CheckBox, AtspiRole::RadioButton)) return;
    const bool is_cell =
        is_one_of(atspi_role, AtspiRole::TableCell, AtspiRole::ColumnHeader, AtspiRole::RowHeader,
                  AtspiRole::TableColumnHeader, AtspiRole::TableRowHeader);
    const bool is_block =
        !in_cell &&
        is_one_of(atspi_role, AtspiRole::Paragraph, AtspiRole::Heading, AtspiRole::Section,
                  AtspiRole::List, AtspiRole::ListItem, AtspiRole::Table, AtspiRole::TableRow,
                  AtspiRole::Caption, AtspiRole::Form, AtspiRole::Landmark, AtspiRole::Panel,
                  AtspiRole::DocumentWeb, AtspiRole::Article, AtspiRole::BlockQuote,
                  AtspiRole::Footer, AtspiRole::Header);
    if (is_block) end_line();
    for (std::size_t index = 0; index < std::max(passage->runs.size(), passage->objects.size());
         ++index) {
      if (index < passage->runs.size()) text_ += passage->runs[index];
      if (index < passage->objects.size())
        write(passage->objects[index], in_cell || is_cell, atspi_role == AtspiRole::Label);
    }
    if (is_block) end_line();
    if (is_cell) text_ += '\t';
    // Browsers leave out the space between two fields.
    const bool is_field =
        is_one_of(atspi_role, AtspiRole::Label, AtspiRole::CheckBox, AtspiRole::RadioButton,
                  AtspiRole::PushButton, AtspiRole::Entry);
    if (is_field && !text_.ends_with(' ')) text_ += ' ';
  }

  CallBatch& batch_;
  std::deque<Passage> passages_;
  std::unordered_set<std::string> seen_;
  std::string text_;
};

/// Writer 7.4 tells a paragraph as empty until it has laid that out, and again once some 250 others
/// have pushed it out of its cache. Nothing tells such a paragraph from one that is empty.
std::string joined_paragraphs(const std::deque<std::string>& lines) {
  constexpr std::size_t cached = 250;
  const std::ptrdiff_t suspect_run = lines.size() > cached ? 3 : 10;
  std::string content;
  for (auto line = lines.begin(); line != lines.end();) {
    const auto filled =
        std::find_if_not(line, lines.end(), [](const std::string& each) { return each.empty(); });
    if (filled - line < suspect_run) {
      content += join(split_at_objects(*line++), "") + '\n';
      continue;
    }
    content += formatted(
        "[… {} paragraphs that are empty, or that Writer tells only on screen or in its file]\n",
        filled - line);
    line = filled;
  }
  content.pop_back();
  return content;
}

/// Writer's children are only what is on screen, but each paragraph leads to the next.
std::optional<std::string> read_flowing_paragraphs(CallBatch& batch, const Object& document) {
  std::vector<Object> children;
  batch.call(document, accessible, "GetChildren",
             [&](Reply& reply) { children = reply.objects(); });
  batch.wait();
  std::vector<AtspiRole> atspi_roles(children.size());
  for (std::size_t index = 0; index < children.size(); ++index)
    batch.call(children[index], accessible, "GetRole", into(atspi_roles[index]));
  batch.wait();
  const auto first = std::ranges::find(atspi_roles, true, [](AtspiRole atspi_role) {
    return is_one_of(atspi_role, AtspiRole::Paragraph, AtspiRole::Heading);
  });
  if (first == atspi_roles.end()) return std::nullopt;
  const Object start = children[static_cast<std::size_t>(first - atspi_roles.begin())];
  std::deque<std::string> lines;
  std::unordered_set<std::string> seen;
  for (const Relation way : {Relation::FlowsTo, Relation::FlowsFrom}) {
    std::vector<Object> next{start};
    for (bool is_start = true; !next.empty(); is_start = false) {
      const Object paragraph = std::exchange(next, {}).front();
      const bool is_new = seen.insert(paragraph.key()).second;
      if (!is_new && !is_start) break;
      if (lines.size() >= max_passages) throw too_long();
      if (is_new)
        batch.call(paragraph, text, "GetText",
                   into(way == Relation::FlowsTo ? lines.emplace_back() : lines.emplace_front()),
                   "ii", 0, -1);
      batch.call(paragraph, accessible, "GetRelationSet",
                 [&](Reply& reply) { next = read_related(reply, way); });
      batch.wait();
    }
  }
  return joined_paragraphs(lines);
}

}  // namespace

std::string read_document(CallBatch& batch, const Object& document) {
  if (batch.program.toolkit == Toolkit::Office) {
    if (std::optional<std::string> content = read_flowing_paragraphs(batch, document))
      return *std::move(content);
  }
  return DocumentReader(batch).read(document);
}

}  // namespace deskhand::atspi
