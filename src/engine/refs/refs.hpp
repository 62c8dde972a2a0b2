// Issues refs for windows and controls, and looks up what a ref stands for. Each function opens the
// ref store, and closes it again before it returns.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/refs/ref_store.hpp"
#include "engine/session.hpp"
#include "view/identity/difference.hpp"
#include "view/prune.hpp"

namespace deskhand {

/// Sets each window's ref, and retires the refs of dialogs that are no longer listed. `scope` is
/// the process that the listing was limited to, if any. `asked_at` is when the listing was
/// requested, in milliseconds since 1970; a dialog that was seen later than that keeps its ref.
void number_windows(Session& session, std::vector<Window>& windows,
                    const std::optional<ProcessId>& scope, std::int64_t asked_at);

/// Returns the entries as elements with refs. A control that already has a ref keeps it, and a
/// rebuilt control takes over the ref of the control that it replaces. Also retires the refs in
/// dialogs that are no longer inside the window.
std::vector<Element> issue_refs(Session& session, const WindowSnapshot& snapshot,
                                std::span<const Entry> entries);
Element issue_ref(Session& session, const WindowSnapshot& snapshot, NodeIndex node);
/// Returns the control with a ref that stands for it as it is now. A ref that was printed in other
/// surroundings is not used, so that ref stays refused.
Element issue_current_ref(Session& session, const WindowSnapshot& snapshot, NodeIndex node);

/// Records that the caller has now seen these elements as they are in `snapshot`. Later actions
/// compare a control with this record, for example to detect that a button was renamed.
void mark_printed(Session& session, const WindowSnapshot& snapshot,
                  std::span<const Element> elements);

struct KnownElement {
  ElementRecord record;
  WindowRecord window;
};

/// Returns what the ref stands for. Throws `missing_ref` (for a window, `no_window`) if the ref was
/// never issued, `stale_ref` if the ref was retired or belongs to another desktop, and
/// `policy_denied` if its program is not allowed.
KnownElement look_up(Session& session, ElementRef ref);
WindowRecord look_up(Session& session, WindowRef ref);

/// Returns how `node`, which has the record's native id, differs from the control that `record` was
/// made for.
Difference difference_from(const ElementRecord& record, const WindowSnapshot& snapshot,
                           NodeIndex node);

/// Makes the record's ref stand for `node`. Returns false, and changes nothing, if `node` is in the
/// record's window and already has another ref. The two controls then existed at the same time, so
/// `node` is not the recorded control rebuilt.
bool move_ref(Session& session, const ElementRecord& record, const WindowSnapshot& snapshot,
              NodeIndex node);

/// Records that a reply has reported the ref's move to a rebuilt control.
void clear_rebound(Session& session, const Window& window, ElementRef ref);

/// Updates `fingerprint`, which a control had at the node `was`, for its state at the node `now`.
using CarryRef = std::function<void(Fingerprint& fingerprint, NodeIndex was, NodeIndex now)>;

/// Keeps refs valid after deskhand's own action has changed what identifies their controls. `carry`
/// is called for each ref that was valid in `before`, and whose control is in `after`.
void carry_refs(Session& session, const WindowSnapshot& before, const WindowSnapshot& after,
                const CarryRef& carry);

/// Forgets the refs of every caller. Throws `policy_denied` under an allowlist.
void reset_refs(Session& session);

}  // namespace deskhand
