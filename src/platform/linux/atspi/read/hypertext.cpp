#include "platform/linux/atspi/read/hypertext.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand::atspi {
namespace {

/// U+FFFC, which stands in a text for each object.
constexpr std::string_view embedded_mark = "\xEF\xBF\xBC";

/// Chromium lists a text's own runs among its children too.
bool is_run(const Item& child, Toolkit toolkit) {
  return toolkit == Toolkit::Chromium && child.kind == Kind::Static && child.child_count == 0;
}

/// A block's own runs, and between each two of them the object there. That is null where the
/// objects could not be told apart.
struct Pieces {
  std::vector<std::string> runs;
  std::vector<Item*> objects;
};

Pieces pieces_of(const Item& block, Toolkit toolkit) {
  Pieces pieces{split_at_objects(block.content.value_or(block.name)), block.children};
  std::erase_if(pieces.objects, [&](const Item* child) { return is_run(*child, toolkit); });
  return pieces;
}

bool is_inline(const Item& item) {
  return item.kind == Kind::Static && item.first_action != "click" &&
         std::ranges::all_of(item.children, [](const Item* child) { return is_inline(*child); });
}

std::string inline_text(const Item& item, Toolkit toolkit) {
  if (item.kind == Kind::Link) return item.name;
  const Pieces pieces = pieces_of(item, toolkit);
  std::string content;
  for (std::size_t index = 0; index < pieces.runs.size(); ++index) {
    content += pieces.runs[index];
    if (index < pieces.objects.size()) content += inline_text(*pieces.objects[index], toolkit);
  }
  return content;
}

class Unfolder {
 public:
  Unfolder(std::deque<Item>& items, Item& block, Toolkit toolkit)
      : items_(items), block_(block), toolkit_(toolkit) {}

  void run() {
    const Pieces pieces = pieces_of(block_, toolkit_);
    if (pieces.objects.size() + 1 != pieces.runs.size()) {
      // Some of it is scrolled away, and was not read. Chromium's runs then speak for themselves.
      if (toolkit_ == Toolkit::Chromium) block_.content.reset();
      return;
    }
    for (std::size_t index = 0; index < pieces.runs.size(); ++index) {
      add_words(pieces.runs[index]);
      if (index < pieces.objects.size()) add_object(*pieces.objects[index]);
    }
    const bool is_prose =
        texts_ == 0 && children_.empty() && has_words_ && block_.kind != Kind::ListItem;
    if (is_prose) {
      block_.content = text_;
      children_ = links_;
    } else {
      end_text();
      block_.content.reset();
    }
    block_.children = std::move(children_);
    // What a browser calls these is made of their content.
    if (block_.kind != Kind::Section && !is_one_of(block_.kind, Kind::ColumnHeader, Kind::RowHeader,
                                                   Kind::TableColumnHeader, Kind::TableRowHeader))
      block_.name.clear();
    if (block_.kind == Kind::Label && std::ranges::any_of(pieces.objects, [](const Item* object) {
          return !object->name.empty() && object->kind != Kind::Link && !is_inline(*object);
        }))
      std::erase_if(block_.children, [](const Item* child) { return !child->alias.empty(); });
  }

 private:
  void add_words(const std::string& words) {
    text_ += words;
    has_words_ = has_words_ || !trim(words).empty();
  }

  void add_object(Item& object) {
    if (object.kept && is_inline(object)) {
      add_words(inline_text(object, toolkit_));
    } else if (object.kind == Kind::Link) {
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
      Item& run = items_.emplace_back();
      run.kind = Kind::Static;
      run.bits = {Bit::Enabled};
      run.name = text_;
      run.object = block_.object;
      run.alias = formatted("{}#text{}", block_.object.key(), texts_++);
      run.parent = &block_;
      run.place = block_.place;
      run.in_row = block_.in_row || block_.kind == Kind::ListItem;
      run.kept = true;
      children_.push_back(&run);
    }
    children_.insert(children_.end(), links_.begin(), links_.end());
    links_.clear();
    text_.clear();
    has_words_ = false;
  }

  std::deque<Item>& items_;
  Item& block_;
  Toolkit toolkit_;
  std::vector<Item*> children_;
  /// Of the text that is being gathered.
  std::string text_;
  std::vector<Item*> links_;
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

bool is_text_block(const Item& item, Toolkit toolkit) {
  if (!is_browser(toolkit) || !item.in_document || item.bits.has(Bit::Editable) ||
      !item.interfaces.has(Interface::Text))
    return false;
  return !is_run(item, toolkit) &&
         is_one_of(item.kind, Kind::Paragraph, Kind::Heading, Kind::Section, Kind::Label,
                   Kind::Caption, Kind::Static, Kind::ListItem, Kind::TableCell, Kind::ColumnHeader,
                   Kind::RowHeader, Kind::TableColumnHeader, Kind::TableRowHeader) &&
         !item.bits.has(Bit::Selectable);
}

void fetch_block(Conversation& talk, Item& item, std::function<void()> read_children) {
  talk.call(
      item.object, text, "GetText",
      [&item, then = std::move(read_children)](Reply& reply) {
        item.content = read_text(reply);
        item.is_block = true;
        if (item.content->find(embedded_mark) != std::string::npos) then();
      },
      "ii", 0, -1);
}

void unfold_blocks(std::deque<Item>& items, Toolkit toolkit) {
  // Parents come first, and take in their inline children before those are touched.
  for (std::size_t index = 0, count = items.size(); index < count; ++index) {
    if (items[index].is_block) Unfolder(items, items[index], toolkit).run();
  }
}

}  // namespace deskhand::atspi
