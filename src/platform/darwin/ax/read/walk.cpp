#include "platform/darwin/ax/read/walk.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "model/trait.hpp"
#include "platform/darwin/ax/custom_actions.hpp"
#include "platform/darwin/ax/native_id.hpp"
#include "platform/darwin/ax/read/node.hpp"
#include "platform/darwin/ax/read/rows.hpp"
#include "platform/darwin/ax/roles.hpp"

namespace deskhand::mac {
namespace {

constexpr std::size_t max_depth = 100;

/// An element that waits for its turn, with all that it inherits from its ancestors.
struct Visit {
  AxElement element;
  NodeIndex parent = no_node;
  std::string path;
  std::size_t depth = 0;
  Surroundings around;
  /// Only this area is on screen. A menu and a popover are not clipped.
  std::optional<Rect> clip;
  /// The least reach of a read that includes the element.
  Reach distance = Reach::OnScreen;
  bool in_row = false;
  bool is_asked_row = false;
  bool below_target = false;
  std::optional<std::int32_t> row;
  std::optional<std::int32_t> column;
};

/// `windows` closes and arranges a window, so the buttons of its title bar would only lengthen a
/// view.
bool only_repeats_or_decorates(const Attributes& about) {
  const std::string role = about.text("AXRole");
  const bool is_separator =
      role == "AXMenuItem" && about.text("AXTitle").empty() && about["AXEnabled"].flag() == false;
  return is_separator || is_any(role, {"", "AXColumn", "AXListMarker", "AXGrowArea"}) ||
         is_any(about.text("AXSubrole"),
                {"AXCloseButton", "AXMinimizeButton", "AXZoomButton", "AXFullScreenButton"});
}

/// No attribute tells whether an element is on screen.
bool is_clipped_away(const Attributes& about, const Visit& visit) {
  const std::optional<Rect> bounds = about.bounds();
  if (!visit.clip || !bounds || visit.parent == no_node) return false;
  // A box without a size may still hold elements that show.
  if (bounds->empty())
    return !is_any(about.text("AXRole"), {"AXGroup", "AXList", "AXWebArea", "AXCell", "AXLink"});
  // Chromium moves what is scrolled away to the edge, where it is one point high or wide.
  const Rect& clip = *visit.clip;
  const bool is_at_edge =
      (bounds->height == 1 && (bounds->y <= clip.y || bounds->bottom() >= clip.bottom())) ||
      (bounds->width == 1 && (bounds->x <= clip.x || bounds->right() >= clip.right()));
  return intersection(clip, *bounds).empty() || (visit.around.in_page && is_at_edge);
}

class Walk {
 public:
  Walk(const AxElement& root, const Window& window, const ReadRequest& request,
       const std::function<bool(const AxElement&)>& is_window)
      : window_(window), request_(request), is_window_(is_window) {
    if (request.target) lineage_ = locate(*request.target, root).lineage();
    const bool is_in_window = std::ranges::count(lineage_, root) > 0;
    follows_target_ = (request.target_only || request.texts_only) && is_in_window;
    tree_.has_only_target = follows_target_ && request.target_only;
    tree_.source = "AX";
    stack_.push_back({.element = root, .around = {.with_shortcuts = request.with_shortcuts}});
  }

  WalkResult run() && {
    while (!stack_.empty() && !tree_.cut_short) {
      Visit next = std::move(stack_.back());
      stack_.pop_back();
      const auto first_child = static_cast<std::ptrdiff_t>(stack_.size());
      read(next);
      std::reverse(stack_.begin() + first_child, stack_.end());
    }
    return {std::move(tree_), std::move(seen_)};
  }

 private:
  bool is_wanted(const AxElement& element) const {
    return std::ranges::count(lineage_, element) > 0;
  }

