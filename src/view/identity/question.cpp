#include "view/identity/question.hpp"

#include <algorithm>

#include "model/trait.hpp"

namespace deskhand {
namespace {

/// A dialog with more buttons than this is a tool, such as a calculator, whose texts are results.
constexpr std::size_t max_answers = 8;
constexpr std::size_t max_details = 8;
constexpr std::size_t max_listed_rows = 20;

bool is_one_line_display(const Node& node) {
  return node.role == Role::Edit && node.states.has(State::ReadOnly) &&
         !node.traits.has(Trait::Multiline);
}

/// What a person works in, or opens, is not the dialog's question.
bool is_work_area(const Node& node) {
  return (field_roles.has(node.role) && !is_one_line_display(node)) ||
         collection_roles.has(node.role) || node.role == Role::Tab ||
         node.actions.has(Action::Expand);
}

/// Returns whether `one` is above `other`, or is on its line and to its left.
bool comes_before(const Tree& tree, NodeIndex one, NodeIndex other) {
  const std::optional<Rect>& first = tree[one].bounds;
  const std::optional<Rect>& second = tree[other].bounds;
  if (!first || !second || first->empty() || second->empty()) return one < other;
  return is_on_same_line(*first, *second) ? first->x < second->x : first->y < second->y;
}

struct DialogParts {
  NodeList texts;
  NodeList rows;
  NodeIndex first_work_area = no_node;
  std::size_t buttons = 0;
  bool has_progress_bar = false;
};

DialogParts parts_of(const Layout& layout, NodeIndex dialog) {
  const Tree& tree = layout.tree;
  DialogParts parts;
  for (NodeIndex index = dialog + 1; index < layout.end_of(dialog);) {
    const Node& node = tree[index];
    const bool is_left_out = node.states.has(State::Offscreen) || node.traits.has(Trait::Hidden) ||
                             layout.is_in_bar(index) || node.role == Role::Window;
    if (!is_left_out && is_work_area(node)) {
      if (parts.first_work_area == no_node || comes_before(tree, index, parts.first_work_area))
        parts.first_work_area = index;
      if (node.unread == 0 && !layout.tree.has_more_offscreen &&
          node.children.size() <= max_listed_rows) {
        std::ranges::copy_if(node.children, std::back_inserter(parts.rows),
                             [&](NodeIndex row) { return row_roles.has(tree[row].role); });
      }
    }
    if (is_left_out || is_work_area(node)) {
      index = layout.end_of(index);
      continue;
    }
    if (layout.is_plain_text(index) || is_one_line_display(node) || node.role == Role::Hyperlink)
      parts.texts.push_back(index);
    if (node.role == Role::Button) ++parts.buttons;
    if (node.role == Role::ProgressBar) parts.has_progress_bar = true;
    ++index;
  }
  return parts;
}

}  // namespace

DialogQuestion question_in(const Layout& layout, NodeIndex dialog) {
  const DialogParts parts = parts_of(layout, dialog);
  DialogQuestion question{.has_progress_bar = parts.has_progress_bar};
  for (const NodeIndex text : parts.texts) {
    const bool asks = has_question_mark(layout.named.names[text]);
    const bool is_at_top =
        parts.first_work_area == no_node || comes_before(layout.tree, text, parts.first_work_area);
    question.has_question_mark = question.has_question_mark || asks;
    if (asks || (is_at_top && parts.buttons <= max_answers)) {
      question.texts.push_back(text);
    } else if (parts.buttons <= max_answers) {
      question.details.push_back(text);
    }
  }
  if (question.details.size() > max_details) question.details.clear();
  // "Delete these files?" is about the rows below it.
  if (question.has_question_mark)
    std::ranges::copy(parts.rows, std::back_inserter(question.details));
  return question;
}

bool has_question_mark(std::string_view text) {
  return text.ends_with('?') || text.find("? ") != std::string_view::npos ||
         text.find("？") != std::string_view::npos || text.find("؟") != std::string_view::npos;
}

}  // namespace deskhand
