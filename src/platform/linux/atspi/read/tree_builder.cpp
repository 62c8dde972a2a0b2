#include "platform/linux/atspi/read/tree_builder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <unordered_set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/read/visibility.hpp"
#include "platform/linux/atspi/read/roles.hpp"
#include "platform/linux/atspi/read/walk.hpp"
#include "model/trait.hpp"

namespace deskhand::atspi {
namespace {

/// A route holds the object, where the key does not. A row's adds its table, index and expander.
Locator locator_of(const Item& item) {
  if (item.alias.empty()) return {item.object.key(), {}};
  const bool in_sheet = item.parent->table_row && item.parent->parent->traits.has(Trait::Sheet);
  return {item.alias, item.object.key() + std::string(in_sheet ? sheet_route : "")};
}

void hide(Item& item) {
  item.place = Place::Hidden;
  for (Item* child : item.children) hide(*child);
}

/// GTK 4.8 keeps the size of a page that was shown once. Only its tab tells that it is not now.
void hide_idle_pages(std::deque<Item>& items) {
  std::unordered_set<std::string> pages;
  for (const Item& item : items) {
    if (item.kind != Kind::PageTab || item.bits.has(Bit::Selected)) continue;
    for (const Object& page : item.controlled) pages.insert(page.path);
  }
  for (Item& item : items) {
    if (pages.contains(item.object.path)) hide(item);
  }
}

/// A row is on screen if any of its cells is.
void place_row(Item& row) {
  // A cell that took more calls has come late.
  std::ranges::stable_sort(row.children, {}, &Item::column);
  if (row.parent->traits.has(Trait::Sheet)) return;
  std::erase_if(row.children, [](const Item* cell) { return !cell->kept; });
  row.kept = !row.children.empty();
  if (!row.kept) return;
  row.place = std::ranges::min(row.children, {}, &Item::place)->place;
  const std::optional<Rect>& first = row.children.front()->extents;
  const std::optional<Rect>& last = row.children.back()->extents;
  if (!first || !last || last->x < first->x) return;
  row.extents = {first->x, first->y,
                 static_cast<int>(std::min<std::int64_t>(last->right() - first->x, 1 << 20)),
                 first->height};
}

/// Java's rows and headers are labels, for which it makes a new object each time that it is asked.
void alias_labels(Item& parent) {
  for (std::size_t index = 0; index < parent.children.size(); ++index) {
    Item& child = *parent.children[index];
    const bool is_drawn = is_one_of(parent.kind, Kind::Tree, Kind::List, Kind::Label) ||
                          child.extents.value_or(Rect{}).empty();
    if (child.kind == Kind::Label && is_drawn && child.alias.empty())
      child.alias = formatted("{}#label{}", locator_of(parent).key, index);
  }
}

/// GTK and Qt list a container's children in the order that they were made, not as they are seen.
void sort_for_reading(std::vector<const Item*>& items) {
  const bool comparable = std::ranges::all_of(items, [](const Item* item) {
    return item->extents && !item->extents->empty() && item->place <= Place::ScrolledAway &&
           item->extents->x != std::numeric_limits<int>::min();
  });
  if (!comparable) return;
  const auto rect = [](const Item* item) { return item->extents.value_or(Rect{}); };
  std::ranges::stable_sort(items, {}, [&](const Item* item) { return rect(item).y; });
  for (auto line = items.begin(); line != items.end();) {
    std::int64_t bottom = rect(*line).bottom();
    auto end = line + 1;
    // A pixel or two of overlap does not put two rows on one line.
    for (; end != items.end() && std::int64_t{rect(*end).y} + 2 < bottom; ++end) {
      bottom = std::min(bottom, rect(*end).bottom());
    }
    std::stable_sort(
        line, end, [&](const Item* one, const Item* other) { return rect(one).x < rect(other).x; });
    line = end;
  }
}

/// The last, since GTK 4.8 keeps a drop-down's "(None)" in front of its choice.
const Item* own_label(const Item& item) {
  for (const Item* child : std::views::reverse(item.children)) {
    if (!child->kept || child->kind == Kind::List) continue;
    if (child->kind == Kind::Label) return child;
    if (const Item* label = own_label(*child)) return label;
  }
  return nullptr;
}

class Builder {
 public:
  Builder(Walk& walk, const Program& program, const Window& window, bool exact_bounds)
      : walk_(walk), toolkit_(program.toolkit), window_(window), exact_bounds_(exact_bounds) {
    if (toolkit_ != Toolkit::Qt) return;
    for (const Item& item : walk.items()) {
      if (item.object.path > newest_path_ && item.object.path != root_path) {
        newest_path_ = item.object.path;
      }
    }
  }

