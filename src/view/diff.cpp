#include "view/diff.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/text.hpp"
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

/// Where an element stands in a view.
struct PlaceInView {
  std::size_t index = 0;
  /// The ref number of the element's parent, or 0 at the top level.
  std::uint64_t parent = 0;
};

std::unordered_map<std::uint64_t, PlaceInView> places_in(const std::vector<Element>& view) {
  std::unordered_map<std::uint64_t, PlaceInView> places;
  std::vector<const Element*> ancestors;
  for (std::size_t index = 0; index < view.size(); ++index) {
    while (!ancestors.empty() && ancestors.back()->depth >= view[index].depth) ancestors.pop_back();
    places.emplace(view[index].ref.number,
                   PlaceInView{index, ancestors.empty() ? 0 : ancestors.back()->ref.number});
    ancestors.push_back(&view[index]);
  }
  return places;
}

/// A program may move a control by rebuilding it elsewhere. Returns `before` with the ref of each
/// such control replaced by the ref of its only equal in `changes.added`.
std::vector<Element> with_rebuilt_refs(std::vector<Element> before, const Changes& changes) {
  const auto by_content = [](const std::vector<Element>& elements) {
    std::unordered_multimap<Digest, ElementRef> refs;
    for (const Element& element : elements) refs.emplace(element.content, element.ref);
    return refs;
  };
  const auto removed = by_content(changes.removed);
  const auto added = by_content(changes.added);
  for (Element& element : before) {
    if (removed.count(element.content) == 1 && added.count(element.content) == 1 &&
        removed.find(element.content)->second == element.ref)
      element.ref = added.find(element.content)->second;
  }
  return before;
}

/// Returns, for each group of siblings, the run from the first to the last sibling that moved.
std::vector<Element> reordered_elements(const std::vector<Element>& before,
                                        const std::vector<Element>& after) {
  const auto were = places_in(before);
  const auto are = places_in(after);
  // Maps each parent to the earlier indexes of its children, in their new order.
  std::map<std::uint64_t, std::vector<std::size_t>> families;
  std::vector<bool> moved(before.size(), false);
  for (const Element& element : after) {
    const auto was = were.find(element.ref.number);
    if (was == were.end()) continue;
    const std::uint64_t parent = are.at(element.ref.number).parent;
    families[parent].push_back(was->second.index);
    moved[was->second.index] =
        parent != was->second.parent && were.contains(parent) && are.contains(was->second.parent);
  }
  for (const auto& [parent, children] : families) {
    std::vector<std::size_t> sorted = children;
    std::ranges::sort(sorted);
    std::size_t begin = 0;
    std::size_t end = children.size();
    while (begin < end && children[begin] == sorted[begin]) ++begin;
    while (begin < end && children[end - 1] == sorted[end - 1]) --end;
    for (std::size_t index = begin; index < end; ++index) moved[children[index]] = true;
  }
  std::vector<Element> reordered;
  for (const Element& element : after) {
    const auto was = were.find(element.ref.number);
    if (was != were.end() && moved[was->second.index]) reordered.push_back(element);
  }
  return reordered;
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
  changes.reordered = reordered_elements(with_rebuilt_refs(before, changes), after);
  return changes;
}

std::string order_line(const Changes& changes) {
  std::vector<std::string> labels;
  labels.reserve(changes.reordered.size());
  for (const Element& element : changes.reordered) labels.push_back(short_label(element));
  return labels.empty() ? "" : "order: " + join(labels, ", ");
}

bool is_longer_than(const Changes& changes, const std::vector<Element>& view) {
  return length_of(changes.added) + length_of(changes.changed) + length_of(changes.removed) +
             order_line(changes).size() >
         length_of(view);
}

}  // namespace deskhand
