#include "engine/act/last_check.hpp"

#include <algorithm>

#include "model/trait.hpp"
#include "view/identity/difference.hpp"
#include "view/identity/numbers_in_text.hpp"

namespace deskhand {
namespace {

/// Returns the target, and the nodes that say which record, question or page it belongs to.
std::vector<NodeIndex> nodes_identifying(const ResolvedTarget& target) {
  const WindowSnapshot& snapshot = target.snapshot;
  const IdentifyingNodes parts =
      identifying_nodes(snapshot.named, snapshot.window, {target.node}).front();
  std::vector<NodeIndex> nodes{target.node};
  for (const std::vector<NodeIndex>* part : {&parts.record, &parts.question, &parts.surroundings}) {
    for (const NodeIndex node : *part) {
      if (std::ranges::find(nodes, node) == nodes.end()) nodes.push_back(node);
    }
  }
  return nodes;
}

/// The earlier read had more or less of the window, so the two fingerprints cannot be compared. The
/// texts that both reads have must be the same.
bool has_same_texts(const ResolvedTarget& earlier, const WindowSnapshot& now) {
  return std::ranges::all_of(nodes_identifying(earlier), [&](NodeIndex was) {
    const Node& node = earlier.snapshot.tree()[was];
    const NodeIndex found = now.find(node.native_id);
    if (found == no_node) return node.states.has(State::Offscreen);
    return mask_numbers(earlier.snapshot.named.names[was], Masking::Counts) ==
           mask_numbers(now.named.names[found], Masking::Counts);
  });
}

}  // namespace

std::optional<ResolvedTarget> find_unchanged(Session& session, const ResolvedTarget& earlier) {
  const WindowSnapshot& before = earlier.snapshot;
  const NativeId& native_id = earlier.control().native_id;
  ResolvedTarget now{.snapshot = session.read(before.window, {.target = native_id}),
                     .ref = earlier.ref,
                     .rebound = earlier.rebound,
                     .listed = earlier.listed};
  now.node = now.snapshot.find(native_id);
  if (now.node == no_node || now.control().role != earlier.control().role ||
      now.control().traits.has(Trait::Hidden))
    return std::nullopt;
  const Fingerprint& was = before.fingerprints[earlier.node];
  const Fingerprint& is = now.snapshot.fingerprints[now.node];
  const bool is_same = difference_between(was, is) == Difference::None &&
                       likeness_of(was.label, is.label) == Likeness::Same;
  const bool is_comparable = before.reach == Reach::OnScreen && !before.is_partial;
  if (is_same || (!is_comparable && has_same_texts(earlier, now.snapshot))) return now;
  return std::nullopt;
}

std::vector<NativeId> witnesses_of(const ResolvedTarget& target, Witnesses which) {
  constexpr std::size_t max_witnesses = 9;
  if (!target.ref) return {};
  const TextDigests& record = target.snapshot.fingerprints[target.node].record;
  const bool needs_numbers = !record.empty() && record.wording == record.exact;
  std::vector<NativeId> witnesses;
  for (const NodeIndex node : nodes_identifying(target)) {
    const std::string& name = target.snapshot.named.names[node];
    const bool may_count = mask_numbers(name, Masking::Counts) != name;
    if (witnesses.size() < max_witnesses &&
        (which == Witnesses::All || needs_numbers || !may_count))
      witnesses.push_back(target.snapshot.tree()[node].native_id);
  }
  return witnesses;
}

}  // namespace deskhand
