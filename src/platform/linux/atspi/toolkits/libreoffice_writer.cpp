#include "platform/linux/atspi/toolkits/libreoffice_writer.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/read/document.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/read/tree_builder.hpp"

namespace deskhand::atspi::libreoffice {
namespace {

/// Writer reports a paragraph as empty until it has laid that paragraph out, and again after about
/// 250 other paragraphs have pushed it out of the cache. Such a paragraph looks exactly like an
/// empty paragraph, so this function returns how long a run of empty paragraphs must be to be
/// suspect.
std::ptrdiff_t suspect_run_among(std::size_t paragraphs) {
  constexpr std::size_t cached = 250;
  return paragraphs > cached ? 3 : 10;
}

/// Joins the paragraphs, and replaces each suspect run by a note.
std::string joined_paragraphs(const std::deque<std::string>& lines) {
  const std::ptrdiff_t suspect_run = suspect_run_among(lines.size());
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

/// Returns the whole text, or nothing if no paragraph is on screen.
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

/// Follows one relation from `start`, and adds the length of each run of empty paragraphs to
/// `empty_runs`. A paragraph that was asked for while it had no text stays empty when it is next
/// scrolled into view, so this function gives up in a long run.
std::vector<Object> follow_paragraphs(CallBatch& batch, const Object& start, Relation way,
                                      std::vector<std::ptrdiff_t>& empty_runs) {
  constexpr std::ptrdiff_t hopeless_run = 12;
  std::vector<Object> paragraphs;
  std::unordered_set<std::string> seen;
  empty_runs.push_back(0);
  for (Object paragraph = start; !paragraph.is_null() && seen.insert(paragraph.key()).second;) {
    if (seen.size() > max_document_parts) throw document_too_long();
    if (seen.size() > 1) paragraphs.push_back(paragraph);
    std::int32_t length = 0;
    std::vector<Object> next;
    batch.get(paragraph, text, "CharacterCount", into(length));
    batch.call(paragraph, accessible, "GetRelationSet",
               [&](Reply& reply) { next = read_related(reply, way); });
    batch.wait();
    if (length > 0 && empty_runs.back() > 0) empty_runs.push_back(0);
    if (length <= 0 && ++empty_runs.back() == hopeless_run) break;
    paragraph = next.empty() ? Object{} : next.front();
  }
  return paragraphs;
}

ParagraphsAround find_flowing_paragraphs(CallBatch& batch, const Object& start) {
  std::vector<std::ptrdiff_t> empty_runs;
  ParagraphsAround around{follow_paragraphs(batch, start, Relation::FlowsFrom, empty_runs),
                          follow_paragraphs(batch, start, Relation::FlowsTo, empty_runs)};
  std::ranges::reverse(around.before);
  for (const std::ptrdiff_t run : empty_runs) {
    if (run >= suspect_run_among(around.before.size() + around.after.size()))
      around.unread += static_cast<std::size_t>(run);
  }
  return around;
}

/// An object that was first asked for while it was out of view keeps the states and the extents of
/// that moment after it has been scrolled into view.
bool has_stale_view(const RawNode& raw) {
  if (raw.parent == nullptr || raw.atspi_states.has(AtspiState::Showing) ||
      !raw.atspi_states.has(AtspiState::Visible))
    return false;
  return raw.parent->atspi_role == AtspiRole::DocumentText || has_stale_view(*raw.parent);
}

std::optional<Visibility> keep_listed_part_on_screen(const RawNode& raw) {
  return has_stale_view(raw) ? std::optional(Visibility::OnScreen) : std::nullopt;
}

void forget_stale_extents(RawNode& raw) {
  if (has_stale_view(raw)) raw.extents.reset();
}

/// A heading is a line of its own, and can be edited like a paragraph.
void fix_heading(const RawNode& raw, Node& node) {
  if (node.role != Role::Text || !raw.in_document) return;
  node.traits.set(Trait::NotALabel);
  if (raw.atspi_role != AtspiRole::Heading || !raw.atspi_states.has(AtspiState::Editable) ||
      !raw.interfaces.has(Interface::EditableText))
    return;
  node.actions.set(Action::Fill);
  replace_value(node, raw.content.value_or(""));
}

}  // namespace

void add_writer_quirks(Quirks& quirks) {
  quirks.read_document = read_flowing_paragraphs;
  quirks.find_paragraphs = find_flowing_paragraphs;
  quirks.visibility_rules.push_back(keep_listed_part_on_screen);
  quirks.geometry_fixes.push_back(forget_stale_extents);
  quirks.node_fixes.push_back(fix_heading);
}

}  // namespace deskhand::atspi::libreoffice
