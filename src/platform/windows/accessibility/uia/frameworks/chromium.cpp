// Chromium's provider, which also serves Electron and WebView2.
#include <algorithm>
#include <map>

#include "platform/windows/accessibility/uia/frameworks/fixes.hpp"

namespace deskhand::win {
namespace {

void count_actions_of_texts(const RawNode& raw, std::map<std::string, int>& counts) {
  for (const RawNode& inner : raw.children) {
    // A text inside a control has the action of its ancestor, and never an action of its own.
    if (is_control(raw.node) && inner.node.role == Role::Text && inner.children.empty() &&
        !inner.default_action.empty())
      ++counts[inner.default_action];
    count_actions_of_texts(inner, counts);
  }
}

void drop_action(RawNode& raw, const std::string& action) {
  if (raw.default_action == action) raw.node.actions.set(Action::Invoke, false);
  for (RawNode& inner : raw.children) drop_action(inner, action);
}

}  // namespace

/// Everything inside a clickable element has the default action "click ancestor", in the browser's
/// language. The page's plain texts show how that language spells it.
void fix_chromium_subtree(RawNode& raw) {
  if (raw.node.role != Role::Document) return;
  std::map<std::string, int> counts;
  count_actions_of_texts(raw, counts);
  const auto most =
      std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
  if (most != counts.end()) drop_action(raw, most->first);
}

}  // namespace deskhand::win
