#include "platform/darwin/ax/roles.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace deskhand::mac {
namespace {

/// Each role has the names of AX that map to it, separated by spaces.
constexpr auto roles_by_name = std::to_array<std::pair<Role, std::string_view>>({
    {Role::Window, "AXWindow AXSheet"},
    {Role::Pane, "AXPopover AXDrawer AXScrollArea AXSplitGroup AXCell AXHeading AXLayoutArea"},
    {Role::Group, "AXGroup AXRadioGroup AXOpaqueProviderGroup"},
    {Role::Button, "AXButton AXMenuButton AXDisclosureTriangle AXColorWell AXDockItem"},
    {Role::CheckBox, "AXCheckBox"},
    {Role::RadioButton, "AXRadioButton"},
    {Role::Edit, "AXTextField AXSecureTextField AXTextArea AXDateField AXTimeField AXDateTimeArea"},
    {Role::ComboBox, "AXPopUpButton AXComboBox"},
    {Role::Text, "AXStaticText"},
    {Role::Hyperlink, "AXLink"},
    {Role::Image, "AXImage"},
    {Role::Document, "AXWebArea"},
    {Role::Slider, "AXSlider"},
    {Role::Spinner, "AXIncrementor"},
    {Role::ProgressBar, "AXProgressIndicator AXBusyIndicator AXLevelIndicator"},
    {Role::Table, "AXTable"},
    {Role::Tree, "AXOutline"},
    {Role::List, "AXList AXGrid AXBrowser"},
    {Role::DataItem, "AXRow"},
    {Role::MenuBar, "AXMenuBar"},
    {Role::Menu, "AXMenu"},
    {Role::MenuItem, "AXMenuBarItem AXMenuItem"},
    {Role::Tab, "AXTabGroup"},
    {Role::ToolBar, "AXToolbar"},
    {Role::ToolTip, "AXHelpTag"},
    {Role::Separator, "AXSplitter"},
    {Role::ScrollBar, "AXScrollBar"},
    {Role::Thumb, "AXValueIndicator"},
});

}  // namespace

Role role_for(std::string_view role, std::string_view subrole, std::string_view owner) {
  if (subrole == "AXSortButton") return Role::HeaderItem;
  // A page's modal dialog is a group.
  if (is_any(subrole, {"AXApplicationDialog", "AXApplicationAlertDialog"})) return Role::Window;
  if (role == "AXRadioButton" && (subrole == "AXTabButton" || owner == "AXTabGroup"))
    return Role::TabItem;
  if (role == "AXRow" && (subrole == "AXOutlineRow" || owner == "AXOutline")) return Role::TreeItem;
  if (owner == "AXList" && is_any(role, {"AXGroup", "AXStaticText", "AXTextField", "AXMenuItem"}))
    return Role::ListItem;
  const auto* const found = std::ranges::find_if(roles_by_name, [&](const auto& entry) {
    return std::ranges::count(split(entry.second, ' '), role) > 0;
  });
  return found == roles_by_name.end() ? Role::Custom : found->first;
}

bool opens_menu(std::string_view role) {
  return is_any(role,
                {"AXMenuBarItem", "AXMenuItem", "AXPopUpButton", "AXMenuButton", "AXComboBox"});
}

bool is_file_panel(const Attributes& window) {
  return is_any(window.text("AXIdentifier"), {"open-panel", "save-panel"});
}

}  // namespace deskhand::mac
