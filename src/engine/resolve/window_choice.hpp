// Which window a caller means, and which others go with it.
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
  /// The listing that it came from, which has at least its own process's windows.
  std::vector<Window> listed;
};

/// With no target: the focused window, or the frontmost, that is not the caller's own.
ChosenWindow choose_window(Session& session, const std::optional<WindowTarget>& target);

/// `window` and the dialogs and popups that belong to it, front to back.
std::vector<Window> family_of(const Window& window, const std::vector<Window>& listed);

/// The main windows of the processes that can be `record`'s program started again.
std::vector<Window> successors_of(const WindowRecord& record, const std::vector<Window>& listed);

/// Throws `blocked`, naming the dialog, if a modal dialog keeps input from `window`.
void require_unblocked(const Window& window, const std::vector<Window>& listed);

/// Throws for the caller's own window, and for one that could not answer a request to close.
void require_closable(const ChosenWindow& chosen);

void require_not_callers(const Window& window);

/// Those of `listed` that `target` names.
std::vector<Window> windows_matching(const std::vector<Window>& listed, const WindowTarget& target);

/// `w3`, `pid:7` or the text in quotes.
std::string describe(const WindowTarget& target);

Error unresponsive_error(const Window& window);

}  // namespace deskhand
