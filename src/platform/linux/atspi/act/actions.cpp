#include "platform/linux/atspi/act/actions.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/act/scroll.hpp"
#include "platform/linux/atspi/act/selecting.hpp"
#include "platform/linux/atspi/act/sender.hpp"
#include "platform/linux/atspi/native_id.hpp"
#include "platform/linux/atspi/read/details.hpp"

namespace deskhand::atspi {
namespace {

class Performer {
 public:
  Performer(CallBatch& batch, const Node& node, std::span<const SeenObject> witnesses)
      : batch_(batch),
        quirks_(batch.quirks),
        node_(node),
        object_(object_of(node.native_id)),
        sender_(batch, witnesses) {}

  DeliveryTiming perform(Operation operation, std::string_view new_value) {
    const std::optional<TableRow> row = table_row_of(node_.native_id);
    const bool is_cell = row || (node_.role == Role::MenuItem && !node_.native_id.route.empty());
    if (is_cell && (operation == Operation::Invoke || operation == Operation::Select) &&
        quirks_.is_option_cell != nullptr && quirks_.is_option_cell(batch_, object_))
      return choose_option_cell();
    switch (operation) {
      case Operation::Invoke: return row ? activate_row(*row) : press(true);
      case Operation::Toggle: return press(false);
      case Operation::Expand:
      case Operation::Collapse:
        return row ? run(row->expander, {"expand or contract"}) : open_or_close(operation);
      case Operation::Select: return row ? select_row(*row) : select();
      case Operation::SetValue: return set_value(std::string(new_value));
      case Operation::ScrollIntoView: return scroll_into_view(batch_, node_);
      case Operation::ShowRow:
        return scroll_to_row(batch_, node_, parse_number(new_value).value_or(0));
      case Operation::UpdateMenu: throw program_refused("updates a menu only when that opens");
      case Operation::AddToSelection:
      case Operation::RemoveFromSelection:
        return set_selected(batch_, sender_, node_, operation == Operation::AddToSelection);
      case Operation::SelectCells:
        throw program_refused("selects a range of cells only for real input");
      case Operation::RunNativeAction: return run_native(new_value);
      case Operation::Focus: break;
    }
    return new_value == keep_caret ? return_focus() : focus();
  }

 private:
  template <typename... Arguments>
  DeliveryTiming send(const Object& object, Arguments... arguments) {
    return sender_.send(object, arguments...);
  }

  DeliveryTiming checked(DeliveryTiming delivery, std::string_view what) const {
    sender_.require_accepted(what);
    return delivery;
  }

  DeliveryTiming run(const Object& object, ActionNames wanted) {
    const std::vector<std::string> names = fetch_action_names(batch_, object);
    std::optional<std::int32_t> index = find_action(names, wanted);
    if (!index && quirks_.translates_action_names && button_roles.has(node_.role) &&
        names.size() == 1)
      index = 0;
    if (!index) throw program_refused("offers no action for this control");
    if (node_.role == Role::Button && quirks_.lacks_click_action != nullptr &&
        quirks_.lacks_click_action(names))
      throw program_refused("runs this button's command only for real input");
    return checked(send(object, action, "DoAction", "i", *index), "turned the action down");
  }

  DeliveryTiming run_native(std::string_view name) {
    const std::vector<std::string> names = native_action_names(batch_, object_);
    const std::optional<std::int32_t> index = find_action(names, {name});
    if (!index) throw program_refused("no longer offers this action");
    DeliveryTiming delivery =
        checked(send(object_, action, "DoAction", "i", *index), "turned the action down");
    delivery.hold = quirks_.button_hold;
    return delivery;
  }

  DeliveryTiming press(bool may_spring_back) {
    DeliveryTiming delivery =
        run(object_, {"click", "press", "toggle", "check", "uncheck", "showmenu", "jump",
                      "activate", "open", "select", "expand", "collapse", "togglepopup",
                      "toggleexpand", "dodefault", "show_location", "default.activate"});
    const bool is_button = node_.role == Role::Button || node_.role == Role::HeaderItem;
    if (is_button || (node_.role == Role::TabItem && !quirks_.selects_by_action))
      delivery.hold = quirks_.button_hold;
    if (node_.role == Role::CheckBox) delivery.hold = quirks_.check_box_hold;
    if (is_button && may_spring_back && node_.actions.has(Action::Toggle))
      delivery.release = quirks_.toggle_button_release;
    return delivery;
  }

  Object parent() {
    Object found;
    batch_.get(object_, accessible, "Parent", into(found));
    batch_.wait();
    return found;
  }

