#include "platform/linux/atspi/act/actions.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "platform/linux/atspi/act/scroll.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/tree_builder.hpp"
#include "platform/linux/atspi/sockets.hpp"
#include "platform/linux/atspi/toolkits/libreoffice_calc.hpp"

namespace deskhand::atspi {
namespace {

/// A button shows itself pressed for a while, and loses a second press that comes meanwhile. GTK
/// 4.8 and Qt 5 act only at the end of that time. In GTK 3, programs such as galculator do the same
/// with toggle buttons.
constexpr Duration gtk4_press{285};
constexpr Duration qt_press{135};
constexpr Duration gtk3_toggle_press{135};

class Performer {
 public:
  Performer(const Program& program, const Node& node, Deadline deadline)
      : program_(program),
        node_(node),
        object_(object_of(node.native_id)),
        deadline_(deadline),
        batch_(program, deadline) {}

  DeliveryTiming perform(Operation operation, std::string_view new_value) {
    const std::optional<TableRow> row = table_row_of(node_.native_id);
    switch (operation) {
      case Operation::Invoke: return row ? run(object_, {"activate"}) : press(true);
      case Operation::Toggle: return press(false);
      case Operation::Expand:
      case Operation::Collapse:
        return row ? run(row->expander, {"expand or contract"}) : open_or_close(operation);
      case Operation::Select: return row ? select_row(*row) : select();
      case Operation::SetValue: return set_value(std::string(new_value));
      case Operation::ScrollIntoView: return scroll_into_view(program_, node_, deadline_);
      case Operation::ShowRow:
        return scroll_to_row(program_, node_, parse_number(new_value).value_or(0), deadline_);
      case Operation::UpdateMenu: throw program_refused("updates a menu only when that opens");
      case Operation::Focus: break;
    }
    return focus();
  }

 private:
  /// Makes the one call that changes something, and learns whether the program got to it.
  template <typename... Arguments>
  DeliveryTiming send(const Object& object, const char* interface, const char* member,
                      Arguments... arguments) {
    // A handler that runs a modal loop stops ATK from serving the connection that carried the
    // call, for as long as the dialog is open. So each call has a connection of its own.
    Bus own = object.bus == program_.bus_name ? take_socket(program_.direct_address) : nullptr;
    const Object root{object.bus, root_path};
    std::vector<Object> windows;
    if (own) {
      batch_.call(root, accessible, "GetChildren",
                  [&](Reply& reply) { windows = reply.objects(); });
      batch_.wait();
    }
    bool replied = false;
    bool rejected = false;
    bool alive = false;
    bool has_new_window = false;
    Pipeline calls;
    const auto ping = [&] {
      calls.call(program_.shared, root, accessible, own ? "GetChildren" : "GetRole",
                 [&](Reply& reply) {
                   alive = true;
                   if (own)
                     has_new_window = std::ranges::any_of(reply.objects(), [&](const Object& now) {
                       return std::ranges::find(windows, now) == windows.end();
                     });
                 });
    };
    const auto on_reply = [&](Reply& reply) {
      replied = true;
      rejected = reply.failed() ? !reply.callee_left() : !reply.at_end() && !reply.boolean();
      // ATK replies before it acts, so only an answer to a later call shows that it has.
      if (own) ping();
    };
    deadline_.check();
    calls.call(own ? own.get() : program_.shared, object, interface, member, on_reply,
               arguments...);
    // Qt 5 replies after it has acted, which in a modal loop is never, but it serves later calls.
    if (!own) ping();
    try {
      calls.wait(deadline_, unresponsive_after, [&] { return alive; });
      // A program that is still busy may be about to open a dialog.
      if (own && is_gtk3(program_.toolkit) && (has_new_window || !alive)) {
        keep_socket_open(own);
      } else if (own && alive && is_served(own, root)) {
        leave_socket(program_.direct_address, std::move(own));
      }
    } catch (Error& error) {
      throw std::move(error).after_delivery();
    }
    rejected_ = replied && rejected;
    return {.answered = alive};
  }

