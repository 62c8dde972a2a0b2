#include "view/diff.hpp"

#include <unordered_map>

#include "view/render.hpp"

namespace deskhand {
namespace {

bool differs(const Element& before, const Element& after, ElementRef target) {
  const bool gained_focus =
      after.node.states.has(State::Focused) && !before.node.states.has(State::Focused);
  return before.content != after.content || (gained_focus && after.ref != target);
}

std::size_t length_of(const std::vector<Element>& elements) {
  std::size_t length = 0;
  for (const Element& element : elements) length += element_line(element).size();
  return length;
}

}  // namespace

Changes diff(const std::vector<Element>& before, const std::vector<Element>& after,
             ElementRef target) {
  std::unordered_map<std::uint64_t, const Element*> unpaired;
  for (const Element& element : before) unpaired.emplace(element.ref.number, &element);
  Changes changes;
  for (const Element& element : after) {
    const auto earlier = unpaired.find(element.ref.number);
    if (earlier == unpaired.end()) {
      changes.added.push_back(element);
      continue;
    }
    if (differs(*earlier->second, element, target)) changes.changed.push_back(element);
    unpaired.erase(earlier);
  }
  for (const Element& element : before) {
    if (unpaired.contains(element.ref.number)) changes.removed.push_back(element);
  }
  return changes;
}

bool is_longer_than(const Changes& changes, const std::vector<Element>& view) {
  return length_of(changes.added) + length_of(changes.changed) + length_of(changes.removed) >
         length_of(view);
}

}  // namespace deskhand
