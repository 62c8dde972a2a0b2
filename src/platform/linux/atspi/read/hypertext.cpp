#include "platform/linux/atspi/read/hypertext.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/text/text_runs.hpp"

namespace deskhand::atspi {
namespace {

/// Returns whether the child is only a run of its parent's own text.
bool is_run(const RawNode& child, const Quirks& quirks) {
  return quirks.lists_text_runs_as_children && child.atspi_role == AtspiRole::Static &&
         child.child_count == 0;
}

/// The runs of a block's own text, and its embedded objects. If all children were read, object N
/// lies between run N and run N + 1.
struct Pieces {
  std::vector<std::string> runs;
  std::vector<RawNode*> objects;
};

Pieces pieces_of(const RawNode& block, const Quirks& quirks) {
  Pieces pieces{split_at_objects(block.content.value_or(block.name)), block.children};
  std::erase_if(pieces.objects, [&](const RawNode* child) { return is_run(*child, quirks); });
  return pieces;
}

/// Returns whether any text between two objects is made of several children.
bool has_joined_runs(const RawNode& block, std::string_view content) {
  const std::vector<std::string> runs = split_at_objects(content);
  const auto pieces = (2 * std::ssize(runs)) - 1 - std::ranges::count_if(runs, &std::string::empty);
  return pieces > 0 && block.child_count > pieces;
}

bool is_inline(const RawNode& raw) {
  return raw.atspi_role == AtspiRole::Static && raw.first_action != "click" &&
         std::ranges::all_of(raw.children, [](const RawNode* child) { return is_inline(*child); });
}

std::string inline_text(const RawNode& raw, const Quirks& quirks) {
  if (raw.atspi_role == AtspiRole::Link) return raw.name;
  const Pieces pieces = pieces_of(raw, quirks);
  std::string content;
  for (std::size_t index = 0; index < pieces.runs.size(); ++index) {
    content += pieces.runs[index];
    if (index < pieces.objects.size()) content += inline_text(*pieces.objects[index], quirks);
  }
  return content;
}

class Unfolder {
 public:
  Unfolder(std::deque<RawNode>& raw_nodes, RawNode& block, const Quirks& quirks)
      : raw_nodes_(raw_nodes), block_(block), quirks_(quirks) {}

  void run() {
    const Pieces pieces = pieces_of(block_, quirks_);
    if (pieces.objects.size() + 1 != pieces.runs.size()) {
      // Some children are scrolled away and were not read. Where the runs are children too, those
      // children show the text.
      if (quirks_.lists_text_runs_as_children) block_.content.reset();
      return;
    }
    for (std::size_t index = 0; index < pieces.runs.size(); ++index) {
      add_run(pieces.runs[index]);
      if (index < pieces.objects.size()) add_object(*pieces.objects[index]);
    }
    const bool is_prose =
        texts_ == 0 && children_.empty() && has_words_ && block_.atspi_role != AtspiRole::ListItem;
    if (is_prose) {
      block_.content = text_;
      block_.traits.set(Trait::OwnLine, is_one_of(block_.atspi_role, AtspiRole::Paragraph,
                                                  AtspiRole::Heading, AtspiRole::Section));
      children_ = links_;
    } else {
      end_text();
      block_.content.reset();
    }
    block_.children = std::move(children_);
    // The name of any other block only repeats its content.
    if (block_.atspi_role != AtspiRole::Section &&
        !is_one_of(block_.atspi_role, AtspiRole::ColumnHeader, AtspiRole::RowHeader,
                   AtspiRole::TableColumnHeader, AtspiRole::TableRowHeader))
      block_.name.clear();
    // A label's text would only repeat the name of the control inside it.
    if (block_.atspi_role == AtspiRole::Label &&
        std::ranges::any_of(pieces.objects, [](const RawNode* object) {
          return !object->name.empty() && object->atspi_role != AtspiRole::Link &&
                 !is_inline(*object);
        }))
      std::erase_if(block_.children, [](const RawNode* child) { return !child->alias.empty(); });
  }

 private:
  void add_words(std::string_view words) {
    text_ += words;
    has_words_ = has_words_ || !trim(words).empty();
  }

  void add_extents(const RawNode& part) {
    if (!part.extents || part.extents->empty()) return;
    extents_ = extents_ ? enclosure(*extents_, *part.extents) : *part.extents;
  }