  DeliveryTiming open_or_close(Operation operation) {
    if (node_.role == Role::ComboBox && quirks_.find_combo_box_button != nullptr) {
      const Object button = quirks_.find_combo_box_button(batch_, object_);
      if (!button.is_null()) return {run(button, {"click"}).answered, quirks_.button_hold};
    }
    if (operation == Operation::Collapse && node_.role == Role::MenuItem &&
        !quirks_.press_closes_menu) {
      const Object menu = parent();
      AtspiRole atspi_role = AtspiRole::Invalid;
      batch_.call(menu, accessible, "GetRole", into(atspi_role));
      batch_.wait();
      // Clearing a menu bar's selection would hide the menu, and keep its grab on all input.
      if (atspi_role == AtspiRole::MenuBar)
        throw program_refused("closes this menu only for real input");
      return checked(send(menu, selection, "ClearSelection"), "did not close the menu");
    }
    return press(false);
  }

  DeliveryTiming select_row(const TableRow& row) {
    if (quirks_.selects_rows_by_cell) {
      std::int32_t cell = -1;
      batch_.call(row.table, table, "GetIndexAt", into(cell), "ii", row.index, 0);
      sender_.take_last_look();
      batch_.change(row.table, selection, "ClearSelection", {});
      batch_.wait();
      return checked(send(row.table, selection, "SelectChild", "i", cell),
                     "did not select the row");
    }
    // In a table that allows several selected rows, the earlier rows must be deselected afterwards.
    std::vector<std::int32_t> selected;
    batch_.call(row.table, table, "GetSelectedRows", [&](Reply& reply) {
      constexpr std::size_t max_rows = 1000;
      if (!reply.enter('a')) return;
      while (!reply.at_end() && selected.size() < max_rows) selected.push_back(reply.integer());
    });
    batch_.wait();
    DeliveryTiming delivery = send(row.table, table, "AddRowSelection", "i", row.index);
    if (sender_.was_rejected() && quirks_.cell_toggle_selects_row)
      return select_cell_alone(batch_, sender_, node_);
    if (sender_.was_rejected()) throw program_refused("did not select the row");
    if (!delivery.answered) return delivery;
    for (const std::int32_t other : selected) {
      if (other != row.index) batch_.change(row.table, table, "RemoveRowSelection", {}, "i", other);
    }
    batch_.wait();
    return delivery;
  }

  /// A person's double click selects the row first, and many handlers act on the selected row.
  DeliveryTiming activate_row(const TableRow& row) {
    if (node_.actions.has(Action::Select) && !node_.states.has(State::Selected)) {
      try {
        if (const DeliveryTiming delivery = select_row(row); !delivery.answered) return delivery;
      } catch (const Error& error) {
        // A table that allows no selection can still activate its rows.
        if (error.code != Code::NotInvokable) throw;
      }
    }
    return run(object_, {"activate"});
  }

  DeliveryTiming choose_option_cell() {
    const DeliveryTiming delivery = focus();
    return delivery.answered ? run(object_, {"activate"}) : delivery;
  }

  std::optional<Object> combo_box_around() {
    const std::vector<Object> lineage = batch_.lineages({object_}).front();
    std::vector<AtspiRole> atspi_roles(lineage.size());
    for (std::size_t index = 0; index < lineage.size(); ++index)
      batch_.call(lineage[index], accessible, "GetRole", into(atspi_roles[index]));
    batch_.wait();
    const auto box = std::ranges::find(atspi_roles, AtspiRole::ComboBox);
    return box == atspi_roles.end()
               ? std::nullopt
               : std::optional(lineage[static_cast<std::size_t>(box - atspi_roles.begin())]);
  }

  bool is_in_multiple_selection() {
    if (node_.role != Role::ListItem) return false;
    AtspiStates atspi_states;
    batch_.call(parent(), accessible, "GetState", into(atspi_states));
    batch_.wait();
    return atspi_states.has(AtspiState::Multiselectable);
  }

  DeliveryTiming select() {
    const bool is_pressed =
        node_.role == Role::RadioButton || node_.role == Role::MenuItem ||
        (quirks_.selects_by_action && !fetch_action_names(batch_, object_).empty());
    if (is_pressed && node_.column && quirks_.cell_toggle_selects_row)
      return select_cell_alone(batch_, sender_, node_);
    // Where several options can be selected, an option's action toggles that option.
    if (is_pressed && !is_in_multiple_selection()) return press(false);
    Object container = parent();
    if (quirks_.selects_through_combo_box) container = combo_box_around().value_or(container);
    Interfaces interfaces;
    std::int32_t index = -1;
    batch_.call(container, accessible, "GetInterfaces", into(interfaces));
    batch_.call(object_, accessible, "GetIndexInParent", into(index));
    batch_.wait();
    if (!interfaces.has(Interface::Selection) || index < 0) return press(false);
    if (quirks_.selects_by_toggling && is_in_multiple_selection())
      return select_by_toggling(batch_, sender_, node_, container);
    const bool is_row = row_roles.has(node_.role);
    if (is_row && quirks_.index_for_selection != nullptr)
      index = quirks_.index_for_selection(batch_, container, index);
    DeliveryTiming delivery =
        checked(send(container, selection, "SelectChild", "i", index), "did not select it");
    delivery.hold = quirks_.selection_hold;
    if (is_row && delivery.answered) deselect_others(container, index);
    return delivery;
  }

