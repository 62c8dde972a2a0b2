// Answers the client's requests to the Text pattern and to its ranges.
#include "simulated_uia/server/server.hpp"

namespace deskhand::simulated {
namespace {

/// The core keeps each range for good, and a client names a range by its index.
std::vector<ITextRangeProvider*> kept_ranges;

Json number_for_range(IUnknown* object) {
  win::Com<ITextRangeProvider> range = win::query<ITextRangeProvider>(object);
  if (!range) return nullptr;
  kept_ranges.push_back(range.release());
  return kept_ranges.size() - 1;
}

Json attribute_of(ITextRangeProvider& range, TEXTATTRIBUTEID id) {
  win::Variant value;
  must(range.GetAttributeValue(id, &value.raw));
  const bool is_mixed = value.raw.vt == VT_UNKNOWN && value.raw.punkVal == providers_mixed_value();
  return is_mixed ? Json::object() : json_of(value.raw);
}

}  // namespace

Json call_text_pattern(const Place& place, const Json& request) {
  const auto text = pattern<ITextProvider>(place, UIA_TextPatternId);
  if (!text) throw Failure(UIA_E_NOTSUPPORTED);
  const std::string method = request["method"];
  if (method == "DocumentRange" || method == "RangeFromChild") {
    win::Com<ITextRangeProvider> range;
    must(method == "DocumentRange"
             ? text->get_DocumentRange(out(range))
             : text->RangeFromChild(place_by_handle(request["child"]).provider, out(range)));
    return number_for_range(range.get());
  }
  SAFEARRAY* ranges = nullptr;
  must(method == "GetVisibleRanges" ? text->GetVisibleRanges(&ranges)
                                    : text->GetSelection(&ranges));
  Json numbers = Json::array();
  for (const win::Com<IUnknown>& range : take_objects(ranges))
    numbers.push_back(number_for_range(range.get()));
  return numbers;
}

Json call_text_range(const Json& request) {
  ITextRangeProvider& range = *kept_ranges.at(request["range"]);
  const std::string method = request["method"];
  const Json& arguments = request["arguments"];
  const auto endpoint = [&](std::size_t index) {
    return static_cast<TextPatternRangeEndpoint>(arguments[index].get<int>());
  };
  if (win::Com<ITextRangeProvider> copy; method == "Clone") {
    must(range.Clone(out(copy)));
    return number_for_range(copy.get());
  }
  if (win::Bstr text; method == "GetText") {
    must(range.GetText(arguments[0], out(text)));
    return win::text_of(text.get());
  }
  if (int moved = 0; method == "MoveEndpointByUnit") {
    must(range.MoveEndpointByUnit(endpoint(0), static_cast<TextUnit>(arguments[1].get<int>()),
                                  arguments[2], &moved));
    return moved;
  }
  if (method == "GetAttributeValue") return attribute_of(range, arguments[0]);
  if (method == "MoveEndpointByRange")
    must(range.MoveEndpointByRange(endpoint(0), kept_ranges.at(arguments[1]), endpoint(2)));
  if (method == "SelectText") must(range.Select());
  if (method == "ScrollToText") must(range.ScrollIntoView(arguments[0]));
  return nullptr;
}

}  // namespace deskhand::simulated
