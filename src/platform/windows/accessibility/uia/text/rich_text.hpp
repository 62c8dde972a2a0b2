// Reads and selects the parts of an element's text. Everything here must run inside a `Job`.
#pragma once

#include <functional>

#include "model/node.hpp"
#include "platform/windows/accessibility/uia/text/document.hpp"

namespace deskhand::win {

/// Windows Terminal's content is a Text that takes the focus and has the Text pattern. The classic
/// console's content is a Document with the id "Text Area".
bool is_terminal(const CachedProperties& properties);
/// Returns what is left out of the text that the element's Text pattern gives.
TextTrim trim_for(const Node& node, const CachedProperties& properties);

/// Returns all the text of an element, or nothing if the element gives none. Throws `too_large`.
std::optional<std::string> whole_text_of(IUIAutomationElement* element, const Node& node,
                                         Heartbeat& heartbeat);

/// Does what `Reader::read_text` does.
RichText rich_text_of(IUIAutomationElement* element, const Node& node, TextDetail detail,
                      const Automation& automation, Heartbeat& heartbeat);

/// Returns the call that selects the span and scrolls to it. `Reader::edit_text` explains `start`.
std::function<HRESULT()> text_selection_call(IUIAutomationElement* element, const Node& node,
                                             TextSpan span, const std::string& start,
                                             Heartbeat& heartbeat);

}  // namespace deskhand::win
