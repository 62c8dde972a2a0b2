#include "platform/linux/atspi/toolkits/libreoffice_impress.hpp"

#include "model/trait.hpp"

namespace deskhand::atspi::libreoffice {
namespace {

/// The sorter has the role of a document, and each slide in it has the role of a panel.
void make_slides_a_list(std::deque<RawNode>& raw_nodes) {
  for (RawNode& raw : raw_nodes) {
    if (raw.atspi_role != AtspiRole::DocumentFrame ||
        !raw.atspi_states.has(AtspiState::Multiselectable) ||
        raw.atspi_states.has(AtspiState::Editable))
      continue;
    raw.atspi_role = AtspiRole::List;
    for (RawNode* slide : raw.children) {
      if (slide->atspi_role == AtspiRole::Panel) slide->atspi_role = AtspiRole::ListItem;
    }
  }
}

/// The text of a presentation is the text of its current slide.
void give_slide_its_text(const RawNode& raw, Node& node) {
  if (raw.atspi_role == AtspiRole::DocumentPresentation) node.traits.set(Trait::Hypertext);
  if (raw.atspi_role == AtspiRole::Paragraph) node.traits.set(Trait::Formatted);
}

}  // namespace

void add_impress_quirks(Quirks& quirks) {
  quirks.walk_fixes.push_back(make_slides_a_list);
  // A timer turns to the selected slide.
  quirks.selection_hold = Duration{250};
  quirks.node_fixes.push_back(give_slide_its_text);
}

}  // namespace deskhand::atspi::libreoffice
