#include "view/diff.hpp"

#include <unordered_map>

namespace deskhand {
namespace {

bool differs(const Element& before, const Element& after, ElementRef target) {
  const Node& was = before.node;
  const Node& now = after.node;
  const bool gained_focus = now.states.has(State::Focused) && !was.states.has(State::Focused);
  return before.name != after.name || before.value != after.value || was.value != now.value ||
         was.value_length != now.value_length || was.unread != now.unread || was.id != now.id ||
         was.states.without({State::Focused}) != now.states.without({State::Focused}) ||
         (gained_focus && after.ref != target);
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

}  // namespace deskhand
