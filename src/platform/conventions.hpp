// Facts that differ between operating systems and need no desktop. Each system's folder defines
// these functions, so that the layers above name no system.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/context.hpp"
#include "model/key.hpp"

namespace deskhand {

/// Returns the modifier of shortcuts such as Select All.
NamedKey shortcut_modifier();

enum class EditingCommand : std::uint8_t { GoToStartOfText, GoToEndOfLine, EditCell };

Chord chord_for(EditingCommand command);

/// Returns whether the desktop's shell would take this chord before the window in front gets it.
bool is_shell_shortcut(const Chord& chord);

/// Returns the name or the path by which Tesseract is started.
std::string tesseract_program(const Environment& environment);

/// The folder in which a browser of the Chromium family keeps the user's data.
struct BrowserProfile {
  std::string folder;
  /// A part of the browser's process name.
  std::string_view program;
};

std::vector<BrowserProfile> default_browser_profiles(const Environment& environment);

/// Returns whether Chromium's dialogs have OK before Cancel.
bool chromium_puts_ok_first();

}  // namespace deskhand
