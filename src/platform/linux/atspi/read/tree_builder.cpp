#include "platform/linux/atspi/read/tree_builder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <unordered_set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/read/roles.hpp"
#include "platform/linux/atspi/read/visibility.hpp"
#include "platform/linux/atspi/read/walk.hpp"

namespace deskhand::atspi {
namespace {

/// A route holds the object, where the key does not. A row's adds its table, index and expander.
NativeId native_id_of(const RawNode& raw) {
  if (raw.alias.empty()) return {raw.object.key(), {}};
  const bool in_sheet = raw.parent->table_row && raw.parent->parent->traits.has(Trait::Sheet);
  return {raw.alias, raw.object.key() + std::string(in_sheet ? sheet_route : "")};
}

void hide(RawNode& raw) {
  raw.visibility = Visibility::Hidden;
  for (RawNode* child : raw.children) hide(*child);
}

/// GTK 4.8 keeps the size of a page that was shown once. Only its tab tells that it is not now.
void hide_idle_pages(std::deque<RawNode>& raw_nodes) {
  std::unordered_set<std::string> pages;
  for (const RawNode& raw : raw_nodes) {
    if (raw.atspi_role != AtspiRole::PageTab || raw.atspi_states.has(AtspiState::Selected))
      continue;
    for (const Object& page : raw.controlled) pages.insert(page.path);
  }
  for (RawNode& raw : raw_nodes) {
    if (pages.contains(raw.object.path)) hide(raw);
  }
}

/// A row is on screen if any of its cells is.
void place_row(RawNode& row) {
  // A cell that took more calls has come late.
  std::ranges::stable_sort(row.children, {}, &RawNode::column);
  if (row.parent->traits.has(Trait::Sheet)) return;
  std::erase_if(row.children, [](const RawNode* cell) { return !cell->kept; });
  row.kept = !row.children.empty();
  if (!row.kept) return;
  row.visibility = std::ranges::min(row.children, {}, &RawNode::visibility)->visibility;
  const std::optional<Rect>& first = row.children.front()->extents;
  const std::optional<Rect>& last = row.children.back()->extents;
  if (!first || !last || last->x < first->x) return;
  row.extents = {first->x, first->y,
                 static_cast<int>(std::min<std::int64_t>(last->right() - first->x, 1 << 20)),
                 first->height};
}

/// Java's rows and headers are labels, for which it makes a new object each time that it is asked.
void alias_labels(RawNode& parent) {
  for (std::size_t index = 0; index < parent.children.size(); ++index) {
    RawNode& child = *parent.children[index];
    const bool is_drawn =
        is_one_of(parent.atspi_role, AtspiRole::Tree, AtspiRole::List, AtspiRole::Label) ||
        child.extents.value_or(Rect{}).empty();
    if (child.atspi_role == AtspiRole::Label && is_drawn && child.alias.empty())
      child.alias = formatted("{}#label{}", native_id_of(parent).key, index);
  }
}

/// GTK and Qt list a container's children in the order that they were made, not as they are seen.
void sort_for_reading(std::vector<const RawNode*>& raw_nodes) {
  const bool comparable = std::ranges::all_of(raw_nodes, [](const RawNode* raw) {
    return raw->extents && !raw->extents->empty() && raw->visibility <= Visibility::ScrolledAway &&
           raw->extents->x != std::numeric_limits<int>::min();
  });
  if (!comparable) return;
  const auto rect = [](const RawNode* raw) { return raw->extents.value_or(Rect{}); };
  std::ranges::stable_sort(raw_nodes, {}, [&](const RawNode* raw) { return rect(raw).y; });
  for (auto line = raw_nodes.begin(); line != raw_nodes.end();) {
    std::int64_t bottom = rect(*line).bottom();
    auto end = line + 1;
    // A pixel or two of overlap does not put two rows on one line.
    for (; end != raw_nodes.end() && std::int64_t{rect(*end).y} + 2 < bottom; ++end) {
      bottom = std::min(bottom, rect(*end).bottom());
    }
    std::stable_sort(line, end, [&](const RawNode* one, const RawNode* other) {
      return rect(one).x < rect(other).x;
    });
    line = end;
  }
}

/// The last, since GTK 4.8 keeps a drop-down's "(None)" in front of its choice.
const RawNode* own_label(const RawNode& raw) {
  for (const RawNode* child : std::views::reverse(raw.children)) {
    if (!child->kept || child->atspi_role == AtspiRole::List) continue;
    if (child->atspi_role == AtspiRole::Label) return child;
    if (const RawNode* label = own_label(*child)) return label;
  }
  return nullptr;
}

class Builder {
 public:
  Builder(Walk& walk, const Program& program, const Window& window, bool exact_bounds)
      : walk_(walk), toolkit_(program.toolkit), window_(window), exact_bounds_(exact_bounds) {
    if (toolkit_ != Toolkit::Qt) return;
    for (const RawNode& raw : walk.raw_nodes()) {
      if (raw.object.path > newest_path_ && raw.object.path != root_path) {
        newest_path_ = raw.object.path;
      }
    }
  }

