#include "platform/windows/accessibility/java/actions.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "model/refusals.hpp"
#include "platform/windows/accessibility/action_names.hpp"
#include "platform/windows/accessibility/java/keys.hpp"
#include "platform/windows/accessibility/java/rows.hpp"
#include "platform/windows/accessibility/java/scrolling.hpp"
#include "platform/windows/accessibility/selection_errors.hpp"

namespace deskhand::win::java {
namespace {

Error control_has_gone() {
  return {Code::StaleRef, "the control has just gone", "take a fresh ref from `snapshot`"};
}

/// The first action is a button's click, and opens or closes a combo box or a row of a tree.
std::string first_action_of(const Object& control) {
  const std::vector<std::string> names = control.action_names();
  if (names.empty()) throw program_refused("offers no action for this control");
  return names.front();
}

bool is_highlighted(const Info& item) {
  return item.is("armed") || (item.role == "menu" && item.is("checked"));
}

/// Returns the index of the menu's highlighted item, or -1. The search starts at `likely`.
int highlighted_item(const Object& menu, int count, int likely) {
  for (int step = 0; step < count; ++step) {
    if (is_highlighted(menu.child((likely + step) % count).info())) return (likely + step) % count;
  }
  return -1;
}

/// Closes every open menu. A menu bar does that when its selection is cleared.
void close_menus(const Object& menu) {
  Object outer = menu.parent();
  while (outer && outer.info().role == "menu") outer = outer.parent();
  if (outer.info().role == "menu bar") outer.clear_selection();
}

class Performer {
 public:
  Performer(const ActionTarget& target, const std::function<void()>& last_check)
      : target_(target),
        key_(control_key_of(target.node.native_id)),
        control_(control_with(target.channel, key_.serial)),
        last_check_(last_check) {}

  void perform(Operation operation, std::string_view value) {
    if (!control_) throw control_has_gone();
    switch (operation) {
      case Operation::Invoke:
      case Operation::Toggle: press(); break;
      case Operation::Select: select(); break;
      case Operation::Expand:
      case Operation::Collapse: set_expanded(operation == Operation::Expand); break;
      case Operation::SetValue: set_value(value); break;
      case Operation::Focus: focus(); break;
      case Operation::ScrollIntoView: scroll_into_view(target_); break;
      case Operation::AddToSelection:
      case Operation::RemoveFromSelection:
        change_selection(operation == Operation::AddToSelection);
        break;
      case Operation::SelectCells: throw program_refused("cannot be asked to select a range");
      case Operation::RunNativeAction: run_named_action(value); break;
      case Operation::ShowRow: throw program_refused("cannot be asked to show a row");
      case Operation::UpdateMenu: throw program_refused("updates a menu only when that opens");
    }
  }

  bool has_sent() const { return has_sent_; }

 private:
  /// Call this directly before the step that the program acts on.
  void commit() {
    last_check_();
    has_sent_ = true;
  }

  void run_first_action(const Object& control) { run_action(control, first_action_of(control)); }

  void run_named_action(std::string_view wanted) {
    const std::vector<std::string> names = control_.action_names();
    const auto name = std::ranges::find(names, wanted, action_name_of);
    if (name == names.end()) throw changed_before_sending();
    // A button's only action is its click, which must not hold up the bridge.
    if (names.size() == 1 && target_.node.actions.has_any({Action::Invoke, Action::Toggle})) {
      press();
    } else {
      run_action(control_, *name);
    }
  }

  void run_action(const Object& control, const std::string& name) {
    commit();
    // The bridge also reports a failure if the program's handler throws an exception.
    if (!control.do_action(name))
      throw Error(Code::Failed, "the program did not complete the action", "see `snapshot`");
  }

  void press() {
    const bool is_item = target_.node.role == Role::MenuItem;
    if (!target_.keeps_focus && (is_item || control_.info().is("focusable"))) {
      PostedKeys keys(target_.channel, target_.window);
      if (keys.is_active() && (is_item ? choose_menu_item(keys) : press_space(keys))) return;
    }
    run_first_action(control_);
  }

  bool press_space(PostedKeys& keys) {
    // A field that refuses its value keeps the focus, and then a person's click does nothing.
    if (!keys.focus(control_)) throw program_refused("does not let the control take the focus");
    commit();
    const auto is_pressed = [&] { return control_.info().is("pressed"); };
    keys.press(VK_SPACE);
    try {
      keys.await(is_pressed);
    } catch (const Error&) {
      keys.release(VK_SPACE);
      throw;
    }
    keys.release(VK_SPACE);
    keys.await([&] { return !is_pressed(); });
    return true;
  }

