#include "platform/windows/accessibility/java/nodes.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"

namespace deskhand::win::java {
namespace {

RawNode named_node(const Info& info, Role role) {
  RawNode raw{{.role = role, .name = info.name, .description = info.description}};
  Node& node = raw.node;
  if (!info.bounds.empty()) node.bounds = info.bounds;
  node.traits.set(Trait::FileChooserWithNameField, info.role == "file chooser");
  // Swing draws a text as HTML if the text starts with this tag.
  for (const std::string& text : {info.name, info.description}) {
    if (lower_case(slice(text, 0, 6)) == "<html>") node.traits.set(Trait::Markup);
  }
  return raw;
}

void add_text(Node& node, const Object& field, const Info& info) {
  const int length = field.text_length();
  const bool is_editable = info.is("editable");
  node.actions.set(Action::Fill, is_editable);
  node.states.set(State::ReadOnly, !is_editable);
  node.traits.set(Trait::Multiline, info.is("multiple line"));
  // An editor pane describes itself by its content type.
  if (info.description.starts_with("text/")) node.description.clear();
  if (info.role == "password text") {
    node.states.set(State::Password);
    node.password_length = static_cast<std::size_t>(length);
    return;
  }
  if (const UnitSpan span = info.is("focused") ? field.text_selection() : UnitSpan{};
      span.begin < span.end) {
    const std::size_t end = std::min(span.end, span.begin + (2 * max_selected_length));
    node.selected_text = shortened_selection(
        plain_text(field.text(static_cast<int>(span.begin), static_cast<int>(end))));
  }
  constexpr int half = max_node_value_length / 2;
  if (length <= 2 * half) {
    set_value(node, field.text(0, length));
    return;
  }
  set_value(node, field.text(0, half) + field.text(length - half, length));
  node.value_length = static_cast<std::size_t>(length);
}

void add_number(Node& node, const Object& control) {
  if (const std::optional<double> number = control.number(PackageType::CurrentValue))
    set_value(node, formatted("{:.10g}", *number));
}

void add_expansion(Node& node, bool is_open) {
  node.actions.set(Action::Expand);
  node.states.set(is_open ? State::Expanded : State::Collapsed);
}

void add_button_actions(Node& node, const Info& info) {
  if (info.role == "menu") {
    // Swing reports an open menu as checked.
    add_expansion(node, info.is("checked"));
    return;
  }
  const bool is_radio = info.role == "radio button";
  const bool toggles = info.role == "check box" || info.role == "toggle button";
  node.states.set(State::Checked, (is_radio || toggles) && info.is("checked"));
  node.states.set(State::Mixed, info.is("indeterminate"));
  if (!info.has_actions) return;
  node.actions.set(Action::Select, is_radio);
  node.actions.set(Action::Toggle, toggles);
  node.actions.set(Action::Invoke, node.role == Role::MenuItem || !(is_radio || toggles));
}

/// Returns the name of a key that is no character, or an empty text.
std::string control_key_name(std::uint16_t code) {
  static const std::map<std::uint16_t, std::string> names{
      {8, "Backspace"}, {9, "Tab"},       {10, "Enter"}, {27, "Escape"},  {32, "Space"},
      {33, "PageUp"},   {34, "PageDown"}, {35, "End"},   {36, "Home"},    {37, "Left"},
      {38, "Up"},       {39, "Right"},    {40, "Down"},  {127, "Delete"}, {155, "Insert"}};
  const auto found = names.find(code);
  return found == names.end() ? "" : found->second;
}

}  // namespace

Role role_of(const Info& info) {
  static const std::map<std::string_view, Role> roles{{"check box", Role::CheckBox},
                                                      {"combo box", Role::ComboBox},
                                                      {"desktop icon", Role::Group},
                                                      {"hyperlink", Role::Hyperlink},
                                                      {"icon", Role::Image},
                                                      {"label", Role::Text},
                                                      {"list", Role::List},
                                                      {"menu", Role::MenuItem},
                                                      {"menu bar", Role::MenuBar},
                                                      {"menu item", Role::MenuItem},
                                                      {"page tab", Role::TabItem},
                                                      {"page tab list", Role::Tab},
                                                      {"password text", Role::Edit},
                                                      {"popup menu", Role::Menu},
                                                      {"progress bar", Role::ProgressBar},
                                                      {"push button", Role::Button},
                                                      {"radio button", Role::RadioButton},
                                                      {"scroll bar", Role::ScrollBar},
                                                      {"separator", Role::Separator},
                                                      {"slider", Role::Slider},
                                                      {"spinbox", Role::Spinner},
                                                      {"status bar", Role::StatusBar},
                                                      {"table", Role::Table},
                                                      {"text", Role::Edit},
                                                      {"toggle button", Role::Button},
                                                      {"tool bar", Role::ToolBar},
                                                      {"tool tip", Role::ToolTip},
                                                      {"tree", Role::Tree}};
  const auto found = roles.find(info.role);
  if (found != roles.end()) return found->second;
  // The name of a panel is the title of its border.
  const bool is_group = info.role == "panel" || info.role == "internal frame";
  return is_group && !info.name.empty() ? Role::Group : Role::Pane;
}

RawNode control_node(const Object& control, const Info& info, Role role) {
  RawNode raw = named_node(info, role);
  Node& node = raw.node;
  node.states.set(State::Disabled, !info.is("enabled"));
  node.states.set(State::Focused, info.is("focused"));
  switch (role) {
    case Role::Button:
    case Role::CheckBox:
    case Role::Hyperlink:
    case Role::MenuItem:
    case Role::RadioButton: add_button_actions(node, info); break;
    case Role::Edit: add_text(node, control, info); break;
    case Role::ComboBox: add_expansion(node, info.is("expanded")); break;
    case Role::ProgressBar: add_number(node, control); break;
    case Role::Slider:
      add_number(node, control);
      node.actions.set(Action::Fill, info.has_actions);
      break;
    // A list of tabs is named after its current tab, unless the program has named it.
    case Role::Tab: node.traits.set(Trait::FillerName); break;
    case Role::TabItem:
      node.actions.set(Action::Select);
      node.states.set(State::Selected, info.is("selected"));
      // Each tab reports the focus of the whole list of tabs.
      node.states.set(State::Focused, info.is("focused") && info.is("selected"));
      break;
    default: break;
  }
  return raw;
}

RawNode item_node(const ControlKey& key, const Info& info, Role role) {
  RawNode raw = named_node(info, role);
  Node& node = raw.node;
  node.native_id = native_id_of(key);
  node.traits.set(Trait::NativeIdMayRecur);
  node.actions.set(Action::Select, row_roles.has(role));
  node.states.set(State::Selected, row_roles.has(role) && info.is("selected"));
  node.states.set(State::Checked, info.is("checked"));
  if (role == Role::TreeItem && info.is("expandable")) add_expansion(node, info.is("expanded"));
  return raw;
}

Object field_inside(const Object& control) {
  for (int index = control.info().child_count - 1; index >= 0; --index) {
    Object part = control.child(index);
    Info info = part.info();
    // A spinner's field lies in a panel.
    if (info.role == "panel") {
      part = part.child(0);
      info = part.info();
    }
    if (role_of(info) == Role::Edit) return part;
  }
  return control.none();
}

std::string shortcut_of(const Object& item) {
  constexpr std::uint32_t shift = 1;
  constexpr std::uint32_t control = 2;
  constexpr std::uint32_t alt = 8;
  constexpr std::uint32_t function_key = 256;
  // The shortcut follows the mnemonic, which is a plain letter.
  const std::vector<KeyBinding> bindings = item.key_bindings();
  if (bindings.empty() || (bindings.size() == 1 && bindings.back().modifiers == 0)) return {};
  const auto [code, modifiers] = bindings.back();
  std::string key = control_key_name(code);
  if ((modifiers & function_key) != 0) {
    key = formatted("F{}", code);
  } else if (key.empty() && code >= ',' && code <= ']') {
    key = static_cast<char>(code);
  }
  if (key.empty()) return {};
  return formatted("{}{}{}{}", (modifiers & control) != 0 ? "Ctrl+" : "",
                   (modifiers & alt) != 0 ? "Alt+" : "", (modifiers & shift) != 0 ? "Shift+" : "",
                   key);
}

}  // namespace deskhand::win::java
