// Finds the window that a caller means, and the dialogs and popups that belong to that window.
#pragma once

#include <optional>
#include <vector>

#include "base/error.hpp"
#include "engine/refs/ref_store.hpp"
#include "engine/session.hpp"
#include "model/target.hpp"

namespace deskhand {

struct ChosenWindow {
  Window window;
  /// The listing that the window came from. It has at least the windows of the same process.
  std::vector<Window> listed;
};

/// Returns the window that `target` names. Without a target, returns the focused window, or else
/// the frontmost window; the caller's own window is never the default. Throws `no_window`,
/// `ambiguous`, or for a ref `stale_ref`.
ChosenWindow choose_window(Session& session, const std::optional<WindowTarget>& target);

/// Returns `window` and the dialogs and popups that belong to it, front to back.
std::vector<Window> family_of(const Window& window, const std::vector<Window>& listed);
/// Returns the window from which a dialog or a popup was opened.
std::optional<Window> owner_of(const Window& window, const std::vector<Window>& listed);

/// Returns the main windows that may belong to a restart of the record's program. Their process has
/// the same name, and started after the recorded window was last seen.
std::vector<Window> successors_of(const WindowRecord& record, const std::vector<Window>& listed);

/// Throws `blocked` if a modal dialog blocks input to `window`. The error names the dialog.
void require_unblocked(const Window& window, const std::vector<Window>& listed);

/// Throws if the window is the caller's own, or could not answer a request to close because it is
/// blocked or unresponsive.
void require_closable(const ChosenWindow& chosen);

/// Throws `policy_denied` if the window is the caller's own terminal or client.
void require_not_callers(const Window& window);

/// Returns the windows in `listed` that `target` names. For text, an exact title is preferred, then
/// a title in another case, then a part of a title or of a program's name.
std::vector<Window> windows_matching(const std::vector<Window>& listed, const WindowTarget& target);

/// Formats the target for a message: `@w3`, `win:12`, `pid:7`, or the text in quotes.
std::string describe(const WindowTarget& target);

Error unresponsive_error(const Window& window);

}  // namespace deskhand
