// Switches on the accessibility of each toolkit for a program that deskhand starts, and explains
// how to do that for a program that is already running.
#pragma once

#include <string>
#include <vector>

#include "model/context.hpp"
#include "model/window.hpp"

namespace deskhand {

/// Returns the environment with the variables that switch accessibility on in every toolkit.
Environment with_accessibility(Environment environment, const std::string& program = {});

/// Adds the flags that a Chromium or Electron program needs. The first word of `command` is the
/// program.
std::vector<std::string> with_accessibility_flags(std::vector<std::string> command,
                                                  const Environment& environment);

/// Returns what gives a tree to a window that has none, as a clause such as "start it again with
/// `launch`, or without GTK_A11Y". Returns an empty text if the program's toolkit is not known.
std::string remedy_for_missing_tree(const Window& window);

/// Returns why a window has no tree, and the remedy. It judges by the libraries that the program
/// has loaded.
std::string explain_missing_tree(const Window& window);

/// Returns advice to append to a sentence if the program is Chromium, and an empty text otherwise.
std::string remedy_for_empty_page(const Window& window);

}  // namespace deskhand
