#include "engine/act/outcome/read_back.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"

namespace deskhand {

bool is_same_value(const Node& node, std::string held, std::string wanted) {
  // Toolkits store line breaks in their own way.
  std::erase(held, '\r');
  std::erase(wanted, '\r');
  if (held == wanted) return true;
  const std::optional<double> number = parse_number(wanted);
  return (Roles{Role::Slider, Role::Spinner}.has(node.role) || node.column) && number &&
         number == parse_number(split(held, ' ').front());
}

bool read_back(Session& session, const ResolvedTarget& target, const Node& now,
               const std::string& wanted, Effect effect) {
  if (now.states.has(State::Password) || !now.value) return true;
  const std::string held =
      now.value_length > max_node_value_length
          ? session.accessibility().read_value(target.snapshot.window, now, session.deadline)
          : *now.value;
  if (is_same_value(now, held, wanted)) return true;
  if (now.column && wanted.starts_with('=') && !held.empty()) {
    session.notes.push_back(
        formatted("{} shows {}", short_label(target.element()), quote(elide_middle(held, 80))));
    return true;
  }
  const std::string holds =
      formatted("{} holds {}", short_label(target.element()),
                now.traits.has(Trait::MaybeMasked) ? formatted("{} characters", now.value_length)
                                                   : quote(elide_middle(held, 80)));
  if (now.value == target.control().value && effect != Effect::Dialog) {
    throw Error(Code::Failed, formatted("the program did not take the value: {}", holds),
                "check the value's form and range")
        .or_headed()
        .after_delivery();
  }
  session.notes.push_back(holds + ", which is not exactly what was set");
  return false;
}

}  // namespace deskhand
