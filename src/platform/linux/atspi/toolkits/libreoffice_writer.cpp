#include "platform/linux/atspi/toolkits/libreoffice_writer.hpp"

#include <algorithm>

#include <unordered_set>
#include <utility>

#include "model/trait.hpp"
#include "platform/linux/atspi/read/tree_builder.hpp"
#include "platform/linux/atspi/text/document.hpp"
#include "platform/linux/atspi/toolkits/libreoffice_writer_text.hpp"

namespace deskhand::atspi::libreoffice {
namespace {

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

bool is_writer_table(const RawNode& raw) {
  return raw.atspi_role == AtspiRole::Table && raw.has_ancestor(AtspiRole::DocumentText, 8);
}

/// A cell is named after its address, and has its text in paragraphs.
void merge_cells_with_paragraphs(std::deque<RawNode>& raw_nodes) {
  for (RawNode& cell : raw_nodes) {
    if (!cell.column || !cell.parent->table_row || !is_writer_table(*cell.parent->parent)) continue;
    cell.name.clear();
    cell.description.clear();
    if (cell.children.size() != 1 || !cell.children.front()->content ||
        !cell.children.front()->children.empty())
      continue;
    const RawNode& paragraph = *cell.children.front();
    cell.object = paragraph.object;
    cell.content = paragraph.content;
    cell.content_length = paragraph.content_length;
    cell.selected_text = paragraph.selected_text;
    cell.interfaces = paragraph.interfaces;
    cell.atspi_states = paragraph.atspi_states;
    cell.traits.set(Trait::Formatted);
    cell.children.clear();
  }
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

bool is_plain_writer_cell(const RawNode& raw) {
  return raw.column && raw.content && raw.parent->table_row && is_writer_table(*raw.parent->parent);
}

void add_writer_quirks(Quirks& quirks) {
  quirks.has_cells_named_by_address = is_writer_table;
  quirks.walk_fixes.push_back(merge_cells_with_paragraphs);
  quirks.map_document = map_paragraphs;
  quirks.go_to_paragraph = go_to_paragraph;
  quirks.paragraph_break = U'\r';
  quirks.find_paragraphs = find_flowing_paragraphs;
  quirks.visibility_rules.push_back(keep_listed_part_on_screen);
  quirks.geometry_fixes.push_back(forget_stale_extents);
  quirks.node_fixes.push_back(fix_heading);
}

}  // namespace deskhand::atspi::libreoffice
