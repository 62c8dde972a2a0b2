#include "platform/windows/accessibility/uia/text/document.hpp"

#include <algorithm>

#include "model/refusals.hpp"

namespace deskhand::win {
namespace {

Com<IUIAutomationTextPattern> text_pattern_of(IUIAutomationElement* element, Heartbeat& heartbeat) {
  heartbeat.allow(time_for_request);
  auto pattern = pattern_of<IUIAutomationTextPattern>(element, UIA_TextPatternId);
  if (!pattern) throw no_text_interface();
  return pattern;
}

TextRange document_range_of(IUIAutomationTextPattern& pattern) {
  TextRange whole;
  check(pattern.get_DocumentRange(out(whole)), "ask for a document's text");
  if (!whole) throw no_text_interface();
  return whole;
}

/// A position, as the provider counts it and in units.
struct TextPosition {
  std::int64_t characters = 0;
  std::int64_t units = 0;
};

}  // namespace

TextDocument::TextDocument(IUIAutomationElement* element, TextTrim trim, Heartbeat& heartbeat)
    : heartbeat_(heartbeat),
      pattern_(text_pattern_of(element, heartbeat)),
      whole_(document_range_of(*pattern_)),
      text_(units_in(*whole_), trim) {}

std::wstring TextDocument::units_in(IUIAutomationTextRange& range) const {
  allow_next_call();
  Bstr text;
  check(range.GetText(max_document_length, out(text)), "read a document's text");
  if (SysStringLen(text.get()) >= max_document_length)
    throw Error(Code::TooLarge, "the control's text has more than 16 million characters");
  return text ? std::wstring(text.get(), SysStringLen(text.get())) : L"";
}

TextRange TextDocument::copy_of(IUIAutomationTextRange& range) const {
  allow_next_call();
  TextRange copy;
  check(range.Clone(out(copy)), "copy a range of text");
  if (!copy) throw no_text_interface();
  return copy;
}

TextRange TextDocument::point_at(IUIAutomationTextRange& range,
                                 TextPatternRangeEndpoint endpoint) const {
  TextRange point = copy_of(range);
  check(point->MoveEndpointByRange(endpoint == range_start ? range_end : range_start, &range,
                                   endpoint),
        "move a range of text");
  return point;
}

TextRange TextDocument::first_selection() const {
  allow_next_call();
  return first_selection_in(*pattern_);
}

TextRange TextDocument::range_of_child(IUIAutomationElement* child) const {
  allow_next_call();
  TextRange range;
  pattern_->RangeFromChild(child, out(range));
  return range;
}

std::size_t TextDocument::unit_of(IUIAutomationTextRange& range,
                                  TextPatternRangeEndpoint endpoint) const {
  const TextRange before = whole();
  check(before->MoveEndpointByRange(range_end, &range, endpoint), "move a range of text");
  return std::min(units_in(*before).size(), text_.units().size());
}

std::size_t TextDocument::unit_after(IUIAutomationTextRange& known, std::size_t known_unit,
                                     IUIAutomationTextRange& range,
                                     TextPatternRangeEndpoint endpoint) const {
  const TextRange between = copy_of(known);
  check(between->MoveEndpointByRange(range_end, &range, endpoint), "move a range of text");
  const std::wstring part = units_in(*between);
  // A provider may write bullets and breaks differently in a part of its text. An empty part may
  // mean that the endpoint lies before `known`.
  const bool fits =
      !part.empty() && std::wstring_view(text_.units()).substr(known_unit).starts_with(part);
  return fits ? known_unit + part.size() : unit_of(range, endpoint);
}

/// The search first takes a character to be one unit, which is right in most texts. It then
/// interpolates between the nearest positions on each side, and halves that interval every other
/// time, so that it needs few calls however long the text is.
TextRange TextDocument::range_before(std::size_t unit) const {
  constexpr int max_tries = 64;
  const auto wanted = static_cast<std::int64_t>(unit);
  if (unit == text_.units().size() && unit > 0) return whole();
  TextRange short_range = point_at(*whole_, range_start);
  TextPosition low{0, std::ssize(units_in(*short_range))};
  if (low.units == wanted) return short_range;
  std::optional<TextPosition> high;
  for (int tries = 0; tries < max_tries && low.units < wanted; ++tries) {
    std::int64_t step = wanted - low.units;
    if (high) {
      const std::int64_t room = high->characters - low.characters;
      if (room < 2) break;
      step = tries > 3 && tries % 2 == 0 ? room / 2 : step * room / (high->units - low.units);
      step = std::clamp<std::int64_t>(step, 1, room - 1);
    }
    TextRange trial = copy_of(*short_range);
    int moved = 0;
    check(trial->MoveEndpointByUnit(range_end, TextUnit_Character, static_cast<int>(step), &moved),
          "move a range of text");
    if (moved <= 0) break;
    const std::wstring before = units_in(*trial);
    const TextPosition reached{low.characters + moved, std::ssize(before)};
    if (reached.units == wanted && text_.units().starts_with(before)) return trial;
    if (reached.units > wanted) {
      high = reached;
    } else {
      low = reached;
      short_range = std::move(trial);
    }
  }
  throw program_refused("has no position at that place in its text");
}

TextRange TextDocument::range_of(UnitSpan span) const {
  TextRange range = range_before(span.end);
  if (span.begin == span.end) return point_at(*range, range_end);
  check(range->MoveEndpointByRange(range_start, range_before(span.begin).get(), range_end),
        "move a range of text");
  return range;
}

TextRange first_selection_in(IUIAutomationTextPattern& pattern) {
  Com<IUIAutomationTextRangeArray> ranges;
  int count = 0;
  TextRange first;
  pattern.GetSelection(out(ranges));
  if (ranges && SUCCEEDED(ranges->get_Length(&count)) && count > 0)
    ranges->GetElement(0, out(first));
  return first;
}

}  // namespace deskhand::win