  void add(Tree& tree, NodeIndex parent, const RawNode& raw, std::optional<DesktopMapping> mapping,
           Rect office_pane = {}) const {
    const bool floats = is_popover(raw.atspi_role, raw.name, toolkit_);
    if (floats && mapping && exact_bounds_)
      mapping = mapping->into_popover(window_, raw.extents.value_or(Rect{}));
    Node node = raw.table_row ? row_node(raw) : plain_node(raw);
    node.row = raw.row;
    node.column = raw.column;
    if (raw.atspi_role == AtspiRole::RootPane && raw.is_office_widget)
      office_pane = raw.extents.value_or(Rect{});
    node.traits.set(Trait::InClosedMenu, raw.visibility == Visibility::InClosedMenu);
    node.traits.set(Trait::Hidden, raw.visibility == Visibility::Hidden);
    node.traits.set(Trait::Floating, floats);
    if (mapping && raw.extents && raw.extents->x != std::numeric_limits<int>::min()) {
      node.bounds =
          (raw.is_office_widget ? mapping->into_office_pane(window_, office_pane) : *mapping)
              .apply(*raw.extents);
    }
    std::vector<const RawNode*> children;
    for (const RawNode* child : raw.children) {
      if (child->kept && walk_.is_in_reach(*child)) {
        children.push_back(child);
      } else if (child->visibility == Visibility::ScrolledAway && collection_roles.has(node.role)) {
        ++node.unread;
      } else if (child->visibility == Visibility::ScrolledAway &&
                 raw.atspi_role != AtspiRole::ScrollPane) {
        // What a scroller itself does not show is one of its bars.
        tree.has_more_offscreen = true;
      }
    }
    if (!is_foreign(toolkit_) && !raw.table_row &&
        Roles{Role::Pane, Role::Group, Role::Window}.has(node.role)) {
      sort_for_reading(children);
    }
    const NodeIndex index = tree.add(parent, std::move(node));
    for (const RawNode* child : children) add(tree, index, *child, mapping, office_pane);
  }