  void add(Tree& tree, NodeIndex parent, const Item& item, std::optional<DesktopMapping> mapping,
           Rect office_pane = {}) const {
    const bool floats = is_popover(item.kind, item.name, toolkit_);
    if (floats && mapping && exact_bounds_)
      mapping = mapping->into_popover(window_, item.extents.value_or(Rect{}));
    Node node = item.table_row ? row_node(item) : plain_node(item);
    node.row = item.row;
    node.column = item.column;
    if (item.kind == Kind::RootPane && item.is_office_widget)
      office_pane = item.extents.value_or(Rect{});
    node.traits.set(Trait::InClosedMenu, item.place == Place::InClosedMenu);
    node.traits.set(Trait::Hidden, item.place == Place::Hidden);
    node.traits.set(Trait::Floating, floats);
    if (mapping && item.extents && item.extents->x != std::numeric_limits<int>::min()) {
      node.bounds =
          (item.is_office_widget ? mapping->into_office_pane(window_, office_pane) : *mapping)
              .apply(*item.extents);
    }
    std::vector<const Item*> children;
    for (const Item* child : item.children) {
      if (child->kept && walk_.is_in_reach(*child)) {
        children.push_back(child);
      } else if (child->place == Place::ScrolledAway && collection_roles.has(node.role)) {
        ++node.unread;
      } else if (child->place == Place::ScrolledAway && item.kind != Kind::ScrollPane) {
        // What a scroller itself does not show is one of its bars.
        tree.has_more_offscreen = true;
      }
    }
    if (!is_foreign(toolkit_) && !item.table_row &&
        Roles{Role::Pane, Role::Group, Role::Window}.has(node.role)) {
      sort_for_reading(children);
    }
    const NodeIndex index = tree.add(parent, std::move(node));
    for (const Item* child : children) add(tree, index, *child, mapping, office_pane);
  }

