#include "platform/linux/atspi_ranges.hpp"

#include <algorithm>
#include <deque>

namespace deskhand::atspi {
namespace {

constexpr std::int32_t most_rows = 200;
constexpr std::int32_t most_columns = 40;

struct Probe {
  std::int32_t row = -1;
  std::int32_t column = -1;
};

void locate_cell(Conversation& talk, const Object& container, const Object& cell, Probe& probe) {
  talk.call(cell, accessible, "GetIndexInParent", [&talk, container, &probe](Reply& reply) {
    const std::int32_t index = reply.failed() ? -1 : reply.integer();
    if (index < 0) return;
    talk.call(container, table, "GetRowAtIndex", into(probe.row), "i", index);
    talk.call(container, table, "GetColumnAtIndex", into(probe.column), "i", index);
  });
}

Range covering(std::int32_t first, std::int32_t last, std::int32_t size, std::int32_t most) {
  const std::int32_t begin = std::clamp(first - 1, 0, size);
  const std::int64_t end = std::min(std::int64_t{last} + 2, std::int64_t{begin} + most);
  return {begin, static_cast<std::int32_t>(std::clamp<std::int64_t>(end, begin, size))};
}

}  // namespace

CellRange visible_cells(Conversation& talk, const Item& container, CellRange whole) {
  // Headers, scroll bars and the padding between rows answer nothing, so each edge gets several.
  constexpr int probes_an_edge = 6;
  constexpr int step = 11;
  const Rect area = container.clip.value_or(container.extents.value_or(Rect{}));
  std::deque<Probe> top;
  std::deque<Probe> bottom;
  const auto probe_at = [&](std::deque<Probe>& probes, std::int64_t x, std::int64_t y) {
    const Point point{static_cast<int>(x), static_cast<int>(y)};
    if (!area.contains(point)) return;
    Probe& probe = probes.emplace_back();
    talk.call(
        container.object, component, "GetAccessibleAtPoint",
        [&](Reply& reply) { locate_cell(talk, container.object, reply.object(), probe); }, "iiu",
        point.x, point.y, talk.program.coordinates());
  };
  for (std::int64_t inset = 3; inset < std::int64_t{probes_an_edge} * step; inset += step) {
    probe_at(top, area.x + inset, area.y + inset);
    probe_at(bottom, area.right() - inset, area.bottom() - inset);
    probe_at(bottom, area.x + inset, area.bottom() - inset);
  }
  talk.wait();

  const auto missed = [](const Probe& probe) { return probe.row < 0 || probe.column < 0; };
  std::erase_if(top, missed);
  std::erase_if(bottom, missed);
  Probe first{0, 0};
  Probe last{whole.rows.end, whole.columns.end};
  if (!top.empty()) {
    first = {std::ranges::min(top, {}, &Probe::row).row,
             std::ranges::min(top, {}, &Probe::column).column};
  }
  if (!bottom.empty()) {
    last = {std::ranges::max(bottom, {}, &Probe::row).row,
            std::ranges::max(bottom, {}, &Probe::column).column};
    if (top.empty()) first.row = std::max(0, last.row - (most_rows / 2));
  }
  const bool is_narrow = whole.columns.end <= most_columns;
  return {covering(first.row, last.row, whole.rows.end, most_rows),
          is_narrow ? whole.columns
                    : covering(first.column, last.column, whole.columns.end, most_columns)};
}

Range visible_children(Conversation& talk, const Item& container) {
  std::int32_t middle = 0;
  if (container.extents) {
    const Rect area = intersection(container.clip.value_or(*container.extents), *container.extents);
    const std::vector<Object> lineage =
        talk.lineages({talk.object_at(container.object, area.centre())}).front();
    const auto self = std::ranges::find(lineage, container.object);
    if (self != lineage.end() && self != lineage.begin()) {
      talk.call(*(self - 1), accessible, "GetIndexInParent", into(middle));
      talk.wait();
    }
  }
  return covering(std::max(0, middle) - (most_rows / 2), container.child_count,
                  container.child_count, most_rows);
}

std::int32_t row_of(Conversation& talk, const Object& container, const Object& cell) {
  Probe probe;
  locate_cell(talk, container, cell, probe);
  talk.wait();
  return probe.row;
}

}  // namespace deskhand::atspi
