#include "engine/resolve/ref_search.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/format.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/stale_refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"
#include "view/identity/numbers_in_text.hpp"

namespace deskhand {
namespace {

class RefSearch {
 public:
  RefSearch(Session& session, const ElementRecord& record, Purpose purpose, ReadRequest request)
      : session_(session), record_(record), purpose_(purpose), request_(std::move(request)) {}

  /// Finds the control by its native id, or else by its description.
  ResolvedTarget in_window(const Window& window) {
    ResolvedTarget found = read(window, request_.reach);
    if (found.node == no_node) {
      if (!is_dialog_open(found.snapshot))
        throw stale_ref(record_, "its dialog has closed, or asks another question");
      if (session_.accessibility()
              .exist(window, {&record_.native_id, 1}, session_.deadline)
              .front())
        throw stale_ref(record_, "it is no longer shown in its window");
      return rebound_or(found.snapshot, stale_ref(record_, "the control is gone"));
    }
    Difference difference = difference_of(found);
    if (found.control().traits.has(Trait::Hidden) && !is_reused_row(found))
      throw stale_ref(record_, "it is hidden now, or on a page that is not shown");
    if (!is_accepted(difference)) difference = compare_beyond_screen(found, difference);
    if (!is_accepted(difference) && difference == Difference::Numbers)
      difference = compare_while_ticking(found);
    if (is_accepted(difference)) {
      if (is_renamed(found, Masking::Counts)) throw renamed_button(session_, record_, found);
      if (record_.rebound) clear_rebound(session_, window, record_.ref);
      found.rebound = record_.rebound;
      return found;
    }
    if (!is_dialog_open(found.snapshot))
      throw stale_ref(record_, "its dialog has closed, or asks another question");
    if (difference == Difference::Numbers && is_renamed(found, Masking::Countdowns) &&
        difference_without_label(found) == Difference::None)
      throw renamed_button(session_, record_, found);
    if (difference >= Difference::Label) {
      if (std::optional<ResolvedTarget> moved = rebind({window}, &found.snapshot)) return *moved;
    }
    throw changed_identity(session_, record_, found, difference);
  }

  /// Finds the control in the new instance of a program that has ended.
  ResolvedTarget in_successors(const std::vector<Window>& windows) {
    if (record_.fingerprint.dialog != 0) throw stale_ref(record_, "its dialog has closed");
    if (std::optional<ResolvedTarget> moved = rebind(windows, nullptr)) return *moved;
    throw with_doubt(stale_ref(record_, "its program has ended"));
  }

 private:
  ResolvedTarget read(const Window& window, Reach reach) {
    ReadRequest request = request_;
    request.reach = reach;
    request.target = record_.native_id;
    ResolvedTarget found{.snapshot = session_.read(window, request), .ref = record_.ref};
    found.node = found.snapshot.find(record_.native_id);
    return found;
  }

  Difference difference_of(const ResolvedTarget& found) const {
    if (found.node == no_node) return Difference::Record;
    const Difference difference = difference_from(record_, found.snapshot, found.node);
    const bool has_headings = difference == Difference::Headings &&
                              shows_headings_of(record_.fingerprint, found.snapshot.named);
    if (!has_headings) return difference;
    return changed_numbers(record_.fingerprint, found.snapshot.fingerprints[found.node]) == 0
               ? Difference::None
               : Difference::Numbers;
  }

  Difference difference_without_label(const ResolvedTarget& found) const {
    ElementRecord unnamed = record_;
    unnamed.fingerprint.label = {};
    return difference_from(unnamed, found.snapshot, found.node);
  }

  /// A read gives the control's present content, so it needs only the same record and label.
  bool is_accepted(Difference difference) const {
    return difference <= (purpose_ == Purpose::Read ? Difference::Question : Difference::None);
  }

  bool is_renamed(const ResolvedTarget& found, Masking masking) const {
    return purpose_ == Purpose::Act && button_roles.has(record_.role) &&
           mask_numbers(record_.name, masking) !=
               mask_numbers(found.snapshot.named.names[found.node], masking);
  }

  /// A read has a hidden control's row, but none of its other surroundings.
  bool is_reused_row(const ResolvedTarget& found) const {
    const Fingerprint& now = found.snapshot.fingerprint_like(record_.fingerprint, found.node);
    return found.snapshot.tree().enclosing(found.node, row_roles) != no_node &&
           likeness_of(record_.fingerprint.record, now.record) == Likeness::Different;
  }

  bool is_dialog_open(const WindowSnapshot& snapshot) const {
    const Fingerprint& recorded = record_.fingerprint;
    for (NodeIndex node = 0; recorded.dialog != 0 && node < snapshot.tree().size(); ++node) {
      if (snapshot.fingerprint_like(recorded, node).dialog == recorded.dialog) return true;
    }
    return recorded.dialog == 0;
  }

  /// A label or a heading may be scrolled away. The ref may also have been printed from a read of
  /// more, or of less, than this read.
  Difference compare_beyond_screen(ResolvedTarget& found, Difference difference) {
    const Tree& tree = found.snapshot.tree();
    const bool is_wide = found.snapshot.reach != Reach::OnScreen;
    if (difference == Difference::Numbers || tree.enclosing(found.node, row_roles) != no_node ||
        (!is_wide && !tree.has_more_offscreen))
      return difference;
    ResolvedTarget other =
        read(found.snapshot.window, is_wide ? Reach::OnScreen : Reach::ScrolledAway);
    if (other.node == no_node || difference_of(other) >= difference) return difference;
    difference = difference_of(other);
    if (!is_wide) {
      found = std::move(other);
    } else if (ResolvedTarget again = read(found.snapshot.window, request_.reach);
               again.node != no_node) {
      found = std::move(again);
    }
    return difference;
  }

