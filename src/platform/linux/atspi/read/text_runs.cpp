#include "platform/linux/atspi/read/text_runs.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "platform/linux/atspi/read/join.hpp"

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

}  // namespace

void separate_runs(CallBatch& batch, const Object& block, std::string content,
                   RunSeparators separators, std::function<void(std::string)> done) {
  batch.call(block, accessible, "GetChildren",
             [&batch, separators, content = std::move(content), done = std::move(done)](
                 Reply& reply) {
               const std::vector<Object> objects = reply.objects();
               if (objects.size() < 2 || objects.size() > max_separated_runs) {
                 done(content);
                 return;
               }
               const auto children = std::make_shared<std::vector<ChildOfBlock>>(objects.size());
               const Join join([=] { done(with_separators(content, *children, separators)); });
               for (std::size_t index = 0; index < objects.size(); ++index) {
                 ChildOfBlock& child = (*children)[index];
                 batch.get(objects[index], accessible, "Name", join(into(child.name)));
                 batch.call(objects[index], component, "GetExtents",
                            join([&child](Reply& extents) { child.extents = extents.rect(); }), "u",
                            batch.program.coordinates());
               }
             });
}

}  // namespace deskhand::atspi
