#include "platform/windows/accessibility/merge.hpp"

#include "platform/windows/accessibility/win32/menus.hpp"
#include "platform/windows/accessibility/win32/reader.hpp"
#include "model/trait.hpp"

namespace deskhand::win {
namespace {

void take_items_by_message(Part& part, const Control& control, const ReadRequest& request) {
  Part native = read_by_message(control, std::nullopt, request);
  // Only UI Automation knows a name that the program gave for accessibility alone.
  if (part.node.name != native.node.value) native.node.name = part.node.name;
  if (!part.node.id.empty()) native.node.id = part.node.id;
  native.node.states.set(State::Offscreen, part.node.states.has(State::Offscreen));
  // WinForms puts a tab's page inside the tab control, and the page is UI Automation's to describe.
  if (native.node.role == Role::Tab) {
    std::erase_if(native.parts, [](const Part& inner) { return inner.handle != nullptr; });
    for (Part& inner : part.parts) {
      if (inner.handle == nullptr || inner.node.role == Role::Spinner) continue;
      merge_standard_controls(inner, request, control.deadline);
      native.parts.push_back(std::move(inner));
    }
  }
  part = std::move(native);
}

void align_simple_control(Part& part, const Control& control, ControlKind kind) {
  // WinForms draws check boxes and radio buttons itself, and to messages they are all alike.
  if (kind == ControlKind::Button && button_type(control.handle) == BS_OWNERDRAW) return;
  Node native = node_by_message(control, kind);
  Node& node = part.node;
  if (is_control(native) &&
      (node.actions.without({Action::Scroll}).empty() || node.traits.has(Trait::TypedOnly) ||
       native.states.has(State::Password))) {
    if (!node.name.empty()) native.name = node.name;
    native.states.set(State::Offscreen, node.states.has(State::Offscreen));
    node = std::move(native);
  } else if (is_control(native) || !is_control(node)) {
    node.role = native.role;
    node.traits.set(Trait::Multiline, native.traits.has(Trait::Multiline));
  }
}

}  // namespace

void merge_standard_controls(Part& part, const ReadRequest& request, Deadline deadline) {
  const Control control{part.handle, deadline};
  const ControlKind kind = part.handle == nullptr ? ControlKind::Other : control_kind(control);
  if (prefers_messages(part.handle, kind)) {
    take_items_by_message(part, control, request);
    return;
  }
  if (kind == ControlKind::Static || kind == ControlKind::Button || kind == ControlKind::Edit ||
      kind == ControlKind::Trackbar)
    align_simple_control(part, control, kind);
  for (Part& inner : part.parts) merge_standard_controls(inner, request, deadline);
}

void merge_menu_bar(Part& root, HWND window, const ReadRequest& request) {
  std::optional<Part> bar = read_menu_bar(window, request);
  if (!bar) return;
  std::erase_if(root.parts, [](const Part& part) {
    return part.node.role == Role::MenuBar && part.handle == nullptr && part.node.id == "MenuBar";
  });
  root.parts.insert(root.parts.begin(), *std::move(bar));
}

}  // namespace deskhand::win
