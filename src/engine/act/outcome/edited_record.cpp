#include "engine/act/outcome/edited_record.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/refs/refs.hpp"
#include "view/grid.hpp"
#include "view/identity/layout.hpp"
#include "view/identity/numbers_in_text.hpp"
#include "view/identity/question.hpp"
#include "view/identity/surroundings.hpp"

namespace deskhand {
namespace {

/// What an action did to its own target.
enum class OwnChange : std::uint8_t {
  /// The target was pressed, and shows no lasting change of its own.
  Press,
  /// The target is a button such as "+".
  Step,
  Scroll,
  /// The target was checked, selected or expanded, or the reverse.
  Choice,
  Value,
};

OwnChange own_change_of(const ActionRequest& request, const ResolvedTarget& target, const Node& now,
                        bool holds_our_value) {
  const Node& was = target.control();
  const bool has_enter = std::ranges::any_of(
      request.keys(), [](const Chord& chord) { return chord.key == Key(NamedKey::Enter); });
  const bool is_typed_or_chosen =
      Flags<Verb>{Verb::Type, Verb::Keys, Verb::Select, Verb::Replace}.has(request.verb()) &&
      !has_enter && field_roles.has(was.role) && now.value != was.value;
  if (holds_our_value || is_typed_or_chosen) return OwnChange::Value;
  for (const State state : {State::Checked, State::Mixed, State::Selected, State::Expanded}) {
    if (now.states.has(state) != was.states.has(state)) return OwnChange::Choice;
  }
  if (Flags<Verb>{Verb::Scroll, Verb::ScrollTo}.has(request.verb())) return OwnChange::Scroll;
  return is_stepping_button(target.snapshot.named.names[target.node]) ? OwnChange::Step
                                                                      : OwnChange::Press;
}

/// One snapshot, with the action's target in it.
struct SeenTarget {
  const WindowSnapshot& snapshot;
  NodeIndex node = no_node;
  /// The nodes of each plain record, and of the target's row.
  std::map<NodeIndex, std::vector<NodeIndex>> records;

  bool is_target(NodeIndex other) const {
    return snapshot.tree().is_within(other, node) || snapshot.tree().is_within(node, other);
  }

  bool is_around_target(NodeIndex other) const {
    return other != node && snapshot.tree().is_within(node, other);
  }

  bool has_in_record(NodeIndex control) const {
    const auto record = records.find(control);
    return record != records.end() &&
           (control == node || !snapshot.fingerprints[control].is_plain_record ||
            std::ranges::any_of(record->second, [&](NodeIndex part) { return part == node; }));
  }
};

SeenTarget see_target(const WindowSnapshot& snapshot, NodeIndex node) {
  const Tree& tree = snapshot.tree();
  NodeIndex row = tree.enclosing(node, row_roles);
  if (row != no_node && tree[row].column && !is_in_sheet(tree, row)) row = tree[row].parent;
  std::vector<NodeIndex> controls;
  for (NodeIndex control = 1; control < tree.size(); ++control) {
    const Fingerprint& fingerprint = snapshot.fingerprints[control];
    if (fingerprint.is_plain_record || (row != no_node && tree.is_within(control, row) &&
                                        fingerprint.record == snapshot.fingerprints[row].record))
      controls.push_back(control);
  }
  SeenTarget seen{snapshot, node};
  auto control = controls.begin();
  for (IdentifyingNodes& nodes : identifying_nodes(snapshot.named, snapshot.window, controls))
    seen.records[*control++] = std::move(nodes.record);
  return seen;
}

/// A row may be named after its content, including the target. Returns the rest of such a name.
std::string without_content(std::string name, const std::vector<std::string>& content) {
  for (const std::string& text : content) {
    if (const std::size_t at = name.find(text); at != std::string::npos)
      name.erase(at, text.size());
  }
  std::erase_if(name, [](char byte) { return byte == ',' || byte == ';'; });
  return one_line(name);
}

class RefCarrier {
 public:
  RefCarrier(SeenTarget before, SeenTarget after, OwnChange change)
      : before_(std::move(before)), after_(std::move(after)), change_(change) {}

