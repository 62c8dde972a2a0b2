#include "platform/linux/atspi/act/scroll.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "model/refusals.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/tree_builder.hpp"

namespace deskhand::atspi {
namespace {

struct Bar {
  /// What has the value.
  Object object;
  double lowest = 0;
  double highest = 0;
  double now = 0;
  /// A little less than what is shown at once, so that a line stays in view.
  double page = 0;

  bool can_move() const { return highest > lowest; }
  double percent() const { return can_move() ? 100 * (now - lowest) / (highest - lowest) : 0; }
};

struct Scroller {
  Rect area;
  Bar across;
  Bar down;
};

/// What a call for each of several objects finds.
struct Part {
  Object object;
  AtspiRole atspi_role = AtspiRole::Invalid;
  AtspiStates atspi_states;
  std::int32_t child_count = 0;
  std::optional<Rect> extents;
};

bool has_place(const std::optional<Rect>& extents) {
  return extents && extents->x != std::numeric_limits<int>::min();
}

class Scrollers {
 public:
  Scrollers(CallBatch& batch, const NativeId& native_id)
      : batch_(batch), row_(table_row_of(native_id)), object_(object_of(native_id)) {}

  /// From the innermost out.
  std::vector<Scroller> around() {
    constexpr std::int32_t max_parts = 12;
    const bool is_qt = batch_.program.toolkit == Toolkit::Qt;
    std::vector<Scroller> found;
    for (const Part& outer : probe(batch_.lineages({object_}).front())) {
      // Qt 5 keeps the bars of its lists to itself, and an outer one is not what was meant.
      if (is_qt && is_one_of(outer.atspi_role, AtspiRole::Table, AtspiRole::List, AtspiRole::Tree,
                             AtspiRole::TreeTable))
        break;
      if ((!is_qt && outer.atspi_role != AtspiRole::ScrollPane) || outer.child_count > max_parts ||
          !outer.extents)
        continue;
      Scroller scroller{.area = *outer.extents};
      for (const Part& part : children_of(outer)) {
        // Qt puts each bar in a widget of its own.
        for (const Part& bar :
             is_qt&& part.child_count == 1 ? children_of(part) : std::vector{part}) {
          if (bar.atspi_role == AtspiRole::ScrollBar) add_bar(scroller, bar);
        }
      }
      if (!scroller.across.object.is_null() || !scroller.down.object.is_null())
        found.push_back(scroller);
    }
    return found;
  }

  void set(Bar& bar, double wanted) {
    if (!bar.can_move()) return;
    batch_.call(bar.object, properties, "Set", {}, "ssv", value, "CurrentValue", "d",
                std::round(std::clamp(wanted, bar.lowest, bar.highest)));
    batch_.get(bar.object, value, "CurrentValue", [&](Reply& reply) { bar.now = reply.real(); });
    batch_.wait();
  }

  bool ask_for_it() {
    constexpr std::uint32_t anywhere = 6;
    bool done = false;
    batch_.call(
        object_, component, "ScrollTo", [&](Reply& reply) { done = reply.boolean(); }, "u",
        anywhere);
    batch_.wait();
    return done;
  }

  /// The bars count pixels wherever there are controls to scroll to.
  void reveal(std::vector<Scroller>& scrollers) {
    std::optional<Rect> inner = extents();
    if (!has_place(inner)) inner = hunt(scrollers.front());
    if (!has_place(inner)) throw program_refused("does not tell where the control is");
    const auto centre = [&](Bar& bar, int& start, int size, int outer_start, int outer_size) {
      if (start >= outer_start && start + size <= outer_start + outer_size) return;
      const double was = bar.now;
      set(bar, was + start - outer_start - std::max(0, (outer_size - size) / 2));
      start -= static_cast<int>(bar.now - was);
    };
    for (Scroller& scroller : scrollers) {
      centre(scroller.across, inner->x, inner->width, scroller.area.x, scroller.area.width);
      centre(scroller.down, inner->y, inner->height, scroller.area.y, scroller.area.height);
    }
  }

