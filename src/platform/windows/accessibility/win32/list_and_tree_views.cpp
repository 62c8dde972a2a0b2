// Reads the rows of list views and tree views by window message.
#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"
#include "platform/windows/accessibility/win32/items.hpp"

namespace deskhand::win {
namespace {

/// The state image with index 2 is the checked box.
constexpr UINT checked_image = 2U << 12U;
/// In a tree view with TVS_EX_PARTIALCHECKBOXES, the next image is the partly checked box.
constexpr UINT mixed_image = 3U << 12U;
constexpr int max_columns = 200;

/// Returns the list's current view. The style holds only the initial view, so the list is asked
/// first. An older list answers 0, which is also the answer for the icon view.
DWORD view_of_list(const Control& list) {
  const int view = list.ask(LVM_GETVIEW);
  return static_cast<DWORD>(view != 0 ? view
                                      : GetWindowLongW(list.handle, GWL_STYLE) & LVS_TYPEMASK);
}

/// Returns at most one title more than `max_columns`.
std::vector<std::string> column_titles(const Control& list, const RemoteMemory& memory) {
  std::vector<std::string> titles;
  const Control header{window_of(static_cast<std::uint64_t>(list.send(LVM_GETHEADER))),
                       list.deadline};
  if (view_of_list(list) != LVS_REPORT || header.handle == nullptr) return titles;
  for (int column = 0, count = std::min(header.ask(HDM_GETITEMCOUNT), max_columns + 1);
       column < count; ++column) {
    titles.push_back(memory.with_address_type([&]<typename Address>(Address) {
      header.send(
          HDM_GETITEMW, static_cast<WPARAM>(column),
          memory.put(HeaderControlItem<Address>{.mask = HDI_TEXT,
                                                .text = static_cast<Address>(memory.text_address()),
                                                .text_capacity = RemoteMemory::max_text_length}));
      return memory.text_at(memory.get<HeaderControlItem<Address>>().text);
    }));
  }
  return titles;
}

std::vector<RawNode> header_items(const Control& list, const std::vector<std::string>& titles) {
  std::vector<RawNode> headers;
  for (std::size_t column = 0;
       column < titles.size() && !has_style(list.handle, LVS_NOCOLUMNHEADER); ++column) {
    // A header's item number is higher than any row's number, so that their keys differ.
    headers.push_back(
        item_of(list.handle, (std::uint64_t{1} << 32U) + column, Role::HeaderItem, titles[column]));
    headers.back().node.column = static_cast<std::int32_t>(column);
  }
  return headers;
}

std::string cell_text(const Control& list, const RemoteMemory& memory, int row, int column) {
  return memory.with_address_type([&]<typename Address>(Address) {
    // LVM_GETITEMW is used, because a virtual list does not support LVM_GETITEMTEXT.
    list.send(LVM_GETITEMW, 0,
              memory.put(ListViewItem<Address>{.mask = LVIF_TEXT,
                                               .row = row,
                                               .column = column,
                                               .text = static_cast<Address>(memory.text_address()),
                                               .text_capacity = RemoteMemory::max_text_length}));
    return memory.text_at(memory.get<ListViewItem<Address>>().text);
  });
}

/// Returns the first row on screen, and one past the last. Only the list and report views without
/// groups report this range, so the rows of other views are measured.
std::pair<int, int> rows_on_screen(const Control& list, const RemoteMemory& memory, int count) {
  const DWORD view = view_of_list(list);
  if ((view == LVS_REPORT || view == LVS_LIST) && list.ask(LVM_ISGROUPVIEWENABLED) == 0) {
    const int top = list.ask(LVM_GETTOPINDEX);
    return {top, top + std::max(0, list.ask(LVM_GETCOUNTPERPAGE)) + 1};
  }
  constexpr int max_measured = 5000;
  const Rect area = list.client_area();
  std::pair range{count, 0};
  for (int row = 0; row < std::min(count, max_measured); ++row) {
    list.send(LVM_GETITEMRECT, static_cast<WPARAM>(row), memory.put(RECT{LVIR_BOUNDS, 0, 0, 0}));
    if (!intersection(area, list.on_desktop(memory.get<RECT>())).empty())
      range = {std::min(range.first, row), row + 1};
  }
  return range;
}

class TreeRows {
 public:
  explicit TreeRows(const Control& tree)
      : tree_(tree),
        memory_(tree.handle),
        area_(tree.client_area()),
        focused_(next(TVGN_CARET, 0)),
        has_mixed_boxes_((tree.ask(TVM_GETEXTENDEDSTYLE) & TVS_EX_PARTIALCHECKBOXES) != 0) {}

