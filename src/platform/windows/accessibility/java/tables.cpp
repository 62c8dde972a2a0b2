#include "platform/windows/accessibility/java/tables.hpp"

#include <algorithm>
#include <map>

#include "model/trait.hpp"

namespace deskhand::win::java {
namespace {

/// Says where a table's rows lie.
class RowLayout {
 public:
  RowLayout(const Collection& table, TableSize size, HWND window)
      : whole_(table.info.bounds),
        height_(std::max(1.0, static_cast<double>(whole_.height) / size.rows)) {
    const Rect& shown = table.shown;
    if (shown.empty()) return;
    const auto row_at = [&](std::int64_t y) {
      return static_cast<int>(static_cast<double>(y - whole_.y) / height_);
    };
    on_screen = {row_at(shown.y), row_at(shown.bottom() - 1) + 1};
    // The estimate assumes equal rows that fill the table. If the first row does not fit that
    // assumption, each row on screen is measured.
    for (std::int64_t y = shown.y; y < shown.bottom();) {
      const std::optional<HitCell> hit =
          cell_at(table.object, size.columns, window, {shown.x + 1, static_cast<int>(y)});
      if (!hit) break;
      const int row = hit->position.row;
      if (measured_.empty() && row == on_screen.begin && fits_estimate(*hit)) break;
      measured_.emplace(row, hit->bounds);
      y = std::max(y, hit->bounds.bottom()) + max_gap;
    }
    if (!measured_.empty()) on_screen = {measured_.begin()->first, measured_.rbegin()->first + 1};
  }

  Rect bounds_of(int row) const {
    if (const auto found = measured_.find(row); found != measured_.end())
      return {whole_.x, found->second.y, whole_.width, found->second.height};
    return {whole_.x, whole_.y + static_cast<int>(row * height_), whole_.width,
            static_cast<int>(height_)};
  }

  Span on_screen;

 private:
  /// A cell's bounds leave out the line between two rows.
  static constexpr int max_gap = 3;

  bool fits_estimate(const HitCell& cell) const {
    const Rect estimate = bounds_of(cell.position.row);
    return std::abs(estimate.y - cell.bounds.y) <= max_gap &&
           std::abs(estimate.height - cell.bounds.height) <= max_gap;
  }

