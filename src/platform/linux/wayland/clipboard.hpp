// The clipboard of a Wayland desktop.
#pragma once

#include "platform/linux/display/clipboard_keeper.hpp"
#include "platform/linux/wayland/routes.hpp"

namespace deskhand::wayland {

extern const KeeperKind keeper;

/// The arguments must outlive the result.
std::unique_ptr<Clipboard> make_clipboard(Compositor& compositor, Routes& routes);

/// Saves the clipboard in all its types, offers the text, calls `press_paste`, and puts the saved
/// content back. Returns whether a program fetched the text.
bool paste_text(const Context& context, Selection& selection, const std::string& text,
                const std::function<void()>& press_paste);

}  // namespace deskhand::wayland