  /// Accepts other numbers if each text that has them is seen to change again by itself.
  Difference compare_while_ticking(ResolvedTarget& found) {
    const Deadline limit = session_.deadline.within(session_.timing.tick);
    unsigned ticking = 0;
    while (!limit.passed()) {
      limit.sleep(session_.timing.poll * 2);
      session_.deadline.check();
      ResolvedTarget later = read(found.snapshot.window, found.snapshot.reach);
      if (later.node == no_node) throw stale_ref(record_, "the control is gone");
      const Fingerprint now = later.snapshot.fingerprints[later.node];
      ticking |= changed_numbers(found.snapshot.fingerprints[found.node], now);
      found = std::move(later);
      if (const Difference difference = difference_of(found); difference != Difference::Numbers)
        return difference;
      if ((changed_numbers(record_.fingerprint, now) & ~ticking) == 0) return Difference::None;
    }
    return Difference::Numbers;
  }

  bool fits(const WindowSnapshot& snapshot, NodeIndex node) const {
    const Fingerprint& now = snapshot.fingerprint_like(record_.fingerprint, node);
    return now.description == record_.fingerprint.description &&
           difference_between(record_.fingerprint, now) == Difference::None;
  }

  /// Adds the controls that have the recorded description. A description includes the control's
  /// neighbours, which differ between a read of the screen and a read of everything. The ref may
  /// have been issued from either kind of read, so both are compared. In both cases the match must
  /// be unique in the read of everything.
  void add_matches(const WindowSnapshot& everything, const WindowSnapshot& on_screen,
                   std::vector<ResolvedTarget>& matches) {
    for (NodeIndex node = 1; node < everything.tree().size(); ++node) {
      const NodeIndex shown = on_screen.find(everything.tree()[node].native_id);
      const bool fits_on_screen = shown != no_node && fits(on_screen, shown);
      if (!fits_on_screen && !fits(everything, node)) continue;
      has_several_ =
          !everything.fingerprint_like(record_.fingerprint, node).unique || !matches.empty();
      if (has_several_) return;
      matches.push_back(fits_on_screen ? ResolvedTarget{.snapshot = on_screen, .node = shown}
                                       : ResolvedTarget{.snapshot = everything, .node = node});
    }
  }

  static bool holds_everything(const WindowSnapshot& snapshot) {
    const Tree& tree = snapshot.tree();
    return !snapshot.is_partial && !tree.cut_short && !tree.has_more_offscreen &&
           std::ranges::none_of(tree.nodes, [](const Node& node) { return node.unread > 0; });
  }

  /// Moves the ref to the only control in `windows` that has the recorded description. `latest` is
  /// a snapshot that was just read, if there is any.
  std::optional<ResolvedTarget> rebind(const std::vector<Window>& windows,
                                       const WindowSnapshot* latest) {
    if (!record_.fingerprint.unique) return std::nullopt;
    std::vector<ResolvedTarget> matches;
    if (latest != nullptr && holds_everything(*latest)) add_matches(*latest, *latest, matches);
    const bool is_decided = !matches.empty() || has_several_;
    for (const Window& window : is_decided ? std::vector<Window>() : windows) {
      ReadRequest request = request_;
      request.reach = Reach::ClosedMenus;
      const WindowSnapshot everything = session_.read(window, request);
      if (everything.tree().cut_short) return std::nullopt;
      request.reach = Reach::OnScreen;
      add_matches(everything, session_.read(window, request), matches);
      if (has_several_) break;
    }
    if (has_several_ || matches.empty()) return std::nullopt;
    ResolvedTarget& match = matches.front();
    if (match.control().traits.has(Trait::Hidden) ||
        !move_ref(session_, record_, match.snapshot, match.node))
      return std::nullopt;
    match.rebound = true;
    return std::move(match);
  }

  ResolvedTarget rebound_or(const WindowSnapshot& latest, Error refusal) {
    if (std::optional<ResolvedTarget> moved = rebind({latest.window}, &latest)) return *moved;
    throw with_doubt(std::move(refusal));
  }

  Error with_doubt(Error refusal) const {
    if (!has_several_) return refusal;
    return {refusal.code, formatted("{}, and several controls now look like it", refusal.what()),
            refusal.hint};
  }

  Session& session_;
  const ElementRecord& record_;
  Purpose purpose_;
  ReadRequest request_;
  bool has_several_ = false;
};

}  // namespace

ResolvedTarget resolve_ref(Session& session, ElementRef ref, Purpose purpose,
                           const ReadRequest& request) {
  const KnownElement known = look_up(session, ref);
  const Window& recorded = known.window.window;
  RefSearch search(session, known.record, purpose, request);
  const bool is_running = session.platform().processes().is_running(recorded.process);
  std::vector<Window> listed =
      is_running ? session.windows({.process = recorded.process}) : session.windows();
  const auto window = std::ranges::find(listed, recorded.ref, &Window::ref);
  if (is_running && window == listed.end()) {
    if (std::ranges::any_of(listed, &Window::unresponsive)) throw unresponsive_error(recorded);
    throw stale_ref(known.record, recorded.kind == WindowKind::Dialog ? "its dialog has closed"
                                                                      : "its window has closed");
  }
  if (is_running && purpose == Purpose::Act) require_unblocked(*window, listed);
  ResolvedTarget resolved = is_running ? search.in_window(*window)
                                       : search.in_successors(successors_of(known.window, listed));
  resolved.listed = std::move(listed);
  resolved.ref = ref;
  return resolved;
}

}  // namespace deskhand
