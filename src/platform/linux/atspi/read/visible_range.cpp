#include "platform/linux/atspi/read/visible_range.hpp"

#include <algorithm>
#include <deque>

#include "model/trait.hpp"

namespace deskhand::atspi {
namespace {

constexpr std::int32_t max_rows = 200;

void locate_cell(CallBatch& batch, const RawNode& container, const Object& cell, CellProbe& probe) {
  if (container.traits.has(Trait::Sheet)) {
    // The child indexes of a sheet overflow from row 131,073 on, but a cell's name is its address.
    batch.get(cell, accessible, "Name", [&probe](Reply& reply) {
      if (const std::optional<CellRange> place = parse_cell(reply.text()))
        probe = {place->rows.begin, place->columns.value_or(Span{}).begin};
    });
    return;
  }
  batch.call(cell, accessible, "GetIndexInParent", [&batch, &container, &probe](Reply& reply) {
    const std::int32_t index = reply.failed() ? -1 : reply.integer();
    if (index < 0) return;
    batch.call(container.object, table, "GetRowAtIndex", into(probe.row), "i", index);
    batch.call(container.object, table, "GetColumnAtIndex", into(probe.column), "i", index);
  });
}

Rect shown_area(const RawNode& container) {
  const Rect whole = container.extents.value_or(Rect{});
  return intersection(container.clip.value_or(whole), whole);
}

/// Uses hit tests, which also work where the rows report stale extents.
std::int32_t child_under_a_point(CallBatch& batch, const RawNode& container) {
  const Rect area = shown_area(container);
  std::int32_t index = 0;
  for (const int y : {area.centre().y, area.centre().y + 7, area.y + 9}) {
    const std::vector<Object> lineage =
        batch.lineages({batch.object_at(container.object, {area.centre().x, y})}).front();
    const auto self = std::ranges::find(lineage, container.object);
    if (self == lineage.end() || self == lineage.begin()) continue;
    batch.call(*(self - 1), accessible, "GetIndexInParent", into(index));
    batch.wait();
    break;
  }
  return index;
}

/// Searches the children by their extents for the child at the middle of the visible area.
std::int32_t child_at_height(CallBatch& batch, const RawNode& container) {
  constexpr std::int64_t probes_per_round = 12;
  // It is not known which ancestors scroll, so any ancestor may clip the container.
  Rect area = shown_area(container);
  for (const RawNode* outer = container.parent; outer != nullptr; outer = outer->parent) {
    const Rect rest = intersection(area, outer->extents.value_or(area));
    if (!rest.empty()) area = rest;
  }
  Span left{0, container.child_count};
  while (left.size() > 1) {
    std::vector<std::pair<std::int32_t, std::optional<Rect>>> probes;
    const auto count = std::min<std::int64_t>(probes_per_round, left.size() - 1);
    for (std::int64_t probe = 1; probe <= count; ++probe)
      probes.emplace_back(left.begin + static_cast<std::int32_t>(left.size() * probe / (count + 1)),
                          std::nullopt);
    for (auto& probe : probes) {
      batch.call(
          container.object, accessible, "GetChildAtIndex",
          [&batch, &probe](Reply& reply) {
            batch.call(reply.object(), component, "GetExtents", into(probe.second), "u",
                       batch.program.coordinates());
          },
          "i", probe.first);
    }
    batch.wait();
    for (const auto& [index, extents] : probes) {
      if (!extents || extents->y > area.centre().y) {
        left.end = index;
        break;
      }
      left.begin = index;
    }
  }
  return left.begin;
}

Span covering(std::int32_t first, std::int32_t last, std::int32_t size, std::int32_t max_count,
              int margin) {
  const std::int32_t begin = std::clamp(first - margin, 0, size);
  const std::int64_t end =
      std::min(std::int64_t{last} + 1 + margin, std::int64_t{begin} + max_count);
  return {begin, static_cast<std::int32_t>(std::clamp<std::int64_t>(end, begin, size))};
}

}  // namespace

CellBlock visible_cells(CallBatch& batch, const RawNode& container) {
  // A hit test finds nothing on a header, a scroll bar or padding, so each edge gets several
  // probes.
  constexpr int probes_per_edge = 6;
  constexpr int step = 11;
  const Rect area = container.clip.value_or(container.extents.value_or(Rect{}));
  std::deque<CellProbe> top;
  std::deque<CellProbe> bottom;
  const auto probe_at = [&](std::deque<CellProbe>& probes, std::int64_t x, std::int64_t y) {
    const Point point{static_cast<int>(x), static_cast<int>(y)};
    if (!area.contains(point)) return;
    CellProbe& probe = probes.emplace_back();
    batch.call(
        container.object, component, "GetAccessibleAtPoint",
        [&](Reply& reply) { locate_cell(batch, container, reply.object(), probe); }, "iiu", point.x,
        point.y, batch.program.coordinates());
  };
  for (std::int64_t inset = 3; inset < std::int64_t{probes_per_edge} * step; inset += step) {
    probe_at(top, area.x + inset, area.y + inset);
    probe_at(bottom, area.right() - inset, area.bottom() - inset);
    probe_at(bottom, area.x + inset, area.bottom() - inset);
  }
  batch.wait();

  const auto missed = [](const CellProbe& probe) { return probe.row < 0 || probe.column < 0; };
  std::erase_if(top, missed);
  std::erase_if(bottom, missed);
  CellProbe first{0, 0};
  CellProbe last{container.row_count - 1, container.column_count - 1};
  if (!top.empty()) {
    first = {std::ranges::min(top, {}, &CellProbe::row).row,
             std::ranges::min(top, {}, &CellProbe::column).column};
  }
  if (!bottom.empty()) {
    last = {std::ranges::max(bottom, {}, &CellProbe::row).row,
            std::ranges::max(bottom, {}, &CellProbe::column).column};
    if (top.empty()) first.row = std::max(0, last.row - (max_rows / 2));
  }
  const int margin = container.traits.has(Trait::Sheet) ? 0 : 1;
  const bool is_narrow = container.column_count <= max_whole_row_columns;
  return {covering(first.row, last.row, container.row_count, max_rows, margin),
          is_narrow ? Span{0, container.column_count}
                    : covering(first.column, last.column, container.column_count,
                               2 * max_whole_row_columns, margin)};
}

std::int32_t find_visible_child(CallBatch& batch, const RawNode& container) {
  if (!container.extents || container.visibility != Visibility::OnScreen) return 0;
  const std::int32_t index = batch.quirks.hit_test_is_approximate
                                 ? child_at_height(batch, container)
                                 : child_under_a_point(batch, container);
  return std::clamp(index, 0, container.child_count - 1);
}

CellProbe position_of_cell(CallBatch& batch, const RawNode& container, const Object& cell) {
  CellProbe probe;
  locate_cell(batch, container, cell, probe);
  batch.wait();
  return probe;
}

}  // namespace deskhand::atspi
