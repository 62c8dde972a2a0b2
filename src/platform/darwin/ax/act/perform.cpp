#include "platform/darwin/ax/act/perform.hpp"

#include <algorithm>

#include "model/refusals.hpp"
#include "platform/darwin/ax/act/scroll.hpp"
#include "platform/darwin/ax/custom_actions.hpp"
#include "platform/darwin/ax/native_id.hpp"
#include "platform/native_action_name.hpp"

namespace deskhand::mac {
namespace {

class Performer {
 public:
  explicit Performer(const Operand& operand)
      : operand_(operand), element_(operand.element), node_(operand.node) {}

  DeliveryTiming perform(Operation operation, std::string_view value) {
    switch (operation) {
      case Operation::Invoke: return invoke();
      case Operation::Toggle: return toggle();
      case Operation::Expand: return expand(true);
      case Operation::Collapse: return expand(false);
      case Operation::Select: return row_roles.has(node_.role) ? select_item(operation) : invoke();
      case Operation::AddToSelection:
      case Operation::RemoveFromSelection: return select_item(operation);
      case Operation::SetValue: return set_value(value);
      case Operation::Focus: return focus(value == keep_caret);
      case Operation::ScrollIntoView: return scroll_into_view(element_);
      case Operation::RunNativeAction: return run_native(std::string(value));
      case Operation::UpdateMenu: throw program_refused("updates a menu only when that opens");
      case Operation::ShowRow:
      case Operation::SelectCells: break;
    }
    throw program_refused("does that only for real input");
  }

 private:
  DeliveryTiming send_action(const AxElement& receiver, const std::string& action) {
    operand_.take_last_look();
    return {receiver.perform(action)};
  }

  DeliveryTiming send_value(const AxElement& receiver, const char* attribute, const Value& value) {
    operand_.take_last_look();
    return {receiver.set(attribute, value)};
  }

  /// Runs the first of the actions that the element lists.
  DeliveryTiming run_listed(const AxElement& receiver, std::initializer_list<const char*> actions) {
    const std::vector<std::string> listed = receiver.action_names();
    for (const char* action : actions) {
      if (std::ranges::count(listed, action) > 0) return send_action(receiver, action);
    }
    throw program_refused("offers no action for this control");
  }

  AxElement child_with_role(std::string_view role) const {
    const std::vector<AxElement> children = element_.elements("AXChildren");
    const auto found = std::ranges::find(children, role, &AxElement::role);
    return found == children.end() ? AxElement() : *found;
  }

  DeliveryTiming invoke() {
    if (node_.native_id.key.find(custom_action_mark) != std::string::npos)
      return run_native(native_action_name(node_.name));
    const bool is_in_open_menu =
        node_.role == Role::MenuItem && !operand_.in_page && !node_.states.has(State::Offscreen);
    const AxElement menu = is_in_open_menu ? element_.parent() : AxElement();
    const DeliveryTiming delivery =
        run_listed(element_, {"AXPress", "AXOpen", "AXConfirm", "AXPick"});
    // The item blinks before its menu closes and its command runs. Closing the menu would cancel
    // that.
    const Deadline blinking = element_.deadline().within(Duration{600});
    while (delivery.answered && menu.role() == "AXMenu" &&
           !menu.bounds().value_or(Rect{}).empty() && !blinking.passed())
      blinking.sleep(Duration{20});
    return delivery;
  }

  DeliveryTiming toggle() {
    DeliveryTiming delivery = run_listed(element_, {"AXPress"});
    // Chromium shows the new state before the page has answered, and the page may refuse it.
    if (operand_.in_page) delivery.hold = Duration{200};
    return delivery;
  }

  DeliveryTiming expand(bool opens) {
    const char* flag = node_.role == Role::TreeItem ? "AXDisclosing" : "AXExpanded";
    // A page's element takes the flag, and its script hears nothing.
    if (!operand_.in_page && element_.can_set(flag))
      return send_value(element_, flag, Value::of_flag(opens));
    if (const AxElement menu = opens || operand_.in_page ? AxElement() : child_with_role("AXMenu"))
      return run_listed(menu, {"AXCancel"});
    if (node_.role == Role::TreeItem)
      throw program_refused("opens and closes this row only for real input");
    const AxElement arrow =
        node_.actions.has(Action::Fill) ? child_with_role("AXButton") : AxElement();
    return run_listed(arrow ? arrow : element_, {"AXPress", "AXShowMenu"});
  }

