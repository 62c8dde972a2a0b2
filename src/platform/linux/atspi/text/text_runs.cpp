#include "platform/linux/atspi/text/text_runs.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace deskhand::atspi {
namespace {

/// A block with more children than this is highlighted code, whose runs have their own spaces.
constexpr std::size_t max_separated_runs = 1000;

struct ChildOfBlock {
  std::string name;
  std::optional<Rect> extents;
};

std::string_view separator_between(const ChildOfBlock& first, const ChildOfBlock& second,
                                   RunSeparators separators) {
  const Rect one = first.extents.value_or(Rect{});
  const Rect other = second.extents.value_or(Rect{});
  if (one.empty() || other.empty()) return {};
  // The boxes of two lines may overlap a little.
  const std::int64_t overlap = std::min(one.bottom(), other.bottom()) - std::max(one.y, other.y);
  if (overlap * 3 < std::min(one.height, other.height)) return separators.between_lines;
  const std::int64_t gap = std::max(one.x, other.x) - std::min(one.right(), other.right());
  return gap > 1 ? separators.on_one_line : std::string_view();
}

std::string with_separators(const std::string& content, const std::vector<ChildOfBlock>& children,
                            RunSeparators separators) {
  const auto is_space = [](char byte) { return byte == ' ' || byte == '\n' || byte == '\t'; };
  std::string separated;
  std::string_view rest = content;
  for (std::size_t index = 0; index < children.size() && !rest.empty(); ++index) {
    const std::string_view piece =
        rest.starts_with(embedded_mark) ? embedded_mark : std::string_view(children[index].name);
    if (!rest.starts_with(piece)) return content;
    if (!separated.empty() && !is_space(separated.back()) && !is_space(rest.front()))
      separated += separator_between(children[index - 1], children[index], separators);
    separated += piece;
    rest.remove_prefix(piece.size());
  }
  return rest.empty() ? separated : content;
}

struct Separation {
  Object block;
  std::string content;
  RunSeparators separators;
  std::function<void(std::string)> done;
  int attempts_left = 3;
};

void fetch_children(CallBatch& batch, const Separation& separation);

/// The text is read again after the children, because a text that has changed meanwhile would not
/// fit the children.
void fetch_runs(CallBatch& batch, Separation separation, const std::vector<Object>& objects) {
  const auto children = std::make_shared<std::vector<ChildOfBlock>>(objects.size());
  for (std::size_t index = 0; index < objects.size(); ++index) {
    batch.get(objects[index], accessible, "Name",
              [children, index](Reply& reply) { (*children)[index].name = reply.text(); });
    batch.call(
        objects[index], component, "GetExtents",
        [children, index](Reply& reply) { (*children)[index].extents = reply.rect(); }, "u",
        batch.program.coordinates());
  }
  const Object block = separation.block;
  batch.call(
      block, text, "GetText",
      [&batch, children, separation = std::move(separation)](Reply& reply) {
        Separation next = separation;
        next.content = read_text(reply);
        if (next.content != separation.content && --next.attempts_left > 0) {
          fetch_children(batch, next);
        } else {
          next.done(with_separators(next.content, *children, next.separators));
        }
      },
      "ii", 0, -1);
}

void fetch_children(CallBatch& batch, const Separation& separation) {
  batch.call(separation.block, accessible, "GetChildren", [&batch, separation](Reply& reply) {
    const std::vector<Object> objects = reply.objects();
    if (objects.size() < 2 || objects.size() > max_separated_runs) {
      separation.done(separation.content);
    } else {
      fetch_runs(batch, separation, objects);
    }
  });
}

}  // namespace

void separate_runs(CallBatch& batch, const Object& block, std::string content,
                   RunSeparators separators, std::function<void(std::string)> done) {
  fetch_children(batch, {block, std::move(content), separators, std::move(done)});
}

}  // namespace deskhand::atspi