  void operator()(Fingerprint& fingerprint, NodeIndex was, NodeIndex now) const {
    const Fingerprint& next = after_.snapshot.fingerprints[now];
    if (likeness_of(fingerprint.record, next.record) != Likeness::Same && is_same_record(was, now))
      fingerprint.record = next.record;
    if (change_ < OwnChange::Scroll) return;
    const bool is_in_same_dialog =
        fingerprint.dialog != 0 &&
        fingerprint.dialog == before_.snapshot.fingerprints[before_.node].dialog;
    if (is_in_same_dialog) {
      if (!asks_the_same()) return;
      fingerprint.question = next.question;
    }
    if (is_in_same_dialog || is_near_target(was)) {
      fingerprint.beside = next.beside;
      fingerprint.headings = next.headings;
    }
    if (was != before_.node || change_ != OwnChange::Value) return;
    fingerprint.value = next.value;
    fingerprint.subject = next.subject;
    // A placeholder goes when the field is filled, and a label may gain a word about the value.
    const std::string& old_name = before_.snapshot.named.names[was];
    const std::string& new_name = after_.snapshot.named.names[now];
    if (old_name.starts_with(new_name) || new_name.starts_with(old_name))
      fingerprint.label = next.label;
  }

 private:
  /// An edit may bring a message about the value, beside the field or its button.
  bool is_near_target(NodeIndex control) const {
    const Tree& tree = before_.snapshot.tree();
    return change_ == OwnChange::Value && tree[control].parent == tree[before_.node].parent;
  }

  bool asks_the_same() const {
    const auto questions = [](const SeenTarget& seen) {
      std::vector<std::string> texts;
      for (const std::string& name : seen.snapshot.named.names) {
        if (has_question_mark(name)) texts.push_back(mask_numbers(name, Masking::Countdowns));
      }
      return texts;
    };
    return change_ == OwnChange::Scroll || questions(before_) == questions(after_);
  }

  /// Returns the texts inside the record before and after the action, the longest first.
  std::vector<std::string> content_of_record(NodeIndex was, NodeIndex now) const {
    std::vector<std::string> texts;
    for (const auto& [seen, control] : {std::pair{&before_, was}, std::pair{&after_, now}}) {
      for (const NodeIndex node : seen->records.at(control)) {
        if (seen->is_around_target(node)) continue;
        texts.push_back(seen->snapshot.named.names[node]);
        texts.push_back(identifying_value(seen->snapshot.tree()[node]));
      }
    }
    std::ranges::sort(texts, std::greater{}, &std::string::size);
    return texts;
  }

  /// Returns the texts of the control's record that the action cannot have changed.
  std::vector<std::string> lasting_texts(const SeenTarget& seen, NodeIndex control,
                                         const std::vector<std::string>& content) const {
    const Tree& tree = seen.snapshot.tree();
    const bool is_edit = change_ == OwnChange::Value;
    const TextDigests& record = before_.snapshot.fingerprints[before_.node].record;
    // A quantity may be all that tells the record from the others.
    const Masking after_press =
        record.steady == record.exact ? Masking::Nothing : Masking::Quantities;
    const Masking masking = change_ == OwnChange::Press ? after_press : Masking::Counts;
    std::vector<std::string> texts;
    for (const NodeIndex node : seen.records.at(control)) {
      const Role role = tree[node].role;
      const bool is_around = seen.is_around_target(node);
      // A button's name may follow its press.
      const bool may_change =
          !is_around && seen.is_target(node) && (is_edit || tree[seen.node].role == Role::Button);
      // A name that the other rows have too says nothing about this row.
      const bool is_no_title =
          role == Role::Button ||
          (button_roles.has(role) &&
           std::ranges::count(seen.snapshot.named.names, seen.snapshot.named.names[node]) > 1);
      if (may_change || (change_ == OwnChange::Choice && is_no_title)) continue;
      std::string text = seen.snapshot.named.names[node] +
                         (is_edit && field_roles.has(role) ? "" : identifying_value(tree[node]));
      if (is_around) text = without_content(std::move(text), content);
      if (!text.empty()) texts.push_back(mask_numbers(text, masking));
    }
    return texts;
  }

