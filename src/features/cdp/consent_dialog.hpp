// Finds Chromium's dialog that asks whether to allow remote debugging, by its shape, in any
// language.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "view/naming.hpp"

namespace deskhand {

struct ConsentDialog {
  /// The two that answer it, in reading order.
  std::array<NodeIndex, 2> answers{};
  /// All that it says, which is the same each time that it is shown.
  std::string words;
};

/// A title, two paragraphs, three buttons side by side and nothing else, outside any page.
std::vector<ConsentDialog> consent_dialogs(const NamedTree& named);

}  // namespace deskhand
