#include "platform/linux/atspi/read/merged_cells.hpp"

#include <algorithm>

namespace deskhand::atspi {

CellPlaces covered_cells(CallBatch& batch, const Object& sheet, const CellBlock& block) {
  constexpr std::int32_t margin = 20;
  CellPlaces covered;
  const auto cover = [&](std::int32_t top, std::int32_t left, std::int32_t height,
                         std::int32_t width) {
    const Span rows{std::max(top, block.rows.begin), top + std::min(height, block.rows.end - top)};
    const Span columns{std::max(left, block.columns.begin),
                       left + std::min(width, block.columns.end - left)};
    for (std::int32_t row = rows.begin; row < rows.end; ++row) {
      for (std::int32_t column = columns.begin; column < columns.end; ++column) {
        if (row != top || column != left) covered.emplace(row, column);
      }
    }
  };
  const auto measure = [&](std::int32_t row, std::int32_t column) {
    const auto with_width = [&, row, column](Reply& reply) {
      const std::int32_t width = reply.integer();
      if (column + width <= block.columns.begin) return;
      batch.call(
          sheet, table, "GetRowExtentAt",
          [&, row, column, width](Reply& height) { cover(row, column, height.integer(), width); },
          "ii", row, column);
    };
    batch.call(sheet, table, "GetColumnExtentAt", with_width, "ii", row, column);
  };
  for (std::int32_t row = std::max(0, block.rows.begin - margin); row < block.rows.end; ++row) {
    for (std::int32_t column = std::max(0, block.columns.begin - margin);
         column < block.columns.end; ++column)
      measure(row, column);
  }
  batch.wait();
  return covered;
}

}  // namespace deskhand::atspi
