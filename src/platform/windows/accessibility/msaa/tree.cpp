#include "platform/windows/accessibility/msaa/tree.hpp"

#include <algorithm>
#include <map>

#include "model/trait.hpp"
#include "platform/windows/accessibility/msaa/nodes.hpp"
#include "platform/windows/accessibility/msaa/rows.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/winforms.hpp"

namespace deskhand::win {
namespace {

struct WindowObject {
  MsaaObject object;
  long role = 0;
  /// The object's children are items that messages cannot read.
  bool has_items = false;
};

class MsaaTreeBuilder {
 public:
  MsaaTreeBuilder(MsaaTree& tree, const ReadRequest& request, Heartbeat& heartbeat, Duration time)
      : tree_(tree), request_(request), heartbeat_(heartbeat), time_limit_(time) {}

  /// Finds the objects of the window and of the windows inside it. Returns whether any of them
  /// tells more than the system's default object for a window does.
  bool find_objects(HWND window) {
    heartbeat_.allow(unresponsive_after * 2);
    const ControlKind kind = control_kind({window, heartbeat_.deadline()});
    const bool is_own_kind = kind == ControlKind::Other || kind == ControlKind::Link ||
                             (kind == ControlKind::ListBox && !prefers_messages(window, kind));
    const bool is_asked = is_own_kind || is_winforms(window) ||
                          (kind == ControlKind::Button && button_type(window) == BS_OWNERDRAW);
    bool tells_more = false;
    const std::vector<HWND> inner = children_of(window);
    if (const std::optional<MsaaObject> object =
            is_asked ? MsaaObject::of_window(window) : std::nullopt) {
      const long role = object->role();
      // A window lists its child windows as children too.
      const int count = object->child_count();
      const bool has_items = (is_own_kind || kind == ControlKind::Static) && count > 0 &&
                             (count != std::ssize(inner) || role_of_msaa(role) != Role::Pane);
      tells_more = has_items || role_of_msaa(role) != Role::Pane || is_winforms(window);
      objects_.emplace(window, WindowObject{*object, role, has_items});
    }
    for (HWND child : inner) {
      if (IsWindowVisible(child) != FALSE) tells_more = find_objects(child) || tells_more;
    }
    return tells_more;
  }

  void add_to(RawNode& raw) {
    for (RawNode& inner : raw.children) add_to(inner);
    const auto found = objects_.find(raw.handle);
    if (found == objects_.end()) return;
    heartbeat_.allow(unresponsive_after);
    const auto& [object, role, has_items] = found->second;
    describe_window(raw, object, role);
    if (has_items) {
      std::erase_if(raw.children, [](const RawNode& inner) { return inner.handle == nullptr; });
      std::vector<RawNode> windows = std::exchange(raw.children, {});
      add_children(raw, object, raw.handle, 0);
      // A tool bar's text box is both an item and a child window.
      std::erase_if(raw.children, [&](const RawNode& item) {
        return field_roles.has(item.node.role) &&
               std::ranges::any_of(windows, [&](const RawNode& inner) {
                 return inner.node.bounds && item.node.bounds &&
                        item.node.bounds->contains(inner.node.bounds->centre());
               });
      });
      std::ranges::move(windows, std::back_inserter(raw.children));
    }
    if (is_winforms(raw.handle)) fix_winforms_subtree(raw);
  }

 private:
  /// Messages stay in charge of a standard control, which takes only its name from MSAA. An
  /// owner-drawn button also takes its role and its state.
  void describe_window(RawNode& raw, const MsaaObject& object, long role) {
    Node& node = raw.node;
    const Role own_role = role_of_msaa(role);
    const bool is_unknown = node.role == Role::Pane;
    if (node.role == Role::Text) return;
    if (own_role == Role::Pane || (!is_unknown && node.role != Role::Button)) {
      if (std::string name = object.name(); !name.empty() && name != node.value)
        node.name = std::move(name);
      return;
    }
    Node described = node_of_msaa(object, role, raw.handle);
    described.native_id = node.native_id;
    described.id = node.id;
    described.bounds = node.bounds;
    described.states.set(State::Offscreen, node.states.has(State::Offscreen));
    described.states.set(State::Focused, is_control(described) && has_focus(raw.handle));
    described.traits = node.traits;
    if (described.name.empty()) described.name = node.name;
    if (is_unknown) {
      described.native_id.route = msaa_route;
      tree_.objects[node.native_id.key] = {object, raw.handle, false, described.name};
    }
    node = std::move(described);
  }

  bool has_room(RawNode& parent, int depth) {
    constexpr int max_depth = 64;
    const bool has =
        tree_.objects.size() < request_.max_nodes && depth < max_depth && !time_limit_.passed();
    parent.is_cut_short = parent.is_cut_short || !has;
    return has;
  }

