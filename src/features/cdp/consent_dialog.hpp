// Finds Chromium's dialog that asks whether to allow remote debugging. The dialog is recognised by
// its structure, so its language does not matter.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "view/naming.hpp"

namespace deskhand {

struct ConsentDialog {
  /// The two buttons that answer the question, in reading order.
  std::array<NodeIndex, 2> answers{};
  /// All the dialog's text, which is the same each time that the dialog is shown.
  std::string words;
};

/// Returns each part of the tree, outside any web page, that holds exactly a title, two paragraphs
/// and a row of three buttons.
std::vector<ConsentDialog> consent_dialogs(const NamedTree& named);

}  // namespace deskhand
