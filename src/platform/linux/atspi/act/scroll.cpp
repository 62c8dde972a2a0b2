#include "platform/linux/atspi/act/scroll.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/refusals.hpp"
#include "platform/linux/atspi/act/stepped_bar.hpp"
#include "platform/linux/atspi/native_id.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/visibility.hpp"

namespace deskhand::atspi {
namespace {

struct Bar {
  /// This object has the Value interface.
  Object object;
  double minimum = 0;
  double maximum = 0;
  double current = 0;
  /// A page is a little less than the visible part, so that one line stays in view.
  double page = 0;

  bool can_move() const { return maximum > minimum; }
  double percent() const {
    return can_move() ? 100 * (current - minimum) / (maximum - minimum) : 0;
  }
};

struct Scroller {
  Rect area;
  Bar horizontal;
  Bar vertical;
};

/// An object that may be a scrolling container or a scroll bar.
struct ScrollPart {
  Object object;
  AtspiRole atspi_role = AtspiRole::Invalid;
  AtspiStates atspi_states;
  std::int32_t child_count = 0;
  std::optional<Rect> extents;
};

/// Finds and moves the scroll bars around one control.
class Scrollers {
 public:
  Scrollers(CallBatch& batch, const NativeId& native_id)
      : batch_(batch), row_(table_row_of(native_id)), object_(object_of(native_id)) {}

  /// Returns the scrolling containers around the control, the innermost first.
  std::vector<Scroller> around() {
    constexpr std::int32_t max_parts = 12;
    const bool is_wrapped = batch_.quirks.has_wrapped_scroll_bars;
    std::vector<Scroller> found;
    for (const ScrollPart& outer : probe(batch_.lineages({object_}).front())) {
      is_terminal_ = is_terminal_ || outer.atspi_role == AtspiRole::Terminal;
      // The caller means the hidden bars of this view, so an outer container must not be scrolled.
      if (batch_.quirks.item_views_hide_scroll_bars &&
          is_one_of(outer.atspi_role, AtspiRole::Table, AtspiRole::List, AtspiRole::Tree,
                    AtspiRole::TreeTable))
        break;
      if ((!is_wrapped && outer.atspi_role != AtspiRole::ScrollPane) ||
          outer.child_count > max_parts || !outer.extents)
        continue;
      Scroller scroller{.area = *outer.extents};
      for (const ScrollPart& part : children_of(outer)) {
        const bool may_wrap_bar = is_wrapped && part.child_count == 1;
        for (const ScrollPart& bar : may_wrap_bar ? children_of(part) : std::vector{part}) {
          if (bar.atspi_role == AtspiRole::ScrollBar) add_bar(scroller, bar);
        }
      }
      if (!scroller.horizontal.object.is_null() || !scroller.vertical.object.is_null())
        found.push_back(scroller);
    }
    return found;
  }

  void set(Bar& bar, double wanted) {
    if (!bar.can_move()) return;
    if (std::optional<SteppedBar> stepped = SteppedBar::of(batch_, bar.object)) {
      batch_.has_sent_change = true;
      stepped->step_to(std::clamp(wanted, bar.minimum, bar.maximum));
      bar.current = stepped->position();
      return;
    }
    batch_.change(bar.object, properties, "Set", {}, "ssv", value, "CurrentValue", "d",
                  std::round(std::clamp(wanted, bar.minimum, bar.maximum)));
    batch_.get(bar.object, value, "CurrentValue",
               [&](Reply& reply) { bar.current = reply.real(); });
    batch_.wait();
  }

  /// Asks the program to scroll the control into view. Returns whether the program accepted.
  bool request_scroll_to() {
    constexpr std::uint32_t anywhere = 6;
    bool done = false;
    const bool had_sent_change = batch_.has_sent_change;
    batch_.change(
        object_, component, "ScrollTo", [&](Reply& reply) { done = reply.boolean(); }, "u",
        anywhere);
    batch_.wait();
    if (!done) batch_.has_sent_change = had_sent_change;
    return done;
  }

