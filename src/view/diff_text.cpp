#include "view/diff_text.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "view/look_alikes.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

/// Removes the toolbar controls that were only enabled, or only disabled, if they are a crowd.
/// Returns the line that stands for them.
std::string take_crowd(std::vector<Element>& changed, bool is_disabled) {
  constexpr std::size_t max_named = 3;
  const auto is_in_crowd = [&](const Element& element) {
    return element.is_in_toolbar && element.change && element.change->is_only({State::Disabled}) &&
           element.node.states.has(State::Disabled) == is_disabled;
  };
  std::vector<std::string> labels;
  for (const Element& element : changed) {
    if (is_in_crowd(element)) labels.push_back(short_label(element));
  }
  const std::size_t count = labels.size();
  if (count <= max_named) return {};
  std::erase_if(changed, is_in_crowd);
  labels.resize(max_named);
  return formatted("~ {} toolbar controls are now {}: {}, …\n", count,
                   is_disabled ? "disabled" : "enabled", join(labels, ", "));
}

std::string marked_lines(std::string_view mark, std::vector<Element> elements, bool is_indented) {
  fold_look_alikes(elements);
  const std::size_t least =
      elements.empty() ? 0 : std::ranges::min(elements, {}, &Element::depth).depth;
  std::string text;
  for (Element& element : elements) {
    element.depth = is_indented ? element.depth - least : 0;
    text += formatted("{} {}\n", mark, indented_line(element));
    if (element.folded > 0) text += formatted("{} … {} more like it\n", mark, element.folded);
  }
  return text;
}

}  // namespace

std::string changes_text(const Changes& changes) {
  std::vector<Element> changed = changes.changed;
  std::string crowds = take_crowd(changed, false);
  crowds += take_crowd(changed, true);
  std::string text = marked_lines("-", changes.removed, false);
  for (const Element& element : changed) text += "~ " + element_line(element) + "\n";
  text += crowds + marked_lines("+", changes.added, true);
  if (!changes.reordered.empty()) text += order_line(changes) + "\n";
  return text;
}

std::string order_line(const Changes& changes) {
  std::vector<std::string> labels;
  labels.reserve(changes.reordered.size());
  for (const Element& element : changes.reordered) labels.push_back(short_label(element));
  return labels.empty() ? "" : "order: " + join(labels, ", ");
}

bool is_longer_than(const Changes& changes, const std::vector<Element>& view) {
  const auto length_of = [](std::vector<Element> elements) {
    fold_look_alikes(elements);
    std::size_t length = 0;
    for (Element& element : elements) {
      element.change.reset();
      length += element_line(element).size();
    }
    return length;
  };
  return length_of(changes.added) + length_of(changes.changed) + length_of(changes.removed) +
             order_line(changes).size() >
         length_of(view);
}

}  // namespace deskhand