  std::uint64_t next(WPARAM relation, std::uint64_t item) const {
    const LRESULT found = tree_.send(TVM_GETNEXTITEM, relation, static_cast<LPARAM>(item));
    return memory_.with_address_type(
        [&]<typename Address>(Address) -> std::uint64_t { return static_cast<Address>(found); });
  }

  /// Returns `item` and the rows after it, except rows inside collapsed items. Stops after
  /// `max_count` rows.
  std::vector<std::uint64_t> from(std::uint64_t item, std::size_t max_count) const {
    std::vector<std::uint64_t> items;
    for (; item != 0 && items.size() < max_count; item = next(TVGN_NEXTVISIBLE, item))
      items.push_back(item);
    return items;
  }

  /// Adds the row under its ancestors, and first adds any ancestors that are missing. Rows must be
  /// added in display order.
  RawNode& add(RawNode& tree, std::uint64_t item, int depth = 0) {
    constexpr int max_depth = 100;
    const std::uint64_t parent = depth < max_depth ? parent_of(item) : 0;
    std::vector<RawNode>& rows = (parent == 0 ? tree : add(tree, parent, depth + 1)).children;
    if (rows.empty() || rows.back().node.native_id.key != item_key(tree_.handle, item))
      rows.push_back(row(item));
    return rows.back();
  }

  std::size_t count() const { return parents_.size(); }

 private:
  std::uint64_t parent_of(std::uint64_t item) {
    if (!parents_.contains(item)) parents_[item] = next(TVGN_PARENT, item);
    return parents_[item];
  }

  RawNode row(std::uint64_t item) const {
    return memory_.with_address_type([&]<typename Address>(Address) {
      tree_.send(TVM_GETITEMW, 0,
                 memory_.put(TreeViewItem<Address>{
                     .mask = TVIF_HANDLE | TVIF_TEXT | TVIF_STATE | TVIF_CHILDREN,
                     .item = static_cast<Address>(item),
                     .state_mask = 0xFFFF,
                     .text = static_cast<Address>(memory_.text_address()),
                     .text_capacity = RemoteMemory::max_text_length}));
      const auto properties = memory_.get<TreeViewItem<Address>>();
      RawNode raw = item_of(tree_.handle, item, Role::TreeItem, memory_.text_at(properties.text));
      Node& node = raw.node;
      node.states.set(State::Selected, item == focused_);
      const UINT image = properties.state & TVIS_STATEIMAGEMASK;
      node.states.set(State::Mixed, has_mixed_boxes_ && image == mixed_image);
      node.states.set(
          State::Checked,
          (has_mixed_boxes_ || has_style(tree_.handle, TVS_CHECKBOXES)) && image == checked_image);
      node.actions.set(Action::Toggle, has_style(tree_.handle, TVS_CHECKBOXES) && image != 0);
      if (properties.children != 0) {
        node.actions.set(Action::Expand);
        node.states.set((properties.state & TVIS_EXPANDED) != 0 ? State::Expanded
                                                                : State::Collapsed);
      }
      // This message reads the item's handle from the same memory to which it writes the rectangle.
      if (tree_.ask(TVM_GETITEMRECT, TRUE, memory_.put(static_cast<Address>(item))) != 0)
        node.bounds = tree_.on_desktop(memory_.get<RECT>());
      node.states.set(State::Offscreen,
                      !node.bounds || (!area_.empty() && (node.bounds->bottom() <= area_.y ||
                                                          node.bounds->y >= area_.bottom())));
      return raw;
    });
  }

