// What kind of control a node is: UI Automation's control types, on every system.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/flags.hpp"

namespace deskhand {

/// In the order of UIA's control type ids. Stored refs hold these values: only append.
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

/// Pressed for what their name says, so a new name means a new deed.
inline constexpr Roles button_roles{Role::Button,   Role::SplitButton, Role::Hyperlink,
                                    Role::MenuItem, Role::CheckBox,    Role::RadioButton,
                                    Role::TabItem,  Role::HeaderItem};
/// Hold a value, and are named by a label beside them.
inline constexpr Roles field_roles{Role::Edit, Role::ComboBox, Role::Spinner, Role::Slider};
inline constexpr Roles row_roles{Role::ListItem, Role::TreeItem, Role::DataItem};
inline constexpr Roles collection_roles{Role::List, Role::Tree, Role::Table, Role::DataGrid};

std::string_view name_of(Role role);
std::vector<std::string> role_names();

/// The roles that a UIA or ARIA name stands for, in any case. `tab` is both Tab and TabItem.
std::optional<Roles> parse_roles(std::string_view name);

}  // namespace deskhand
