#include "engine/refs/refs.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

RefStore open_store(Session& session) {
  return {state_folder(session.context, "refs"), session.deadline, session.notes};
}

/// Only the names of buttons are recorded, because they decide what a press does. Other names are
/// recorded only as digests, to keep screen text off the disk.
std::string recorded_name(const WindowSnapshot& snapshot, NodeIndex node) {
  return button_roles.has(snapshot.tree()[node].role) ? snapshot.named.names[node] : "";
}

ElementRecord record_for(ElementRef ref, const WindowSnapshot& snapshot, NodeIndex index) {
  const Node& node = snapshot.tree()[index];
  return {.ref = ref,
          .window = snapshot.window.ref,
          .native_id = node.native_id,
          .role = node.role,
          .name = recorded_name(snapshot, index),
          .fingerprint = snapshot.fingerprints[index],
          .native_id_may_recur = node.traits.has(Trait::NativeIdMayRecur)};
}

/// Returns the node that the record stands for, or `no_node` if the snapshot does not have it.
NodeIndex node_of(const ElementRecord& record, const WindowSnapshot& snapshot) {
  const NodeIndex node = snapshot.find(record.native_id);
  const bool keeps_ref =
      node != no_node && difference_from(record, snapshot, node) <= Difference::Surroundings;
  return keeps_ref ? node : no_node;
}

/// Maps each node that has a record to the index of its closest record in the ledger.
std::unordered_map<NodeIndex, std::size_t> records_by_node(const Ledger& ledger,
                                                           const WindowSnapshot& snapshot) {
  std::unordered_map<NodeIndex, std::size_t> positions;
  for (std::size_t position = 0; position < ledger.size(); ++position) {
    const NodeIndex node = node_of(ledger[position], snapshot);
    if (node == no_node) continue;
    std::size_t& closest = positions.emplace(node, position).first->second;
    if (closest != position && difference_from(ledger[position], snapshot, node) <
                                   difference_from(ledger[closest], snapshot, node))
      closest = position;
  }
  return positions;
}

/// Finds the entries that may be rebuilt controls. Each entry that has a unique fingerprint and no
/// record is mapped to the latest record of a missing control with the same fingerprint.
std::unordered_map<NodeIndex, ElementRecord> find_lookalikes(const Ledger& ledger,
                                                             const WindowSnapshot& snapshot,
                                                             std::span<const Entry> entries) {
  const auto positions = records_by_node(ledger, snapshot);
  std::unordered_map<Digest, NodeIndex> unrecorded;
  for (const Entry& entry : entries) {
    const Fingerprint& fingerprint = snapshot.fingerprints[entry.node];
    if (fingerprint.unique && !positions.contains(entry.node))
      unrecorded[fingerprint.description] = entry.node;
  }
  std::unordered_map<NodeIndex, ElementRecord> lookalikes;
  for (const ElementRecord& record : ledger) {
    const auto candidate = unrecorded.find(record.fingerprint.description);
    if (candidate != unrecorded.end() && record.window == snapshot.window.ref &&
        record.fingerprint.unique &&
        difference_between(record.fingerprint, snapshot.fingerprints[candidate->second]) ==
            Difference::None &&
        node_of(record, snapshot) == no_node) {
      lookalikes[candidate->second] = record;
    }
  }
  return lookalikes;
}

/// Removes the lookalikes whose recorded control still exists. Such a control is only hidden, so
/// its ref must not move to another control.
void drop_still_existing(Session& session, const WindowSnapshot& snapshot,
                         std::unordered_map<NodeIndex, ElementRecord>& lookalikes) {
  std::vector<NodeIndex> nodes;
  std::vector<NativeId> native_ids;
  for (const auto& [node, record] : lookalikes) {
    if (snapshot.find(record.native_id) != no_node) continue;
    nodes.push_back(node);
    native_ids.push_back(record.native_id);
  }
  if (native_ids.empty()) return;
  const std::vector<bool> alive =
      session.accessibility().exist(snapshot.window, native_ids, session.deadline);
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (alive[index]) lookalikes.erase(nodes[index]);
  }
}