 private:
  Node plain_node(const RawNode& raw) const {
    Node node;
    node.native_id = native_id_of(raw);
    node.role = role_of(raw, toolkit_);
    node.name = raw.name;
    // GTK 4.8 names a stack's page after its title, with the mark of the access key left in.
    if (toolkit_ == Toolkit::Gtk4 && node.role == Role::Group && !raw.extents)
      std::erase(node.name, '_');
    node.label = raw.label;
    // LibreOffice puts a tool's tip on the box around its button.
    const bool borrows_tip = toolkit_ == Toolkit::Office && raw.description.empty() &&
                             raw.parent != nullptr && raw.parent->child_count == 1;
    node.description = borrows_tip ? raw.parent->description : raw.description;
    node.row_count = raw.row_count;
    node.column_count = raw.column_count;
    node.shortcut = raw.shortcut;
    node.traits = raw.traits;
    node.traits.set(Trait::NeedsKeyToClear, node.native_id.route.ends_with(sheet_route));
    node.traits.set(Trait::Hypertext, is_document(raw.atspi_role) &&
                                          (is_browser(toolkit_) || toolkit_ == Toolkit::Office));
    node.id = raw.id;
    node.states = states_of(raw, node.role, toolkit_);
    node.actions = actions_of(raw, node.role, toolkit_);
    node.unread = raw.unread;
    if (!is_control(node)) {
      node.states = node.states.without({State::Disabled, State::Selected, State::Collapsed});
    }
    node.traits.set(Trait::Markup, toolkit_ == Toolkit::Qt && !raw.in_row);
    node.traits.set(Trait::FillerName, has_filler_name(raw, node.role));
    node.traits.set(Trait::Notification, raw.atspi_role == AtspiRole::Notification);
    node.traits.set(Trait::Multiline, raw.atspi_states.has(AtspiState::MultiLine));
    // Qt gives the id that it issued last to the next object, if that one is deleted first.
    node.traits.set(Trait::NativeIdMayRecur, raw.object.path == newest_path_ && raw.alias.empty());
    // Firefox 153 says that it takes a page's text, and drops it. Chromium does so with numbers.
    const bool takes_text =
        raw.interfaces.has(Interface::EditableText) && toolkit_ != Toolkit::Gecko;
    node.traits.set(Trait::NeedsTyping,
                    !takes_text && (node.role == Role::Edit ||
                                    (node.role == Role::Spinner && is_browser(toolkit_))));
    // GTK 4.8 gives a masked entry the role, and the clear text, of a plain one.
    node.traits.set(Trait::MaybeMasked, toolkit_ == Toolkit::Gtk4 && node.role == Role::Edit &&
                                            !raw.atspi_states.has(AtspiState::MultiLine));
    set_value(node, raw);
    return node;
  }

  bool has_filler_name(const RawNode& raw, Role role) const {
    if (has_class_for_name(raw, toolkit_) || repeats_its_holder(raw, toolkit_)) return true;
    switch (role) {
      // These are named for their current choice, or in GTK 4.8 just "Tab list" and "Tab".
      case Role::ComboBox: return toolkit_ == Toolkit::Qt || raw.content == raw.name;
      case Role::Tab:
        return toolkit_ == Toolkit::Java || toolkit_ == Toolkit::Qt || toolkit_ == Toolkit::Gtk4;
      case Role::TabItem: return toolkit_ == Toolkit::Gtk4 && own_label(raw) != nullptr;
      case Role::Group: return toolkit_ == Toolkit::Gtk4 && raw.name == "Tab" && !raw.extents;
      case Role::Pane: return is_one_of(raw.atspi_role, AtspiRole::PushButton, AtspiRole::RootPane);
      case Role::Menu: return toolkit_ == Toolkit::Qt;
      // Chromium names a grid's row by all its cells.
      case Role::DataItem:
        return raw.atspi_role == AtspiRole::TableRow && !raw.children.empty() &&
               raw.name.starts_with(
                   raw.children.front()->content.value_or(raw.children.front()->name) + " ");
      default: return false;
    }
  }

  void set_value(Node& node, const RawNode& raw) const {
    if (node.states.has(State::Password) || repeats_its_holder(raw, toolkit_)) return;
    if (node.role == Role::Text) {
      if (node.name.empty()) node.name = raw.content.value_or("");
      return;
    }
    if (node.role == Role::ComboBox) {
      const RawNode* label = toolkit_ == Toolkit::Gtk4 ? own_label(raw) : nullptr;
      node.value = toolkit_ == Toolkit::Qt ? raw.name : raw.content;
      if (label != nullptr) node.value = label->name;
      for (const RawNode* child : raw.children) {
        if (repeats_its_holder(*child, toolkit_)) node.value = child->content;
      }
    } else if ((is_text_field(raw) || node.role == Role::DataItem) && raw.content) {
      node.value = raw.content;
    } else if (raw.number) {
      node.value = formatted("{:.10g}", *raw.number);
    }
    node.value_length = raw.content_length > max_node_value_length
                            ? raw.content_length
                            : character_count(node.value.value_or(""));
  }