  Rect whole_;
  double height_;
  std::map<int, Rect> measured_;
};

/// Adds the headers of the columns that the request asks for. Returns those columns, with the
/// bounds of their headers.
std::map<int, Rect> add_headers(RawNode& raw, const Collection& table, int count) {
  const std::optional<Span> asked =
      table.request.cells ? table.request.cells->columns : std::nullopt;
  const std::vector<int> target = table.target().value_or(std::vector<int>{});
  const Object header = header_of(table.object, count);
  std::map<int, Rect> columns;
  for (int column = 0; column < count; ++column) {
    const Info info = header.child(column).info();
    const Rect& bounds = info.bounds;
    const bool is_shown = header ? bounds.right() > table.shown.x && bounds.x < table.shown.right()
                                 : column < max_whole_row_columns;
    const bool is_asked =
        (asked && asked->contains(column)) || (target.size() == 2 && target.back() == column);
    if (!is_asked && !is_shown && count > max_whole_row_columns) continue;
    if (is_asked || !asked || !table.request.texts_only) columns.emplace(column, bounds);
    if (!header) continue;
    Node& node = raw.children
                     .emplace_back(item_node(table.key.inner(header_row).inner(column), info,
                                             Role::HeaderItem))
                     .node;
    node.column = column;
    node.states.set(State::Offscreen, table.shown.empty());
  }
  return columns;
}

RawNode cell_node(const ControlKey& key, const Info& info) {
  // The action of a check box or a button here would reach only the renderer, so none is offered.
  const Role role = role_of(info);
  RawNode cell =
      item_node(key, info, role == Role::CheckBox || role == Role::Button ? role : Role::Text);
  cell.node.column = key.position.back();
  cell.node.bounds.reset();
  return cell;
}

}  // namespace

Object header_of(const Object& table, int columns) {
  // The table and its header each lie in a viewport of the same scroll pane.
  const Object viewport = table.parent();
  if (viewport.info().role != "viewport") return table.none();
  const Object pane = viewport.parent();
  for (int index = pane.info().child_count - 1; index > 0; --index) {
    const Object other = pane.child(index);
    if (const Info info = other.info(); info.role != "viewport" || !info.is("visible")) continue;
    Object header = other.child(0);
    const Info info = header.info();
    if (info.role == "panel" && info.child_count == columns) return header;
  }
  return table.none();
}

Info read_cell(const Object& table, int columns, CellPosition position) {
  if (position.row == header_row) return header_of(table, columns).child(position.column).info();
  return read_renderer([&] { return table.child((position.row * columns) + position.column); });
}

std::optional<HitCell> cell_at(const Object& table, int columns, HWND window, Point point) {
  Object cell = table.at(point);
  if (!cell) {
    // Java answers no hit test before its first mouse event. It takes the position of this event
    // from the real pointer, so the event tells the program nothing untrue.
    PostMessageW(window, WM_MOUSEMOVE, 0, 0);
    SendMessageTimeoutW(window, WM_NULL, 0, 0, SMTO_ABORTIFHUNG, 100, nullptr);
    cell = table.at(point);
  }
  if (columns == 0 || !cell.parent().is_same(table)) return std::nullopt;
  const Info info = cell.info();
  if (!info.is("transient")) return std::nullopt;
  return HitCell{{info.index_in_parent / columns, info.index_in_parent % columns}, info.bounds};
}

Rect find_cell(const Object& table, HWND window, CellPosition position) {
  // A cell's bounds leave out the line between two columns.
  constexpr int max_gap = 3;
  const Rect whole = table.info().bounds;
  const TableSize size = table.table_size();
  if (size.rows == 0) return {};
  const int y = whole.y + static_cast<int>((position.row + 0.5) * whole.height / size.rows);
  CellPosition next{position.row, 0};
  for (std::int64_t x = whole.x + 1; x < whole.right();) {
    const Point point{static_cast<int>(x), y};
    const std::optional<HitCell> hit = cell_at(table, size.columns, window, point);
    if (!hit) {
      // An open editor lies over its cell, and has the cell's bounds.
      const Info editor = table.at(point).info();
      return next == position && role_of(editor) == Role::Edit ? editor.bounds : Rect{};
    }
    if (hit->position == position) return hit->bounds;
    next = {hit->position.row, hit->position.column + 1};
    x = std::max(x, hit->bounds.right()) + max_gap;
  }
  return {};
}

void add_table_rows(RawNode& raw, const Collection& table, HWND window) {
  const TableSize size = table.object.table_size();
  raw.node.row_count = size.rows;
  raw.node.column_count = size.columns;
  const std::map<int, Rect> columns = add_headers(raw, table, size.columns);
  if (size.rows == 0 || size.columns == 0) return;
  const RowLayout layout(table, size, window);
  const Span on_screen = layout.on_screen;
  const std::set<int> rows = table.wanted_rows(on_screen, size.rows, size.columns);
  for (const int index : rows) {
    RawNode row = item_node(table.key.inner(index), {}, Role::DataItem);
    const Rect bounds = layout.bounds_of(index);
    row.node.row = index;
    row.node.bounds = bounds;
    row.node.states.set(State::Offscreen, !on_screen.contains(index));
    row.node.states.set(State::Selected, !table.request.texts_only &&
                                             table.object.is_child_selected(index * size.columns));
    for (const auto& [column, header] : columns) {
      RawNode cell = cell_node(table.key.inner(index).inner(column),
                               read_cell(table.object, size.columns, {index, column}));
      if (!header.empty()) cell.node.bounds = Rect{header.x, bounds.y, header.width, bounds.height};
      const bool is_target = table.target() == std::vector{index, column};
      if (const Rect found = header.empty() && is_target && on_screen.contains(index)
                                 ? find_cell(table.object, window, {index, column})
                                 : Rect{};
          !found.empty())
        cell.node.bounds = found;
      cell.node.states.set(State::Offscreen, !on_screen.contains(index));
      row.children.push_back(std::move(cell));
    }
    raw.children.push_back(std::move(row));
  }
  raw.node.unread = static_cast<std::size_t>(size.rows) - rows.size();
}

}  // namespace deskhand::win::java
