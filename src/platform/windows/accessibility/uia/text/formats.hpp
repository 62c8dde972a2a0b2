// Reads the formats and the paragraph styles of a document from the attributes of its ranges. It
// must run inside a `Job`.
#pragma once

#include "platform/windows/accessibility/uia/text/document.hpp"

namespace deskhand::win {

/// Adds the runs that `detail` asks for to `rich`, which has the document's text and selection. For
/// `TextDetail::Structure`, it also adds the headings and the list items.
void add_formats(RichText& rich, const TextDocument& document, TextDetail detail,
                 const CachedProperties& element, IUIAutomation& core);

}  // namespace deskhand::win
