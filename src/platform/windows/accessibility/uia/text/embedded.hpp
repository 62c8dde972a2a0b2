// Reads the links, the tables and the objects of a document from the elements inside it. It must
// run inside a `Job`.
#pragma once

#include "platform/windows/accessibility/uia/text/document.hpp"

namespace deskhand::win {

/// Gives the runs of `rich` their links, and adds the cells of its tables to its blocks.
void add_links_and_tables(RichText& rich, const TextDocument& document,
                          IUIAutomationElement* element, const Automation& automation);

/// Adds an anchor to `rich` for each picture or control inside the text. WPF gives such an object
/// as a space, so the text does not show it.
void add_anchors(RichText& rich, const TextDocument& document, IUIAutomationElement* element,
                 const Automation& automation);

}  // namespace deskhand::win