  void read(Visit& visit) {
    Attributes about = basic_attributes(visit.element);
    const std::string role = about.text("AXRole");
    const bool is_root = visit.parent == no_node;
    if (only_repeats_or_decorates(about) ||
        (!is_root && is_any(role, {"AXSheet", "AXMenu"}) && is_window_(visit.element)))
      return;
    if (role == "AXDisclosureTriangle" && absorb_triangle(visit)) return;
    place(visit, about);
    if (!is_in_reach(visit)) {
      note_skipped(visit, about);
      return;
    }
    tree_.cut_short = tree_.size() >= request_.max_nodes || visit.depth > max_depth;
    if (tree_.cut_short) return;
    about.merge(further_attributes(visit.element, about, visit.around));
    Node node = node_from(visit.element, about, visit.around);
    if (repeats_button(node, visit)) return;
    node.native_id =
        is_root ? window_.native_id : native_id_for(visit.element, window_, visit.path, role);
    // A second visit would make a loop, or show one control twice.
    if (!seen_
             .emplace(
                 node.native_id.key,
                 SeenElement{visit.element.value(), identifying_text(about), visit.around.in_page})
             .second)
      return;
    add_place(node, visit, about);
    const NodeIndex index = tree_.add(visit.parent, std::move(node));
    if (tree_[index].traits.has(Trait::Notification)) add_custom_actions(visit, index);
    visit_children(visit, about, index);
  }

  /// Decides how far out of sight the element is, and what clips its children.
  void place(Visit& visit, const Attributes& about) {
    const std::string role = about.text("AXRole");
    const bool is_own_menu = role == "AXMenu" && opens_menu(visit.around.owner_role);
    if (is_own_menu || role == "AXMenuBar" || role == "AXPopover") visit.clip.reset();
    // Chromium puts the options directly into a closed button.
    const bool is_closed_option = visit.around.owner_role == "AXPopUpButton" &&
                                  role == "AXMenuItem" &&
                                  !tree_[visit.parent].states.has(State::Expanded);
    if (is_closed_option || (is_own_menu && !is_open_menu(visit, about))) {
      visit.distance = Reach::ClosedMenus;
    } else if (is_own_menu) {
      tree_.nodes[visit.parent].states.set(State::Expanded);
    } else if (is_clipped_away(about, visit)) {
      visit.distance = std::max(visit.distance, Reach::ScrolledAway);
    }
    const std::optional<Rect> bounds = about.bounds();
    const bool scrolls = role == "AXScrollArea" || role == "AXWebArea";
    if (bounds && !bounds->empty() && (scrolls || (visit.parent == no_node && role != "AXMenu")))
      visit.clip = visit.clip ? intersection(*visit.clip, *bounds) : *bounds;
    visit.below_target =
        visit.below_target || (!lineage_.empty() && lineage_.front() == visit.element);
  }

  bool is_open_menu(const Visit& visit, const Attributes& menu) const {
    if (visit.distance == Reach::ClosedMenus) return false;
    if (visit.around.in_page) return tree_[visit.parent].states.has(State::Expanded);
    // An item of the menu bar keeps the size of its menu after the menu has closed.
    const bool may_be_open = visit.around.owner_role == "AXPopUpButton" ||
                             visit.around.owner_role == "AXMenuButton" ||
                             selected_item_ == visit.parent;
    return may_be_open && !menu.bounds().value_or(Rect{}).empty();
  }

  bool is_in_reach(const Visit& visit) const {
    if (visit.distance <= request_.reach || is_wanted(visit.element)) return true;
    // The content of a row is read with the row. The content of the target is read with the target.
    const bool is_as_near_as_parent = visit.distance <= distances_.at(visit.parent);
    return (visit.distance == Reach::ScrolledAway && (visit.in_row || visit.is_asked_row)) ||
           (visit.below_target && is_as_near_as_parent);
  }

  void note_skipped(const Visit& visit, const Attributes& about) {
    Node& parent = tree_.nodes[visit.parent];
    // Qt shows no scroll area to AX, so its window clips what is scrolled away. A native element
    // without a size is hidden, as SwiftUI's rows of no height are.
    const bool can_be_shown = visit.around.in_page || !about.bounds().value_or(Rect{}).empty();
    if (visit.distance != Reach::ScrolledAway || !can_be_shown || visit.column ||
        about.text("AXRole") == "AXScrollBar")
      return;
    if (collection_roles.has(parent.role)) {
      ++parent.unread;
    } else {
      parent.traits.set(Trait::HasOffscreenChild);
      tree_.has_more_offscreen = true;
    }
  }

  /// Every row of an outline says whether it is open, but only a row that can open has a triangle.
  bool absorb_triangle(const Visit& visit) {
    const NodeIndex row =
        visit.around.in_native_row ? tree_.enclosing(visit.parent, {Role::TreeItem}) : no_node;
    if (row == no_node) return false;
    const AxElement element = visit.element.sibling(seen_.at(tree_[row].native_id.key).element);
    tree_.nodes[row].actions.set(Action::Expand);
    tree_.nodes[row].states.set(
        element.attribute("AXDisclosing").flag() == true ? State::Expanded : State::Collapsed);
    return true;
  }