  /// Scrolls the control into view. The bars count pixels in any container that holds controls.
  void reveal(std::vector<Scroller>& scrollers) {
    std::optional<Rect> inner = extents();
    if (!has_position(inner)) inner = search_by_scrolling(scrollers.front());
    if (!has_position(inner)) throw program_refused("does not tell where the control is");
    const auto centre = [&](Bar& bar, int& start, int size, int outer_start, int outer_size) {
      if (start >= outer_start && start + size <= outer_start + outer_size) return;
      const double was = bar.current;
      set(bar, was + start - outer_start - std::max(0, (outer_size - size) / 2));
      start -= static_cast<int>(bar.current - was);
    };
    for (Scroller& scroller : scrollers) {
      centre(scroller.horizontal, inner->x, inner->width, scroller.area.x, scroller.area.width);
      centre(scroller.vertical, inner->y, inner->height, scroller.area.y, scroller.area.height);
    }
  }

 private:
  std::vector<ScrollPart> probe(const std::vector<Object>& objects) {
    std::vector<ScrollPart> probes(objects.size());
    for (std::size_t index = 0; index < objects.size(); ++index) {
      ScrollPart& one = probes[index];
      one.object = objects[index];
      if (one.object.path == root_path) continue;
      batch_.call(one.object, accessible, "GetRole", into(one.atspi_role));
      batch_.call(one.object, accessible, "GetState", into(one.atspi_states));
      batch_.get(one.object, accessible, "ChildCount", into(one.child_count));
      batch_.call(one.object, component, "GetExtents", into(one.extents), "u",
                  batch_.program.coordinates());
    }
    batch_.wait();
    return probes;
  }

  std::vector<ScrollPart> children_of(const ScrollPart& parent) {
    std::vector<Object> children;
    batch_.call(parent.object, accessible, "GetChildren",
                [&](Reply& reply) { children = reply.objects(); });
    batch_.wait();
    return probe(children);
  }

  void add_bar(Scroller& scroller, const ScrollPart& found) {
    const Rect shape = found.extents.value_or(Rect{});
    const bool is_vertical_bar =
        found.atspi_states.has_any({AtspiState::Vertical, AtspiState::Horizontal})
            ? found.atspi_states.has(AtspiState::Vertical)
            : shape.height > shape.width;
    Bar bar{.object = found.object};
    if (batch_.quirks.scroll_bar_child_has_value && found.child_count > 0)
      batch_.call(found.object, accessible, "GetChildAtIndex", into(bar.object), "i", 0);
    batch_.wait();
    double step = 0;
    for (const auto& [name, number] :
         {std::pair{"MinimumValue", &bar.minimum}, std::pair{"MaximumValue", &bar.maximum},
          std::pair{"CurrentValue", &bar.current}, std::pair{"MinimumIncrement", &step}}) {
      batch_.get(bar.object, value, name, [kept = number](Reply& reply) { *kept = reply.real(); });
    }
    batch_.wait();
    constexpr double line_height = 20;
    const bool counts_lines =
        (batch_.quirks.scroll_bars_may_count_lines || is_terminal_) && is_vertical_bar && step == 1;
    bar.page = std::max(1.0, 0.85 * (is_vertical_bar ? scroller.area.height : scroller.area.width) /
                                 (counts_lines ? line_height : 1));
    Bar& kept = is_vertical_bar ? scroller.vertical : scroller.horizontal;
    if (!kept.can_move()) kept = bar;
  }

  std::optional<Rect> extents() { return probe({object_}).front().extents; }

  /// Scrolls page by page until a control that reports no position gets a position. For a row, the
  /// search starts at the row's proportional place in the table. A failed search scrolls back.
  std::optional<Rect> search_by_scrolling(Scroller& scroller) {
    const Scroller before = scroller;
    Bar& vertical = scroller.vertical;
    Bar& horizontal = scroller.horizontal;
    double guess = vertical.current;
    if (row_) {
      std::int32_t rows = 1;
      batch_.get(row_->table, table, "NRows", into(rows));
      batch_.wait();
      guess = vertical.maximum * row_->index / std::max(1, rows - 1);
    }
    const auto pages = [](const Bar& bar) {
      return bar.can_move()
                 ? static_cast<int>(std::min(1e6, (bar.maximum - bar.minimum) / bar.page)) + 1
                 : 0;
    };
    // The search moves outwards from the guess by 0, 1, -1, 2, -2 pages and so on.
    for (int attempt = 0; attempt <= 2 * pages(vertical); ++attempt) {
      const int distance = attempt % 2 == 0 ? -attempt / 2 : (attempt + 1) / 2;
      const double wanted = guess + (distance * vertical.page);
      if (wanted < vertical.minimum - vertical.page || wanted > vertical.maximum + vertical.page)
        continue;
      set(vertical, wanted);
      for (int column = 0; column <= pages(horizontal); ++column) {
        set(horizontal, horizontal.minimum + (column * horizontal.page));
        if (const std::optional<Rect> found = extents(); has_position(found)) return found;
      }
    }
    set(vertical, before.vertical.current);
    set(horizontal, before.horizontal.current);
    return std::nullopt;
  }

