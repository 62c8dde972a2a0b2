#include "view/view_lines.hpp"

#include <string>
#include <vector>

#include "view/identity/numbers_in_text.hpp"
#include "view/prune.hpp"
#include "view/render.hpp"

namespace deskhand {

ViewLines lines_of(const NamedTree& named, const Window& window, ViewPart part) {
  const bool wants_offscreen = part == ViewPart::ScrolledAway;
  ViewLines lines;
  const Digest root = Hasher().digest();
  const auto add_wording = [&](Digest place, NodeIndex node) {
    const std::string text = text_of_line(named, window, node);
    const std::string wording = mask_numbers(text, Masking::Counts);
    if (wording != text)
      lines[Hasher().add(place).add("wording").digest()] = {Hasher().add(wording).digest(), node};
  };
  if (!wants_offscreen) {
    lines[root] = {Hasher().add(window.title).digest(), 0};
    add_wording(root, 0);
  }
  const auto count_of = [&](Digest parent) -> Digest& {
    return lines[Hasher().add(parent).add("children").digest()].content;
  };
  std::vector<Digest> ancestors{root};
  for (const Entry& entry : choose_entries(named, {.offscreen = wants_offscreen})) {
    ancestors.resize(entry.depth + 1);
    const Digest place = Hasher().add(ancestors.back()).add(++count_of(ancestors.back())).digest();
    ancestors.push_back(place);
    if (wants_offscreen && !named.tree[entry.node].states.has(State::Offscreen)) continue;
    lines[place] = {digest_of(named, {entry}), entry.node};
    add_wording(place, entry.node);
  }
  return lines;
}

std::string text_of_line(const NamedTree& named, const Window& window, NodeIndex node) {
  if (node == 0) return window.title;
  Element element = element_of(named, {node, 0});
  element.node.states.set(State::Focused, false);
  element.node.id.clear();
  element.node.selected_text.clear();
  return element_line(element);
}

}  // namespace deskhand
