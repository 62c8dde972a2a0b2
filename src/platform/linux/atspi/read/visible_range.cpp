#include "platform/linux/atspi/read/visible_range.hpp"

#include <algorithm>
#include <deque>

#include "model/trait.hpp"

namespace deskhand::atspi {
namespace {

constexpr std::int32_t most_rows = 200;

void locate_cell(Conversation& talk, const Item& container, const Object& cell, CellProbe& probe) {
  if (container.traits.has(Trait::Sheet)) {
    // LibreOffice's indexes overflow from row 131,073 on, and a cell's name is its address.
    talk.get(cell, accessible, "Name", [&probe](Reply& reply) {
      if (const std::optional<CellRange> place = parse_cell(reply.text()))
        probe = {place->rows.begin, place->columns.value_or(Span{}).begin};
    });
    return;
  }
  talk.call(cell, accessible, "GetIndexInParent", [&talk, &container, &probe](Reply& reply) {
    const std::int32_t index = reply.failed() ? -1 : reply.integer();
    if (index < 0) return;
    talk.call(container.object, table, "GetRowAtIndex", into(probe.row), "i", index);
    talk.call(container.object, table, "GetColumnAtIndex", into(probe.column), "i", index);
  });
}

Rect shown_area(const Item& container) {
  const Rect whole = container.extents.value_or(Rect{});
  return intersection(container.clip.value_or(whole), whole);
}

/// GTK 4's rows tell old places, so only a point can tell which of them is there.
std::int32_t child_under_a_point(Conversation& talk, const Item& container) {
  const Rect area = shown_area(container);
  std::int32_t index = 0;
  for (const int y : {area.centre().y, area.centre().y + 7, area.y + 9}) {
    const std::vector<Object> lineage =
        talk.lineages({talk.object_at(container.object, {area.centre().x, y})}).front();
    const auto self = std::ranges::find(lineage, container.object);
    if (self == lineage.end() || self == lineage.begin()) continue;
    talk.call(*(self - 1), accessible, "GetIndexInParent", into(index));
    talk.wait();
    break;
  }
  return index;
}

/// Browsers guess at what lies under a point, but tell the true place of every child.
std::int32_t child_at_height(Conversation& talk, const Item& container) {
  constexpr std::int64_t probes_a_round = 12;
  // They do not tell what scrolls, so anything around it may cut it off.
  Rect area = shown_area(container);
  for (const Item* outer = container.parent; outer != nullptr; outer = outer->parent) {
    const Rect rest = intersection(area, outer->extents.value_or(area));
    if (!rest.empty()) area = rest;
  }
  Span left{0, container.child_count};
  while (left.size() > 1) {
    std::vector<std::pair<std::int32_t, std::optional<Rect>>> probes;
    const auto count = std::min<std::int64_t>(probes_a_round, left.size() - 1);
    for (std::int64_t probe = 1; probe <= count; ++probe)
      probes.emplace_back(left.begin + static_cast<std::int32_t>(left.size() * probe / (count + 1)),
                          std::nullopt);
    for (auto& probe : probes) {
      talk.call(
          container.object, accessible, "GetChildAtIndex",
          [&talk, &probe](Reply& reply) {
            talk.call(reply.object(), component, "GetExtents", into(probe.second), "u",
                      talk.program.coordinates());
          },
          "i", probe.first);
    }
    talk.wait();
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

Span covering(std::int32_t first, std::int32_t last, std::int32_t size, std::int32_t most,
              int margin) {
  const std::int32_t begin = std::clamp(first - margin, 0, size);
  const std::int64_t end = std::min(std::int64_t{last} + 1 + margin, std::int64_t{begin} + most);
  return {begin, static_cast<std::int32_t>(std::clamp<std::int64_t>(end, begin, size))};
}

}  // namespace

CellBlock visible_cells(Conversation& talk, const Item& container) {
  // Headers, scroll bars and the padding between rows answer nothing, so each edge gets several.
  constexpr int probes_an_edge = 6;
  constexpr int step = 11;
  const Rect area = container.clip.value_or(container.extents.value_or(Rect{}));
  std::deque<CellProbe> top;
  std::deque<CellProbe> bottom;
  const auto probe_at = [&](std::deque<CellProbe>& probes, std::int64_t x, std::int64_t y) {
    const Point point{static_cast<int>(x), static_cast<int>(y)};
    if (!area.contains(point)) return;
    CellProbe& probe = probes.emplace_back();
    talk.call(
        container.object, component, "GetAccessibleAtPoint",
        [&](Reply& reply) { locate_cell(talk, container, reply.object(), probe); }, "iiu", point.x,
        point.y, talk.program.coordinates());
  };
  for (std::int64_t inset = 3; inset < std::int64_t{probes_an_edge} * step; inset += step) {
    probe_at(top, area.x + inset, area.y + inset);
    probe_at(bottom, area.right() - inset, area.bottom() - inset);
    probe_at(bottom, area.x + inset, area.bottom() - inset);
  }
  talk.wait();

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
    if (top.empty()) first.row = std::max(0, last.row - (most_rows / 2));
  }
  const int margin = container.traits.has(Trait::Sheet) ? 0 : 1;
  const bool is_narrow = container.column_count <= widest_whole_row;
  return {covering(first.row, last.row, container.row_count, most_rows, margin),
          is_narrow ? Span{0, container.column_count}
                    : covering(first.column, last.column, container.column_count,
                               2 * widest_whole_row, margin)};
}

std::int32_t a_visible_child(Conversation& talk, const Item& container) {
  if (!container.extents || container.place != Place::OnScreen) return 0;
  const std::int32_t index = is_browser(talk.program.toolkit)
                                 ? child_at_height(talk, container)
                                 : child_under_a_point(talk, container);
  return std::clamp(index, 0, container.child_count - 1);
}

CellProbe place_of_cell(Conversation& talk, const Item& container, const Object& cell) {
  CellProbe probe;
  locate_cell(talk, container, cell, probe);
  talk.wait();
  return probe;
}

}  // namespace deskhand::atspi
