#include "view/diff.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "view/render.hpp"
#include "view/text_change.hpp"

namespace deskhand {
namespace {

/// The previews of an earlier text, and of the changed part of a new text, have about these
/// lengths.
constexpr std::size_t max_old_length = 80;
constexpr std::size_t max_part_length = 240;

bool has_gained_focus(const Element& before, const Element& after, ElementRef target) {
  return after.node.states.has(State::Focused) && !before.node.states.has(State::Focused) &&
         after.ref != target;
}

/// A stored view has no native ids and no selections, so only the target's selection can be new
/// then.
bool has_new_selection(const Element& before, const Element& after, ElementRef target) {
  return !after.node.selected_text.empty() &&
         after.node.selected_text != before.node.selected_text &&
         (!before.node.native_id.key.empty() || after.ref == target);
}

void describe_name(const Element& before, const Element& after, ElementChange& change) {
  // A stored view has no native ids, and has only the shortened names.
  const bool is_stored = before.node.native_id.key.empty();
  if (before.name == after.name || (is_stored && before.name == shown_name(after))) return;
  change.is_in_text = true;
  const TextChange part = changed_part(before.name, after.name);
  change.old_name = character_count(before.name) > max_old_length
                        ? part.before.shown(max_old_length)
                        : before.name;
  if (shown_name(after) != after.name && !is_stored)
    change.name_part = part.after.shown(max_part_length);
}

void describe_value(const Element& before, const Element& after, ElementChange& change) {
  if (before.redacted || after.redacted) {
    change.is_in_text = change.is_in_text || before.node.value_length != after.node.value_length;
    return;
  }
  const std::string was = whole_value_of(before);
  const std::string now = whole_value_of(after);
  if (!before.value || (was == now && before.node.value_length == after.node.value_length)) return;
  change.is_in_text = true;
  if (after.node.traits.has(Trait::Terminal)) {
    change.value_part = new_lines(was, now);
  } else if (character_count(was) <= max_old_length && after.value.value_or("") == now) {
    change.old_value = was;
  } else if (const std::optional<TextChange> part =
                 std::max(before.node.value_length, after.node.value_length) > max_node_value_length
                     ? changed_part_of_ends(was, now)
                     : changed_part(was, now)) {
    change.old_value = part->before.shown(max_old_length);
    if (after.value && after.value != now) change.value_part = part->after.shown(max_part_length);
  }
}

ElementChange change_between(const Element& before, const Element& after, ElementRef target) {
  ElementChange change{.states =
                           States::from_bits(before.node.states.bits() ^ after.node.states.bits())};
  change.states.set(State::Focused, has_gained_focus(before, after, target));
  describe_name(before, after, change);
  describe_value(before, after, change);
  return change;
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
    const Element& was = *earlier->second;
    if (was.content != element.content || has_gained_focus(was, element, target) ||
        has_new_selection(was, element, target))
      changes.changed.emplace_back(element).change = change_between(was, element, target);
    unpaired.erase(earlier);
  }
  for (const Element& element : before) {
    if (unpaired.contains(element.ref.number)) changes.removed.push_back(element);
  }
  changes.reordered = reordered_elements(with_rebuilt_refs(before, changes), after);
  return changes;
}

}  // namespace deskhand
