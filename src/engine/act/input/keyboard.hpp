// The real keyboard, behind the checks that keep the keys on the intended window.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/act/sent_action.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Throws `policy_denied` under --headless, and if the window is the caller's own terminal.
void require_real_input(InputPolicy policy, const Window& window);

/// Returns once the window has the keyboard. Throws `blocked` if the window stays behind.
void bring_to_front(Session& session, const Window& window);

/// Returns the window with its true rectangle. A window that `needs_measuring` is brought to the
/// front for that.
Window measured(Session& session, const Window& window);

/// Brings the window to the front only if real input could then reach it. A refused command must
/// not move the foreground, which would close another program's menu, for example.
void raise_for_input(Session& session, const Window& window);

/// Brings the window to the front and gives the control the focus. A text field is clicked if
/// accessibility cannot focus it. Returns the route that was used.
Via give_focus(Session& session, const ResolvedTarget& target);

/// What may happen to the keyboard focus while keys are sent.
enum class FocusMay : std::uint8_t {
  /// The window is brought to the front, and must keep the focus.
  NotMove,
  /// The window is brought to the front, and its keys may open or close the program's dialogs.
  MoveWithinProgram,
  /// The window must have the focus already, and must keep it.
  NotBeTaken,
};

/// Sends the keys in order. If the focus leaves, it stops and throws an error that says how many
/// keys were sent. `after_text` is called with the run of plain text at the start of the keys,
/// before any later key is sent.
void press_keys(Session& session, const Window& window, const std::vector<Chord>& keys,
                FocusMay focus = FocusMay::NotMove,
                const std::function<void(const std::string&)>& after_text = {});

}  // namespace deskhand
