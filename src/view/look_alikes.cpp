#include "view/look_alikes.hpp"

#include <span>
#include <utility>

namespace deskhand {
namespace {

constexpr std::size_t min_run = 12;
constexpr std::size_t shown_of_run = 2;

bool shows_no_text(const Element& element) {
  return (element.name.empty() || element.is_named_by_tooltip) && !element.value &&
         !element.redacted && element.node.id.empty() && element.inside == 0 &&
         !field_roles.has(element.node.role);
}

/// Returns how many elements at the front are alike, and have nothing inside them.
std::size_t run_length(std::span<const Element> elements) {
  const Element& first = elements.front();
  std::size_t length = 0;
  for (const Element& element : elements) {
    if (element.depth > first.depth) return length - 1;
    if (!shows_no_text(element) || element.depth != first.depth ||
        element.node.role != first.node.role || element.node.states != first.node.states)
      break;
    ++length;
  }
  return length;
}

}  // namespace

void fold_look_alikes(std::vector<Element>& elements) {
  std::vector<Element> kept;
  for (std::size_t index = 0; index < elements.size();) {
    const std::size_t run = run_length(std::span(elements).subspan(index));
    const std::size_t shown = run < min_run ? 1 : shown_of_run;
    const std::size_t end = index + (run < min_run ? 1 : run);
    for (const std::size_t first = index; index < end; ++index) {
      if (index - first < shown) {
        kept.push_back(std::move(elements[index]));
      } else {
        kept.back().folded += 1 + elements[index].folded;
      }
    }
  }
  elements = std::move(kept);
}

}  // namespace deskhand