  bool is_served(const Bus& connection, const Object& root) {
    bool is_answered = false;
    Pipeline calls;
    calls.call(connection.get(), root, accessible, "GetRole",
               [&](Reply& role) { is_answered = !role.failed(); });
    calls.wait(deadline_, Deadline::max_block_time);
    return is_answered;
  }

  DeliveryTiming checked(DeliveryTiming delivery, std::string_view what) const {
    if (rejected_) throw program_refused(what);
    return delivery;
  }

  DeliveryTiming run(const Object& object, ActionNames wanted) {
    const std::optional<std::int32_t> index = find_action(batch_, object, wanted);
    if (!index) throw program_refused("offers no action for this control");
    return checked(send(object, action, "DoAction", "i", *index), "turned the action down");
  }

  DeliveryTiming press(bool may_spring_back) {
    DeliveryTiming delivery =
        run(object_,
            {"click", "press", "toggle", "check", "uncheck", "showmenu", "jump", "activate", "open",
             "select", "expand", "collapse", "togglepopup", "toggleexpand", "dodefault"});
    const bool is_button = node_.role == Role::Button || node_.role == Role::HeaderItem;
    if (program_.toolkit == Toolkit::Gtk4 && is_button) delivery.hold = gtk4_press;
    if (program_.toolkit == Toolkit::Qt && (is_button || node_.role == Role::CheckBox)) {
      delivery.hold = qt_press;
    }

    if (is_gtk3(program_.toolkit) && is_button && may_spring_back &&
        node_.actions.has(Action::Toggle)) {
      delivery.hold = gtk3_toggle_press;
    }
    return delivery;
  }

  Object parent() {
    Object found;
    batch_.get(object_, accessible, "Parent", into(found));
    batch_.wait();
    return found;
  }

  DeliveryTiming open_or_close(Operation operation) {
    if (node_.role == Role::ComboBox && program_.toolkit == Toolkit::Gtk4) {
      // The button that opens it is the first thing inside, or inside that.
      Object inner = object_;
      for (int level = 0; level < 2 && (level == 0 || !find_action(batch_, inner, {"click"}));
           ++level) {
        batch_.call(Object(inner), accessible, "GetChildAtIndex", into(inner), "i", 0);
        batch_.wait();
      }
      return {run(inner, {"click"}).answered, gtk4_press};
    }
    if (operation == Operation::Collapse && node_.role == Role::MenuItem &&
        program_.toolkit != Toolkit::Qt) {
      // GTK 3 would hide a menu bar's menu, and keep its grab on the whole desktop's input.
      const Object menu = parent();
      AtspiRole atspi_role = AtspiRole::Invalid;
      batch_.call(menu, accessible, "GetRole", into(atspi_role));
      batch_.wait();
      if (atspi_role == AtspiRole::MenuBar)
        throw program_refused("closes this menu only for real input");
      return checked(send(menu, selection, "ClearSelection"), "did not close the menu");
    }
    return press(false);
  }

  DeliveryTiming select_row(const TableRow& row) {
    if (program_.toolkit == Toolkit::Java) {
      // Its tables select only cells, and a cell takes its row with it.
      std::int32_t cell = -1;
      batch_.call(row.table, selection, "ClearSelection", {});
      batch_.call(row.table, table, "GetIndexAt", into(cell), "ii", row.index, 0);
      batch_.wait();
      return checked(send(row.table, selection, "SelectChild", "i", cell),
                     "did not select the row");
    }
    // Adding to a selection of several would leave the earlier rows in it.
    std::vector<std::int32_t> selected;
    batch_.call(row.table, table, "GetSelectedRows", [&](Reply& reply) {
      constexpr std::size_t max_rows = 1000;
      if (!reply.enter('a')) return;
      while (!reply.at_end() && selected.size() < max_rows) selected.push_back(reply.integer());
    });
    batch_.wait();
    DeliveryTiming delivery = send(row.table, table, "AddRowSelection", "i", row.index);
    // Qt 5 selects no rows in a view that selects cells, and there the cell's action does it.
    if (rejected_ && program_.toolkit == Toolkit::Qt) return run(object_, {"toggle"});
    if (rejected_) throw program_refused("did not select the row");
    if (!delivery.answered) return delivery;
    for (const std::int32_t other : selected) {
      if (other != row.index) batch_.call(row.table, table, "RemoveRowSelection", {}, "i", other);
    }
    batch_.wait();
    return delivery;
  }

