// Gives windows and controls their numbers, and keeps what each number stands for.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/refs/ref_store.hpp"
#include "engine/session.hpp"
#include "view/prune.hpp"

namespace deskhand {

/// Sets each window's ref, and retires the dialogs that a listing made at `asked_at` lacks.
void number_windows(Session& session, std::vector<Window>& windows,
                    const std::optional<ProcessId>& scope, std::int64_t asked_at);

/// The entries as elements with refs. Also retires the refs of dialogs that left the window.
std::vector<Element> issue_refs(Session& session, const WindowSnapshot& snapshot,
                                std::span<const Entry> entries);
Element issue_ref(Session& session, const WindowSnapshot& snapshot, NodeIndex node);

/// Records that the caller has now seen these elements as they are in `snapshot`.
void mark_printed(Session& session, const WindowSnapshot& snapshot,
                  std::span<const Element> elements);

struct KnownElement {
  ElementRecord record;
  WindowRecord window;
};

/// Throws `missing_ref` or `stale_ref` unless the ref is known, and belongs to this desktop.
KnownElement look_up(Session& session, ElementRef ref);
WindowRecord look_up(Session& session, WindowRef ref);

/// Whether `node` is the very control that `record` was made for.
bool is_recorded_control(const ElementRecord& record, const WindowSnapshot& snapshot,
                         NodeIndex node);

/// Makes `record`'s ref stand for `node`. False where the two were seen side by side, since a
/// control that lived beside another is not that one rebuilt.
bool move_ref(Session& session, const ElementRecord& record, const WindowSnapshot& snapshot,
              NodeIndex node);

/// The ref's move to a rebuilt control has been reported.
void clear_rebound(Session& session, const Window& window, ElementRef ref);

/// Lets the refs in a row that our own action edited go on standing for its controls.
void carry_row_refs(Session& session, const WindowSnapshot& before, const WindowSnapshot& after,
                    NodeIndex row_before);

void reset_refs(Session& session);

}  // namespace deskhand