bool is_dialog_gone(const Fingerprint& recorded, const WindowSnapshot& snapshot) {
  for (NodeIndex node = 0; node < snapshot.tree().size(); ++node) {
    const Fingerprint& now = snapshot.fingerprint_like(recorded, node);
    if (now.dialog == recorded.dialog &&
        (recorded.question.empty() ||
         likeness_of(recorded.question, now.question) != Likeness::Different))
      return false;
  }
  return true;
}

/// Retires the refs in dialogs that have closed, and the answers to questions that are over.
void retire_closed_dialogs(Ledger& ledger, const WindowSnapshot& snapshot) {
  if (snapshot.tree().cut_short || snapshot.is_partial) return;
  std::unordered_map<Digest, bool> known;
  std::erase_if(ledger, [&](const ElementRecord& record) {
    const Fingerprint& recorded = record.fingerprint;
    if (record.window != snapshot.window.ref || recorded.dialog == 0) return false;
    const auto [is_gone, is_new] = known.try_emplace(recorded.dialog ^ recorded.question.exact);
    if (is_new) is_gone->second = is_dialog_gone(recorded, snapshot);
    return is_gone->second;
  });
}

/// Shrinks the ledger to its limit by removing the oldest refs that are not in `snapshot`.
void trim_ledger(Ledger& ledger, const WindowSnapshot& snapshot) {
  std::size_t excess = ledger.size() - std::min(ledger.size(), RefStore::max_ledger_records);
  std::erase_if(ledger, [&](const ElementRecord& record) {
    if (excess == 0 || node_of(record, snapshot) != no_node) return false;
    --excess;
    return true;
  });
}

std::vector<Element> issue_from(RefStore& store, const WindowSnapshot& snapshot,
                                std::span<const Entry> entries,
                                const std::unordered_map<NodeIndex, ElementRecord>& rebuilt) {
  Ledger& ledger = store.ledger(snapshot.window.process);
  retire_closed_dialogs(ledger, snapshot);
  auto positions = records_by_node(ledger, snapshot);
  std::vector<Element> elements;
  for (const Entry& entry : entries) {
    if (!positions.contains(entry.node)) {
      const auto earlier = rebuilt.find(entry.node);
      auto record =
          earlier == rebuilt.end() ? ledger.end() : std::ranges::find(ledger, earlier->second);
      if (record == ledger.end()) {
        record = ledger.insert(record, record_for(store.new_element_ref(), snapshot, entry.node));
      } else {
        *record = record_for(record->ref, snapshot, entry.node);
        record->rebound = true;
      }
      positions[entry.node] = static_cast<std::size_t>(record - ledger.begin());
    }
    ElementRecord& record = ledger[positions[entry.node]];
    record.window = snapshot.window.ref;
    record.native_id = snapshot.tree()[entry.node].native_id;
    Element& element = elements.emplace_back(element_of(snapshot.named, entry));
    element.ref = record.ref;
    element.window = snapshot.window.ref;
  }
  trim_ledger(ledger, snapshot);
  store.commit();
  return elements;
}

Error unknown_ref(const std::string& ref, bool was_issued, const std::string& listing) {
  const std::string hint = formatted("take a fresh ref from `{}`", listing);
  if (!was_issued) return {Code::MissingRef, formatted("@{} has not been issued", ref), hint};
  return {Code::StaleRef,
          formatted("@{} is stale: its dialog has closed or asks another question, or it is too "
                    "old to be kept",
                    ref),
          hint};
}

/// All of a user's callers share the store, so a ref may have been issued under another policy or
/// on another desktop.
void require_accessible_ref(const Session& session, const WindowRecord& record,
                            const std::string& desktop, const std::string& ref) {
  if (!session.policy.allows(record.window.process_name))
    throw session.policy.denial(formatted("@{} is not in an allowed program", ref));
  if (record.desktop == desktop) return;
  Error error(Code::StaleRef, formatted("@{} was issued on another desktop", ref),
              "pass the same --desktop as then, or take a fresh ref from `snapshot`");
  error.is_out_of_reach = true;
  throw std::move(error);
}

}  // namespace

