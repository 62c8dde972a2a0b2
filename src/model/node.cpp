#include "model/node.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

constexpr auto state_words = std::to_array<std::string_view>(
    {"focused", "disabled", "checked", "mixed", "selected", "expanded", "collapsed", "readonly",
     "required", "invalid", "offscreen", "modal", "password"});
static_assert(state_words.size() == static_cast<std::size_t>(State::Password) + 1);
constexpr auto action_words =
    std::to_array<std::string_view>({"invoke", "fill", "toggle", "expand", "select", "scroll"});
static_assert(action_words.size() == static_cast<std::size_t>(Action::Scroll) + 1);

template <typename Enum, std::size_t count>
std::vector<std::string> words_for(Flags<Enum> flags,
                                   const std::array<std::string_view, count>& words) {
  std::vector<std::string> result;
  for (std::size_t index = 0; index < count; ++index) {
    if (flags.has(static_cast<Enum>(index))) result.emplace_back(words.at(index));
  }
  return result;
}

}  // namespace

NodeIndex Tree::add(NodeIndex parent, Node node) {
  node.parent = parent;
  node.children.clear();
  if (parent != no_node) nodes[parent].children.push_back(nodes.size());
  nodes.push_back(std::move(node));
  return nodes.size() - 1;
}

NodeIndex Tree::subtree_end(NodeIndex index) const {
  while (!nodes[index].children.empty()) index = nodes[index].children.back();
  return index + 1;
}

bool Tree::is_within(NodeIndex index, NodeIndex ancestor) const {
  return index >= ancestor && index < subtree_end(ancestor);
}

NodeIndex Tree::enclosing(NodeIndex index, Roles roles) const {
  for (; index != no_node && index != 0; index = nodes[index].parent) {
    if (roles.has(nodes[index].role)) return index;
  }
  return no_node;
}

NodeIndex Tree::find(std::string_view key) const {
  const auto found =
      std::ranges::find_if(nodes, [&](const Node& node) { return node.native_id.key == key; });
  return found == nodes.end() ? no_node : static_cast<NodeIndex>(found - nodes.begin());
}

std::string_view name_of(State state) { return state_words.at(static_cast<std::size_t>(state)); }

std::string_view name_of(Action action) {
  return action_words.at(static_cast<std::size_t>(action));
}

std::vector<std::string> names_of(States states) { return words_for(states, state_words); }

std::vector<std::string> names_of(Actions actions) { return words_for(actions, action_words); }

std::vector<std::string> state_test_names() {
  std::vector<std::string> names(state_words.begin(), state_words.end());
  names.insert(names.end(), {"enabled", "visible"});
  return names;
}

StateTest parse_state_test(std::string_view text) {
  StateTest test;
  for (const std::string_view given : split(text, ',')) {
    std::string word = lower_case(trim(given));
    bool present = !word.starts_with("not-");
    if (!present) word.erase(0, word.find('-') + 1);
    if (word == "enabled" || word == "visible") {
      word = name_of(word == "enabled" ? State::Disabled : State::Offscreen);
      present = !present;
    }
    const auto index =
        static_cast<std::size_t>(std::ranges::find(state_words, word) - state_words.begin());
    if (index == state_words.size()) {
      throw Error(Code::BadArgument, formatted("{} is not a state", quote(elide_middle(given, 40))),
                  formatted("use one of {}, perhaps after not-", join(state_test_names(), ", ")));
    }
    (present ? test.present : test.absent).set(static_cast<State>(index));
  }
  return test;
}

bool has_no_unread_twin(const Node& container, const Node& match) {
  return container.unread == 0 ||
         (container.traits.has(Trait::SearchedByName) && row_roles.has(match.role));
}

bool is_open_popup(const Node& node) {
  const bool is_opener = Roles{Role::MenuItem, Role::ComboBox}.has(node.role);
  return !node.states.has(State::Offscreen) &&
         (node.traits.has(Trait::Floating) || (is_opener && node.states.has(State::Expanded)));
}

bool is_control(const Node& node) {
  if (node.role == Role::ScrollBar) return false;
  return !node.actions.without({Action::Scroll}).empty() || button_roles.has(node.role) ||
         field_roles.has(node.role) || row_roles.has(node.role);
}

}  // namespace deskhand
