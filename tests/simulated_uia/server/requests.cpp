// Answers the client's requests: caches, searches, steps through the tree, and pattern calls.
#include <cmath>

#include "simulated_uia/server/server.hpp"

namespace deskhand::simulated {
namespace {

bool meets(const Place& place, const Json& condition) {
  if (condition[0] == "true") return true;
  if (condition[0] == "not") return !meets(place, condition[1]);
  if (condition[0] == "and") return meets(place, condition[1]) && meets(place, condition[2]);
  if (condition[0] == "or") return meets(place, condition[1]) || meets(place, condition[2]);
  // Every place that the core walks to is a control element.
  if (condition[1] == UIA_IsControlElementPropertyId) return condition[2];
  const Json value = property(place, condition[1]);
  return value == condition[2] || (value.is_null() && (condition[2] == false || condition[2] == 0));
}

Json cached(const Place& place, const Json& request, int scope);

/// The children of a place that fails the request's filter take the position of that place.
void add_cached_children(Json& children, const Place& parent, const Json& request, int scope) {
  const bool is_raw = request.contains("filter") && request["filter"][0] == "true";
  const auto next = [&](const Place& from, int direction) {
    return is_raw ? navigate_raw(from, direction) : navigate(from, direction);
  };
  for (Place child = next(parent, NavigateDirection_FirstChild); child;
       child = next(child, NavigateDirection_NextSibling)) {
    if (!request.contains("filter") || meets(child, request["filter"])) {
      children.push_back(cached(child, request, scope & TreeScope_Descendants));
    } else {
      add_cached_children(children, child, request, scope);
    }
  }
}

Json cached(const Place& place, const Json& request, int scope) {
  if (!place) return nullptr;
  Json element = {{"id", handle_of(place)}};
  for (const PROPERTYID id : request.value("properties", Json::array()))
    element["properties"][std::to_string(id)] = property(place, id);
  if ((scope & (TreeScope_Children | TreeScope_Descendants)) == 0) return element;
  add_cached_children(element["children"] = Json::array(), place, request, scope);
  return element;
}

void find_all(Json& found, const Place& parent, const Json& request) {
  for (Place child = navigate(parent, NavigateDirection_FirstChild); child;
       child = navigate(child, NavigateDirection_NextSibling)) {
    if (meets(child, request["condition"]))
      found.push_back(cached(child, request, request["scope"]));
    if (request["what"] == "find_descendants") find_all(found, child, request);
  }
}

Place find_first(const Place& parent, const Json& request) {
  for (Place child = navigate(parent, NavigateDirection_FirstChild); child;
       child = navigate(child, NavigateDirection_NextSibling)) {
    if (meets(child, request["condition"])) return child;
    if (const Place found =
            request["within"] == TreeScope_Descendants ? find_first(child, request) : Place{})
      return found;
  }
  return {};
}

template <typename Interface>
win::Com<Interface> needed(win::Com<Interface> object) {
  if (!object) throw Failure(UIA_E_NOTSUPPORTED);
  return object;
}

/// The core focuses a window by itself, and leaves a fragment's focus to the fragment.
void give_focus(const Place& place) {
  if (!place.is_fragment) SetFocus(place.window);
  if (const auto fragment = win::query<IRawElementProviderFragment>(place.provider))
    must(fragment->SetFocus());
}

#define ON(Name) needed(pattern<I##Name##Provider>(place, UIA_##Name##PatternId))

/// Returns nothing unless the method is one that gives a plain value or a list.
std::optional<Json> ask(const Place& place, const std::string& method) {
  if (double number = 0; method == "GetScrollPercent" || method == "SmallChange") {
    must(method == "SmallChange" ? ON(RangeValue)->get_SmallChange(&number)
                                 : ON(Scroll)->get_VerticalScrollPercent(&number));
    return std::isfinite(number) ? number : 0;
  }
  if (BOOL truth = FALSE; method == "CanSelectMultiple") {
    must(ON(Selection)->get_CanSelectMultiple(&truth));
    return truth;
  }
  if (win::Bstr formula; method == "Formula") {
    must(ON(SpreadsheetItem)->get_Formula(out(formula)));
    return win::text_of(formula.get());
  }
  if (method != "GetSelection") return std::nullopt;
  SAFEARRAY* selected = nullptr;
  must(ON(Selection)->GetSelection(&selected));
  Json items = Json::array();
  for (const win::Com<IUnknown>& item : take_objects(selected))
    items.push_back(cached(place_in(place, item.get()), Json::object(), 0));
  return items;
}

Json call(const Place& place, const std::string& method, const Json& argument) {
  if (std::optional<Json> value = ask(place, method)) return *std::move(value);
  win::Com<IRawElementProviderSimple> found;
  if (method == "Invoke") must(ON(Invoke)->Invoke());
  if (method == "DoDefaultAction") must(ON(LegacyIAccessible)->DoDefaultAction());
  if (method == "SetText")
    must(ON(Value)->SetValue(win::wide(argument.get<std::string>()).c_str()));
  if (method == "SetNumber") must(ON(RangeValue)->SetValue(argument));
  if (method == "Toggle") must(ON(Toggle)->Toggle());
  if (method == "Expand") must(ON(ExpandCollapse)->Expand());
  if (method == "Collapse") must(ON(ExpandCollapse)->Collapse());
  if (method == "Select") must(ON(SelectionItem)->Select());
  if (method == "AddToSelection") must(ON(SelectionItem)->AddToSelection());
  if (method == "RemoveFromSelection") must(ON(SelectionItem)->RemoveFromSelection());
  if (method == "ScrollIntoView") must(ON(ScrollItem)->ScrollIntoView());
  if (method == "Scroll")
    must(ON(Scroll)->Scroll(static_cast<ScrollAmount>(argument[0].get<int>()),
                            static_cast<ScrollAmount>(argument[1].get<int>())));
  if (method == "SetScrollPercent") must(ON(Scroll)->SetScrollPercent(argument[0], argument[1]));

  if (method == "Realize") must(ON(VirtualizedItem)->Realize());
  if (method == "SetFocus") give_focus(place);
  if (method == "LegacySelect") must(ON(LegacyIAccessible)->Select(argument));
  if (method == "GetItem") must(ON(Grid)->GetItem(argument[0], argument[1], out(found)));
  if (method == "FindItemByProperty") {
    must(ON(ItemContainer)
             ->FindItemByProperty(
                 argument[0].is_null() ? nullptr : place_by_handle(argument[0]).provider,
                 argument[1], win::Variant(argument[2].get<std::string>()).raw, out(found)));
  }

  return cached(place_in(place, found.get()), Json::object(), 0);
}

/// WPF raises no event, and does not keep its tree fresh, until it is told that a client listens.
void advise(const Place& place, bool is_listening) {
  const auto root = win::query<IRawElementProviderAdviseEvents>(place.provider);
  if (!root) return;
  const win::Variant properties(std::vector<int>{UIA_NamePropertyId, UIA_IsEnabledPropertyId});
  const auto method = is_listening ? &IRawElementProviderAdviseEvents::AdviseEventAdded
                                   : &IRawElementProviderAdviseEvents::AdviseEventRemoved;
  ((*root).*method)(UIA_StructureChangedEventId, nullptr);
  ((*root).*method)(UIA_AutomationPropertyChangedEventId, properties.raw.parray);
}

Json answer(const Json& request) {
  const Place place = place_by_handle(request["id"]);
  if (IsWindow(place.window) == FALSE) throw Failure(UIA_E_ELEMENTNOTAVAILABLE);
  const std::string what = request["what"];
  if (what == "advise") {
    advise(place, request["listening"]);
    return nullptr;
  }
  if (what == "pattern") return pattern<IUnknown>(place, request["pattern"]) != nullptr;
  if (what == "call") return call(place, request["method"], request["argument"]);
  if (what == "text") return call_text_pattern(place, request);
  if (what == "range") return call_text_range(request);
  if (Json found = Json::array(); what == "find_children" || what == "find_descendants") {
    find_all(found, place, request);
    return found;
  }
  if (what == "find") return cached(find_first(place, request), request, request["scope"]);
  return cached(what == "navigate" ? navigate(place, request["direction"]) : place, request,
                request["scope"]);
}

}  // namespace

std::vector<win::Com<IUnknown>> take_objects(SAFEARRAY* array) {
  std::vector<win::Com<IUnknown>> objects;
  if (array == nullptr) return objects;
  IUnknown* object = nullptr;
  for (LONG index = 0; SUCCEEDED(SafeArrayGetElement(array, &index, static_cast<void*>(&object)));
       ++index)
    objects.emplace_back(object);
  SafeArrayDestroy(array);
  return objects;
}

Json serve(const Json& request) {
  try {
    request_log = {};
    Json value = answer(request);
    return {{"value", std::move(value)},
            {"visited", request_log.visited},
            {"passed_over", request_log.failures}};
  } catch (const Failure& failure) {
    return {{"failure", failure.code}};
  }
}

}  // namespace deskhand::simulated
