#include "model/role.hpp"

#include <array>

#include "base/text.hpp"

namespace deskhand {
namespace {

constexpr auto names = std::to_array<std::string_view>({
    "Button",      "Calendar",    "CheckBox",  "ComboBox",     "Edit",     "Hyperlink",
    "Image",       "ListItem",    "List",      "Menu",         "MenuBar",  "MenuItem",
    "ProgressBar", "RadioButton", "ScrollBar", "Slider",       "Spinner",  "StatusBar",
    "Tab",         "TabItem",     "Text",      "ToolBar",      "ToolTip",  "Tree",
    "TreeItem",    "Custom",      "Group",     "Thumb",        "DataGrid", "DataItem",
    "Document",    "SplitButton", "Window",    "Pane",         "Header",   "HeaderItem",
    "Table",       "TitleBar",    "Separator", "SemanticZoom", "AppBar",
});
static_assert(names.size() == static_cast<std::size_t>(Role::AppBar) + 1);

struct Alias {
  std::string_view name;
  Roles roles;
};

constexpr auto aliases = std::to_array<Alias>({
    {"alert", {Role::Window}},
    {"alertdialog", {Role::Window}},
    {"columnheader", {Role::HeaderItem}},
    {"dialog", {Role::Window}},
    {"grid", {Role::DataGrid, Role::Table}},
    {"gridcell", {Role::DataItem}},
    {"heading", {Role::Text}},
    {"img", {Role::Image}},
    {"label", {Role::Text}},
    {"link", {Role::Hyperlink}},
    {"listbox", {Role::List}},
    {"menuitemcheckbox", {Role::MenuItem}},
    {"menuitemradio", {Role::MenuItem}},
    {"option", {Role::ListItem}},
    {"radio", {Role::RadioButton}},
    {"radiogroup", {Role::Group}},
    {"region", {Role::Group, Role::Pane}},
    {"row", row_roles},
    {"rowheader", {Role::HeaderItem}},
    {"searchbox", {Role::Edit}},
    {"spinbutton", {Role::Spinner}},
    {"status", {Role::StatusBar}},
    {"switch", {Role::CheckBox, Role::Button}},
    {"tab", {Role::Tab, Role::TabItem}},
    {"tablist", {Role::Tab}},
    {"tabpanel", {Role::Pane}},
    {"textbox", {Role::Edit}},
    {"treegrid", {Role::Tree, Role::DataGrid}},
});

}  // namespace

std::string_view name_of(Role role) { return names.at(static_cast<std::size_t>(role)); }

std::vector<std::string> role_names() { return {names.begin(), names.end()}; }

std::optional<Roles> parse_roles(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const Alias& alias : aliases) {
    if (alias.name == lower) return alias.roles;
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string known = lower_case(names.at(index));
    // Python's uiautomation, and so agent-win, also writes "ButtonControl".
    if (lower == known || lower == known + "control") return Roles{static_cast<Role>(index)};
  }
  return std::nullopt;
}

}  // namespace deskhand
