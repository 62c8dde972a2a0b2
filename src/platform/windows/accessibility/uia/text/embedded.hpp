// Reads the links and the tables of a document from the elements inside it. It must run inside a
// `Job`.
#pragma once

#include "platform/windows/accessibility/uia/text/document.hpp"

namespace deskhand::win {

/// Gives the runs of `rich` their links, and adds the cells of its tables to its blocks.
void add_links_and_tables(RichText& rich, const TextDocument& document,
                          IUIAutomationElement* element, const Automation& automation);

}  // namespace deskhand::win
