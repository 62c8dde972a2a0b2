#include "platform/windows/accessibility/java/rows.hpp"

#include <algorithm>

#include "model/trait.hpp"

namespace deskhand::win::java {
namespace {

/// A search reads a control whole if the control has at most this many rows or cells.
constexpr int max_searched_items = 300;
constexpr int max_rows_on_screen = 400;

std::string texts_inside(const Object& object, const Info& info, int depth) {
  constexpr int max_parts = 12;
  if (!info.name.empty() || depth == 0) return info.name;
  std::string texts;
  for (int index = 0; index < std::min(info.child_count, max_parts); ++index) {
    const Object part = object.child(index);
    const Info inner = part.info();
    const std::string text = inner.is("visible") ? texts_inside(part, inner, depth - 1) : "";
    texts += (texts.empty() || text.empty() ? "" : " ") + text;
  }
  return texts;
}

/// Returns the first of `count` children for which `has_reached` holds. It must hold for all later
/// children too.
template <typename Test>
int first_child_where(const Object& parent, int count, const Test& has_reached) {
  int low = 0;
  // Most controls are not scrolled, so the first child is tried first.
  for (int middle = 0; low < count; middle = low + ((count - low) / 2)) {
    if (has_reached(parent.child(middle).info().bounds)) {
      count = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/// Returns the children that lie in `shown`. A list may wrap its rows into several columns.
Span children_on_screen(const Object& parent, int count, const Rect& shown) {
  if (shown.empty()) return {};
  return {first_child_where(
              parent, count,
              [&](const Rect& row) { return row.bottom() > shown.y && row.right() > shown.x; }),
          first_child_where(parent, count, [&](const Rect& row) {
            return row.y >= shown.bottom() || row.x >= shown.right();
          })};
}

void mark_if_outside(Node& row, const Rect& shown) {
  row.states.set(State::Offscreen, intersection(row.bounds.value_or(Rect{}), shown).empty());
}

class TreeRows {
 public:
  TreeRows(RawNode& raw, const Collection& tree) : root_(raw), tree_(tree) {
    const ReadRequest& request = tree.request;
    if (request.reach != Reach::OnScreen) spare_rows_ = max_searched_items;
    if (request.whole_containers) spare_rows_ = static_cast<int>(request.max_nodes);
  }

  void add_children(RawNode& parent, const Object& object, int count, const ControlKey& key) {
    const std::set<int> wanted = wanted_children(object, count, key);
    root_.node.unread += static_cast<std::size_t>(count) - wanted.size();
    for (const int index : wanted) {
      const Object row = object.child(index);
      const Info info = row.info();
      if (info.role.empty()) continue;
      RawNode raw = item_node(key.inner(index), info, Role::TreeItem);
      mark_if_outside(raw.node, tree_.shown);
      // A tree selects only its root by number, and does not say whether its root is hidden.
      if (key.position.empty()) raw.node.actions.set(Action::Select, false);
      if (info.is("expanded")) add_children(raw, row, info.child_count, key.inner(index));
      parent.children.push_back(std::move(raw));
    }
  }

 private:
  std::set<int> wanted_children(const Object& parent, int count, const ControlKey& key) {
    Span rows{0, count};
    if (count <= spare_rows_) {
      spare_rows_ -= count;
    } else if (const Rect& shown = tree_.shown; shown.empty()) {
      rows = {};
    } else {
      // The row before the first row on screen may have descendants on screen.
      rows = {
          first_child_where(parent, count, [&](const Rect& row) { return row.y > shown.y; }) - 1,
          first_child_where(parent, count,
                            [&](const Rect& row) { return row.y >= shown.bottom(); })};
    }
    std::set<int> wanted;
    for (int index = std::max(0, rows.begin); index < rows.end; ++index) wanted.insert(index);
    const std::vector<int> target = tree_.target().value_or(std::vector<int>{});
    const std::size_t depth = key.position.size();
    if (target.size() > depth && target[depth] < count &&
        std::equal(key.position.begin(), key.position.end(), target.begin()))
      wanted.insert(target[depth]);
    return wanted;
  }

  RawNode& root_;
  const Collection& tree_;
  int spare_rows_ = 0;
};

/// Returns the index of the chosen option, or nothing. The row that is highlighted in the list is
/// usually that option, but the pointer moves the highlight too.
std::optional<int> chosen_option(const Object& box, const Object& list, int count) {
  const Object highlighted = list.first_selected();
  if (!highlighted) return std::nullopt;
  const int likely = highlighted.info().index_in_parent;
  if (box.is_child_selected(likely)) return likely;
  for (int index = 0; index < count; ++index) {
    if (box.is_child_selected(index)) return index;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<int>> Collection::target() const {
  ControlKey wanted = control_key_of(request.target.value_or(NativeId{}));
  return wanted.serial == key.serial ? std::optional(std::move(wanted.position)) : std::nullopt;
}

std::set<int> Collection::wanted_rows(Span on_screen, int count, int columns) const {
  std::set<int> rows;
  const auto add = [&](Span span) {
    span = clamped(span, count);
    for (int row = span.begin; row < span.end; ++row) rows.insert(row);
  };
  const std::optional<std::vector<int>> position = target();
  if (position && !position->empty() && position->front() >= 0)
    add({position->front(), position->front() + 1});
  if (request.cells && (position || !request.texts_only)) add(request.cells->rows);
  if (request.texts_only) return rows;
  add({on_screen.begin, std::min(on_screen.end, on_screen.begin + max_rows_on_screen)});
  if (request.reach != Reach::OnScreen && !request.cells &&
      std::int64_t{count} * columns <= max_searched_items)
    add({0, count});
  return rows;
}

Info read_renderer(const std::function<Object()>& fetch) {
  constexpr int max_reads = 8;
  constexpr int max_depth = 3;
  Info earlier;
  for (int reads = 0; reads < max_reads; ++reads) {
    const Object renderer = fetch();
    if (earlier.role == "label" && !earlier.name.empty() && renderer.spoken_name() == earlier.name)
      return earlier;
    Info info = renderer.info();
    info.name = texts_inside(renderer, info, max_depth);
    if (reads > 0 && info.name == earlier.name && info.is("checked") == earlier.is("checked"))
      return info;
    earlier = std::move(info);
  }
  throw Error(Code::Failed, "a row of the Java program changed each time that it was read",
              "try again");
}

Info read_list_row(const Object& list, int index) {
  Info info = list.child(index).info();
  if (!info.name.empty() || info.child_count == 0) return info;
  return read_renderer([&] { return list.child(index); });
}

Object list_of_combo_box(const Object& box) {
  // The popup holds a scroll pane, which holds a viewport, which holds the list.
  constexpr int max_depth = 6;
  Object inner = box.child(0);
  for (int depth = 0; inner && depth < max_depth && inner.info().role != "list"; ++depth)
    inner = inner.child(0);
  return inner;
}

void add_list_rows(RawNode& raw, const Collection& list) {
  const int count = list.info.child_count;
  const Span on_screen =
      list.request.texts_only ? Span{} : children_on_screen(list.object, count, list.shown);
  bool has_plain_rows = false;
  for (const int index : list.wanted_rows(on_screen, count)) {
    // A search needs only the names, which plain labels give five times as fast as everything.
    Info info{.name = has_plain_rows ? list.object.child(index).spoken_name() : "",
              .role = "label"};
    if (info.name.empty()) info = read_list_row(list.object, index);
    has_plain_rows = list.request.texts_only && info.role == "label" && !info.name.empty();
    if (info.role.empty()) continue;
    Node& row =
        raw.children.emplace_back(item_node(list.key.inner(index), info, Role::ListItem)).node;
    row.row = index;
    mark_if_outside(row, list.shown);
  }
  raw.node.row_count = count;
  raw.node.unread = static_cast<std::size_t>(count) - raw.children.size();
}

void add_tree_rows(RawNode& raw, const Collection& tree) {
  TreeRows(raw, tree).add_children(raw, tree.object, tree.info.child_count, tree.key);
}

void add_options(RawNode& raw, const Collection& box) {
  constexpr int max_options = 2000;
  const Object list = list_of_combo_box(box.object);
  const int count = list.info().child_count;
  const std::optional<int> chosen = chosen_option(box.object, list, count);
  set_value(raw.node, chosen ? read_list_row(list, *chosen).name : "");
  const bool is_open = box.info.is("expanded");
  const Rect shown = is_open ? list.parent().info().bounds : Rect{};
  const bool wants_all = box.request.reach == Reach::ClosedMenus &&
                         (!box.request.target || box.target()) && count <= max_options;
  std::set<int> wanted =
      box.wanted_rows(children_on_screen(list, count, shown), count, max_options);
  for (int index = 0; wants_all && index < count; ++index) wanted.insert(index);
  for (const int index : wanted) {
    Node& option = raw.children
                       .emplace_back(item_node(box.key.inner(index), read_list_row(list, index),
                                               Role::ListItem))
                       .node;
    option.states.set(State::Selected, index == chosen);
    option.traits.set(Trait::InClosedMenu, !is_open);
    option.traits.set(Trait::Floating, is_open);
    mark_if_outside(option, shown);
  }
  if (is_open || count > max_options)
    raw.node.unread = static_cast<std::size_t>(count) - wanted.size();
}

}  // namespace deskhand::win::java
