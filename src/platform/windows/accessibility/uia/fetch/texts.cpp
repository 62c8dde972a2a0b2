// Fetches the texts that a cache cannot hold.
#include <utility>

#include "base/text.hpp"
#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/fetch/fetcher.hpp"
#include "platform/windows/accessibility/uia/frameworks/frameworks.hpp"
#include "platform/windows/accessibility/uia/text/document.hpp"

namespace deskhand::win {

std::optional<std::string> Fetcher::selection_of(IUIAutomationElement* container) {
  allow_next_request();
  const auto selection =
      pattern_of<IUIAutomationSelectionPattern>(container, UIA_SelectionPatternId);
  Com<IUIAutomationElementArray> selected;
  if (!selection || FAILED(selection->GetCurrentSelection(out(selected)))) return std::nullopt;
  const std::vector<UiaElement> items = elements_in(selected.get());
  if (items.empty()) return "";
  // Until its list has been open, a WPF item is a placeholder, which gives only its name.
  const UiaElement item = updated(items.front().get(), automation_.texts_alone.get());
  if (!item) return std::nullopt;
  std::string name = CachedProperties(item.get()).text(UIA_NamePropertyId);
  if (!may_be_object_name(name, CachedProperties(container))) return name;
  // While the list is closed, the texts inside an item are only in the raw view.
  if (UiaElement whole = updated(item.get(), automation_.raw_subtree.get())) {
    const FetchedElement row = from_cache(std::move(whole), 1);
    if (const std::vector<std::string> texts = shown_texts(row); !texts.empty())
      return has_filler_name(row) ? texts.front() : name;
  }
  return is_type_name(name) ? std::nullopt : std::optional(name);
}

std::optional<std::string> Fetcher::document_text(IUIAutomationElement* element,
                                                  int max_characters) {
  allow_next_request();
  const auto pattern = pattern_of<IUIAutomationTextPattern>(element, UIA_TextPatternId);
  Com<IUIAutomationTextRange> range;
  if (pattern) pattern->get_DocumentRange(out(range));
  Bstr text;
  if (!range || FAILED(range->GetText(max_characters, out(text)))) return std::nullopt;
  cut_short_ = cut_short_ || std::cmp_greater_equal(SysStringLen(text.get()), max_characters);
  return plain_text(text_of(text.get()));
}

std::string Fetcher::selected_text(IUIAutomationElement* element) {
  allow_next_request();
  const auto pattern = pattern_of<IUIAutomationTextPattern>(element, UIA_TextPatternId);
  const TextRange range = pattern ? first_selection_in(*pattern) : nullptr;
  Bstr text;
  // A character has at most two units.
  if (range) range->GetText(2 * max_selected_length, out(text));
  return shortened_selection(plain_text(text_of(text.get())));
}

std::string Fetcher::formula_of(IUIAutomationElement* cell) {
  allow_next_request();
  const auto pattern =
      pattern_of<IUIAutomationSpreadsheetItemPattern>(cell, UIA_SpreadsheetItemPatternId);
  Bstr formula;
  if (pattern) check(pattern->get_CurrentFormula(out(formula)), "read a cell's formula");
  return text_of(formula.get());
}

std::optional<std::string> Fetcher::visible_text(IUIAutomationElement* element) {
  constexpr int max_characters = 1 << 20;
  allow_next_request();
  const auto pattern = pattern_of<IUIAutomationTextPattern>(element, UIA_TextPatternId);
  Com<IUIAutomationTextRangeArray> ranges;
  int count = 0;
  if (pattern) pattern->GetVisibleRanges(out(ranges));
  if (!ranges || FAILED(ranges->get_Length(&count))) return std::nullopt;
  std::string whole;
  for (int index = 0; index < count; ++index) {
    allow_next_request();
    Com<IUIAutomationTextRange> range;
    Bstr text;
    ranges->GetElement(index, out(range));
    if (!range || FAILED(range->GetText(max_characters, out(text)))) return std::nullopt;
    if (!whole.empty() && !whole.ends_with('\n')) whole += '\n';
    whole += plain_text(text_of(text.get()));
  }
  return whole;
}

}  // namespace deskhand::win
