#include "platform/linux/atspi/toolkits/libreoffice_writer.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/read/document.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"

namespace deskhand::atspi::libreoffice {
namespace {

/// Writer reports a paragraph as empty until it has laid that paragraph out, and again after about
/// 250 other paragraphs have pushed it out of the cache. Such a paragraph looks exactly like an
/// empty paragraph, so a long run of empty paragraphs is replaced by a note.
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

}  // namespace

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
      if (lines.size() >= max_document_parts) throw document_too_long();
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

}  // namespace deskhand::atspi::libreoffice
