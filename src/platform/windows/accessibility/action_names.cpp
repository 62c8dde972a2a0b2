#include "platform/windows/accessibility/action_names.hpp"

#include "base/text.hpp"

namespace deskhand::win {

std::vector<StandardAction> standard_actions_of(const Node& node) {
  std::vector<StandardAction> actions;
  if (node.actions.has(Action::Invoke)) actions.push_back({"invoke", Operation::Invoke});
  if (node.actions.has(Action::Toggle)) actions.push_back({"toggle", Operation::Toggle});
  if (node.actions.has(Action::Select)) actions.push_back({"select", Operation::Select});
  if (node.actions.has(Action::Expand)) {
    actions.push_back(node.states.has(State::Expanded)
                          ? StandardAction{"collapse", Operation::Collapse}
                          : StandardAction{"expand", Operation::Expand});
  }
  return actions;
}

std::string action_name_of(std::string_view words) {
  std::string name;
  for (const char byte : trim(words)) {
    const bool is_gap = byte == ' ' || byte == '_' || byte == '-';
    const bool starts_word =
        byte >= 'A' && byte <= 'Z' && !name.empty() && name.back() >= 'a' && name.back() <= 'z';
    if ((is_gap || starts_word) && !name.ends_with('-')) name += '-';
    if (!is_gap) name += byte;
  }
  return lower_case(name);
}

}  // namespace deskhand::win
