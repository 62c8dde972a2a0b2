#include "engine/act/facts.hpp"

#include <algorithm>

#include "engine/act/edit/focus.hpp"
#include "engine/read/control_text.hpp"
#include "engine/read/selection.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

bool has_mixed_formats(Session& session, const ResolvedTarget& target) {
  RichText rich;
  // A field that cannot tell its formats can still be filled.
  try_step(session, [&] { rich = rich_text_of(session, target, TextDetail::Structure); });
  return std::ranges::any_of(
      rich.runs, [&](const TextRun& run) { return run.format != rich.runs.front().format; });
}

}  // namespace

TargetFacts facts_for(Session& session, const action::Any& wanted, const ResolvedTarget& target) {
  TargetFacts facts;
  if (!target.ref || target.pointer) return facts;
  const Node& node = target.control();
  if (std::holds_alternative<action::Replace>(wanted) ||
      std::holds_alternative<action::SelectText>(wanted))
    facts.text = rich_text_of(session, target, TextDetail::Plain);
  if (std::holds_alternative<action::Do>(wanted))
    facts.native_actions =
        session.accessibility().native_actions(target.snapshot.window, node, session.deadline);
  if (std::holds_alternative<action::Fill>(wanted) && node.traits.has(Trait::Formatted) &&
      node.value_length > 0)
    facts.has_mixed_formats = has_mixed_formats(session, target);
  if (std::holds_alternative<action::Select>(wanted) && node.states.has(State::Selected))
    facts.has_other_selection = is_one_of_several_selected(session, target);
  return facts;
}

}  // namespace deskhand
