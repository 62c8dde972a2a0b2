// What each kind of program needs before it shows its controls: done for one that we start, and
// told for one that runs already.
#pragma once

#include <string>
#include <vector>

#include "model/context.hpp"
#include "model/window.hpp"

namespace deskhand {

/// With each toolkit's accessibility switched on, for this program alone.
Environment with_accessibility(Environment environment, const std::string& program = {});

/// Adds what a Chromium or Electron program needs to `command`, whose first word is the program.
std::vector<std::string> with_accessibility_flags(std::vector<std::string> command,
                                                  const Environment& environment);

/// Why a window has no tree, by the libraries that its program has loaded, and the remedy.
std::string explain_missing_tree(const Window& window);

/// Empty, or a clause to end a sentence.
std::string remedy_for_empty_page(const Window& window);

}  // namespace deskhand