 private:
  Node plain_node(const Item& item) const {
    Node node;
    node.locator = locator_of(item);
    node.role = role_of(item, toolkit_);
    node.name = item.name;
    // GTK 4.8 names a stack's page after its title, with the mark of the access key left in.
    if (toolkit_ == Toolkit::Gtk4 && node.role == Role::Group && !item.extents)
      std::erase(node.name, '_');
    node.label = item.label;
    // LibreOffice puts a tool's tip on the box around its button.
    const bool borrows_tip = toolkit_ == Toolkit::Office && item.description.empty() &&
                             item.parent != nullptr && item.parent->child_count == 1;
    node.description = borrows_tip ? item.parent->description : item.description;
    node.row_count = item.row_count;
    node.column_count = item.column_count;
    node.shortcut = item.shortcut;
    node.traits = item.traits;
    node.traits.set(Trait::ClearedByKey, node.locator.route.ends_with(sheet_route));
    node.traits.set(Trait::Hypertext, is_document(item.kind) &&
                                          (is_browser(toolkit_) || toolkit_ == Toolkit::Office));
    node.id = item.id;
    node.states = states_of(item, node.role, toolkit_);
    node.actions = actions_of(item, node.role, toolkit_);
    node.unread = item.unread;
    if (!is_control(node)) {
      node.states = node.states.without({State::Disabled, State::Selected, State::Collapsed});
    }
    node.traits.set(Trait::Markup, toolkit_ == Toolkit::Qt && !item.in_row);
    node.traits.set(Trait::FillerName, has_filler_name(item, node.role));
    node.traits.set(Trait::Notification, item.kind == Kind::Notification);
    node.traits.set(Trait::Multiline, item.bits.has(Bit::MultiLine));
    // Qt gives the id that it issued last to the next object, if that one is deleted first.
    node.traits.set(Trait::LocatorMayRecur, item.object.path == newest_path_ && item.alias.empty());
    // Firefox 153 says that it takes a page's text, and drops it. Chromium does so with numbers.
    const bool takes_text =
        item.interfaces.has(Interface::EditableText) && toolkit_ != Toolkit::Gecko;
    node.traits.set(Trait::TypedOnly,
                    !takes_text && (node.role == Role::Edit ||
                                    (node.role == Role::Spinner && is_browser(toolkit_))));
    // GTK 4.8 gives a masked entry the role, and the clear text, of a plain one.
    node.traits.set(Trait::MaybeMasked, toolkit_ == Toolkit::Gtk4 && node.role == Role::Edit &&
                                            !item.bits.has(Bit::MultiLine));
    set_value(node, item);
    return node;
  }

  bool has_filler_name(const Item& item, Role role) const {
    if (has_class_for_name(item, toolkit_) || repeats_its_holder(item, toolkit_)) return true;
    switch (role) {
      // These are named for their current choice, or in GTK 4.8 just "Tab list" and "Tab".
      case Role::ComboBox: return toolkit_ == Toolkit::Qt || item.content == item.name;
      case Role::Tab:
        return toolkit_ == Toolkit::Java || toolkit_ == Toolkit::Qt || toolkit_ == Toolkit::Gtk4;
      case Role::TabItem: return toolkit_ == Toolkit::Gtk4 && own_label(item) != nullptr;
      case Role::Group: return toolkit_ == Toolkit::Gtk4 && item.name == "Tab" && !item.extents;
      case Role::Pane: return is_one_of(item.kind, Kind::PushButton, Kind::RootPane);
      case Role::Menu: return toolkit_ == Toolkit::Qt;
      // Chromium names a grid's row by all its cells.
      case Role::DataItem:
        return item.kind == Kind::TableRow && !item.children.empty() &&
               item.name.starts_with(
                   item.children.front()->content.value_or(item.children.front()->name) + " ");
      default: return false;
    }
  }

  void set_value(Node& node, const Item& item) const {
    if (node.states.has(State::Password) || repeats_its_holder(item, toolkit_)) return;
    if (node.role == Role::Text) {
      if (node.name.empty()) node.name = item.content.value_or("");
      return;
    }
    if (node.role == Role::ComboBox) {
      const Item* label = toolkit_ == Toolkit::Gtk4 ? own_label(item) : nullptr;
      node.value = toolkit_ == Toolkit::Qt ? item.name : item.content;
      if (label != nullptr) node.value = label->name;
      for (const Item* child : item.children) {
        if (repeats_its_holder(*child, toolkit_)) node.value = child->content;
      }
    } else if ((is_text_field(item) || node.role == Role::DataItem) && item.content) {
      node.value = item.content;
    } else if (item.number) {
      node.value = formatted("{:.10g}", *item.number);
    }
    node.value_length = item.content_length > longest_node_value
                            ? item.content_length
                            : character_count(node.value.value_or(""));
  }

  static Node sheet_row_node(const Item& row) {
    const std::int32_t index = row.row.value_or(0);
    Node node{.locator = {CellPlace{row.object, index, -1}.key(),
                          row.object.key() + std::string(sheet_route)},
              .role = Role::DataItem,
              .name = std::to_string(index + 1),
              .actions = {Action::Select}};
    node.states.set(State::Offscreen, row.place != Place::OnScreen);
    node.traits.set(Trait::SelectionUntold);
    return node;
  }

