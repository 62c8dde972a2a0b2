// Finds the editor of a table's cell, which is in no tree.
#pragma once

#include "platform/accessibility.hpp"

namespace deskhand::win::java {

/// Returns a watch that reports the changes that `changes` reports, and also knows the editor.
std::unique_ptr<ChangeWatch> watch_with_editor(std::unique_ptr<ChangeWatch> changes,
                                               const Window& window);

}  // namespace deskhand::win::java