 private:
  std::vector<Part> probe(const std::vector<Object>& objects) {
    std::vector<Part> probes(objects.size());
    for (std::size_t index = 0; index < objects.size(); ++index) {
      Part& one = probes[index];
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

  std::vector<Part> children_of(const Part& parent) {
    std::vector<Object> children;
    batch_.call(parent.object, accessible, "GetChildren",
                [&](Reply& reply) { children = reply.objects(); });
    batch_.wait();
    return probe(children);
  }

  void add_bar(Scroller& scroller, const Part& found) {
    const Rect shape = found.extents.value_or(Rect{});
    const bool is_upright =
        found.atspi_states.has_any({AtspiState::Vertical, AtspiState::Horizontal})
            ? found.atspi_states.has(AtspiState::Vertical)
            : shape.height > shape.width;
    Bar bar{.object = found.object};
    // GTK 4.8 keeps the value in the bar's child.
    if (batch_.program.toolkit == Toolkit::Gtk4 && found.child_count > 0)
      batch_.call(found.object, accessible, "GetChildAtIndex", into(bar.object), "i", 0);
    batch_.wait();
    double step = 0;
    for (const auto& [name, number] :
         {std::pair{"MinimumValue", &bar.lowest}, std::pair{"MaximumValue", &bar.highest},
          std::pair{"CurrentValue", &bar.now}, std::pair{"MinimumIncrement", &step}}) {
      batch_.get(bar.object, value, name, [kept = number](Reply& reply) { *kept = reply.real(); });
    }
    batch_.wait();
    // Qt's plain text editors count lines, and do not tell how many they show.
    constexpr double line_height = 20;
    const bool counts_lines = batch_.program.toolkit == Toolkit::Qt && is_upright && step == 1;
    bar.page = std::max(1.0, 0.85 * (is_upright ? scroller.area.height : scroller.area.width) /
                                 (counts_lines ? line_height : 1));
    Bar& kept = is_upright ? scroller.down : scroller.across;
    if (!kept.can_move()) kept = bar;
  }

  std::optional<Rect> extents() { return probe({object_}).front().extents; }

  /// GTK 3 tells no position for what is out of view. A row's is near its share of the table.
  std::optional<Rect> hunt(Scroller& scroller) {
    const Scroller before = scroller;
    Bar& down = scroller.down;
    Bar& across = scroller.across;
    double guess = down.now;
    if (row_) {
      std::int32_t rows = 1;
      batch_.get(row_->table, table, "NRows", into(rows));
      batch_.wait();
      guess = down.highest * row_->index / std::max(1, rows - 1);
    }
    const auto pages = [](const Bar& bar) {
      return bar.can_move()
                 ? static_cast<int>(std::min(1e6, (bar.highest - bar.lowest) / bar.page)) + 1
                 : 0;
    };
    // Outwards from the guess: 0, 1, -1, 2, -2 and so on.
    for (int turn = 0; turn <= 2 * pages(down); ++turn) {
      const int distance = turn % 2 == 0 ? -turn / 2 : (turn + 1) / 2;
      const double wanted = guess + (distance * down.page);
      if (wanted < down.lowest - down.page || wanted > down.highest + down.page) continue;
      set(down, wanted);
      for (int column = 0; column <= pages(across); ++column) {
        set(across, across.lowest + (column * across.page));
        if (const std::optional<Rect> found = extents(); has_place(found)) return found;
      }
    }
    set(down, before.down.now);
    set(across, before.across.now);
    return std::nullopt;
  }

  CallBatch& batch_;
  std::optional<TableRow> row_;
  Object object_;
};

/// Chromium has no bars, and gives what scrolls an action for each way.
Scrolled scroll_by_action(CallBatch& batch, const Object& object, ScrollBy amount) {
  // In the order of `Direction`.
  constexpr auto names =
      std::to_array<std::string_view>({"scrollup", "scrolldown", "scrollleft", "scrollright"});
  const std::string_view wanted = names.at(static_cast<std::size_t>(amount.direction));
  const std::vector<Object> lineage = batch.lineages({object}).front();
  for (const Object& outer : lineage) {
    const std::optional<std::int32_t> index = find_action(batch, outer, {wanted});
    if (!index) continue;
    for (int page = 0; page < amount.pages; ++page)
      batch.call(outer, action, "DoAction", {}, "i", *index);
    batch.wait();
    return {};
  }
  throw nothing_to_scroll();
}

}  // namespace

Scrolled scroll(const Program& program, const Node& node, ScrollBy amount, Deadline deadline) {
  CallBatch batch(program, deadline);
  Scrollers scrollers(batch, node.native_id);
  if (program.toolkit == Toolkit::Chromium && amount.pages > 0)
    return scroll_by_action(batch, object_of(node.native_id), amount);
  const std::vector<Scroller> around = scrollers.around();
  if (around.empty()) throw program_refused("offers no scroll bar around this control");
  for (const Scroller& scroller : around) {
    Bar bar = is_vertical(amount.direction) ? scroller.down : scroller.across;
    if (!bar.can_move()) continue;
    const double before = bar.percent();
    const double distance = amount.pages == 0 ? bar.highest - bar.lowest : bar.page * amount.pages;
    scrollers.set(bar, bar.now + (is_forward(amount.direction) ? distance : -distance));
    // GTK 4 lays its rows out at its next frame, and shows none of them until then.
    const Duration hold{program.toolkit == Toolkit::Gtk4 ? 60 : 0};
    return {.delivery = {.hold = hold}, .before = before, .after = bar.percent()};
  }
  throw nothing_to_scroll();
}

DeliveryTiming scroll_into_view(const Program& program, const Node& node, Deadline deadline) {
  CallBatch batch(program, deadline);
  Scrollers scrollers(batch, node.native_id);
  if (is_foreign(program.toolkit) && scrollers.ask_for_it()) return {};
  if (program.toolkit == Toolkit::Gtk4 && !node.bounds)
    throw program_refused("does not tell where the control is");
  std::vector<Scroller> around = scrollers.around();
  if (around.empty()) throw program_refused("offers no scroll bar around this control");
  scrollers.reveal(around);
  return {};
}

DeliveryTiming scroll_to_row(const Program& program, const Node& list, double share,
                             Deadline deadline) {
  CallBatch batch(program, deadline);
  Scrollers scrollers(batch, list.native_id);
  std::vector<Scroller> around = scrollers.around();
  if (around.empty()) throw program_refused("offers no scroll bar around this list");
  Scroller& scroller = around.front();

  scrollers.set(scroller.down, (share * scroller.down.highest) - (scroller.area.height / 2.0));
  return {};
}

std::optional<ScrollPosition> scroll_position(CallBatch& batch, const Object& object) {
  const std::vector<Scroller> around = Scrollers(batch, {object.key(), {}}).around();
  if (around.empty()) return std::nullopt;
  return ScrollPosition{around.front().down.now, around.front().down.highest};
}

}  // namespace deskhand::atspi
