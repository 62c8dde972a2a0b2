#include "engine/resolve/resolver.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/selector_search.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/candidates.hpp"
#include "model/trait.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

Error stale_ref(const KnownElement& known, std::string_view why) {
  const ElementRecord& record = known.record;
  const std::string name = record.name.empty() ? "" : " " + quote(elide_middle(record.name, 80));
  return {Code::StaleRef, formatted("@{}{} is stale: {}", record.ref.text(), name, why),
          "take a fresh ref from `snapshot`"};
}

/// Moves the ref to the only control in `windows` that has the recorded description. Throws
/// `stale_ref`, with `why_lost` as the reason, if there is no such control or there are several.
ResolvedTarget rebind(Session& session, const KnownElement& known,
                      const std::vector<Window>& windows, ReadRequest request,
                      std::string_view why_lost) {
  const ElementRecord& record = known.record;
  if (!record.fingerprint.unique) throw stale_ref(known, why_lost);
  std::vector<ResolvedTarget> matches;
  // A description includes the control's neighbours, which differ between a read of the screen and
  // a read of everything. The ref may have been issued from either kind of read, so both are
  // compared. In both cases the match must be unique in the read of everything.
  for (const Window& window : windows) {
    request.reach = Reach::ClosedMenus;
    const WindowSnapshot everything = session.read(window, request);
    if (everything.tree().cut_short) throw stale_ref(known, why_lost);
    request.reach = Reach::OnScreen;
    WindowSnapshot on_screen = session.read(window, request);
    for (NodeIndex node = 1; node < everything.tree().size(); ++node) {
      const NodeIndex shown = on_screen.find(everything.tree()[node].native_id);
      const auto fits = [&](const Fingerprint& fingerprint) {
        return fingerprint.description == record.fingerprint.description &&
               fingerprint.dialog == record.fingerprint.dialog;
      };
      if (!fits(everything.fingerprints[node]) &&
          (shown == no_node || !fits(on_screen.fingerprints[shown]))) {
        continue;
      }
      if (!everything.fingerprints[node].unique || !matches.empty()) {
        throw stale_ref(known, formatted("{}, and several controls now look like it", why_lost));
      }
      matches.push_back(shown == no_node ? ResolvedTarget{.snapshot = everything, .node = node}
                                         : ResolvedTarget{.snapshot = on_screen, .node = shown});
    }
  }
  if (matches.empty() || !move_ref(session, record, matches[0].snapshot, matches[0].node)) {
    throw stale_ref(known, why_lost);
  }
  matches[0].rebound = true;
  return std::move(matches[0]);
}

/// Resolves a ref whose process has ended, by searching the program's new instance.
ResolvedTarget follow_restart(Session& session, const KnownElement& known,
                              const ReadRequest& request) {
  if (known.record.fingerprint.dialog != 0) throw stale_ref(known, "its dialog has closed");
  std::vector<Window> listed = session.windows();
  ResolvedTarget resolved =
      rebind(session, known, successors_of(known.window, listed), request, "its program has ended");
  resolved.listed = std::move(listed);
  return resolved;
}

/// Resolves a ref whose window is still open: by its native id, or else by `rebind`.
ResolvedTarget find_in_window(Session& session, const KnownElement& known, const Window& window,
                              ReadRequest request) {
  const ElementRecord& record = known.record;
  request.target = record.native_id;
  WindowSnapshot snapshot = session.read(window, request);
  request.target.reset();
  const NodeIndex node = snapshot.find(record.native_id);
  if (node != no_node && is_recorded_control(record, snapshot, node)) {
    if (snapshot.tree()[node].traits.has(Trait::Hidden)) {
      throw stale_ref(known, "it is hidden now, or on a page that is not shown");
    }
    if (record.rebound) clear_rebound(session, window, record.ref);
    return {.snapshot = std::move(snapshot), .node = node, .rebound = record.rebound};
  }

  const bool dialog_is_open =
      record.fingerprint.dialog == 0 ||
      std::ranges::find(snapshot.fingerprints, record.fingerprint.dialog, &Fingerprint::dialog) !=
          snapshot.fingerprints.end();
  if (!dialog_is_open) throw stale_ref(known, "its dialog has closed, or asks another question");
  if (node == no_node &&
      session.accessibility().exist(window, {&record.native_id, 1}, session.deadline).front()) {
    throw stale_ref(known, "it is no longer shown in its window");
  }
  const bool row_changed =
      node != no_node && snapshot.fingerprints[node].row != record.fingerprint.row;
  return rebind(session, known, {window}, request,
                row_changed ? "its row now shows something else" : "the control is gone");
}

/// Refuses to act on a button whose name has changed since it was printed. The new name is
/// recorded, so the same command succeeds when it is repeated.
void refuse_if_renamed(Session& session, const ResolvedTarget& resolved,
                       const ElementRecord& record) {
  const Element element = resolved.element();
  if (!button_roles.has(record.role) || record.name == element.name) return;
  mark_printed(session, resolved.snapshot, {&element, 1});
  throw with_candidates(
      Error(Code::StaleRef,
            formatted("@{} was {} and is now {}; nothing was done", record.ref.text(),
                      quote(elide_middle(record.name, 80)), quote(shown_name(element))),
            "repeat the command if that is what you want"),
      std::vector{element});
}

