#include "platform/windows/accessibility/java/tree.hpp"

#include <algorithm>

#include "model/trait.hpp"
#include "platform/windows/accessibility/java/scale.hpp"
#include "platform/windows/accessibility/java/tables.hpp"

namespace deskhand::win::java {
namespace {

/// What a control's ancestors say about the control.
struct Surroundings {
  /// The area outside which the control is scrolled away.
  Rect clip;
  /// A digest of the indexes that lead to the control.
  Digest place = 0;
  int depth = 0;
  bool is_in_menu = false;
  bool is_in_closed_menu = false;
  /// The control's parent is the viewport of a scroll pane.
  bool is_in_viewport = false;
};

/// Swing lists the popup of a menu or a combo box in the window too. Its items are read under the
/// control that opens it.
bool belongs_to_opener(const Object& popup) {
  if (popup.parent().info().role == "combo box") return true;
  return popup.child(0).parent().info().role == "menu";
}

/// A spinner or an editable combo box stands for the text field inside it.
void take_over_field(Node& node, const Object& control) {
  const Object field = field_inside(control);
  if (!field) return;
  const Node inner = control_node(field, field.info(), Role::Edit).node;
  node.value = inner.value;
  node.value_length = inner.value_length;
  node.actions.set(Action::Fill, inner.actions.has(Action::Fill));
  if (inner.states.has(State::Focused)) node.states.set(State::Focused);
  node.traits.set(Trait::CommitsOnFocusLoss);
}

/// Swing lists a table's headers beside the table, and makes them anew for each request. They are
/// read with the table.
bool is_table_header(const Object& panel, const Info& info) {
  const Object table = panel.parent().parent().child(0).child(0);
  return table.info().role == "table" && table.table_size().columns == info.child_count;
}

void move_to_desktop(RawNode& raw, const Scale& scale) {
  if (raw.node.bounds) raw.node.bounds = scale.on_desktop(*raw.node.bounds);
  for (RawNode& inner : raw.children) move_to_desktop(inner, scale);
}

class Walk {
 public:
  Walk(Channel& channel, HWND window, const ReadRequest& request)
      : identities_(channel, window), window_(window), request_(request) {}

  void add_children(RawNode& parent, const Object& object, const Info& info, Surroundings around) {
    constexpr int max_depth = 100;
    const Digest outer_place = around.place;
    ++around.depth;
    // A layered pane lists its popups first. They are read last, because an item names its menu as
    // its parent only after it has been read through that menu.
    const bool is_reversed = info.role == "layered pane";
    for (int step = 0; step < info.child_count; ++step) {
      const int index = is_reversed ? info.child_count - 1 - step : step;
      if (++nodes_ > request_.max_nodes || around.depth > max_depth) {
        parent.is_cut_short = true;
        return;
      }
      around.place = Hasher().add(outer_place).add(static_cast<std::uint64_t>(index)).digest();
      if (std::optional<RawNode> raw = read(object.child(index), around))
        parent.children.push_back(*std::move(raw));
    }
    // The menu bar is read first wherever Swing lists it.
    std::ranges::stable_partition(
        parent.children, [](const RawNode& raw) { return raw.node.role == Role::MenuBar; });
  }

  void finish() { identities_.release_removed(); }

 private:
  std::optional<RawNode> read(Object object, Surroundings around) {
    const Info info = object.info();
    Role role = role_of(info);
    if (!info.is("visible") || role == Role::Separator || role == Role::ToolTip ||
        (info.bounds.empty() && info.child_count == 0 && !around.is_in_closed_menu) ||
        (role == Role::Menu && belongs_to_opener(object)) ||
        (around.is_in_viewport && info.role == "panel" && is_table_header(object, info)))
      return std::nullopt;
    if (around.is_in_menu && Roles{Role::CheckBox, Role::RadioButton}.has(role))
      role = Role::MenuItem;
    RawNode raw = control_node(object, info, role);
    // Panels are many and alike, so only panels at the same depth are compared with each other.
    const auto depth = static_cast<std::uint64_t>(role == Role::Pane ? around.depth : 0);
    const ControlKey key{
        identities_.serial_of(object, Hasher().add(info.role).add(depth).digest(), around.place)};
    Node& node = raw.node;
    node.native_id = native_id_of(key);
    if (around.is_in_menu) node.native_id.route = java_menu_route;
    const Rect shown = around.is_in_menu ? info.bounds : intersection(info.bounds, around.clip);
    node.states.set(State::Offscreen, shown.empty());
    node.traits.set(Trait::InClosedMenu, around.is_in_closed_menu);
    node.traits.set(Trait::Floating, around.is_in_menu && !around.is_in_closed_menu);
    if (role == Role::MenuItem && around.is_in_menu && request_.with_shortcuts)
      node.shortcut = shortcut_of(object);
    around.is_in_viewport = info.role == "viewport";
    if (around.is_in_viewport) around.clip = shown;
    add_content(raw, {object, info, key, shown, request_}, around);
    return raw;
  }

  void add_content(RawNode& raw, const Collection& control, Surroundings around) {
    const Role role = raw.node.role;
    if (request_.menus_only && (collection_roles.has(role) || role == Role::ComboBox)) return;
    switch (role) {
      case Role::List: add_list_rows(raw, control); return;
      case Role::Tree: add_tree_rows(raw, control); return;
      case Role::Table: add_table_rows(raw, control, window_); return;
      case Role::ComboBox: add_options(raw, control); [[fallthrough]];
      case Role::Spinner: take_over_field(raw.node, control.object); return;
      // The children of these are the parts that the look and feel draws.
      case Role::Edit:
      case Role::ScrollBar:
      case Role::Slider: return;
      case Role::Menu: around.is_in_menu = true; break;
      case Role::MenuItem:
        around.is_in_menu = true;
        around.is_in_closed_menu = !raw.node.states.has(State::Expanded);
        if (around.is_in_closed_menu && !wants_closed_menus()) return;
        break;
      default: break;
    }
    add_children(raw, control.object, control.info, around);
    if (std::ranges::any_of(
            raw.children, [](const RawNode& inner) { return inner.node.role == Role::ScrollBar; }))
      raw.node.actions.set(Action::Scroll, control.info.role == "scroll pane");
  }

  bool wants_closed_menus() const {
    return request_.reach == Reach::ClosedMenus ||
           (request_.target && request_.target->route == java_menu_route);
  }

  Identities identities_;
  HWND window_;
  const ReadRequest& request_;
  std::size_t nodes_ = 0;
};

}  // namespace

std::optional<RawNode> read_window(Channel& channel, const Window& window,
                                   const ReadRequest& request) {
  HWND handle = window_of(window);
  const Object object = Object::of_window(channel, handle);
  if (!object) return std::nullopt;
  const Info info = object.info();
  RawNode root{{.native_id = window.native_id, .bounds = info.bounds}, handle};
  Walk walk(channel, handle, request);
  walk.add_children(root, object, info, {.clip = info.bounds});
  walk.finish();
  move_to_desktop(root, Scale::of_window(handle, info.bounds));
  return root;
}

}  // namespace deskhand::win::java
