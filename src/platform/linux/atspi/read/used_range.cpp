#include "platform/linux/atspi/read/used_range.hpp"

#include <algorithm>
#include <deque>

namespace deskhand::atspi {
namespace {

/// A scroll bar of a sheet counts rows or columns, from the first that is not frozen.
struct SheetScrollBar {
  AtspiStates atspi_states;
  double position = -1;
  double maximum = -1;
  /// The maximum of a self-drawn bar lies one screen beyond its last position.
  bool is_self_drawn = false;
};

void fetch_scroll_bar(CallBatch& batch, const Object& object, SheetScrollBar& bar) {
  const auto into_number = [](double& number) {
    return [&number](Reply& reply) { number = reply.failed() ? -1 : reply.real(); };
  };
  batch.call(object, accessible, "GetState", into(bar.atspi_states));
  batch.get(object, value, "CurrentValue", into_number(bar.position));
  batch.get(object, value, "MaximumValue", into_number(bar.maximum));
  if (batch.quirks.is_self_drawn == nullptr) return;
  batch.call(object, accessible, "GetAttributes", [&batch, &bar](Reply& reply) {
    bar.is_self_drawn = batch.quirks.is_self_drawn(reply);
  });
}

std::int32_t used_count(const SheetScrollBar& bar, Span shown, std::int32_t total) {
  const bool can_scroll_on = bar.position >= 0 && bar.maximum > bar.position;
  if (!can_scroll_on) return 0;
  // The first and the last cell on screen may show only in part.
  constexpr std::int32_t margin = 2;
  const double frozen = std::max(0.0, shown.begin - bar.position);
  const double end = frozen + bar.maximum + margin - (bar.is_self_drawn ? shown.size() : 0);
  // At the far edge of the sheet, the range has no room for the further screen.
  if (frozen + bar.maximum + margin >= total) return total;
  return std::max(shown.end, static_cast<std::int32_t>(std::max(0.0, end)));
}

}  // namespace

void read_used_range(CallBatch& batch, RawNode& sheet, const CellBlock& shown) {
  const RawNode* scroller = sheet.parent->parent;
  if (scroller == nullptr) return;
  std::deque<SheetScrollBar> bars;
  batch.call(scroller->object, accessible, "GetChildren", [&](Reply& reply) {
    for (const Object& child : reply.objects()) {
      batch.call(child, accessible, "GetRole", [&batch, &bars, child](Reply& role) {
        if (read_role(role) == AtspiRole::ScrollBar)
          fetch_scroll_bar(batch, child, bars.emplace_back());
      });
    }
  });
  batch.wait();
  const auto is_vertical = [](const SheetScrollBar& bar) {
    return bar.atspi_states.has(AtspiState::Vertical);
  };
  // A split view has two bars in one direction, and it is not known which bar belongs to this pane.
  if (bars.size() != 2 || is_vertical(bars[0]) == is_vertical(bars[1])) return;
  for (const SheetScrollBar& bar : bars) {
    if (is_vertical(bar)) {
      sheet.used_rows = used_count(bar, shown.rows, sheet.row_count);
    } else {
      sheet.used_columns = used_count(bar, shown.columns, sheet.column_count);
    }
  }
}

}  // namespace deskhand::atspi