ResolvedTarget resolve_ref(Session& session, ElementRef ref, Purpose purpose,
                           const ReadRequest& request) {
  const KnownElement known = look_up(session, ref);
  const Window& recorded = known.window.window;
  ResolvedTarget resolved;
  if (session.platform().processes().is_running(recorded.process)) {
    std::vector<Window> listed = session.windows({.process = recorded.process});
    const auto window = std::ranges::find(listed, recorded.ref, &Window::ref);
    if (window == listed.end()) {
      if (std::ranges::any_of(listed, &Window::unresponsive)) throw unresponsive_error(recorded);
      throw stale_ref(known, recorded.kind == WindowKind::Dialog ? "its dialog has closed"
                                                                 : "its window has closed");
    }
    if (purpose == Purpose::Act) require_unblocked(*window, listed);
    resolved = find_in_window(session, known, *window, request);
    resolved.listed = std::move(listed);
  } else {
    resolved = follow_restart(session, known, request);
  }
  resolved.ref = ref;
  if (purpose == Purpose::Act) refuse_if_renamed(session, resolved, known.record);
  return resolved;
}

void require_in_window(Session& session, const ResolvedTarget& resolved,
                       const WindowTarget& target) {
  const ChosenWindow chosen = choose_window(session, target);
  const std::vector<Window> family = family_of(chosen.window, chosen.listed);
  if (std::ranges::find(family, resolved.snapshot.window.ref, &Window::ref) != family.end()) return;
  throw Error(Code::BadArgument,
              formatted("@{} is in {}, not in {}", resolved.ref.text(),
                        short_label(resolved.snapshot.window), short_label(chosen.window)),
              "a ref needs no --window");
}

}  // namespace

Element ResolvedTarget::element() const {
  Element result = element_of(snapshot.named, {node, 0});
  result.ref = ref;
  result.window = snapshot.window.ref;
  return result;
}

bool is_behind_inner_dialog(const Tree& tree, NodeIndex node) {
  for (NodeIndex index = tree.size(); index-- > 1;) {
    const Node& dialog = tree[index];
    if (dialog.role == Role::Window && dialog.states.has(State::Modal) &&
        !dialog.states.has(State::Offscreen) && !dialog.traits.has(Trait::Hidden)) {
      return !tree.is_within(node, index);
    }
  }
  return false;
}

void require_usable(const ResolvedTarget& resolved) {
  const Window& window = resolved.snapshot.window;
  require_unblocked(window, resolved.listed);
  if (is_behind_inner_dialog(resolved.snapshot.tree(), resolved.node)) {
    throw Error(
        Code::Blocked,
        formatted("{} is behind a modal dialog in its window", short_label(resolved.element())),
        formatted("answer the dialog first: `snapshot --window {}`", window.ref.text()));
  }
  if (!resolved.control().states.has(State::Disabled)) return;
  throw Error(Code::Disabled, formatted("{} is disabled", short_label(resolved.element())),
              resolved.control().traits.has(Trait::InClosedMenu)
                  ? "click its menu first: some programs update their items only then"
                  : "do first what the program needs to enable it");
}

void validate(const TargetQuery& query, Points points) {
  const std::string asked = quote(elide_middle(to_string(query.target), 80));
  if (std::holds_alternative<FramePoint>(query.target) && points == Points::Refused) {
    throw Error(Code::Unsupported,
                formatted("{} is a window or a point, and this command takes a control", asked),
                "pass a window as --window, and a control as a ref (e12) or a name");
  }
  const auto* selector = std::get_if<Selector>(&query.target);
  if (selector == nullptr) {
    if (!query.in && !query.nth) return;
    throw Error(Code::BadArgument, "--in and --nth narrow a selector, and the target is none",
                "leave them out");
  }
  if (query.in) {
    validate({.target = *query.in, .window = query.window});
  } else if (!query.window) {
    throw Error(Code::BadArgument, formatted("{} is a selector, which needs a window", asked),
                "add --window, or pass a ref such as e12; `windows` lists the windows");
  }
}

ResolvedTarget resolve(Session& session, const TargetQuery& query, Purpose purpose,
                       const ReadRequest& request) {
  validate(query);
  ResolvedTarget resolved;
  if (const auto* ref = std::get_if<ElementRef>(&query.target)) {
    resolved = resolve_ref(session, *ref, purpose, request);
    // Some programs, such as GTK's file chooser, enable a button a moment after the edit that makes
    // it valid. An action therefore waits briefly for a disabled control.
    const Deadline grace = session.deadline.within(session.timing.first_change * 2);
    while (purpose == Purpose::Act && resolved.control().states.has(State::Disabled) &&
           !grace.passed()) {
      grace.sleep(session.timing.poll);
      const bool rebound = resolved.rebound;
      resolved = resolve_ref(session, *ref, purpose, request);
      resolved.rebound = resolved.rebound || rebound;
    }
    if (query.window) require_in_window(session, resolved, *query.window);
  } else {
    resolved = search_for(session, query, purpose, request);
  }
  if (purpose == Purpose::Act) require_usable(resolved);
  return resolved;
}

ResolvedTarget reread(Session& session, const ResolvedTarget& earlier, ReadRequest request) {
  request.target = earlier.control().native_id;
  ResolvedTarget now{.snapshot = session.read(earlier.snapshot.window, request),
                     .ref = earlier.ref,
                     .rebound = earlier.rebound,
                     .listed = earlier.listed};
  now.node = now.snapshot.find(*request.target);
  if (now.node != no_node) return now;
  throw Error(Code::StaleRef, formatted("{} has just gone", short_label(earlier.element())),
              "take a fresh ref from `snapshot`");
}

}  // namespace deskhand