  /// Selecting in the list of a Java combo box moves the highlight, and leaves the choice as it
  /// was.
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

  DeliveryTiming select() {
    const bool is_pressed = node_.role == Role::RadioButton || node_.role == Role::MenuItem ||
                            program_.toolkit == Toolkit::Qt || is_browser(program_.toolkit);
    if (is_pressed) return press(false);
    Object container = parent();
    if (program_.toolkit == Toolkit::Java) container = combo_box_around().value_or(container);
    Interfaces interfaces;
    std::int32_t index = -1;
    batch_.call(container, accessible, "GetInterfaces",
                [&](Reply& reply) { interfaces = read_interfaces(reply); });
    batch_.call(object_, accessible, "GetIndexInParent", into(index));
    batch_.wait();
    if (!interfaces.has(Interface::Selection) || index < 0) return press(false);
    return checked(send(container, selection, "SelectChild", "i", index), "did not select it");
  }

  DeliveryTiming set_number(const std::string& text_form) {
    double lowest = 0;
    double highest = 0;
    batch_.get(object_, value, "MinimumValue", [&](Reply& reply) { lowest = reply.real(); });
    batch_.get(object_, value, "MaximumValue", [&](Reply& reply) { highest = reply.real(); });
    batch_.wait();
    // Qt 5 answers with an error even where it has set the value; reading it back decides.
    return send(object_, properties, "Set", "ssv", value, "CurrentValue", "d",
                number_within(text_form, lowest, highest));
  }

  DeliveryTiming set_value(const std::string& new_value) {
    if (node_.role == Role::Slider || node_.role == Role::Spinner) {
      // Qt 5 would show any text in a spin box, and keep its number. Dates and times have none.
      const bool shows_number = !node_.value || parse_number(split(*node_.value, ' ').front());
      if (shows_number || parse_number(trim(new_value))) return set_number(new_value);
    }
    return checked(send(object_, editable_text, "SetTextContents", "s", new_value.c_str()),
                   "did not take the text");
  }

  DeliveryTiming focus() {
    if (program_.toolkit == Toolkit::Gtk4) {
      throw Error(Code::NotInvokable, "GTK 4 does not move the focus for accessibility clients",
                  Roles{Role::Edit, Role::Spinner}.has(node_.role)
                      ? "add --headed to click into the field"
                      : "reach the control with `key Tab`, or work it with `click`");
    }
    return checked(send(object_, component, "GrabFocus"), "did not give it the focus");
  }

  const Program& program_;
  const Node& node_;
  Object object_;
  Deadline deadline_;
  CallBatch batch_;
  /// The last `send` got an error or a plain "no".
  bool rejected_ = false;
};

}  // namespace

DeliveryTiming perform(const Program& program, const Node& node, Operation operation,
                       std::string_view new_value, Deadline deadline) {
  // D-Bus carries neither NUL nor, in sd-bus, Unicode's noncharacters.
  const bool can_be_sent = std::ranges::none_of(decode_utf8(new_value), [](char32_t c) {
    return c == 0 || (c >= 0xFDD0 && c <= 0xFDEF) || (c & 0xFFFEU) == 0xFFFE;
  });
  if (!can_be_sent) {
    throw Error(Code::BadArgument, "the text has a NUL or a Unicode noncharacter in it",
                "leave that character out");
  }
  if (node.native_id.route.ends_with(sheet_route))
    return perform_on_sheet(program, node, operation, std::string(new_value), deadline);
  DeliveryTiming delivery = Performer(program, node, deadline).perform(operation, new_value);
  // Chromium 156 updates its tree every 150 ms, and every 350 while a page loads.
  if (is_browser(program.toolkit)) delivery.lag = Duration{350};
  return delivery;
}

}  // namespace deskhand::atspi