  Node row_node(const Item& row) const {
    if (row.parent->traits.has(Trait::Sheet)) return sheet_row_node(row);
    const Item& container = *row.parent;
    const Item& first = *row.children.front();
    // A real click on the row must not land on its check box.
    const auto plain = std::ranges::find_if(
        row.children, [&](const Item* cell) { return role_of(*cell, toolkit_) != Role::CheckBox; });
    const Item& handle = plain == row.children.end() ? first : **plain;
    Node node;
    node.role = row.children.size() == 1 ? Role::ListItem : Role::DataItem;
    if (is_one_of(container.kind, Kind::Tree, Kind::TreeTable)) node.role = Role::TreeItem;
    node.states.set(State::Offscreen, row.place != Place::OnScreen);
    node.states.set(State::Disabled, !first.bits.has_any({Bit::Enabled, Bit::Sensitive}));
    node.states.set(State::Selected, first.bits.has(Bit::Selected));
    const Item* expander = &first;
    for (const Item* cell : row.children) {
      if (cell->bits.has(Bit::Focused)) node.states.set(State::Focused);
      if (!cell->bits.has(Bit::Expandable)) continue;
      node.states.set(cell->bits.has(Bit::Expanded) ? State::Expanded : State::Collapsed);
      expander = cell;
    }
    // Selecting in a Qt 5 combo box's list moves the highlight, and leaves the choice as it was.
    const bool in_combo_box =
        container.parent != nullptr && container.parent->kind == Kind::ComboBox;
    node.actions.set(
        Action::Select,
        (first.bits.has(Bit::Selectable) || toolkit_ == Toolkit::Java) && !in_combo_box);
    node.actions.set(Action::Invoke, is_gtk3(toolkit_) && handle.kind == Kind::TableCell &&
                                         handle.interfaces.has(Interface::Action));
    node.actions.set(Action::Expand, is_gtk3(toolkit_) && expander->bits.has(Bit::Expandable));
    node.locator = {locator_of(first).key + "#row",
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
  hide_idle_pages(walk.items());
  unfold_blocks(walk.items(), program.toolkit);
  for (Item& item : walk.items()) {
    if (item.table_row) place_row(item);
    if (program.toolkit == Toolkit::Java) alias_labels(item);
    if (item.kind != Kind::TableRow) continue;
    for (std::size_t index = 0; index < item.children.size(); ++index)
      item.children[index]->column = static_cast<std::int32_t>(index);
  }
  const std::optional<DesktopMapping> mapping =
      request.exact_bounds ? DesktopMapping::of(window, walk.root().extents, program.toolkit)
                           : DesktopMapping();
  Builder(walk, program, window, request.exact_bounds).add(tree, no_node, walk.root(), mapping);
  // Xfce and MATE give each notification a window of its own.
  const Kind kind = walk.root().kind;
  if (window.shell_part == Surface::Notifications || kind == Kind::Alert ||
      (kind == Kind::Frame && window.kind == WindowKind::Popup))
    tree.nodes.front().traits.set(Trait::Notification);
  tree.cut_short = walk.cut_short();
  tree.still_loading = is_browser(program.toolkit) && window.kind == WindowKind::Main &&
                       !request.menus_only &&
                       std::ranges::none_of(walk.items(), [](const Item& item) {
                         return item.kept && item.kind == Kind::DocumentWeb &&
                                item.child_count > 0 && !item.bits.has(Bit::Busy);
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
  const double widest_shadow = 64 * scale_;
  std::optional<Rect> best;
  for (const Rect& popup : window.popups) {
    const auto [least, most] = std::minmax({popup.width - told.width, popup.height - told.height});
    if (least < 0 || most > widest_shadow) continue;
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