  /// Adds a run of the block's own text, with the extents of the children that show the run.
  void add_run(std::string_view run) {
    const std::vector<std::string_view> parts = split(run, run_break.front());
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (index > 0) end_text();
      add_words(parts[index]);
      for (std::size_t length = 0; length < parts[index].size() && has_run_next(); ++next_child_) {
        length += block_.children[next_child_]->name.size();
        add_extents(*block_.children[next_child_]);
      }
    }
  }

  bool has_run_next() const {
    return next_child_ < block_.children.size() && is_run(*block_.children[next_child_], quirks_);
  }

  void add_object(RawNode& object) {
    while (has_run_next()) ++next_child_;
    ++next_child_;
    if (object.kept && is_inline(object)) {
      std::string words = inline_text(object, quirks_);
      std::ranges::replace(words, run_break.front(), ' ');
      add_words(words);
      add_extents(object);
    } else if (object.atspi_role == AtspiRole::Link) {
      text_ += object.name;
      links_.push_back(&object);
    } else {
      end_text();
      children_.push_back(&object);
    }
  }

  void end_text() {
    constexpr std::string_view bullet = "• ";
    if (text_.starts_with(bullet)) text_.erase(0, bullet.size());
    if (has_words_) {
      RawNode& run = raw_nodes_.emplace_back();
      run.atspi_role = AtspiRole::Static;
      run.atspi_states = {AtspiState::Enabled};
      run.name = text_;
      run.extents = extents_;
      run.object = block_.object;
      run.alias = formatted("{}#text{}", block_.object.key(), texts_++);
      run.parent = &block_;
      run.visibility = block_.visibility;
      run.in_row = block_.in_row || block_.atspi_role == AtspiRole::ListItem;
      run.kept = true;
      children_.push_back(&run);
    }
    children_.insert(children_.end(), links_.begin(), links_.end());
    links_.clear();
    text_.clear();
    extents_.reset();
    has_words_ = false;
  }

  std::deque<RawNode>& raw_nodes_;
  RawNode& block_;
  const Quirks& quirks_;
  std::vector<RawNode*> children_;
  std::size_t next_child_ = 0;
  /// The next four fields describe the text that is being gathered.
  std::string text_;
  std::optional<Rect> extents_;
  std::vector<RawNode*> links_;
  bool has_words_ = false;
  int texts_ = 0;
};

}  // namespace

std::vector<std::string> split_at_objects(std::string_view content) {
  std::vector<std::string> runs;
  for (std::size_t start = 0; start <= content.size();) {
    const std::size_t end = std::min(content.find(embedded_mark, start), content.size());
    runs.emplace_back(content.substr(start, end - start));
    start = end + embedded_mark.size();
  }
  return runs;
}

bool is_text_block(const RawNode& raw, const Quirks& quirks) {
  if (!quirks.has_text_blocks || !raw.in_document || raw.atspi_states.has(AtspiState::Editable) ||
      !raw.interfaces.has(Interface::Text))
    return false;
  return !is_run(raw, quirks) &&
         is_one_of(raw.atspi_role, AtspiRole::Paragraph, AtspiRole::Heading, AtspiRole::Section,
                   AtspiRole::Label, AtspiRole::Caption, AtspiRole::Static, AtspiRole::ListItem,
                   AtspiRole::TableCell, AtspiRole::ColumnHeader, AtspiRole::RowHeader,
                   AtspiRole::TableColumnHeader, AtspiRole::TableRowHeader) &&
         !raw.atspi_states.has(AtspiState::Selectable);
}

void fetch_block(CallBatch& batch, RawNode& raw, std::function<void()> read_children) {
  batch.call(
      raw.object, text, "GetText",
      [&batch, &raw, then = std::move(read_children)](Reply& reply) {
        const auto keep = [&raw, then](std::string content) {
          raw.content = std::move(content);
          raw.is_block = true;
          if (raw.content->find(embedded_mark) != std::string::npos) then();
        };
        std::string content = read_text(reply);
        if (batch.quirks.lists_text_runs_as_children && has_joined_runs(raw, content)) {
          separate_runs(batch, raw.object, std::move(content), {run_break, run_break}, keep);
        } else {
          keep(std::move(content));
        }
      },
      "ii", 0, -1);
}

void unfold_blocks(std::deque<RawNode>& raw_nodes, const Quirks& quirks) {
  // A parent comes before its children, so it absorbs its inline children before they are unfolded.
  for (std::size_t index = 0, count = raw_nodes.size(); index < count; ++index) {
    if (raw_nodes[index].is_block) Unfolder(raw_nodes, raw_nodes[index], quirks).run();
  }
}

}  // namespace deskhand::atspi