void number_windows(Session& session, std::vector<Window>& windows,
                    const std::optional<ProcessId>& scope, std::int64_t asked_at) {
  const std::string desktop = session.platform().desktop_id(session.deadline);
  RefStore store = open_store(session);
  std::vector<WindowRecord>& records = store.windows();
  for (Window& window : windows) {
    auto record = std::ranges::find_if(records, [&](const WindowRecord& known) {
      return known.desktop == desktop && is_same_window(known.window, window);
    });
    if (record == records.end()) {
      window.ref = store.new_window_ref();
      record = records.insert(record, {window, desktop, 0});
    }
    window.ref = record->window.ref;
    if (!window.unresponsive) record->window = window;
    record->last_seen = std::max(record->last_seen, asked_at);
  }

  // Programs reuse one dialog window for different questions. A dialog that was once seen closed
  // therefore gets a new ref when it appears again.
  std::erase_if(records, [&](const WindowRecord& record) {
    const Window& known = record.window;
    const bool covered = record.desktop == desktop && session.policy.allows(known.process_name) &&
                         (!scope || known.process == *scope);
    return covered && known.kind == WindowKind::Dialog && record.last_seen <= asked_at &&
           std::ranges::none_of(windows, [&](const Window& window) {
             return window.ref == known.ref ||
                    (window.process == known.process && window.unresponsive);
           });
  });
  store.commit();
}

Difference difference_from(const ElementRecord& record, const WindowSnapshot& snapshot,
                           NodeIndex node) {
  const Fingerprint& now = snapshot.fingerprint_like(record.fingerprint, node);
  const Node& control = snapshot.tree()[node];
  if (record.role != control.role || (now.dialog != 0 && record.window != snapshot.window.ref))
    return Difference::Record;
  const Difference difference = difference_between(record.fingerprint, now);
  if (!is_control(control) || record.fingerprint.description == now.description) return difference;
  // If native ids may be reused, an equal id proves nothing, so the description must match too.
  if (record.native_id_may_recur && difference != Difference::Numbers) return Difference::Record;
  // Version 1 recorded a control's label and its neighbours only in the description.
  return now.is_version_1 ? std::max(difference, Difference::Surroundings) : difference;
}

std::vector<Element> issue_refs(Session& session, const WindowSnapshot& snapshot,
                                std::span<const Entry> entries) {
  std::unordered_map<NodeIndex, ElementRecord> rebuilt;
  {
    RefStore store = open_store(session);
    rebuilt = find_lookalikes(store.ledger(snapshot.window.process), snapshot, entries);
    if (rebuilt.empty()) return issue_from(store, snapshot, entries, rebuilt);
  }
  // The program may be slow to answer, so the store's lock is not held during this call.
  drop_still_existing(session, snapshot, rebuilt);
  RefStore store = open_store(session);
  return issue_from(store, snapshot, entries, rebuilt);
}

Element issue_ref(Session& session, const WindowSnapshot& snapshot, NodeIndex node) {
  const Entry entry{node, 0};
  return issue_refs(session, snapshot, {&entry, 1}).front();
}

Element issue_current_ref(Session& session, const WindowSnapshot& snapshot, NodeIndex node) {
  RefStore store = open_store(session);
  Ledger& ledger = store.ledger(snapshot.window.process);
  const auto is_current = [&](const ElementRecord& record) {
    return node_of(record, snapshot) == node &&
           difference_from(record, snapshot, node) == Difference::None;
  };
  if (std::ranges::none_of(ledger, is_current))
    ledger.push_back(record_for(store.new_element_ref(), snapshot, node));
  const Entry entry{node, 0};
  return issue_from(store, snapshot, {&entry, 1}, {}).front();
}