  void add_children(RawNode& parent, const MsaaObject& object, HWND host, int depth) {
    const int count = object.child_count();
    Node& node = parent.node;
    if (count == 0) return;
    if (!collection_roles.has(node.role)) {
      constexpr int max_children = 2000;
      parent.is_cut_short = count > max_children;
      for (int index = 0; index < std::min(count, max_children) && has_room(parent, depth); ++index)
        add_child(parent, object, index, host, depth);
      return;
    }
    const MsaaRows chosen =
        choose_rows(object, count, node.native_id.key, host, request_, heartbeat_);
    int read = 0;
    for (const int index : chosen.wanted) {
      RawNode* row =
          has_room(parent, depth) ? add_child(parent, object, index, host, depth) : nullptr;
      if (row == nullptr || !chosen.rows.contains(index)) continue;
      row->node.row = index - chosen.rows.begin;
      ++read;
    }
    node.row_count = chosen.rows.size();
    node.unread = static_cast<std::size_t>(node.row_count - read);
    if (node.role != Role::DataGrid || parent.children.empty()) return;
    const std::vector<RawNode>& cells = parent.children.back().children;
    node.column_count = static_cast<std::int32_t>(std::ranges::count_if(
        cells, [](const RawNode& cell) { return cell.node.role != Role::HeaderItem; }));
  }

  /// Returns the new node, or null if the child has gone or is read as a window.
  RawNode* add_child(RawNode& parent, const MsaaObject& object, int index, HWND host, int depth) {
    heartbeat_.allow(unresponsive_after);
    const std::optional<MsaaObject> child = object.child(index);
    const long role = child ? child->role() : 0;
    if (role == 0 || role == ROLE_SYSTEM_WINDOW || role == ROLE_SYSTEM_SCROLLBAR) return nullptr;
    // A DataGridView's cells are in rows. A PropertyGrid's cells are not, and have real names.
    const bool is_cell =
        role == ROLE_SYSTEM_CELL && parent.node.role == Role::Custom && is_winforms(host);
    RawNode& raw = parent.children.emplace_back(read_item(
        *child, role, is_cell, msaa_child_key(parent.node.native_id.key, index), host, depth));
    if (parent.node.states.has(State::Offscreen)) raw.node.states.set(State::Offscreen);
    return &raw;
  }

  RawNode read_item(const MsaaObject& object, long role, bool is_cell, const std::string& key,
                    HWND host, int depth) {
    RawNode raw{is_cell ? cell_of_msaa(object, request_.texts_only)
                        : node_of_msaa(object, role, host)};
    Node& node = raw.node;
    node.native_id = {key, std::string(msaa_route)};
    node.traits.set(Trait::NativeIdMayRecur);
    if (role == ROLE_SYSTEM_CELL && !is_cell) set_value(node, object.value().value_or(node.name));
    if (node.role == Role::MenuItem && request_.with_shortcuts &&
        !node.actions.has(Action::Expand)) {
      // A single letter, with or without Alt, is only the item's access key.
      if (std::string keys = object.shortcut();
          keys.size() > 1 && (!keys.starts_with("Alt+") || keys.size() > 5))
        node.shortcut = std::move(keys);
    }
    tree_.objects[key] = {object, host, is_cell, is_cell ? node.value.value_or("") : node.name};
    if (is_cell || node.role == Role::HeaderItem || node.traits.has(Trait::Hidden)) return raw;
    if (node.role == Role::MenuItem && node.actions.has(Action::Expand)) {
      add_menu_items(raw, object, host, depth + 1);
    } else {
      add_children(raw, object, host, depth + 1);
    }
    return raw;
  }

  /// The items of an open menu get the keys that they have when their popup window is read.
  void add_menu_items(RawNode& opener, const MsaaObject& object, HWND host, int depth) {
    HWND popup = object.open_menu(host);
    RawNode menu{{.native_id = {popup != nullptr ? key_of(popup) : opener.node.native_id.key, {}}}};
    add_children(menu, object, popup != nullptr ? popup : host, depth);
    opener.children = std::move(menu.children);
    opener.is_cut_short = menu.is_cut_short;
    opener.node.states.set(State::Expanded, popup != nullptr);
    for (RawNode& item : opener.children)
      item.node.traits.set(Trait::InClosedMenu, popup == nullptr);
  }

  MsaaTree& tree_;
  const ReadRequest& request_;
  Heartbeat& heartbeat_;
  Deadline time_limit_;
  std::map<HWND, WindowObject> objects_;
};

}  // namespace

void read_through_msaa(MsaaTree& tree, HWND window, const ReadRequest& request,
                       Heartbeat& heartbeat, Duration time) {
  MsaaTreeBuilder builder(tree, request, heartbeat, time);
  if (!builder.find_objects(window)) return;
  // Each message has a timeout of its own.
  heartbeat.allow(time);
  RawNode root = read_window_by_message(window, request, heartbeat.deadline());
  builder.add_to(root);
  root.node.native_id = {key_of(window), {}};
  tree.root = std::move(root);
}

}  // namespace deskhand::win
