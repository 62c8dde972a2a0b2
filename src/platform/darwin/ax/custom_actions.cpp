#include "platform/darwin/ax/custom_actions.hpp"

#include "base/text.hpp"

namespace deskhand::mac {

std::vector<CustomAction> custom_actions_of(const AxElement& element) {
  // A name has the form "Name:Close\nTarget:0x0\nSelector:(null)".
  constexpr std::string_view prefix = "Name:";
  std::vector<CustomAction> actions;
  for (const std::string& name : element.action_names()) {
    if (name.starts_with("AX")) continue;
    std::string label = element.action_description(name);
    if (label.empty())
      label = split(name, '\n').front().substr(name.starts_with(prefix) ? prefix.size() : 0);
    actions.push_back({name, label});
  }
  return actions;
}

}  // namespace deskhand::mac
