// The names and numbers of the AT-SPI protocol that this backend uses.
#pragma once

#include <cstdint>

#include "base/flags.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::atspi {

inline constexpr const char* accessible = "org.a11y.atspi.Accessible";
inline constexpr const char* action = "org.a11y.atspi.Action";
inline constexpr const char* application = "org.a11y.atspi.Application";
inline constexpr const char* collection = "org.a11y.atspi.Collection";
inline constexpr const char* component = "org.a11y.atspi.Component";
inline constexpr const char* editable_text = "org.a11y.atspi.EditableText";
inline constexpr const char* hyperlink = "org.a11y.atspi.Hyperlink";
inline constexpr const char* hypertext = "org.a11y.atspi.Hypertext";
inline constexpr const char* selection = "org.a11y.atspi.Selection";
inline constexpr const char* table = "org.a11y.atspi.Table";
inline constexpr const char* text = "org.a11y.atspi.Text";
inline constexpr const char* value = "org.a11y.atspi.Value";
inline constexpr const char* properties = "org.freedesktop.DBus.Properties";

inline constexpr const char* registry_name = "org.a11y.atspi.Registry";
inline constexpr const char* root_path = "/org/a11y/atspi/accessible/root";

/// These are the roles that the backend distinguishes. Programs also report other values.
enum class AtspiRole : std::uint8_t {
  Invalid = 0,
  AcceleratorLabel = 1,
  Alert = 2,
  Animation = 3,
  Arrow = 4,
  Calendar = 5,
  Canvas = 6,
  CheckBox = 7,
  CheckMenuItem = 8,
  ColorChooser = 9,
  ColumnHeader = 10,
  ComboBox = 11,
  DateEditor = 12,
  Dial = 15,
  Dialog = 16,
  DrawingArea = 18,
  FileChooser = 19,
  Filler = 20,
  FontChooser = 22,
  Frame = 23,
  Icon = 26,
  Image = 27,
  Label = 29,
  LayeredPane = 30,
  List = 31,
  ListItem = 32,
  Menu = 33,
  MenuBar = 34,
  MenuItem = 35,
  PageTab = 37,
  PageTabList = 38,
  Panel = 39,
  PasswordText = 40,
  PopupMenu = 41,
  ProgressBar = 42,
  PushButton = 43,
  RadioButton = 44,
  RadioMenuItem = 45,
  RootPane = 46,
  RowHeader = 47,
  ScrollBar = 48,
  ScrollPane = 49,
  Separator = 50,
  Slider = 51,
  SpinButton = 52,
  SplitPane = 53,
  StatusBar = 54,
  Table = 55,
  TableCell = 56,
  TableColumnHeader = 57,
  TableRowHeader = 58,
  TearoffMenuItem = 59,
  Terminal = 60,
  Text = 61,
  ToggleButton = 62,
  ToolBar = 63,
  ToolTip = 64,
  Tree = 65,
  TreeTable = 66,
  Viewport = 68,
  Window = 69,
  Header = 71,
  Footer = 72,
  Paragraph = 73,
  EditBar = 77,
  Entry = 79,
  Caption = 81,
  DocumentFrame = 82,
  Heading = 83,
  Section = 85,
  Form = 87,
  Link = 88,
  TableRow = 90,
  TreeItem = 91,
  DocumentSpreadsheet = 92,
  DocumentPresentation = 93,
  DocumentText = 94,
  DocumentWeb = 95,
  DocumentEmail = 96,
  ListBox = 98,
  Grouping = 99,
  Notification = 101,
  InfoBar = 102,
  LevelBar = 103,
  TitleBar = 104,
  BlockQuote = 105,
  Article = 109,
  Landmark = 110,
  Static = 116,
  PushButtonMenu = 129,
  Switch = 130,
};

template <typename... AtspiRoles>
constexpr bool is_one_of(AtspiRole atspi_role, AtspiRoles... atspi_roles) {
  return ((atspi_role == atspi_roles) || ...);
}

enum class AtspiState : std::uint8_t {
  Active = 1,
  Busy = 3,
  Checked = 4,
  Collapsed = 5,
  Defunct = 6,
  Editable = 7,
  Enabled = 8,
  Expandable = 9,
  Expanded = 10,
  Focusable = 11,
  Focused = 12,
  Horizontal = 14,
  Iconified = 15,
  Modal = 16,
  MultiLine = 17,
  Multiselectable = 18,
  Pressed = 20,
  Selectable = 22,
  Selected = 23,
  Sensitive = 24,
  Showing = 25,
  SingleLine = 26,
  Vertical = 29,
  Visible = 30,
  ManagesDescendants = 31,
  Indeterminate = 32,
  Required = 33,
  InvalidEntry = 36,
  IsDefault = 39,
  Checkable = 41,
  ReadOnly = 43,
};
using AtspiStates = Flags<AtspiState>;

enum class Interface : std::uint8_t {
  Action,
  Component,
  EditableText,
  Selection,
  Table,
  Text,
  Value
};
using Interfaces = Flags<Interface>;

enum class Relation : std::uint8_t {
  LabelledBy = 2,
  ControllerFor = 3,
  FlowsTo = 10,
  FlowsFrom = 11
};
enum class Coordinates : std::uint8_t { Screen = 0, Window = 1 };

inline bool is_document(AtspiRole atspi_role) {
  return is_one_of(atspi_role, AtspiRole::DocumentFrame, AtspiRole::DocumentText,
                   AtspiRole::DocumentWeb, AtspiRole::DocumentEmail);
}

inline bool is_menu(AtspiRole atspi_role) {
  return is_one_of(atspi_role, AtspiRole::Menu, AtspiRole::PopupMenu);
}

/// Returns the targets of one relation from a reply to `GetRelationSet`.
std::vector<Object> read_related(Reply& reply, Relation relation);

/// Returns one attribute from a reply to `GetAttributes`.
std::optional<std::string> read_attribute(Reply& reply, std::string_view name);

/// Returns the text of a reply to `GetText`. It removes a U+FEFF that directly follows a character
/// beyond U+FFFF, because Firefox adds that padding to keep its offsets in UTF-16 units.
std::string read_text(Reply& reply);

/// Returns whether a reply to `GetLayer` names the layer of popups.
bool is_popup_layer(Reply& reply);

AtspiRole read_role(Reply& reply);
/// An error reply reads as the DEFUNCT state.
AtspiStates read_states(Reply& reply);
Interfaces read_interfaces(Reply& reply);

}  // namespace deskhand::atspi
