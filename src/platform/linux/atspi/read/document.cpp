#include "platform/linux/atspi/read/document.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/read/text_runs.hpp"

namespace deskhand::atspi {
namespace {

struct Passage {
  Object object;
  AtspiRole atspi_role = AtspiRole::Invalid;
  /// Object N lies between run N and run N + 1.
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
    constexpr int max_depth = 200;
    if (object.is_null() || depth > max_depth || !seen_.insert(object.key()).second) return nullptr;
    if (passages_.size() >= max_document_parts) throw document_too_long();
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
    if (has_text) {
      std::string whole = read_text(content);
      passage.runs = split_at_objects(whole);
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

  void end_line() {
    while (text_.ends_with(' ') || text_.ends_with('\t')) text_.pop_back();
    if (!text_.empty() && !text_.ends_with('\n')) text_ += '\n';
  }

  /// An object may have ended its line or added a space already, and a separator would double that.
  void write_run(std::string_view run, bool follows_object) {
    if (follows_object && batch_.quirks.lists_text_runs_as_children) {
      if (run.starts_with('\n') && !text_.ends_with('\t')) end_line();
      const bool is_separated =
          text_.ends_with('\n') || text_.ends_with(' ') || text_.ends_with('\t');
      if (is_separated && (run.starts_with('\n') || run.starts_with(' '))) run.remove_prefix(1);
    }
    text_ += run;
  }

  void write(const Passage* passage, bool in_cell = false, bool in_label = false) {
    if (passage == nullptr) return;
    const AtspiRole atspi_role = passage->atspi_role;
    if (in_label && is_one_of(atspi_role, AtspiRole::CheckBox, AtspiRole::RadioButton)) return;
    const bool is_cell =
        is_one_of(atspi_role, AtspiRole::TableCell, AtspiRole::ColumnHeader, AtspiRole::RowHeader,
                  AtspiRole::TableColumnHeader, AtspiRole::TableRowHeader);
    const bool is_block = is_one_of(
        atspi_role, AtspiRole::Paragraph, AtspiRole::Heading, AtspiRole::Section, AtspiRole::List,
        AtspiRole::ListItem, AtspiRole::Table, AtspiRole::TableRow, AtspiRole::Caption,
        AtspiRole::Form, AtspiRole::Landmark, AtspiRole::Panel, AtspiRole::DocumentWeb,
        AtspiRole::Article, AtspiRole::BlockQuote, AtspiRole::Footer, AtspiRole::Header);
    if (is_cell) cell_start_ = text_.size();
    // In a cell, a line ends only between two blocks, so that the row goes on after the cell.
    if (is_block && (!in_cell || text_.size() > cell_start_)) end_line();
    for (std::size_t index = 0; index < std::max(passage->runs.size(), passage->objects.size());
         ++index) {
      if (index < passage->runs.size()) write_run(passage->runs[index], index > 0);
      if (index < passage->objects.size())
        write(passage->objects[index], in_cell || is_cell, atspi_role == AtspiRole::Label);
    }
    if (is_block && (!in_cell || text_.size() > cell_start_)) end_line();
    if (is_cell && text_.size() > cell_start_ && text_.ends_with('\n')) text_.pop_back();
    if (is_cell) text_ += '\t';
    // The text has no space between two fields, so a space is added.
    const bool is_field =
        is_one_of(atspi_role, AtspiRole::Label, AtspiRole::CheckBox, AtspiRole::RadioButton,
                  AtspiRole::PushButton, AtspiRole::Entry);
    const bool is_root = passage == &passages_.front();
    if (is_field && !is_root && !text_.ends_with(' ')) text_ += ' ';
  }

  CallBatch& batch_;
  std::deque<Passage> passages_;
  std::unordered_set<std::string> seen_;
  std::string text_;
  /// The size of the text when the latest cell began.
  std::size_t cell_start_ = 0;
};

}  // namespace

Error document_too_long() {
  return {Code::TooLarge, formatted("the document has more than {} parts", max_document_parts),
          "`read` a part of it by its ref, or save it from the program"};
}

std::string read_document(CallBatch& batch, const Object& document) {
  if (batch.quirks.read_document != nullptr) {
    if (std::optional<std::string> content = batch.quirks.read_document(batch, document))
      return *std::move(content);
  }
  return DocumentReader(batch).read(document);
}

}  // namespace deskhand::atspi