  CallBatch& batch_;
  std::optional<TableRow> row_;
  Object object_;
  /// The scroll bar of a terminal counts lines.
  bool is_terminal_ = false;
};

/// A spreadsheet's bar grows as it is scrolled, so its end is the `maximum` that it had before.
void turn_pages(SteppedBar& bar, ScrollBy amount, double maximum) {
  const bool forward = is_forward(amount.direction);
  if (amount.pages == 0 && forward) bar.step_to(maximum);
  if (amount.pages == 0 && !forward) bar.go_to_start();
  for (int page = 0; page < amount.pages; ++page) bar.turn_page(forward);
}

/// Runs the scroll action of the nearest ancestor that has such an action for the direction.
Scrolled scroll_by_action(CallBatch& batch, const Object& object, ScrollBy amount) {
  // The names are in the order of `Direction`.
  constexpr auto names =
      std::to_array<std::string_view>({"scrollup", "scrolldown", "scrollleft", "scrollright"});
  const std::string_view wanted = names.at(static_cast<std::size_t>(amount.direction));
  const std::vector<Object> lineage = batch.lineages({object}).front();
  for (const Object& outer : lineage) {
    const std::optional<std::int32_t> index =
        find_action(fetch_action_names(batch, outer), {wanted});
    if (!index) continue;
    for (int page = 0; page < amount.pages; ++page)
      batch.change(outer, action, "DoAction", {}, "i", *index);
    batch.wait();
    return {};
  }
  throw nothing_to_scroll();
}

}  // namespace

Scrolled scroll(CallBatch& batch, const Node& node, ScrollBy amount) {
  Scrollers scrollers(batch, node.native_id);
  if (batch.quirks.scrolls_by_actions && amount.pages > 0)
    return scroll_by_action(batch, object_of(node.native_id), amount);
  const std::vector<Scroller> around = scrollers.around();
  if (around.empty()) throw program_refused("offers no scroll bar around this control");
  for (const Scroller& scroller : around) {
    Bar bar = is_vertical(amount.direction) ? scroller.vertical : scroller.horizontal;
    if (!bar.can_move()) continue;
    const double before = bar.percent();
    const double distance = amount.pages == 0 ? bar.maximum - bar.minimum : bar.page * amount.pages;
    if (std::optional<SteppedBar> stepped = SteppedBar::of(batch, bar.object)) {
      batch.has_sent_change = true;
      turn_pages(*stepped, amount, bar.maximum);
      // The maximum of such a bar includes the part that is on screen.
      bar.current =
          amount.pages == 0 && is_forward(amount.direction) ? bar.maximum : stepped->position();
    } else {
      scrollers.set(bar, bar.current + (is_forward(amount.direction) ? distance : -distance));
    }
    return {
        .delivery = {.hold = batch.quirks.scroll_hold}, .before = before, .after = bar.percent()};
  }
  throw nothing_to_scroll();
}

DeliveryTiming scroll_into_view(CallBatch& batch, const Node& node) {
  Scrollers scrollers(batch, node.native_id);
  if (batch.quirks.supports_scroll_to && scrollers.request_scroll_to()) return {};
  if (batch.quirks.scrolling_needs_bounds && !node.bounds)
    throw program_refused("does not tell where the control is");
  std::vector<Scroller> around = scrollers.around();
  if (around.empty()) throw program_refused("offers no scroll bar around this control");
  scrollers.reveal(around);
  return {};
}

DeliveryTiming scroll_to_row(CallBatch& batch, const Node& list, double fraction) {
  Scrollers scrollers(batch, list.native_id);
  std::vector<Scroller> around = scrollers.around();
  if (around.empty()) throw program_refused("offers no scroll bar around this list");
  Scroller& scroller = around.front();

  scrollers.set(scroller.vertical,
                (fraction * scroller.vertical.maximum) - (scroller.area.height / 2.0));
  return {};
}

std::optional<ScrollPosition> scroll_position(CallBatch& batch, const Object& object) {
  const std::vector<Scroller> around = Scrollers(batch, {object.key(), {}}).around();
  if (around.empty()) return std::nullopt;
  return ScrollPosition{around.front().vertical.current, around.front().vertical.maximum};
}

}  // namespace deskhand::atspi
