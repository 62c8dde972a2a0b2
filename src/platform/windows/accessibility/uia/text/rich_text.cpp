#include "platform/windows/accessibility/uia/text/rich_text.hpp"

#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/text/embedded.hpp"
#include "platform/windows/accessibility/uia/text/formats.hpp"

namespace deskhand::win {

bool is_terminal(const CachedProperties& properties) {
  return properties.is(UIA_IsTextPatternAvailablePropertyId) &&
         (properties.role() == Role::Text
              ? properties.is(UIA_IsKeyboardFocusablePropertyId)
              : properties.text(UIA_AutomationIdPropertyId) == "Text Area");
}

TextTrim trim_for(const Node& node, const CachedProperties& properties) {
  if (is_terminal(properties)) return TextTrim::Padding;
  return node.traits.has(Trait::NeedsTyping) ? TextTrim::FinalBreak : TextTrim::None;
}

std::optional<std::string> whole_text_of(IUIAutomationElement* element, const Node& node,
                                         Heartbeat& heartbeat) {
  const CachedProperties properties(element);
  try {
    return TextDocument(element, trim_for(node, properties), heartbeat).text().plain();
  } catch (const Error& error) {
    if (error.code != Code::Unsupported && error.code != Code::Failed) throw;
  }
  const auto value = properties.get<std::string>(UIA_ValueValuePropertyId);
  return value ? std::optional(plain_text(*value)) : std::nullopt;
}

RichText rich_text_of(IUIAutomationElement* element, const Node& node, TextDetail detail,
                      const Automation& automation, Heartbeat& heartbeat) {
  const CachedProperties properties(element);
  const TextDocument document(element, trim_for(node, properties), heartbeat);
  RichText rich = document.text().without_selection();
  if (const TextRange selection = document.first_selection()) {
    rich = document.text().with_selection(
        {document.unit_of(*selection, range_start), document.unit_of(*selection, range_end)});
  }
  if (detail == TextDetail::Plain && node.traits.has(Trait::Formatted))
    add_anchors(rich, document, element, automation);
  if (detail != TextDetail::Plain)
    add_formats(rich, document, detail, properties, *automation.core);
  if (detail == TextDetail::Structure) add_links_and_tables(rich, document, element, automation);
  return rich;
}

std::function<HRESULT()> text_selection_call(IUIAutomationElement* element, const Node& node,
                                             TextSpan span, const std::string& start,
                                             Heartbeat& heartbeat) {
  const TextDocument document(element, trim_for(node, CachedProperties(element)), heartbeat);
  document.text().require_start(start);
  const std::shared_ptr<IUIAutomationTextRange> range =
      document.range_of(document.text().units_of(span));
  return [range] {
    const HRESULT result = range->Select();
    // This code means that the control has no selection at all.
    if (is_code(result, UIA_E_INVALIDOPERATION)) return E_NOTIMPL;
    if (SUCCEEDED(result)) range->ScrollIntoView(FALSE);
    return result;
  };
}

}  // namespace deskhand::win