  static Node sheet_row_node(const RawNode& row) {
    const std::int32_t index = row.row.value_or(0);
    Node node{.native_id = {CellPlace{row.object, index, -1}.key(),
                            row.object.key() + std::string(sheet_route)},
              .role = Role::DataItem,
              .name = std::to_string(index + 1),
              .actions = {Action::Select}};
    node.states.set(State::Offscreen, row.visibility != Visibility::OnScreen);
    node.traits.set(Trait::SelectionNotReported);
    return node;
  }

  Node row_node(const RawNode& row) const {
    if (row.parent->traits.has(Trait::Sheet)) return sheet_row_node(row);
    const RawNode& container = *row.parent;
    const RawNode& first = *row.children.front();
    // A real click on the row must not land on its check box.
    const auto plain = std::ranges::find_if(row.children, [&](const RawNode* cell) {
      return role_of(*cell, toolkit_) != Role::CheckBox;
    });
    const RawNode& handle = plain == row.children.end() ? first : **plain;
    Node node;
    node.role = row.children.size() == 1 ? Role::ListItem : Role::DataItem;
    if (is_one_of(container.atspi_role, AtspiRole::Tree, AtspiRole::TreeTable))
      node.role = Role::TreeItem;
    node.states.set(State::Offscreen, row.visibility != Visibility::OnScreen);
    node.states.set(State::Disabled,
                    !first.atspi_states.has_any({AtspiState::Enabled, AtspiState::Sensitive}));
    node.states.set(State::Selected, first.atspi_states.has(AtspiState::Selected));
    const RawNode* expander = &first;
    for (const RawNode* cell : row.children) {
      if (cell->atspi_states.has(AtspiState::Focused)) node.states.set(State::Focused);
      if (!cell->atspi_states.has(AtspiState::Expandable)) continue;
      node.states.set(cell->atspi_states.has(AtspiState::Expanded) ? State::Expanded
                                                                   : State::Collapsed);
      expander = cell;
    }
    // Selecting in a Qt 5 combo box's list moves the highlight, and leaves the choice as it was.
    const bool in_combo_box =
        container.parent != nullptr && container.parent->atspi_role == AtspiRole::ComboBox;
    node.actions.set(Action::Select, (first.atspi_states.has(AtspiState::Selectable) ||
                                      toolkit_ == Toolkit::Java) &&
                                         !in_combo_box);
    node.actions.set(Action::Invoke, is_gtk3(toolkit_) &&
                                         handle.atspi_role == AtspiRole::TableCell &&
                                         handle.interfaces.has(Interface::Action));
    node.actions.set(Action::Expand,
                     is_gtk3(toolkit_) && expander->atspi_states.has(AtspiState::Expandable));
    node.native_id = {native_id_of(first).key + "#row",
                      formatted("{} {} {} {}", handle.object.key(), container.object.key(),
                                row.table_row.value_or(0), expander->object.key())};
    return node;
  }