  /// SwiftUI puts a button into a button of the same name.
  bool repeats_button(const Node& node, const Visit& visit) const {
    return node.role == Role::Button && visit.parent != no_node &&
           tree_[visit.parent].role == Role::Button && tree_[visit.parent].name == node.name;
  }

  void add_place(Node& node, const Visit& visit, const Attributes& about) {
    const bool is_root = visit.parent == no_node;
    if (is_root) {
      node.role = Role::Window;
      node.actions = {};
      node.traits.set(Trait::FileChooserWithGoToSheet, is_file_panel(about));
      default_button_ = visit.element.sibling(about["AXDefaultButton"]);
    }
    node.row = visit.row;
    node.column = visit.column;
    if (const std::optional<CFRange> columns = range_in(about["AXColumnIndexRange"]);
        columns && node.column)
      node.column = static_cast<std::int32_t>(std::clamp<CFIndex>(columns->location, 0, 1 << 20));
    if (node.column && (visit.path.find("/h") != std::string::npos ||
                        std::ranges::count(page_headers_, visit.element) > 0))
      node.role = Role::HeaderItem;
    node.states.set(State::Offscreen, visit.distance != Reach::OnScreen);
    node.traits.set(Trait::InClosedMenu, visit.distance == Reach::ClosedMenus);
    node.traits.set(Trait::InSharedMenuBar, visit.path.starts_with("/m"));
    node.traits.set(Trait::DefaultButton, visit.element == default_button_);
    // A table gives the views of a row that is scrolled away to another row.
    node.traits.set(Trait::NativeIdMayRecur,
                    !is_root && (!node.native_id.route.empty() || visit.around.in_native_row));
    tree_.still_loading = tree_.still_loading || about["AXLoaded"].flag() == false;
    if (node.role == Role::MenuItem && about.is_true("AXSelected")) selected_item_ = tree_.size();
    distances_.push_back(visit.distance);
  }

  /// A notification shows its buttons only under the pointer, but always has them as actions.
  void add_custom_actions(const Visit& visit, NodeIndex owner) {
    for (const CustomAction& action : custom_actions_of(visit.element)) {
      const NativeId& of_owner = tree_[owner].native_id;
      Node button{.native_id = {formatted("{}{}{}", of_owner.key, custom_action_mark, action.label),
                                of_owner.route},
                  .role = Role::Button,
                  .name = action.label,
                  .actions = {Action::Invoke}};
      if (!seen_.emplace(button.native_id.key, seen_.at(of_owner.key)).second) continue;
      tree_.add(owner, std::move(button));
      distances_.push_back(visit.distance);
    }
  }

  /// Returns what the children of a node have in common.
  Visit child_of(const Visit& visit, const std::string& role, NodeIndex index) const {
    const Node& node = tree_[index];
    Visit child = visit;
    child.parent = index;
    ++child.depth;
    child.row = child.column = std::nullopt;
    child.is_asked_row = false;
    child.in_row = visit.in_row || (row_roles.has(node.role) &&
                                    (node.role != Role::TreeItem || !visit.around.in_page));
    Surroundings& around = child.around;
    // A page's tree has its inner rows in groups.
    const bool in_tree = visit.around.in_page && tree_.enclosing(index, {Role::Tree}) != no_node &&
                         role == "AXGroup";
    around.owner_role = in_tree ? "AXOutline" : role;
    if (collection_roles.has(node.role)) around.container = visit.element;
    around.in_page = around.in_page || node.role == Role::Document;
    around.in_native_row = around.in_native_row || (role == "AXRow" && !around.in_page);
    around.in_combo_box = around.in_combo_box || node.role == Role::ComboBox;
    around.in_notification = around.in_notification || node.traits.has(Trait::Notification);
    return child;
  }

  Visit& queue(const Visit& common, const AxElement& element, const std::string& step) {
    Visit& child = stack_.emplace_back(common);
    child.element = element;
    child.path += step;
    return child;
  }

