#include "platform/linux/atspi/read/paged_document.hpp"

#include <algorithm>

#include "model/trait.hpp"

namespace deskhand::atspi {
namespace {

/// Returns the first paragraph of the main text, which leaves out headers, notes and frames.
const RawNode* first_paragraph_in(const RawNode& parent) {
  for (const RawNode* child : parent.children) {
    if (is_one_of(child->atspi_role, AtspiRole::Paragraph, AtspiRole::Heading)) return child;
    if (!child->table_row && !is_one_of(child->atspi_role, AtspiRole::Table, AtspiRole::TableCell))
      continue;
    if (const RawNode* paragraph = first_paragraph_in(*child)) return paragraph;
  }
  return nullptr;
}

void mark_scrolled_away(RawNode& raw) {
  raw.visibility = std::max(raw.visibility, Visibility::ScrolledAway);
  raw.extents.reset();
  for (RawNode* child : raw.children) mark_scrolled_away(*child);
}

}  // namespace

bool PagedDocumentReader::is_needed(const RawNode& raw, const Quirks& quirks) {
  return raw.atspi_role == AtspiRole::DocumentText && quirks.find_paragraphs != nullptr;
}

void PagedDocumentReader::read() {
  const bool is_whole = walk_.request_.whole_containers;
  document_.traits.set(Trait::TextBeyondChildren, !is_whole);
  document_.traits.set(Trait::EnterStartsParagraph);
  if (is_whole) add_other_paragraphs();
  visit_out_of_view({walk_.wanted_child(document_)});
}

void PagedDocumentReader::add_other_paragraphs() {
  const RawNode* start = first_paragraph_in(document_);
  if (start == nullptr) {
    document_.unread = 1;
    return;
  }
  const ParagraphsAround around = walk_.batch_.quirks.find_paragraphs(walk_.batch_, start->object);
  document_.unread = around.unread;
  std::vector<RawNode*>& children = document_.children;
  const std::ptrdiff_t on_screen = std::ssize(children);
  visit_out_of_view(around.before);
  std::ranges::rotate(children, children.begin() + on_screen);
  visit_out_of_view(around.after);
}

void PagedDocumentReader::visit_out_of_view(const std::vector<Object>& objects) {
  std::vector<RawNode*> added;
  for (const Object& object : objects) {
    if (RawNode* child = walk_.visit_child(document_, object)) added.push_back(child);
  }
  walk_.batch_.wait();
  for (RawNode* child : added) mark_scrolled_away(*child);
}

}  // namespace deskhand::atspi