  const Walk& walk_;
  Toolkit toolkit_;
  const Window& window_;
  bool exact_bounds_;
  std::string newest_path_;
};

}  // namespace

Tree build_tree(Walk& walk, const Program& program, const Window& window,
                const ReadRequest& request) {
  Tree tree;
  if (!walk.root().kept) return tree;
  hide_idle_pages(walk.raw_nodes());
  unfold_blocks(walk.raw_nodes(), program.toolkit);
  for (RawNode& raw : walk.raw_nodes()) {
    if (raw.table_row) place_row(raw);
    if (program.toolkit == Toolkit::Java) alias_labels(raw);
    if (raw.atspi_role != AtspiRole::TableRow) continue;
    for (std::size_t index = 0; index < raw.children.size(); ++index)
      raw.children[index]->column = static_cast<std::int32_t>(index);
  }
  const std::optional<DesktopMapping> mapping =
      request.exact_bounds ? DesktopMapping::of(window, walk.root().extents, program.toolkit)
                           : DesktopMapping();
  Builder(walk, program, window, request.exact_bounds).add(tree, no_node, walk.root(), mapping);
  // Xfce and MATE give each notification a window of its own.
  const AtspiRole atspi_role = walk.root().atspi_role;
  if (window.shell_part == Surface::Notifications || atspi_role == AtspiRole::Alert ||
      (atspi_role == AtspiRole::Frame && window.kind == WindowKind::Popup))
    tree.nodes.front().traits.set(Trait::Notification);
  tree.cut_short = walk.cut_short();
  tree.still_loading = is_browser(program.toolkit) && window.kind == WindowKind::Main &&
                       !request.menus_only &&
                       std::ranges::none_of(walk.raw_nodes(), [](const RawNode& raw) {
                         return raw.kept && raw.atspi_role == AtspiRole::DocumentWeb &&
                                raw.child_count > 0 && !raw.atspi_states.has(AtspiState::Busy);
                       });
  tree.source = "AT-SPI";
  return tree;
}

std::optional<DesktopMapping> DesktopMapping::of(const Window& window,
                                                 const std::optional<Rect>& extents,
                                                 Toolkit toolkit) {
  DesktopMapping mapping;
  if (window.kind == WindowKind::Popup && !window.rect && toolkit != Toolkit::Gtk4) return mapping;
  // Java tells the place of everything but its window.
  if (toolkit == Toolkit::Java && window.rect) return mapping;
  if (!window.rect || !extents || extents->empty()) return std::nullopt;
  const Rect& real = *window.rect;
  mapping.scale_ = static_cast<double>(real.width) / extents->width;
  // GTK scales by whole numbers, and its window's extents may or may not include a frame.
  if (toolkit != Toolkit::Qt) mapping.scale_ = std::max(1.0, std::round(mapping.scale_));
  if (toolkit == Toolkit::Qt || toolkit == Toolkit::Gtk4) {
    const auto shift = [&](int start, int size, int own_start, int own_size) {
      return start + ((size - (own_size * mapping.scale_)) / 2) - (own_start * mapping.scale_);
    };
    mapping.shift_x_ = shift(real.x, real.width, extents->x, extents->width);
    mapping.shift_y_ = shift(real.y, real.height, extents->y, extents->height);
  }
  return mapping;
}

std::optional<DesktopMapping> DesktopMapping::into_popover(const Window& window,
                                                           const Rect& extents) const {
  const Rect told = apply(extents);
  // With a compositor, the popup also holds a shadow.
  const double max_shadow_width = 64 * scale_;
  std::optional<Rect> best;
  for (const Rect& popup : window.popups) {
    const auto [least, max_count] =
        std::minmax({popup.width - told.width, popup.height - told.height});
    if (least < 0 || max_count > max_shadow_width) continue;
    if (!best || popup.width + popup.height < best->width + best->height) best = popup;
  }
  if (!best) return std::nullopt;
  DesktopMapping shifted = *this;
  shifted.shift_x_ += best->centre().x - told.centre().x;
  shifted.shift_y_ += best->centre().y - told.centre().y;
  return shifted;
}

DesktopMapping DesktopMapping::into_office_pane(const Window& window, const Rect& root_pane) const {
  DesktopMapping shifted = *this;
  if (window.rect && !root_pane.empty())
    shifted.shift_y_ += static_cast<double>(window.rect->bottom() - apply(root_pane).bottom());
  return shifted;
}

Rect DesktopMapping::apply(const Rect& rect) const {
  const auto pixels = [&](int length, double shift) {
    constexpr double farthest = 1e9;
    return static_cast<int>(
        std::lround(std::clamp((length * scale_) + shift, -farthest, farthest)));
  };
  return {pixels(rect.x, shift_x_), pixels(rect.y, shift_y_), pixels(rect.width, 0),
          pixels(rect.height, 0)};
}

}  // namespace deskhand::atspi
