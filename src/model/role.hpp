// The kinds of control. deskhand uses UI Automation's control types on every system.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/flags.hpp"

namespace deskhand {

/// The values are in the order of UIA's control type ids. Stored refs contain these values, so add
/// a new role only at the end.
enum class Role : std::uint8_t {
  Button,
  Calendar,
  CheckBox,
  ComboBox,
  Edit,
  Hyperlink,
  Image,
  ListItem,
  List,
  Menu,
  MenuBar,
  MenuItem,
  ProgressBar,
  RadioButton,
  ScrollBar,
  Slider,
  Spinner,
  StatusBar,
  Tab,
  TabItem,
  Text,
  ToolBar,
  ToolTip,
  Tree,
  TreeItem,
  Custom,
  Group,
  Thumb,
  DataGrid,
  DataItem,
  Document,
  SplitButton,
  Window,
  Pane,
  Header,
  HeaderItem,
  Table,
  TitleBar,
  Separator,
  SemanticZoom,
  AppBar,
};

using Roles = Flags<Role>;

/// Controls whose name says what pressing them does. If the name changes, the control does
/// something else.
inline constexpr Roles button_roles{Role::Button,   Role::SplitButton, Role::Hyperlink,
                                    Role::MenuItem, Role::CheckBox,    Role::RadioButton,
                                    Role::TabItem,  Role::HeaderItem};
/// Controls that hold a value, and that take their name from a label beside them.
inline constexpr Roles field_roles{Role::Edit, Role::ComboBox, Role::Spinner, Role::Slider};
inline constexpr Roles row_roles{Role::ListItem, Role::TreeItem, Role::DataItem};
inline constexpr Roles collection_roles{Role::List, Role::Tree, Role::Table, Role::DataGrid};

std::string_view name_of(Role role);
std::vector<std::string> role_names();

/// Returns the roles that a UIA or ARIA name means, ignoring case. One name may mean several roles:
/// `tab` means Tab and TabItem. Returns nothing for an unknown name.
std::optional<Roles> parse_roles(std::string_view name);

}  // namespace deskhand