  /// Many programs rebuild a menu's items when the menu opens. The only item with the same name is
  /// then the item that a person would choose.
  void follow_rebuilt_item(const Object& menu, int count) {
    const Info old = control_.info();
    if (old.index_in_parent >= 0) return;
    std::vector<Object> namesakes;
    for (int index = 0; index < count; ++index) {
      Object item = menu.child(index);
      if (item.info().name == old.name) namesakes.push_back(std::move(item));
    }
    if (namesakes.size() != 1) throw control_has_gone();
    control_ = std::move(namesakes.front());
  }

  /// Returns whether the menu is open and takes keys. Swing arranges that only if the outer menus
  /// were opened first.
  bool open_menu(const PostedKeys& keys, const Object& menu) const {
    if (menu.info().role == "menu") {
      const Object outer = menu.parent();
      if (outer.info().role == "menu" && !open_menu(keys, outer)) return false;
      menu.do_action(first_action_of(menu));
    }
    // An open menu takes the keys by moving the focus to its root pane. A context menu in a window
    // of its own uses the root pane of the frame.
    Object own_pane = menu.parent();
    while (own_pane && own_pane.info().role != "root pane") own_pane = own_pane.parent();
    const Object frames_pane = keys.frame().child(0);
    return keys.await(
        [&] { return own_pane.info().is("focused") || frames_pane.info().is("focused"); });
  }

  /// Opens the item's menu, and moves the highlight to the item. Returns whether that worked.
  bool highlight_item(const PostedKeys& keys, const Object& menu) {
    if (!open_menu(keys, menu)) return false;
    const int count = menu.info().child_count;
    follow_rebuilt_item(menu, count);
    if (!control_.info().is("enabled"))
      throw Error(Code::Disabled, "the program disabled the item when its menu opened");
    int current = highlighted_item(menu, count, 0);
    for (int step = 0; step < count && !is_highlighted(control_.info()); ++step) {
      keys.tap(VK_DOWN);
      const int earlier = current;
      if (!keys.await([&] {
            current = highlighted_item(menu, count, earlier + 1);
            return current != earlier && current != -1;
          }))
        return false;
    }
    return is_highlighted(control_.info());
  }

  bool choose_menu_item(const PostedKeys& keys) {
    const Object menu = control_.parent();
    if (const std::string role = menu.info().role; role != "menu" && role != "popup menu")
      return false;
    try {
      if (!highlight_item(keys, menu)) {
        close_menus(menu);
        return false;
      }
      commit();
    } catch (const Error& error) {
      if (error.code == Code::StaleRef || error.code == Code::Disabled) close_menus(menu);
      throw;
    }
    keys.tap(VK_RETURN);
    keys.await([&] { return !is_highlighted(control_.info()); });
    return true;
  }

  void select() {
    if (target_.node.role == Role::RadioButton || target_.node.role == Role::MenuItem) {
      press();
    } else if (key_.position.empty()) {
      const Object tabs = control_.parent();
      const int index = control_.info().index_in_parent;
      commit();
      tabs.add_selection(index);
    } else if (const Role role = role_of(control_.info()); role == Role::ComboBox) {
      choose_option();
    } else if (role == Role::Tree) {
      select_tree_row();
    } else {
      const int columns = role == Role::Table ? control_.table_size().columns : 1;
      const bool has_selection = static_cast<bool>(control_.first_selected());
      commit();
      if (has_selection) control_.clear_selection();
      control_.add_selection(key_.position.front() * columns);
    }
  }

  void change_selection(bool adds) {
    const Info info = control_.info();
    const Role role = role_of(info);
    if (key_.position.empty() || role == Role::ComboBox ||
        (adds && role == Role::List && !info.is("multiselectable") && control_.first_selected()))
      throw has_single_selection();
    const bool is_tree = role == Role::Tree;
    const Object list =
        tree_row(std::span(key_.position).first(is_tree ? key_.position.size() - 1 : 0));
    const int columns = role == Role::Table ? control_.table_size().columns : 1;
    const int index = is_tree ? key_.position.back() : key_.position.front() * columns;
    if (!is_tree && list.is_child_selected(index) == adds) return;
    commit();
    // A table that selects rows ignores a removal, and adding toggles the row.
    if (adds || role == Role::Table) {
      list.add_selection(index);
    } else {
      list.remove_selection(index);
    }
  }