  bool is_same_record(NodeIndex was, NodeIndex now) const {
    if (change_ == OwnChange::Scroll || !before_.records.contains(was) ||
        !after_.records.contains(now) || !(before_.has_in_record(was) || after_.has_in_record(now)))
      return false;
    // A sheet's cell is known by its address.
    if (is_in_sheet(before_.snapshot.tree(), was)) return change_ == OwnChange::Value;
    const std::vector<std::string> content = content_of_record(was, now);
    const std::vector<std::string> earlier = lasting_texts(before_, was, content);
    const std::vector<std::string> later = lasting_texts(after_, now, content);
    if (change_ == OwnChange::Value) return earlier == later;
    if (earlier.empty() || later.empty()) return false;
    if (change_ != OwnChange::Choice) return earlier == later;
    // Checking an item may change its status, and leaves its title.
    return earlier.front() == later.front() &&
           before_.snapshot.named.names[before_.node] == after_.snapshot.named.names[after_.node];
  }

  SeenTarget before_;
  SeenTarget after_;
  OwnChange change_;
};

/// Counts the fields in which one value has replaced another.
std::size_t overwritten_field_count(const WindowSnapshot& before, const WindowSnapshot& after) {
  std::size_t count = 0;
  for (NodeIndex now = 1; now < after.tree().size(); ++now) {
    const NodeIndex was =
        after.fingerprints[now].is_field ? before.find(after.tree()[now].native_id) : no_node;
    if (was == no_node) continue;
    const std::string earlier = identifying_value(before.tree()[was]);
    const std::string later = identifying_value(after.tree()[now]);
    if (!earlier.empty() && !later.empty() && earlier != later) ++count;
  }
  return count;
}

/// A form still shows the same record after the caller has changed one of its fields, by any route.
/// A push button, or a choice that changes further fields, may have brought another record.
bool is_edit_of_form(const ActionRequest& request, const ResolvedTarget& target,
                     const WindowSnapshot& after) {
  const auto has_key = [](const Fingerprint& fingerprint) { return fingerprint.form_key != 0; };
  const bool is_push = target.ref && request.verb() == Verb::Click &&
                       Roles{Role::Button, Role::Hyperlink}.has(target.control().role);
  if (is_push || std::ranges::none_of(after.fingerprints, has_key)) return false;
  return request.verb() == Verb::Type || overwritten_field_count(target.snapshot, after) <= 1;
}

}  // namespace

void keep_refs_after_edit(Session& session, const ActionRequest& request,
                          const ResolvedTarget& target, const WindowSnapshot& after,
                          bool holds_our_value) {
  if (target.snapshot.fingerprints == after.fingerprints) return;
  std::optional<RefCarrier> carrier;
  if (const NodeIndex now = target.ref ? after.find(target.control().native_id) : no_node;
      now != no_node) {
    const OwnChange change = own_change_of(request, target, after.tree()[now], holds_our_value);
    if (change >= OwnChange::Scroll || !target.snapshot.fingerprints[target.node].record.empty())
      carrier.emplace(see_target(target.snapshot, target.node), see_target(after, now), change);
  }
  const bool keeps_form = is_edit_of_form(request, target, after);
  if (!carrier && !keeps_form) return;
  carry_refs(session, target.snapshot, after,
             [&](Fingerprint& fingerprint, NodeIndex was, NodeIndex now) {
               if (carrier) (*carrier)(fingerprint, was, now);
               if (keeps_form) fingerprint.form_key = after.fingerprints[now].form_key;
             });
}

}  // namespace deskhand