  const Control& tree_;
  RemoteMemory memory_;
  Rect area_;
  std::uint64_t focused_;
  bool has_mixed_boxes_;
  std::map<std::uint64_t, std::uint64_t> parents_;
};

}  // namespace

std::string text_of_list_view_cell(const Control& list, int row, int column) {
  return cell_text(list, RemoteMemory(list.handle), row, column);
}

std::vector<RawNode> list_view_headers(const Control& list) {
  if (has_style(list.handle, LVS_NOCOLUMNHEADER)) return {};
  return header_items(list, column_titles(list, RemoteMemory(list.handle)));
}

void add_list_view_rows(RawNode& raw, const Control& control, const ReadRequest& request) {
  const RemoteMemory memory(control.handle);
  const std::vector<std::string> titles = column_titles(control, memory);
  raw.is_cut_short = std::ssize(titles) > max_columns;
  raw.node.role = titles.size() > 1 ? Role::Table : Role::List;
  raw.node.traits.set(Trait::SelectsOneRow, has_style(control.handle, LVS_SINGLESEL));
  raw.children = header_items(control, titles);
  const int count = std::max(0, control.ask(LVM_GETITEMCOUNT));
  const auto [top, bottom] = rows_on_screen(control, memory, count);
  const bool has_boxes =
      !has_style(control.handle, LVS_OWNERDATA) &&
      (static_cast<DWORD>(control.ask(LVM_GETEXTENDEDLISTVIEWSTYLE)) & LVS_EX_CHECKBOXES) != 0;
  const bool has_states = has_boxes || control.ask(LVM_GETSELECTEDCOUNT) > 0;
  const Rect area = control.client_area();
  const std::vector<int> rows = rows_to_read(control.handle, count, top, bottom, request);
  for (const int row : rows) {
    const auto index = static_cast<WPARAM>(row);
    RawNode& item = raw.children.emplace_back(
        item_of(control.handle, index, titles.size() > 1 ? Role::DataItem : Role::ListItem,
                cell_text(control, memory, row, 0)));
    for (int column = 1; column < std::ssize(titles); ++column) {
      item.children.push_back(
          {{.native_id = {formatted("{}/{}", item.node.native_id.key, column), {}},
            .role = Role::Text,
            .name = cell_text(control, memory, row, column),
            .column = column}});
      item.children.back().message_text = item.children.back().node.name;
    }
    Node& node = item.node;
    node.row = row;
    const auto state = static_cast<UINT>(
        has_states ? control.ask(LVM_GETITEMSTATE, index, LVIS_SELECTED | LVIS_STATEIMAGEMASK) : 0);
    node.states.set(State::Selected, (state & LVIS_SELECTED) != 0);
    node.states.set(State::Checked, has_boxes && (state & LVIS_STATEIMAGEMASK) == checked_image);
    node.actions.set(Action::Toggle, has_boxes);
    control.send(LVM_GETITEMRECT, index, memory.put(RECT{LVIR_LABEL, 0, 0, 0}));
    node.bounds = control.on_desktop(memory.get<RECT>());
    node.states.set(State::Offscreen,
                    !area.empty() && (row < top || node.bounds->bottom() <= area.y ||
                                      node.bounds->y >= area.bottom()));
    for (RawNode& cell : item.children)
      cell.node.states.set(State::Offscreen, node.states.has(State::Offscreen));
  }
  raw.node.row_count = count;
  raw.node.column_count = static_cast<std::int32_t>(titles.size());
  raw.node.unread = static_cast<std::size_t>(count) - rows.size();
}

void add_tree_view_rows(RawNode& raw, const Control& control, const ReadRequest& request) {
  const std::size_t max_rows_for_search = request.whole_containers ? request.max_nodes : 1000;
  raw.node.role = Role::Tree;
  TreeRows rows(control);
  const std::uint64_t root = rows.next(TVGN_ROOT, 0);
  // The target's stored handle is never sent to the control, because its item may have been freed.
  // The rows are searched for that handle instead.
  const NativeKey target = request.target ? parse_key(request.target->key) : NativeKey{};
  std::vector<std::uint64_t> items =
      rows.from(rows.next(TVGN_FIRSTVISIBLE, 0),
                static_cast<std::size_t>(std::clamp(control.ask(TVM_GETVISIBLECOUNT), 0, 400)) + 1);
  const bool lacks_target = target.control == control.handle && target.item &&
                            std::ranges::find(items, *target.item) == items.end();
  if (request.reach != Reach::OnScreen || lacks_target) {
    std::vector<std::uint64_t> all = rows.from(root, max_rows_for_search + 1);
    if (all.size() <= max_rows_for_search) items = std::move(all);
  }
  for (const std::uint64_t item : items) rows.add(raw, item);
  if (items.empty() || (items.front() == root && rows.next(TVGN_NEXTVISIBLE, items.back()) == 0))
    return;
  // The control's count includes the rows inside collapsed items.
  raw.node.unread =
      std::max(rows.count() + 1, static_cast<std::size_t>(std::max(0, control.ask(TVM_GETCOUNT)))) -
      rows.count();
}

}  // namespace deskhand::win
