#include "platform/linux/atspi/act/stepped_bar.hpp"

#include <cmath>

#include "platform/linux/atspi/read/details.hpp"

namespace deskhand::atspi {

std::optional<SteppedBar> SteppedBar::of(CallBatch& batch, const Object& bar) {
  std::vector<std::string> actions = fetch_action_names(batch, bar);
  if (!find_action(actions, {"incrementblock"})) return std::nullopt;
  return SteppedBar(batch, bar, std::move(actions));
}

std::optional<SteppedBar> SteppedBar::beside(CallBatch& batch, const Object& content) {
  std::vector<Object> siblings;
  batch.get(content, accessible, "Parent", [&](Reply& parent) {
    batch.call(parent.object(), accessible, "GetChildren",
               [&](Reply& reply) { siblings = reply.objects(); });
  });
  batch.wait();
  for (const Object& sibling : siblings) {
    AtspiStates atspi_states;
    batch.call(sibling, accessible, "GetState", into(atspi_states));
    batch.wait();
    if (!atspi_states.has(AtspiState::Vertical)) continue;
    if (std::optional<SteppedBar> bar = of(batch, sibling)) return bar;
  }
  return std::nullopt;
}

double SteppedBar::position() {
  double current = 0;
  batch_->get(bar_, value, "CurrentValue", [&](Reply& reply) { current = reply.real(); });
  batch_->wait();
  return current;
}

bool SteppedBar::step(std::string_view name) {
  const double before = position();
  batch_->call(bar_, action, "DoAction", {}, "i", find_action(actions_, {name}).value_or(-1));
  batch_->wait();
  return position() != before;
}

bool SteppedBar::turn_page(bool forward) {
  return step(forward ? "incrementblock" : "decrementblock");
}

void SteppedBar::go_to_start() {
  batch_->call(bar_, properties, "Set", {}, "ssv", value, "CurrentValue", "d", 0.0);
  while (turn_page(false)) continue;
}

void SteppedBar::step_to(double wanted) {
  for (const bool by_lines : {false, true}) {
    const bool forward = position() < wanted;
    const auto move = [&](bool onwards) {
      return by_lines ? step(onwards ? "incrementline" : "decrementline") : turn_page(onwards);
    };
    for (double distance = std::abs(wanted - position()); distance > 0 && move(forward);) {
      const double left = std::abs(wanted - position());
      if (left >= distance) {
        move(!forward);
        break;
      }
      distance = left;
    }
  }
}

}  // namespace deskhand::atspi
