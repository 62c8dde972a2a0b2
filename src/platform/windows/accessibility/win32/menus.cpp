#include "platform/windows/accessibility/win32/menus.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"

namespace deskhand::win {
namespace {

constexpr std::string_view menu_prefix = "m";

/// Adds the items of `menu`. An item's key holds the window and the position at each menu level. An
/// item's route is its command id, or, for an item that opens a menu, its access key.
void add_menu_items(RawNode& parent, HWND window, HMENU menu, int levels, bool is_closed) {
  constexpr int max_items = 500;
  parent.is_cut_short = GetMenuItemCount(menu) > max_items;
  for (int place = 0, count = std::min(GetMenuItemCount(menu), max_items); place < count; ++place) {
    std::array<wchar_t, 256> text{};
    MENUITEMINFOW item{};
    item.cbSize = sizeof item;
    item.fMask = MIIM_FTYPE | MIIM_STATE | MIIM_ID | MIIM_SUBMENU | MIIM_STRING;
    item.dwTypeData = text.data();
    item.cch = static_cast<UINT>(text.size());
    if (GetMenuItemInfoW(menu, static_cast<UINT>(place), TRUE, &item) == FALSE ||
        (item.fType & MFT_SEPARATOR) != 0)
      continue;
    const std::string label = narrow(text.data());
    RawNode& raw = parent.children.emplace_back(
        RawNode{{.native_id = {formatted("{}.{}", parent.node.native_id.key, place), {}},
                 .role = Role::MenuItem,
                 .name = shown_text(label)}});
    Node& node = raw.node;
    if (const std::size_t tab = label.find('\t'); tab != std::string::npos)
      node.shortcut = label.substr(tab + 1);
    RECT rect{};
    if (!is_closed && GetMenuItemRect(window, menu, static_cast<UINT>(place), &rect) != FALSE)
      node.bounds = rect_of(rect);
    node.traits.set(Trait::InClosedMenu, is_closed);
    node.states.set(State::Disabled, (item.fState & MFS_DISABLED) != 0);
    node.states.set(State::Checked, (item.fState & MFS_CHECKED) != 0);
    if (item.hSubMenu == nullptr) {
      // The key includes the command id, so that it cannot match another item that later takes the
      // same position.
      node.native_id = {formatted("{}={}", node.native_id.key, item.wID), std::to_string(item.wID)};
      node.actions = node.states.has(State::Checked) ? Actions{Action::Invoke, Action::Toggle}
                                                     : Actions{Action::Invoke};
      continue;
    }
    const std::size_t mark = label.find('&');
    if (!is_closed && mark != std::string::npos && mark + 1 < label.size()) {
      node.native_id.route = std::to_string(
          static_cast<std::uint32_t>(decode_utf8(lower_case(label.substr(mark + 1))).front()));
      node.actions.set(Action::Expand);
    }
    node.states.set(State::Expanded, (item.fState & MFS_HILITE) != 0);
    if (levels > 1) add_menu_items(raw, window, item.hSubMenu, levels - 1, true);
  }
}

/// Returns the menu that holds the item with this key, and the item's position in that menu.
std::pair<HMENU, int> find_menu_position(HWND window, std::string_view key) {
  const std::vector<std::string_view> steps = split(split(key, '=').front(), '.');
  const auto place = [&](std::size_t step) {
    return static_cast<int>(parse_integer(steps[step]).value_or(0));
  };
  HMENU menu = GetMenu(window);
  for (std::size_t step = 1; step + 1 < steps.size(); ++step) menu = GetSubMenu(menu, place(step));
  return {menu, place(steps.size() - 1)};
}

void send_command(const Control& window, std::string_view key, WORD command) {
  HMENU menu = GetMenu(window.handle);
  MENUINFO info{};
  info.cbSize = sizeof info;
  info.fMask = MIM_STYLE;
  if (GetMenuInfo(menu, &info) == FALSE || (info.dwStyle & MNS_NOTIFYBYPOS) == 0) {
    window.post(WM_COMMAND, command);
    return;
  }
  // With MNS_NOTIFYBYPOS, the program expects the item's menu and position instead of its command
  // id.
  const auto [holder, place] = find_menu_position(window.handle, key);
  window.post(WM_MENUCOMMAND, static_cast<WPARAM>(place), as_parameter(holder));
}

/// Notifies the program that the menu is about to open. That is when programs enable, check and add
/// items.
void update_menu(const Control& window, std::string_view key) {
  const auto [holder, place] = find_menu_position(window.handle, key);
  HMENU menu = GetSubMenu(holder, place);
  if (menu == nullptr) throw program_refused("has no menu under this item");
  if (holder == GetMenu(window.handle))
    window.send(WM_INITMENU, static_cast<WPARAM>(as_parameter(holder)));
  window.send(WM_INITMENUPOPUP, static_cast<WPARAM>(as_parameter(menu)), MAKELPARAM(place, FALSE));
}

}  // namespace

std::optional<RawNode> read_menu_bar(HWND window, const ReadRequest& request) {
  constexpr int max_depth = 8;
  HMENU menu = GetMenu(window);
  if (menu == nullptr) return std::nullopt;
  RawNode bar{
      {.native_id = {formatted("{}{}", menu_prefix, id_of(window)), {}}, .role = Role::MenuBar}};
  const bool wants_closed =
      request.reach == Reach::ClosedMenus || (request.target && is_menu_item(*request.target));
  add_menu_items(bar, window, menu, wants_closed ? max_depth : 1, false);
  if (std::ranges::all_of(bar.children, [](const RawNode& item) { return item.node.name.empty(); }))
    return std::nullopt;
  return bar;
}

void add_open_menu_items(RawNode& raw, const Control& popup) {
  auto* const menu = as_pointer<HMENU>(popup.send(MN_GETHMENU));
  add_menu_items(raw, nullptr, menu, 1, false);
  for (RawNode& item : raw.children) {
    item.node.actions = {};
    item.node.states.set(State::Expanded, false);
  }
}

bool is_menu_item(const NativeId& native_id) { return native_id.key.starts_with(menu_prefix); }

void perform_on_menu_item(const Control& window, const Node& node, Operation operation) {
  const auto number = static_cast<WORD>(parse_integer(node.native_id.route).value_or(0));
  if (operation == Operation::Collapse) {
    window.post(WM_CANCELMODE);
  } else if (operation == Operation::UpdateMenu) {
    update_menu(window, node.native_id.key);
  } else if (operation == Operation::Expand) {
    window.post(WM_SYSCOMMAND, SC_KEYMENU, number);
  } else if (operation == Operation::Invoke || operation == Operation::Toggle) {
    send_command(window, node.native_id.key, number);
  } else {
    throw Error(Code::NotInvokable, "a menu item takes no focus", "`click` it");
  }
}

}  // namespace deskhand::win
