#include "platform/windows/accessibility/merge.hpp"

#include <algorithm>

#include "model/trait.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/win32/items.hpp"
#include "platform/windows/accessibility/win32/menus.hpp"

namespace deskhand::win {
namespace {

/// Returns whether the other reader has the items of a list view, tree view or tab control. Reading
/// those by message means writing into the program's memory, which security software may object to.
bool has_own_items(const RawNode& raw, const Control& control, ControlKind kind) {
  if (has_items_by_message(control, kind)) return false;
  return count_items(control, kind) == 0 ||
         std::ranges::any_of(raw.children, [](const RawNode& item) {
           return item.handle == nullptr && item.node.bounds &&
                  (row_roles.has(item.node.role) || item.node.role == Role::TabItem ||
                   item.node.role == Role::Group);
         });
}

void add_missing_headers(RawNode& list, const Control& control) {
  const bool has_headers = std::ranges::any_of(list.children, [](const RawNode& inner) {
    return inner.node.role == Role::HeaderItem ||
           (inner.node.role == Role::Header && !inner.children.empty());
  });
  if (has_headers || list.node.role == Role::List) return;
  std::vector<RawNode> headers = list_view_headers(control);
  list.children.insert(list.children.begin(), headers.begin(), headers.end());
}

void read_items_by_message(RawNode& raw, const Control& control, const ReadRequest& request) {
  RawNode native = read_by_message(control, std::nullopt, request);
  // Only UI Automation knows a name that the program set only for accessibility.
  if (raw.node.name != native.node.value) native.node.name = raw.node.name;
  if (!raw.node.id.empty()) native.node.id = raw.node.id;
  native.node.states.set(State::Offscreen, raw.node.states.has(State::Offscreen));
  // WinForms puts a tab's page inside the tab control. The page is kept as UI Automation described
  // it.
  if (native.node.role == Role::Tab) {
    std::erase_if(native.children, [](const RawNode& inner) { return inner.handle != nullptr; });
    for (RawNode& inner : raw.children) {
      if (inner.handle == nullptr || inner.node.role == Role::Spinner) continue;
      merge_standard_controls(inner, request, control.deadline);
      native.children.push_back(std::move(inner));
    }
  }
  raw = std::move(native);
}

void align_simple_control(RawNode& raw, const Control& control, ControlKind kind) {
  // WinForms' patterns skip the validation of the current field, or the Click handler. BM_CLICK
  // runs both, so the node is given the message reader's route.
  if (kind == ControlKind::Button && is_winforms(control.handle) && is_control(raw.node)) {
    raw.node.native_id.route.clear();
    if (raw.node.role == Role::Button) raw.node.actions.set(Action::Invoke);
  }
  // WinForms draws check boxes and radio buttons itself, so messages cannot distinguish them from
  // plain buttons.
  if (kind == ControlKind::Button && button_type(control.handle) == BS_OWNERDRAW) return;
  Node native = node_by_message(control, kind);
  Node& node = raw.node;
  if (node.role == Role::Spinner) native.role = Role::Spinner;
  if (kind == ControlKind::Static || kind == ControlKind::Button) raw.message_text = native.name;
  // UI Automation fills a classic edit control with WM_SETTEXT, which a program may not notice.
  // WinForms has its own provider, which also keeps the mask of a MaskedTextBox.
  const bool is_classic_edit = kind == ControlKind::Edit && !is_winforms(control.handle);
  if (is_control(native) &&
      (node.actions.without({Action::Scroll}).empty() || node.traits.has(Trait::NeedsTyping) ||
       native.states.has(State::Password) || is_classic_edit || kind == ControlKind::Trackbar)) {
    if (!node.name.empty()) native.name = node.name;
    if (!node.id.empty()) native.id = node.id;
    native.description = node.description;
    native.states.set(State::Required, node.states.has(State::Required));
    native.states.set(State::Offscreen, node.states.has(State::Offscreen));
    node = std::move(native);
  } else if (is_control(native) || !is_control(node)) {
    node.role = native.role;
    for (const Trait trait : {Trait::Multiline, Trait::Formatted})
      node.traits.set(trait, native.traits.has(trait));
  }
}

}  // namespace

void merge_standard_controls(RawNode& raw, const ReadRequest& request, Deadline deadline) {
  const Control control{raw.handle, deadline};
  const ControlKind kind = raw.handle == nullptr ? ControlKind::Other : control_kind(control);
  const bool lacks_items = prefers_messages(raw.handle, kind) && !has_own_items(raw, control, kind);
  try {
    if (lacks_items) {
      read_items_by_message(raw, control, request);
      return;
    }
    if (kind == ControlKind::ListView) add_missing_headers(raw, control);
  } catch (const Error& error) {
    // The program's memory is protected. The rest of the window can still be used.
    if (error.code != Code::AccessDenied) throw;
    if (lacks_items) raw.node.unread = static_cast<std::size_t>(count_items(control, kind));
  }
  if (kind == ControlKind::Static || kind == ControlKind::Button || kind == ControlKind::Edit ||
      kind == ControlKind::Trackbar)
    align_simple_control(raw, control, kind);
  for (RawNode& inner : raw.children) merge_standard_controls(inner, request, deadline);
}

void merge_menu_bar(RawNode& root, HWND window, const ReadRequest& request) {
  std::optional<RawNode> bar = read_menu_bar(window, request);
  if (!bar) return;
  std::erase_if(root.children, [](const RawNode& raw) {
    return raw.node.role == Role::MenuBar && raw.handle == nullptr && raw.node.id == "MenuBar";
  });
  root.children.insert(root.children.begin(), *std::move(bar));
}

}  // namespace deskhand::win