void mark_printed(Session& session, const WindowSnapshot& snapshot,
                  std::span<const Element> elements) {
  if (elements.empty()) return;
  std::unordered_set<std::uint64_t> printed;
  for (const Element& element : elements) printed.insert(element.ref.number);
  RefStore store = open_store(session);
  for (ElementRecord& record : store.ledger(snapshot.window.process)) {
    const NodeIndex node =
        printed.contains(record.ref.number) ? node_of(record, snapshot) : no_node;
    if (node == no_node) continue;
    const bool rebound = record.rebound;
    record = record_for(record.ref, snapshot, node);
    record.rebound = rebound;
  }
  store.commit();
}

KnownElement look_up(Session& session, ElementRef ref) {
  const std::string desktop = session.platform().desktop_id(session.deadline);
  RefStore store = open_store(session);
  const std::optional<ElementRecord> record = store.find(ref);
  store.commit();
  for (const WindowRecord& window : store.windows()) {
    if (!record || window.window.ref != record->window) continue;
    require_accessible_ref(session, window, desktop, ref.text());
    return {*record, window};
  }
  throw unknown_ref(ref.text(), store.was_issued(ref), "snapshot");
}

WindowRecord look_up(Session& session, WindowRef ref) {
  const std::string desktop = session.platform().desktop_id(session.deadline);
  RefStore store = open_store(session);
  store.commit();
  for (const WindowRecord& record : store.windows()) {
    if (record.window.ref != ref) continue;
    require_accessible_ref(session, record, desktop, ref.text());
    return record;
  }
  if (store.was_issued(ref)) throw unknown_ref(ref.text(), true, "windows");
  throw Error(Code::NoWindow, formatted("@{} has not been issued", ref.text()),
              "take a ref from `windows`");
}

bool move_ref(Session& session, const ElementRecord& record, const WindowSnapshot& snapshot,
              NodeIndex node) {
  RefStore store = open_store(session);
  Ledger& ledger = store.ledger(snapshot.window.process);
  const auto positions = records_by_node(ledger, snapshot);
  const auto other = positions.find(node);
  if (other != positions.end() && ledger[other->second].ref == record.ref) return true;
  if (other != positions.end() && record.window == snapshot.window.ref &&
      difference_from(ledger[other->second], snapshot, node) == Difference::None)
    return false;
  std::erase_if(ledger, [&](const ElementRecord& known) { return known.ref == record.ref; });
  ledger.push_back(record_for(record.ref, snapshot, node));
  store.commit();
  return true;
}

void clear_rebound(Session& session, const Window& window, ElementRef ref) {
  RefStore store = open_store(session);
  for (ElementRecord& record : store.ledger(window.process)) {
    if (record.ref == ref) record.rebound = false;
  }
  store.commit();
}

void carry_refs(Session& session, const WindowSnapshot& before, const WindowSnapshot& after,
                const CarryRef& carry) {
  RefStore store = open_store(session);
  for (ElementRecord& record : store.ledger(before.window.process)) {
    const NodeIndex was = before.find(record.native_id);
    const NodeIndex now = after.find(record.native_id);
    if (was == no_node || now == no_node ||
        difference_from(record, before, was) > Difference::Numbers)
      continue;
    // A form's first field may have been empty when the ref was printed.
    if (difference_from(record, after, now) == Difference::None &&
        record.fingerprint.form_key == after.fingerprints[now].form_key)
      continue;
    Fingerprint carried = before.fingerprints[was];
    carry(carried, was, now);
    if (difference_between(carried, after.fingerprints[now]) == Difference::None) {
      record.fingerprint = after.fingerprints[now];
    } else if (carried != before.fingerprints[was]) {
      record.fingerprint = carried;
    }
  }
  store.commit();
}

void reset_refs(Session& session) {
  session.policy.require_no_allowlist("forgetting every caller's refs");
  RefStore::reset(state_folder(session.context, "refs"), session.deadline);
}

}  // namespace deskhand