  /// The container's selection is set where that is possible, because a row's own flag may add to
  /// the selection or replace it.
  DeliveryTiming select_item(Operation operation) {
    const bool replaces = operation == Operation::Select;
    if (replaces && operand_.in_page && element_.lists_action("AXPress"))
      return send_action(element_, "AXPress");
    const AxElement container = element_.enclosing({"AXTable", "AXOutline", "AXList", "AXGrid"});
    for (const char* attribute : {"AXSelectedRows", "AXSelectedChildren"}) {
      if (!container.can_set(attribute)) continue;
      std::vector<Value> items =
          replaces ? std::vector<Value>() : container.attribute(attribute).items();
      std::erase_if(items, [&](const Value& item) { return element_.sibling(item) == element_; });
      if (operation != Operation::RemoveFromSelection) items.push_back(element_.value());
      return send_value(container, attribute, Value::of_items(items));
    }
    if (!element_.can_set("AXSelected"))
      throw program_refused("selects this item only for real input");
    return send_value(element_, "AXSelected",
                      Value::of_flag(operation != Operation::RemoveFromSelection));
  }

  // The value must have the type that the attribute has now.
  DeliveryTiming set_value(std::string_view text) {
    const bool can_set = element_.can_set("AXValue");
    if (!Roles{Role::Slider, Role::Spinner}.has(node_.role)) {
      if (!can_set) throw program_refused("takes this text only from the keyboard");
      return send_value(element_, "AXValue", Value::of_text(text));
    }
    const Attributes about = element_.attributes({"AXValue", "AXMinValue", "AXMaxValue"});
    const double wanted = number_within(text, about["AXMinValue"].number().value_or(0),
                                        about["AXMaxValue"].number().value_or(0));
    if (!can_set) return step_to(wanted);
    return send_value(element_, "AXValue",
                      about["AXValue"].text() ? Value::of_text(text) : Value::of_number(wanted));
  }

  /// The sliders of SwiftUI only step. The steps end at the first value that is not short of
  /// `wanted`.
  DeliveryTiming step_to(double wanted) {
    constexpr int max_steps = 1000;
    const auto current = [&] { return element_.attribute("AXValue").number(); };
    std::optional<double> now = current();
    const char* action = now < wanted ? "AXIncrement" : "AXDecrement";
    if (!now || !element_.lists_action(action))
      throw program_refused("sets this value only for real input");
    const double sign = *now < wanted ? 1 : -1;
    operand_.take_last_look();
    for (int step = 0; step < max_steps && now && (wanted - *now) * sign > 1e-9; ++step) {
      if (!element_.perform(action)) return {.answered = false};
      if (const std::optional<double> before = std::exchange(now, current()); before == now) break;
    }
    return {};
  }

  DeliveryTiming focus(bool keeps_caret) {
    if (!element_.can_set("AXFocused"))
      throw program_refused("does not give this control the focus");
    // A field selects all its text when it gets the focus.
    const Value selection = keeps_caret && node_.role == Role::Edit
                                ? element_.attribute("AXSelectedTextRange")
                                : Value();
    const DeliveryTiming delivery = send_value(element_, "AXFocused", Value::of_flag(true));
    if (delivery.answered && range_in(selection)) element_.set("AXSelectedTextRange", selection);
    return delivery;
  }

  DeliveryTiming run_native(const std::string& name) {
    const std::map<std::string, std::string> actions = native_actions_of(element_);
    if (!actions.contains(name)) throw program_refused("no longer offers this action");
    return send_action(element_, actions.at(name));
  }

  const Operand& operand_;
  const AxElement& element_;
  const Node& node_;
};

}  // namespace

DeliveryTiming perform_on(const Operand& operand, Operation operation, std::string_view value) {
  const Attributes now = operand.element.attributes({"AXRole", "AXEnabled"});
  if (now.text("AXRole").empty()) throw changed_before_sending();
  if (now["AXEnabled"].flag() == false && is_control(operand.node) &&
      operation != Operation::ScrollIntoView)
    throw Error(Code::Disabled, "the control has just been disabled",
                "see its state with `snapshot`");
  DeliveryTiming delivery = Performer(operand).perform(operation, value);
  // A browser updates its tree a moment after its page.
  if (operand.in_page) delivery.lag = Duration{350};
  return delivery;
}

std::map<std::string, std::string> native_actions_of(const AxElement& element) {
  std::map<std::string, std::string> actions;
  for (const std::string& name : element.action_names()) {
    if (name.starts_with("AX")) actions.emplace(native_action_name(name.substr(2)), name);
  }
  for (const CustomAction& action : custom_actions_of(element))
    actions.emplace(native_action_name(action.label), action.name);
  return actions;
}

}  // namespace deskhand::mac
