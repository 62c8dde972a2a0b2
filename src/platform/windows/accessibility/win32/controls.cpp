#include "platform/windows/accessibility/win32/controls.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"
#include "platform/windows/accessibility/win32/items.hpp"
#include "platform/windows/accessibility/win32/menus.hpp"
#include "platform/windows/accessibility/win32/text.hpp"

namespace deskhand::win {
namespace {

struct StandardClass {
  std::string_view name;
  /// A class that is derived from this class answers OBJID_QUERYCLASSNAMEIDX with this index plus
  /// 65,536.
  int index;
  ControlKind kind;
};

constexpr auto standard_classes = std::to_array<StandardClass>({
    {"static", 3, ControlKind::Static},
    {"syslink", -1, ControlKind::Link},
    {"button", 2, ControlKind::Button},
    {"edit", 4, ControlKind::Edit},
    {"richedit20a", 28, ControlKind::Edit},
    {"richedit20w", 28, ControlKind::Edit},
    {"richedit50w", 28, ControlKind::Edit},
    {"msctls_trackbar32", 18, ControlKind::Trackbar},
    {"msctls_progress32", 13, ControlKind::Progress},
    {"scrollbar", 10, ControlKind::Accessory},
    {"msctls_updown32", 22, ControlKind::Accessory},
    {"sysheader32", 17, ControlKind::Accessory},
    {"combobox", 5, ControlKind::ComboBox},
    {"listbox", 0, ControlKind::ListBox},
    {"systabcontrol32", 15, ControlKind::Tabs},
    {"syslistview32", 19, ControlKind::ListView},
    {"systreeview32", 25, ControlKind::TreeView},
    {"msctls_statusbar32", 11, ControlKind::StatusBar},
    {"toolbarwindow32", 12, ControlKind::ToolBar},
});

DWORD style_of(HWND control) { return static_cast<DWORD>(GetWindowLongW(control, GWL_STYLE)); }

/// Returns whether the control or a parent control is disabled. The top-level window does not
/// count: it is disabled while a modal dialog is open, which does not grey out its controls.
bool is_disabled(HWND control) {
  for (; has_style(control, WS_CHILD); control = GetAncestor(control, GA_PARENT)) {
    if (IsWindowEnabled(control) == FALSE) return true;
  }
  return false;
}

void describe_button(Node& node, const Control& control) {
  const DWORD type = button_type(control.handle);
  const auto is_one_of = [&](std::initializer_list<DWORD> types) {
    return std::ranges::find(types, type) != types.end();
  };
  node.name = shown_text(control.text());
  node.role = type == BS_GROUPBOX ? Role::Group : Role::Button;
  if (is_one_of({BS_CHECKBOX, BS_AUTOCHECKBOX, BS_3STATE, BS_AUTO3STATE}))
    node.role = Role::CheckBox;
  if (is_one_of({BS_RADIOBUTTON, BS_AUTORADIOBUTTON})) node.role = Role::RadioButton;
  node.actions.set(Action::Invoke, node.role == Role::Button);
  node.actions.set(Action::Toggle, node.role == Role::CheckBox);
  node.actions.set(Action::Select, node.role == Role::RadioButton);
  if (node.role != Role::CheckBox && node.role != Role::RadioButton) return;
  const int check = control.ask(BM_GETCHECK);
  node.states.set(State::Checked, check == BST_CHECKED);
  node.states.set(State::Mixed, check == BST_INDETERMINATE);
}

void describe_edit(Node& node, const Control& control) {
  node.role = Role::Edit;
  node.states.set(State::ReadOnly, has_style(control.handle, ES_READONLY));
  node.actions.set(Action::Fill, !node.states.has(State::ReadOnly));
  node.traits.set(Trait::Multiline, has_style(control.handle, ES_MULTILINE));
  node.traits.set(Trait::Formatted, has_formats(control));
  node.states.set(State::Password,
                  has_style(control.handle, ES_PASSWORD) || control.ask(EM_GETPASSWORDCHAR) != 0);
  if (!node.states.has(State::Password)) set_value(node, control.text());
}

void describe_static(Node& node, const Control& control) {
  const DWORD type = style_of(control.handle) & SS_TYPEMASK;
  const bool is_picture = type == SS_ICON || type == SS_BITMAP || type == SS_ENHMETAFILE;
  node.role = is_picture ? Role::Image : Role::Text;
  if (is_picture) return;
  node.name = control.text();
  std::ranges::replace(node.name, '\t', ' ');
  if (!has_style(control.handle, SS_NOPREFIX)) node.name = shown_text(node.name);
}

bool is_on_way_to_target(HWND control, const ReadRequest& request) {
  HWND target = request.target ? parse_key(request.target->key).control : nullptr;
  return target != nullptr && (target == control || IsChild(control, target) != FALSE);
}

RawNode read_at_depth(const Control& control, std::optional<Rect> clip, const ReadRequest& request,
                      int depth) {
  constexpr int max_depth = 64;
  const ControlKind kind = control_kind(control);
  RawNode raw{node_by_message(control, kind), control.handle};
  Node& node = raw.node;
  if (kind == ControlKind::Static || kind == ControlKind::Link || kind == ControlKind::Button)
    raw.message_text = node.name;
  node.traits.set(Trait::Hidden, IsWindowVisible(control.handle) == FALSE);
  if (clip) {
    node.states.set(State::Offscreen, intersection(*clip, control.bounds()).empty());
    clip = intersection(*clip, control.client_area());
  }
  if (kind >= ControlKind::ComboBox) add_items(raw, control, kind, request);
  for (RawNode& item : raw.children) {
    if (node.states.has(State::Offscreen)) item.node.states.set(State::Offscreen);
    if (node.states.has(State::Disabled)) item.node.states.set(State::Disabled);
  }
  for (HWND child : children_of(control.handle)) {
    if (IsWindowVisible(child) == FALSE && !is_on_way_to_target(child, request)) continue;
    if (depth == max_depth) {
      raw.is_cut_short = true;
      break;
    }
    RawNode inner = read_at_depth({child, control.deadline}, clip, request, depth + 1);
    if (inner.node.role == Role::ScrollBar) continue;
    // A combo box's edit field is merged into the box, because the label beside the box names both.
    if (kind == ControlKind::ComboBox && inner.node.role == Role::Edit) {
      node.actions.set(Action::Fill, inner.node.actions.has(Action::Fill));
      node.states.set(State::Focused, inner.node.states.has(State::Focused));
      set_value(node, inner.node.value.value_or(""));
    } else if (kind != ControlKind::ComboBox) {
      raw.children.push_back(std::move(inner));
    }
  }
  return raw;
}

}  // namespace

ControlKind control_kind(const Control& control) {
  if (!has_style(control.handle, WS_CHILD)) return ControlKind::Other;
  const std::string name = lower_case(class_of(control.handle));
  const std::vector<std::string_view> words = split(name, '.');
  // WinForms puts the standard class in second place, as in
  // WindowsForms10.BUTTON.app.0.141b42a_r9_ad1.
  const std::string_view base =
      name.starts_with("windowsforms") && words.size() > 1 ? words[1] : name;
  for (const StandardClass& known : standard_classes) {
    if (known.name == base) return known.kind;
  }
  const int index = control.ask(WM_GETOBJECT, 0, OBJID_QUERYCLASSNAMEIDX);
  for (const StandardClass& known : standard_classes) {
    if (known.index >= 0 && known.index + 65536 == index) return known.kind;
  }
  return ControlKind::Other;
}

bool prefers_messages(HWND control, ControlKind kind) {
  const DWORD style = style_of(control);
  switch (kind) {
    // Only the program can describe items that it draws itself, such as a list's check boxes.
    case ControlKind::ListBox: return (style & (LBS_OWNERDRAWFIXED | LBS_OWNERDRAWVARIABLE)) == 0;
    case ControlKind::ComboBox:
      return (style & (CBS_OWNERDRAWFIXED | CBS_OWNERDRAWVARIABLE)) == 0 ||
             (style & CBS_HASSTRINGS) != 0;
    case ControlKind::Tabs:
    case ControlKind::ListView:
    case ControlKind::TreeView: return true;
    default: return false;
  }
}

Node node_by_message(const Control& control, ControlKind kind) {
  Node node{.native_id = {key_of(control.handle), {}}, .bounds = control.bounds()};
  switch (kind) {
    case ControlKind::Static: describe_static(node, control); break;
    case ControlKind::Button: describe_button(node, control); break;
    case ControlKind::Edit: describe_edit(node, control); break;
    case ControlKind::Link:
      node.role = Role::Text;
      node.name = control.text();
      node.traits.set(Trait::Markup);
      break;
    case ControlKind::Trackbar:
      node.role = Role::Slider;
      node.actions.set(Action::Fill);
      set_value(node, std::to_string(control.ask(TBM_GETPOS)));
      break;
    case ControlKind::Progress:
      node.role = Role::ProgressBar;
      set_value(node, std::to_string(control.ask(PBM_GETPOS)));
      break;
    case ControlKind::Accessory: node.role = Role::ScrollBar; break;
    default: break;
  }
  // The id is the control's number, as it is in UI Automation. Large numbers are ignored, because
  // WinForms uses a control's handle as its number.
  const int number = has_style(control.handle, WS_CHILD) ? GetDlgCtrlID(control.handle) : 0;
  const bool takes_input = is_control(node) || kind >= ControlKind::ComboBox;
  if (takes_input && number > 0 && number < 0xFFFF) node.id = std::to_string(number);
  node.states.set(State::Disabled, takes_input && is_disabled(control.handle));
  node.states.set(State::Focused, takes_input && has_focus(control.handle));
  return node;
}

std::string text_by_message(const NativeKey& key, Deadline deadline) {
  const Control control{key.control, deadline};
  const ControlKind kind = control_kind(control);
  return key.item ? text_of_item(control, kind, key) : node_by_message(control, kind).name;
}

RawNode read_by_message(const Control& control, const std::optional<Rect>& clip,
                        const ReadRequest& request) {
  return read_at_depth(control, clip, request, 0);
}

RawNode read_window_by_message(HWND window, const ReadRequest& request, Deadline deadline) {
  const Control top{window, deadline};
  // This detects a frozen window that has no controls, which would be sent no other message.
  top.send(WM_NULL);
  RawNode root = read_by_message(
      top, IsIconic(window) != FALSE ? std::nullopt : std::optional(top.bounds()), request);
  if (class_of(window) == "#32768") add_open_menu_items(root, top);
  return root;
}

std::string item_key(HWND control, std::uint64_t item) {
  return formatted("{}/{}", key_of(control), item);
}

HWND control_window_of(const Node& node) {
  const NativeKey key = parse_key(node.native_id.key);
  return key.item ? nullptr : key.control;
}

NativeKey parse_key(const std::string& key) {
  if (!key.starts_with('h')) return {};
  const std::vector<std::string_view> numbers = split(std::string_view(key).substr(1), '/');
  const auto number = [&](std::size_t index) {
    return static_cast<std::uint64_t>(parse_integer(numbers[index]).value_or(0));
  };
  return {.control = window_of(number(0)),
          .item = numbers.size() > 1 ? std::optional(number(1)) : std::nullopt,
          .column = numbers.size() > 2 ? static_cast<int>(number(2)) : 0};
}

}  // namespace deskhand::win