  void visit_children(const Visit& visit, const Attributes& about, NodeIndex index) {
    const std::string role = about.text("AXRole");
    const Role kind = tree_[index].role;
    const Visit common = child_of(visit, role, index);
    if (index == 0 && window_.kind == WindowKind::Main && !follows_target_)
      queue(common,
            AxElement::application(window_.process.pid, visit.element.deadline())
                .element("AXMenuBar"),
            "/m");
    // The parts of these controls only repeat them.
    if (Roles{Role::ScrollBar, Role::Slider, Role::Spinner}.has(kind) ||
        (index == 0 && request_.menus_only))
      return;
    if (collection_roles.has(kind) && queue_rows(visit, common, role)) return;
    const std::vector<AxElement> children = collection_roles.has(kind)
                                                ? visit.element.elements("AXChildren")
                                                : visit.element.elements_in(about["AXChildren"]);
    const bool leads_to_target =
        follows_target_ && !visit.below_target && !common.in_row && kind != Role::ComboBox;
    // The first menu is the Apple menu, which shuts the Mac down and is no part of the program.
    for (std::size_t place = visit.path == "/m" ? 1 : 0; place < children.size(); ++place) {
      if (leads_to_target && !is_wanted(children[place])) continue;
      Visit& child = queue(common, children[place], formatted("/{}", place));
      if (role == "AXRow" && (kind == Role::DataItem || !visit.around.in_page))
        child.column = static_cast<std::int32_t>(place);
    }
  }

  /// Returns false if the container's children are to be read like any others.
  bool queue_rows(const Visit& visit, const Visit& common, const std::string& role) {
    constexpr std::int32_t max_children_of_plain_list = 200;
    const bool has_rows = role == "AXTable" || (role == "AXOutline" && !visit.around.in_page);
    if (!has_rows &&
        (role != "AXList" || visit.element.count("AXChildren") <= max_children_of_plain_list))
      return false;
    const bool is_asked = request_.cells && (!request_.target || visit.below_target);
    const Rect bounds = tree_[common.parent].bounds.value_or(Rect{});
    const ChosenRows rows = choose_rows(
        visit.element,
        {.attribute = has_rows ? "AXRows" : "AXChildren",
         .shown = follows_target_ ? Rect{} : intersection(visit.clip.value_or(bounds), bounds),
         .reach = request_.reach,
         .asked = is_asked ? std::optional(request_.cells->rows) : std::nullopt,
         .lineage = lineage_});
    // A table that only lays out a page has no rows.
    if (rows.total == 0 && visit.around.in_page) return false;
    Node& container = tree_.nodes[common.parent];
    container.row_count = rows.total;
    container.unread = static_cast<std::size_t>(rows.total) -
                       std::min(rows.by_index.size(), static_cast<std::size_t>(rows.total));
    if (has_rows) {
      container.column_count = visit.element.count("AXColumns").value_or(0);
      queue_headers(visit, common);
    }
    for (const auto& [index, element] : rows.by_index) {
      Visit& row = queue(common, element, formatted("/{}{}", has_rows ? "r" : "", index));
      row.row = index;
      row.is_asked_row = is_asked && request_.cells->rows.contains(index);
    }
    return true;
  }

  /// The headers of a page's table are cells of its first row.
  void queue_headers(const Visit& table, const Visit& common) {
    if (table.around.in_page) {
      std::ranges::move(table.element.elements("AXColumnHeaderUIElements"),
                        std::back_inserter(page_headers_));
      return;
    }
    std::int32_t column = 0;
    for (const AxElement& element : table.element.element("AXHeader").elements("AXChildren")) {
      Visit& header = queue(common, element, formatted("/h{}", column));
      header.column = column++;
      header.in_row = true;
    }
  }

  const Window& window_;
  const ReadRequest& request_;
  const std::function<bool(const AxElement&)>& is_window_;
  /// The target and then its ancestors.
  std::vector<AxElement> lineage_;
  bool follows_target_ = false;
  std::vector<Visit> stack_;
  Tree tree_;
  SeenElements seen_;
  /// The `Visit::distance` of each node.
  std::vector<Reach> distances_;
  std::vector<AxElement> page_headers_;
  AxElement default_button_;
  /// The latest menu item that is highlighted. Only such an item's menu can be open.
  NodeIndex selected_item_ = no_node;
};

}  // namespace

WalkResult walk_window(const AxElement& root, const Window& window, const ReadRequest& request,
                       const std::function<bool(const AxElement&)>& is_window) {
  return Walk(root, window, request, is_window).run();
}

}  // namespace deskhand::mac