  /// The bridge's own way first chooses no option, which a person cannot do and handlers do not
  /// expect. So the option is chosen with a key in the open list.
  void choose_option() {
    if (target_.keeps_focus) throw program_refused("takes an option only if the focus may move");
    const int index = key_.position.front();
    const Object receiver = field();
    const bool is_editable = !receiver.is_same(control_);
    PostedKeys keys(target_.channel, target_.window);
    if (!keys.is_active() || !keys.focus(receiver))
      throw program_refused("does not let the combo box take the focus");
    const std::string toggle = first_action_of(control_);
    const auto is_open = [&] { return control_.info().is("expanded"); };
    const auto close = [&] { return is_open() && control_.do_action(toggle); };
    if (!is_open() && !(control_.do_action(toggle) && is_open()))
      throw program_refused("does not open the list");
    // Enter chooses the highlighted option, except in an editable box. There the Down key chooses
    // the option after the highlighted option.
    const Object list = list_of_combo_box(control_);
    list.clear_selection();
    if (const int highlight = is_editable ? index - 1 : index; highlight >= 0)
      list.add_selection(highlight);
    try {
      commit();
    } catch (const Error&) {
      close();
      throw;
    }
    keys.tap(is_editable ? VK_DOWN : VK_RETURN);
    keys.await([&] { return is_editable ? control_.is_child_selected(index) : !is_open(); });
    close();
  }

  Object tree_row(std::span<const int> position) const {
    Object row = control_.borrow();
    for (const int index : position) row = row.child(index);
    if (!row) throw control_has_gone();
    return row;
  }

  void select_tree_row() {
    constexpr int max_selected_rows = 200;
    const Object parent = tree_row(std::span(key_.position).first(key_.position.size() - 1));
    commit();
    for (int count = 0; count < max_selected_rows; ++count) {
      const Object selected = control_.active_descendant();
      const Info info = selected.info();
      if (!info.is("selected")) break;
      selected.parent().remove_selection(info.index_in_parent);
    }
    parent.add_selection(key_.position.back());
  }

  void set_expanded(bool open) {
    const Object control = tree_row(key_.position);
    const Info info = control.info();
    if (info.is(info.role == "menu" ? "checked" : "expanded") == open) return;
    // Java would close the popup at once, or bring the window forward.
    if (open && key_.position.empty() &&
        process_of(GetForegroundWindow()) != process_of(target_.window))
      throw program_refused("keeps a menu or a list open only while its window is in front");
    if (info.role != "menu" || open) {
      run_first_action(control);
      return;
    }
    commit();
    // Clearing a menu's selection closes its submenus.
    control.parent().clear_selection();
  }

  /// Returns the control that takes the text and the focus.
  Object field() const {
    const bool is_composite = Roles{Role::Spinner, Role::ComboBox}.has(role_of(control_.info()));
    Object inner = is_composite ? field_inside(control_) : control_.none();
    return inner ? std::move(inner) : control_.borrow();
  }

  double number_in_range(std::string_view value) const {
    return number_within(value, control_.number(PackageType::MinimumValue).value_or(0),
                         control_.number(PackageType::MaximumValue).value_or(0));
  }

  void set_value(std::string_view value) {
    if (target_.node.role == Role::Slider) {
      step_slider(number_in_range(value));
      return;
    }
    const std::wstring text = wide(value);
    if (text.size() >= LongText().size()) {
      throw program_refused(formatted("takes at most {} characters through the Java Access Bridge",
                                      LongText().size() - 1));
    }
    const Object receiver = field();
    commit();
    if (!receiver.set_text(text))
      throw Error(Code::Failed, "the program did not take the text", "--headed types it");
  }

  /// The bridge cannot set a number. It can only move a slider by 1, as an arrow key does.
  void step_slider(double wanted) {
    constexpr double max_steps = 2000;
    const double steps =
        std::round(wanted - control_.number(PackageType::CurrentValue).value_or(0));
    if (std::abs(steps) > max_steps) {
      throw Error(
          Code::NotInvokable,
          formatted("a Java slider moves in steps of 1, and at most {} at a time", max_steps),
          "`drag` it, or fill it with a nearer number first");
    }
    commit();
    control_.do_action(steps > 0 ? "increment" : "decrement", static_cast<int>(std::abs(steps)));
  }

  void focus() {
    const Object receiver = target_.node.role == Role::TabItem ? control_.parent() : field();
    if (!receiver.info().is("focusable")) throw program_refused("gives this control no focus");
    commit();
    receiver.request_focus();
  }

  const ActionTarget& target_;
  ControlKey key_;
  Object control_;
  const std::function<void()>& last_check_;
  bool has_sent_ = false;
};

}  // namespace

DeliveryTiming perform_operation(const ActionTarget& target, Operation operation,
                                 std::string_view value, const std::function<void()>& last_check) {
  Performer performer(target, last_check);
  try {
    performer.perform(operation, value);
  } catch (Error& error) {
    if (!performer.has_sent()) throw std::move(error).before_delivery();
    if (error.code != Code::Unresponsive) throw std::move(error).after_delivery();
    return {.answered = false};
  }
  return {};
}

}  // namespace deskhand::win::java