  void deselect_others(const Object& list, std::int32_t index) {
    std::int32_t selected = 0;
    batch_.get(list, selection, "NSelectedChildren", into(selected));
    batch_.wait();
    // A browser may not have counted the new item yet.
    if (selected == 0 ||
        (selected == 1 && !(quirks_.tree_lag > Duration{0} && is_in_multiple_selection())))
      return;
    batch_.change(list, selection, "ClearSelection", {});
    batch_.change(list, selection, "SelectChild", {}, "i", index);
    batch_.wait();
  }

  DeliveryTiming set_number(const std::string& text_form) {
    double minimum = 0;
    double maximum = 0;
    batch_.get(object_, value, "MinimumValue", [&](Reply& reply) { minimum = reply.real(); });
    batch_.get(object_, value, "MaximumValue", [&](Reply& reply) { maximum = reply.real(); });
    batch_.wait();
    // The reply is ignored, because it can be an error although the value was set, as in Qt 5. The
    // engine reads the value back.
    return send(object_, properties, "Set", "ssv", value, "CurrentValue", "d",
                number_within(text_form, minimum, maximum));
  }

  DeliveryTiming set_value(const std::string& new_value) {
    if (node_.role == Role::Slider || node_.role == Role::Spinner) {
      // A spin box can display any text that it is given and keep its old number. Only a spin box
      // that shows no number, such as a date or time field, is therefore given text.
      const bool shows_number = !node_.value || parse_number(split(*node_.value, ' ').front());
      if (shows_number || parse_number(trim(new_value))) return set_number(new_value);
    }
    return checked(send(object_, editable_text, "SetTextContents", "s", new_value.c_str()),
                   "did not take the text");
  }

  DeliveryTiming focus() {
    if (!quirks_.focus_refusal.empty()) {
      Error error(Code::NotInvokable, std::string(quirks_.focus_refusal));
      // A click only puts the caret in a field, but it would operate any other control.
      if (Roles{Role::Edit, Role::Spinner}.has(node_.role)) throw std::move(error).or_headed();
      error.hint = "reach the control with `key Tab`, or work it with `click`";
      throw std::move(error);
    }
    if (node_.role == Role::Spinner && quirks_.spin_buttons_need_click_for_focus)
      throw Error(Code::NotInvokable, "only a click gives this spin box the focus").or_headed();
    return checked(send(object_, component, "GrabFocus"), "did not give it the focus");
  }

  DeliveryTiming return_focus() {
    if (!quirks_.focus_selects_all_text || !Roles{Role::Edit, Role::Spinner}.has(node_.role))
      return focus();
    std::int32_t caret = -1;
    std::int32_t begin = 0;
    std::int32_t end = 0;
    batch_.get(object_, text, "CaretOffset", into(caret));
    batch_.call(
        object_, text, "GetSelection",
        [&](Reply& reply) {
          begin = reply.integer();
          end = reply.integer();
        },
        "i", 0);
    batch_.wait();
    const DeliveryTiming delivery = focus();
    if (!delivery.answered || caret < 0) return delivery;
    batch_.change(object_, text, "SetCaretOffset", {}, "i", caret);
    if (begin < end) batch_.change(object_, text, "AddSelection", {}, "ii", begin, end);
    batch_.wait();
    return delivery;
  }

  CallBatch& batch_;
  const Quirks& quirks_;
  const Node& node_;
  Object object_;
  Sender sender_;
};

}  // namespace

DeliveryTiming perform(CallBatch& batch, const Node& node, Operation operation,
                       std::string_view new_value, std::span<const SeenObject> witnesses) {
  require_sendable(batch.quirks, new_value);
  const bool is_in_sheet = node.native_id.route.ends_with(sheet_route) ||
                           (node.traits.has(Trait::Sheet) && operation == Operation::SelectCells);
  if (is_in_sheet)
    return batch.quirks.perform_on_sheet(batch, node, operation, std::string(new_value));
  DeliveryTiming delivery = Performer(batch, node, witnesses).perform(operation, new_value);
  delivery.lag = batch.quirks.tree_lag;
  return delivery;
}

}  // namespace deskhand::atspi
