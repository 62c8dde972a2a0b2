#include "engine/resolve/stale_refs.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/candidates.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

/// Returns the first few names, as in `: "Step 2", "Receiver"`, or an empty text.
std::string listed_names(const NamedTree& named, const std::vector<NodeIndex>& nodes) {
  constexpr std::size_t max_names = 3;
  std::vector<std::string> names;
  for (const NodeIndex node : nodes) {
    const std::string name = quote(elide_middle(named.names[node], 80));
    if (names.size() < max_names && !named.names[node].empty() &&
        std::ranges::find(names, name) == names.end())
      names.push_back(name);
  }
  return names.empty() ? "" : ": " + join(names, ", ");
}

}  // namespace

Error stale_ref(const ElementRecord& record, std::string_view why) {
  const std::string name = record.name.empty() ? "" : " " + quote(elide_middle(record.name, 80));
  return {Code::StaleRef, formatted("@{}{} is stale: {}", record.ref.text(), name, why),
          "take a fresh ref from `snapshot`"};
}

Error changed_identity(Session& session, const ElementRecord& record, const ResolvedTarget& now,
                       Difference difference) {
  const WindowSnapshot& snapshot = now.snapshot;
  const Fingerprint& fingerprint = snapshot.fingerprint_like(record.fingerprint, now.node);
  const bool has_row = !record.fingerprint.record.empty() || !fingerprint.record.empty();
  if (difference == Difference::Record || (has_row && difference == Difference::Numbers)) {
    Error error =
        stale_ref(record, has_row ? "its row now shows something else" : "the control is gone");
    if (has_row) error.hint += ", or name the control and add --in with a text of its row";
    return error;
  }
  const IdentifyingNodes nodes =
      identifying_nodes(snapshot.named, snapshot.window, {now.node}).front();
  std::string why;
  if (likeness_of(record.fingerprint.question, fingerprint.question) != Likeness::Same) {
    why = "its dialog asks another question" + listed_names(snapshot.named, nodes.question);
  } else if (difference == Difference::Subject) {
    why = "the field has another value, and its window shows another record";
  } else if (difference == Difference::Label) {
    why = "the field has another label, or is on another page" +
          listed_names(snapshot.named, nodes.surroundings);
  } else if (has_other_form_key(record.fingerprint, fingerprint)) {
    why = "its form has other values, and may show another record";
  } else {
    why = "the text around it has changed" + listed_names(snapshot.named, nodes.surroundings);
  }
  const Element element = issue_current_ref(session, snapshot, now.node);
  Error error = stale_ref(record, why);
  error.hint = formatted("nothing was done; use {} if you mean the control as it is now",
                         element.ref.text());
  return with_candidates(std::move(error), std::vector{element});
}

Error renamed_button(Session& session, const ElementRecord& record, const ResolvedTarget& now) {
  Element element = now.element();
  element.ref = record.ref;
  mark_printed(session, now.snapshot, {&element, 1});
  return with_candidates(
      Error(Code::StaleRef,
            formatted("@{} was {} and is now {}; nothing was done", record.ref.text(),
                      quote(elide_middle(record.name, 80)), quote(shown_name(element))),
            "repeat the command if that is what you want"),
      std::vector{element});
}

}  // namespace deskhand
