#include "compat/flaui/refs.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

std::string flaui_role(Role role) {
  constexpr std::string_view renamed =
      "Edit:textbox RadioButton:radio Tab:tablist TabItem:tab DataItem:row HeaderItem:columnheader "
      "Spinner:spinbutton Hyperlink:link Pane:group StatusBar:status DataGrid:grid "
      "SplitButton:element Calendar:element SemanticZoom:element AppBar:element";
  return word_for(role, renamed).value_or(lower_case(name_of(role)));
}

std::string flaui_name(const Branch& branch) {
  constexpr std::size_t max_id_length = 49;
  const std::string& id = branch.element.node.id;
  std::string name = branch.own_name();
  if (trim(name).empty())
    name = !id.empty() && id.size() <= max_id_length ? "[" + id + "]" : branch.element.name;
  std::erase(name, '\r');
  return elide_middle(name, 1000);
}

std::string flaui_states(const Node& node) {
  // The original reports states as UI Automation's patterns do.
  States states = node.states;
  if (node.actions.has(Action::Expand)) states.set(State::Collapsed, !states.has(State::Expanded));
  if (node.role == Role::RadioButton && states.has(State::Checked)) {
    states.set(State::Checked, false);
    states.set(State::Selected);
  }
  constexpr auto words =
      std::to_array<std::pair<State, std::string_view>>({{State::Disabled, "disabled"},
                                                         {State::Offscreen, "offscreen"},
                                                         {State::ReadOnly, "readonly"},
                                                         {State::Checked, "checked"},
                                                         {State::Mixed, "indeterminate"},
                                                         {State::Selected, "selected"},
                                                         {State::Expanded, "expanded"},
                                                         {State::Collapsed, "collapsed"}});
  std::string text;
  for (const auto& [state, word] : words) {
    if (states.has(state)) text += formatted(" [{}]", word);
  }
  return text;
}

}  // namespace

std::string FlauiRefs::handle_of(const Window& window) {
  auto known = std::ranges::find(handles_, window.ref, &Handle::window);
  if (known == handles_.end()) known = handles_.insert(known, {window.ref});
  return formatted("w{}", known - handles_.begin() + 1);
}

WindowRef FlauiRefs::window_named(const std::string& handle) const {
  const std::int64_t number =
      handle.starts_with('w') ? parse_integer(handle.substr(1)).value_or(0) : 0;
  if (number >= 1 && number <= std::ssize(handles_))
    return handles_[static_cast<std::size_t>(number - 1)].window;
  throw Error(Code::MissingRef, "Window not found: " + escaped(elide_middle(handle, 60)));
}

const Element& FlauiRefs::element_named(const std::string& ref) const {
  for (const Handle& handle : handles_) {
    if (const auto found = handle.current.find(ref); found != handle.current.end())
      return found->second;
  }
  throw Error(Code::MissingRef, "Element not found: " + escaped(elide_middle(ref, 60)));
}

std::string FlauiRefs::rename(const std::string& own_ref) const {
  for (std::size_t index = 0; index < handles_.size(); ++index) {
    if (handles_[index].window.text() == own_ref) return formatted("w{}", index + 1);
    for (const auto& [ref, element] : handles_[index].current) {
      if (element.ref.text() == own_ref) return ref;
    }
  }
  return {};
}

void FlauiRefs::write(Handle& handle, const std::string& prefix, const Branch& branch,
                      std::string& text) {
  const Element& element = branch.element;
  const std::string role = flaui_role(branch.own_role());
  const std::string name = flaui_name(branch);
  if (name.empty() &&
      (role == "element" ||
       Roles{Role::Thumb, Role::ScrollBar, Role::Separator, Role::TitleBar}.has(element.node.role)))
    return;
  // As in the original, a ref is the control's position. If another control now has that position,
  // it gets a spare number. Otherwise the same ref could mean either the old or the new control.
  std::size_t number = handle.current.size() + 1;
  if (number > handle.places.size()) handle.places.push_back(element.ref);
  if (handle.places[number - 1] != element.ref)
    number = handle.spares.emplace(element.ref.number, max_flaui_nodes + handle.spares.size() + 1)
                 .first->second;
  const std::string ref = formatted("{}e{}", prefix, number);
  handle.current[ref] = element;
  text +=
      formatted("{:{}}- {}{}{} [ref={}]{}\n", "", element.depth * 2, role, name.empty() ? "" : " ",
                name.empty() ? "" : quote(name), ref, flaui_states(element.node));
  for (const Branch& child : branch.children) write(handle, prefix, child, text);
}

std::string FlauiRefs::snapshot_text(const WholeTree& tree) {
  const std::string prefix = handle_of(tree.window);
  Handle& handle = *std::ranges::find(handles_, tree.window.ref, &Handle::window);
  handle.current.clear();
  std::string text;
  write(handle, prefix, tree.root, text);
  return text;
}

}  // namespace deskhand
