#include "platform/windows/accessibility/win32/items.hpp"

#include <algorithm>
#include <set>

#include "model/trait.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"

namespace deskhand::win {
namespace {

/// Returns how many of a bar's `count` items are read.
int bar_items_to_read(RawNode& bar, int count) {
  constexpr int max_bar_items = 256;
  bar.is_cut_short = count > max_bar_items;
  return std::min(count, max_bar_items);
}

/// Reads an item of a list box or combo box. Windows copies the text of these messages between
/// processes, so no `RemoteMemory` is needed.
std::string listed_text(const Control& control, UINT length_message, UINT text_message, int row) {
  // The buffer has extra room, because the message takes no buffer size and the text may have grown
  // since its length was read.
  constexpr std::size_t slack = 4096;
  const int length = control.ask(length_message, static_cast<WPARAM>(row));
  if (length <= 0) return {};
  std::wstring units(static_cast<std::size_t>(length) + slack, L'\0');
  control.send(text_message, static_cast<WPARAM>(row), as_parameter(units.data()));
  return narrow({units.data(), wcsnlen(units.data(), units.size())});
}

void add_list_box_rows(RawNode& raw, const Control& control, const ReadRequest& request) {
  raw.node.role = Role::List;
  const int count = std::max(0, control.ask(LB_GETCOUNT));
  const int top = control.ask(LB_GETTOPINDEX);
  const int height =
      control.on_desktop({0, 0, 1, std::max(1, control.ask(LB_GETITEMHEIGHT))}).height;
  const Rect area = control.client_area();
  const int columns = has_style(control.handle, LBS_MULTICOLUMN) ? 16 : 1;
  const int bottom = top + (((area.height / std::max(1, height)) + 1) * columns);
  // An item that the program draws itself may hold a pointer in place of a text.
  const bool has_texts = prefers_messages(control.handle, ControlKind::ListBox) ||
                         has_style(control.handle, LBS_HASSTRINGS);
  for (const int row : rows_to_read(control.handle, has_texts ? count : 0, top, bottom, request)) {
    const auto index = static_cast<WPARAM>(row);
    Node& node = raw.children
                     .emplace_back(item_of(control.handle, index, Role::ListItem,
                                           listed_text(control, LB_GETTEXTLEN, LB_GETTEXT, row)))
                     .node;
    RECT rect{};
    control.send(LB_GETITEMRECT, index, as_parameter(&rect));
    node.row = row;
    node.bounds = control.on_desktop(rect);
    node.states.set(State::Offscreen, !area.empty() && intersection(area, *node.bounds).empty());
    node.states.set(State::Selected, control.ask(LB_GETSEL, index) > 0);
  }
  raw.node.row_count = count;
  raw.node.unread = static_cast<std::size_t>(count) - raw.children.size();
}

void add_options(RawNode& raw, const Control& control, const ReadRequest& request) {
  Node& box = raw.node;
  box.role = Role::ComboBox;
  box.actions.set(Action::Expand);
  const bool is_open = control.ask(CB_GETDROPPEDSTATE) != 0;
  box.states.set(State::Expanded, is_open);
  set_value(box, control.text());
  const bool is_wanted =
      is_open || request.reach == Reach::ClosedMenus ||
      (request.target && parse_key(request.target->key).control == control.handle);
  if (!is_wanted || !prefers_messages(control.handle, ControlKind::ComboBox)) return;
  constexpr int usually_shown = 30;
  const int count = std::max(0, control.ask(CB_GETCOUNT));
  const int top = std::max(0, control.ask(CB_GETTOPINDEX));
  const int chosen = control.ask(CB_GETCURSEL);
  ReadRequest wanted = request;
  if (request.whole_containers)
    wanted.cells = CellRange{.rows = {0, std::min(count, static_cast<int>(request.max_nodes))}};
  for (const int row : rows_to_read(control.handle, count, top, top + usually_shown, wanted)) {
    Node& node =
        raw.children
            .emplace_back(item_of(control.handle, static_cast<WPARAM>(row), Role::ListItem,
                                  listed_text(control, CB_GETLBTEXTLEN, CB_GETLBTEXT, row)))
            .node;
    node.traits.set(Trait::InClosedMenu, !is_open);
    node.states.set(State::Selected, row == chosen);
  }
  if (is_open || request.reach == Reach::ClosedMenus)
    box.unread = static_cast<std::size_t>(count) - raw.children.size();
}

Rect item_bounds(const Control& control, const RemoteMemory& memory, UINT message, WPARAM index) {
  control.send(message, index, memory.put(RECT{}));
  return control.on_desktop(memory.get<RECT>());
}

std::string tab_text(const Control& control, const RemoteMemory& memory, WPARAM index) {
  return shown_text(memory.with_address_type([&]<typename Address>(Address) {
    const int exists = control.ask(
        TCM_GETITEMW, index,
        memory.put(TabControlItem<Address>{.mask = TCIF_TEXT,
                                           .text = static_cast<Address>(memory.text_address()),
                                           .text_capacity = RemoteMemory::max_text_length}));
    return exists == 0 ? std::string() : memory.text_at(memory.get<TabControlItem<Address>>().text);
  }));
}

void add_tabs(RawNode& raw, const Control& control) {
  raw.node.role = Role::Tab;
  const RemoteMemory memory(control.handle);
  const int chosen = control.ask(TCM_GETCURSEL);
  for (int tab = 0, count = bar_items_to_read(raw, control.ask(TCM_GETITEMCOUNT)); tab < count;
       ++tab) {
    const auto index = static_cast<WPARAM>(tab);
    Node& node = raw.children
                     .emplace_back(item_of(control.handle, index, Role::TabItem,
                                           tab_text(control, memory, index)))
                     .node;
    node.states.set(State::Selected, tab == chosen);
    // For tabs in the style of buttons, no message both selects the tab and notifies the program.
    node.actions.set(Action::Select, !has_style(control.handle, TCS_BUTTONS));
    node.bounds = item_bounds(control, memory, TCM_GETITEMRECT, index);
  }
}

/// Reads a text with a message that takes a buffer but no buffer size. Returns an empty string if
/// the text would not fit.
std::string text_if_it_fits(const Control& control, const RemoteMemory& memory, int length,
                            UINT message, WPARAM item) {
  if (length <= 0 || std::cmp_greater_equal(length, RemoteMemory::max_text_length)) return {};
  control.send(message, item, static_cast<LPARAM>(memory.text_address()));
  return memory.text_at(memory.text_address());
}

void add_status_panes(RawNode& raw, const Control& control) {
  raw.node.role = Role::StatusBar;
  const RemoteMemory memory(control.handle);
  for (int pane = 0, count = bar_items_to_read(raw, control.ask(SB_GETPARTS)); pane < count;
       ++pane) {
    const auto index = static_cast<WPARAM>(pane);
    const int length = LOWORD(control.ask(SB_GETTEXTLENGTHW, index));
    raw.children.push_back(item_of(control.handle, index, Role::Text,
                                   text_if_it_fits(control, memory, length, SB_GETTEXTW, index)));
  }
}

void add_tool_buttons(RawNode& raw, const Control& control) {
  raw.node.role = Role::ToolBar;
  const RemoteMemory memory(control.handle);
  for (int place = 0, count = bar_items_to_read(raw, control.ask(TB_BUTTONCOUNT)); place < count;
       ++place) {
    control.send(TB_GETBUTTON, static_cast<WPARAM>(place), memory.put(ToolBarButton{}));
    const auto button = memory.get<ToolBarButton>();
    if ((button.style & BTNS_SEP) != 0 || (button.state & TBSTATE_HIDDEN) != 0) continue;
    const WPARAM command = LOWORD(button.command);
    const std::string name = text_if_it_fits(
        control, memory, control.ask(TB_GETBUTTONTEXTW, command), TB_GETBUTTONTEXTW, command);
    Node& node =
        raw.children.emplace_back(item_of(control.handle, command, Role::Button, shown_text(name)))
            .node;
    node.id = std::to_string(command);
    // A drop-down button opens a menu, which needs a real click.
    node.actions.set(Action::Invoke, (button.style & BTNS_WHOLEDROPDOWN) == 0);
    if ((button.style & BTNS_CHECK) != 0 && node.actions.has(Action::Invoke)) {
      node.actions.set(Action::Toggle);
      node.native_id.route =
          (button.style & BTNS_GROUP) != 0 ? radio_button_route : check_button_route;
    }
    node.states.set(State::Disabled, (button.state & TBSTATE_ENABLED) == 0);
    node.states.set(State::Checked, (button.state & TBSTATE_CHECKED) != 0);
    node.states.set(State::Mixed, (button.state & (TBSTATE_CHECKED | TBSTATE_INDETERMINATE)) ==
                                      TBSTATE_INDETERMINATE);
    node.bounds = item_bounds(control, memory, TB_GETITEMRECT, static_cast<WPARAM>(place));
  }
}

}  // namespace

RawNode item_of(HWND control, std::uint64_t item, Role role, std::string name) {
  RawNode raw{{.native_id = {item_key(control, item), {}}, .role = role, .name = std::move(name)}};
  raw.node.actions.set(Action::Select, row_roles.has(role) || role == Role::TabItem);
  // The key of these items is only a position, which another item takes when the control changes.
  if (Roles{Role::ListItem, Role::DataItem, Role::TabItem}.has(role))
    raw.message_text = raw.node.name;
  return raw;
}

std::string text_of_item(const Control& control, ControlKind kind, const NativeKey& key) {
  const auto row = static_cast<int>(key.item.value_or(0));
  if (kind == ControlKind::ListView) return text_of_list_view_cell(control, row, key.column);
  if (kind == ControlKind::Tabs)
    return tab_text(control, RemoteMemory(control.handle), static_cast<WPARAM>(row));
  return kind == ControlKind::ComboBox ? listed_text(control, CB_GETLBTEXTLEN, CB_GETLBTEXT, row)
                                       : listed_text(control, LB_GETTEXTLEN, LB_GETTEXT, row);
}

std::vector<int> rows_to_read(HWND control, int count, int top, int bottom,
                              const ReadRequest& request) {
  constexpr int max_rows_for_search = 1000;
  constexpr int max_on_screen = 400;
  const bool whole = request.reach != Reach::OnScreen && count <= max_rows_for_search;
  top = whole ? 0 : std::clamp(top, 0, count);
  bottom = whole ? count : std::min({bottom, count, top + max_on_screen});
  std::set<int> rows;
  for (int row = top; row < bottom; ++row) rows.insert(row);
  const NativeKey target = request.target ? parse_key(request.target->key) : NativeKey{};
  if (target.control == control && target.item && std::cmp_less(*target.item, count))
    rows.insert(static_cast<int>(*target.item));
  if (request.cells && (!request.texts_only || target.control == control)) {
    const Span asked = clamped(request.cells->rows, count);
    for (int row = asked.begin; row < asked.end; ++row) rows.insert(row);
  }
  return {rows.begin(), rows.end()};
}

int count_items(const Control& control, ControlKind kind) {
  if (kind == ControlKind::ListBox) return std::max(0, control.ask(LB_GETCOUNT));
  if (kind == ControlKind::ListView) return std::max(0, control.ask(LVM_GETITEMCOUNT));
  return std::max(0, control.ask(kind == ControlKind::TreeView ? TVM_GETCOUNT : TCM_GETITEMCOUNT));
}

bool is_long_list(const Control& control, ControlKind kind) {
  constexpr int max_short = 100;
  return Flags<ControlKind>{ControlKind::ListBox, ControlKind::ListView, ControlKind::TreeView}.has(
             kind) &&
         count_items(control, kind) > max_short;
}

bool has_items_by_message(const Control& control, ControlKind kind) {
  if (!prefers_messages(control.handle, kind)) return false;
  // The messages of these two write nothing into the program's memory.
  if (kind == ControlKind::ComboBox || kind == ControlKind::ListBox) return true;
  // WinForms' providers reach a far row only through every row before it.
  return is_winforms(control.handle) && is_long_list(control, kind);
}

void add_items(RawNode& raw, const Control& control, ControlKind kind, const ReadRequest& request) {
  if (kind == ControlKind::ComboBox) add_options(raw, control, request);
  if (kind == ControlKind::ListBox) add_list_box_rows(raw, control, request);
  if (kind == ControlKind::Tabs) add_tabs(raw, control);
  if (kind == ControlKind::ListView) add_list_view_rows(raw, control, request);
  if (kind == ControlKind::TreeView) add_tree_view_rows(raw, control, request);
  if (kind == ControlKind::StatusBar) add_status_panes(raw, control);
  if (kind == ControlKind::ToolBar) add_tool_buttons(raw, control);
}

}  // namespace deskhand::win
