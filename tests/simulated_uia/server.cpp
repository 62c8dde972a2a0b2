// The half in the target: walks its providers and child windows as one tree.
#include <functional>

#include "base/text.hpp"
#include "simulated_uia/wire.hpp"

namespace deskhand::simulated {
namespace {

using win::query;

/// A window, with or without a provider, or a fragment inside one.
struct Place {
  HWND window = nullptr;
  IRawElementProviderSimple* provider = nullptr;
  bool is_fragment = false;

  explicit operator bool() const { return window != nullptr; }
};

std::map<HWND, IRawElementProviderSimple*> providers;
std::map<std::vector<int>, Place> places;
int visited = 0;

Place place_of(HWND window) {
  if (window != nullptr && !providers.contains(window))
    SendMessageW(window, WM_GETOBJECT, 0, UiaRootObjectId);
  return {window, providers[window]};
}

/// References to providers are kept for good.
Place place_in(const Place& near_by, IUnknown* object) {
  IRawElementProviderSimple* provider = query<IRawElementProviderSimple>(object).release();
  return provider == nullptr
             ? Place{}
             : Place{near_by.window, provider, provider != providers[near_by.window]};
}

std::vector<int> id_of(const Place& place) {
  std::vector<int> id{42, static_cast<int>(win::id_of(place.window))};
  if (place.is_fragment) {
    win::Variant own;
    own.raw.vt = VT_I4 | VT_ARRAY;
    must(query<IRawElementProviderFragment>(place.provider)->GetRuntimeId(&own.raw.parray));
    id.push_back(static_cast<int>(std::get<std::vector<double>>(own.contents()).back()));
  }
  places[id] = place;
  return id;
}

Place shown_from(HWND window) {
  while (window != nullptr && IsWindowVisible(window) == FALSE)
    window = GetWindow(window, GW_HWNDNEXT);
  return place_of(window);
}

Place navigate(const Place& from, int direction) {
  ++visited;
  win::Com<IRawElementProviderFragment> next;
  const auto fragment = query<IRawElementProviderFragment>(from.provider);
  if (fragment && (from.is_fragment || direction == NavigateDirection_FirstChild))
    must(fragment->Navigate(static_cast<NavigateDirection>(direction), out(next)));
  if (next || from.is_fragment) return place_in(from, next.get());
  if (direction == NavigateDirection_Parent) return place_of(GetParent(from.window));
  return shown_from(
      GetWindow(from.window, direction == NavigateDirection_FirstChild ? GW_CHILD : GW_HWNDNEXT));
}

template <typename Interface>
win::Com<Interface> pattern(const Place& place, PATTERNID id) {
  win::Com<IUnknown> found;
  if (place.provider != nullptr) must(place.provider->GetPatternProvider(id, out(found)));
  return query<Interface>(found.get());
}

using Getter = std::function<Json(const Place&)>;

template <typename Shown = void, typename Interface, typename Value>
Getter from_pattern(PATTERNID id, HRESULT (STDMETHODCALLTYPE Interface::*get)(Value*)) {
  return [=](const Place& place) -> Json {
    const auto offered = pattern<Interface>(place, id);
    Value value{};
    if (!offered || FAILED((offered.get()->*get)(&value))) return nullptr;
    if constexpr (std::is_same_v<Value, BSTR>) {
      return win::text_of(win::Bstr(value).get());
    } else {
      return static_cast<std::conditional_t<std::is_void_v<Shown>, Value, Shown>>(value);
    }
  };
}

const std::map<PROPERTYID, Getter>& pattern_properties() {
  static const std::map<PROPERTYID, Getter> getters = [] {
    std::map<PROPERTYID, Getter> all{
#define GETTER(Name, Property, ...)  \
  {UIA_##Name##Property##PropertyId, \
   from_pattern<__VA_ARGS__>(UIA_##Name##PatternId, &I##Name##Provider::get_##Property)}
        GETTER(LegacyIAccessible, DefaultAction, void),
        GETTER(Value, Value, void),
        GETTER(Value, IsReadOnly, bool),
        GETTER(RangeValue, Value, void),
        GETTER(RangeValue, IsReadOnly, bool),
        GETTER(RangeValue, Minimum, void),
        GETTER(RangeValue, Maximum, void),
        GETTER(Toggle, ToggleState, int),
        GETTER(ExpandCollapse, ExpandCollapseState, int),
        GETTER(SelectionItem, IsSelected, bool),
        GETTER(Scroll, HorizontallyScrollable, bool),
        GETTER(Scroll, VerticallyScrollable, bool),
        GETTER(Scroll, VerticalViewSize, void),
        GETTER(Scroll, VerticalScrollPercent, void),
        GETTER(Grid, RowCount, void),
        GETTER(Grid, ColumnCount, void),
        GETTER(GridItem, Row, void),
        GETTER(GridItem, Column, void),
        GETTER(Window, IsModal, bool)};
#define AVAILABLE(Name) \
  std::pair { UIA_Is##Name##PatternAvailablePropertyId, UIA_##Name##PatternId }
    for (const auto& [property, id] :
         {AVAILABLE(Invoke), AVAILABLE(Value), AVAILABLE(RangeValue), AVAILABLE(Toggle),
          AVAILABLE(ExpandCollapse), AVAILABLE(SelectionItem), AVAILABLE(Selection),
          AVAILABLE(Text), AVAILABLE(Grid), AVAILABLE(ItemContainer)}) {
      all[property] = [wanted = id](const Place& place) {
        return Json(pattern<IUnknown>(place, wanted) != nullptr);
      };
    }
    return all;
  }();
  return getters;
}

/// What the system's own provider tells of any window.
Json window_property(HWND window, PROPERTYID id) {
  const std::string name = lower_case(win::class_of(window));
  RECT rect{};
  RECT outer{};
  GetWindowRect(window, &rect);
  GetWindowRect(GetAncestor(window, GA_ROOT), &outer);
  std::array<wchar_t, 256> text{};
  if (name == "static" || name == "button") GetWindowTextW(window, text.data(), 256);
  std::string caption = win::narrow(text.data());
  std::erase(caption, '&');
  switch (id) {
    case UIA_NamePropertyId: return caption;
    case UIA_NativeWindowHandlePropertyId: return static_cast<int>(win::id_of(window));
    case UIA_IsEnabledPropertyId: return IsWindowEnabled(window) != FALSE;
    case UIA_IsOffscreenPropertyId: return IntersectRect(&outer, &outer, &rect) == FALSE;
    case UIA_ControlTypePropertyId:
      return name == "static" ? UIA_TextControlTypeId : UIA_PaneControlTypeId;
    case UIA_BoundingRectanglePropertyId:
      return std::vector<double>{1.0 * rect.left, 1.0 * rect.top, 1.0 * (rect.right - rect.left),
                                 1.0 * (rect.bottom - rect.top)};
    default: return nullptr;
  }
}

Json property(const Place& place, PROPERTYID id) {
  if (id == UIA_RuntimeIdPropertyId) return id_of(place);
  if (pattern_properties().contains(id)) return pattern_properties().at(id)(place);
  if (id == UIA_BoundingRectanglePropertyId && place.is_fragment) {
    UiaRect rect{};
    must(query<IRawElementProviderFragment>(place.provider)->get_BoundingRectangle(&rect));
    return {rect.left, rect.top, rect.width, rect.height};
  }
  win::Variant value;
  if (place.provider != nullptr) must(place.provider->GetPropertyValue(id, &value.raw));
  return value.raw.vt == VT_EMPTY && !place.is_fragment ? window_property(place.window, id)
                                                        : json_of(value.raw);
}

Json cached(const Place& place, const Json& request, int scope) {
  if (!place) return nullptr;
  Json element = {{"id", id_of(place)}};
  for (const PROPERTYID id : request.value("properties", Json::array()))
    element["properties"][std::to_string(id)] = property(place, id);
  if ((scope & (TreeScope_Children | TreeScope_Descendants)) == 0) return element;
  element["children"] = Json::array();
  for (Place child = navigate(place, NavigateDirection_FirstChild); child;
       child = navigate(child, NavigateDirection_NextSibling)) {
    element["children"].push_back(cached(child, request, scope & TreeScope_Descendants));
  }
  return element;
}

bool meets(const Place& place, const Json& condition) {
  if (condition[0] == "not") return !meets(place, condition[1]);
  if (condition[0] == "and") return meets(place, condition[1]) && meets(place, condition[2]);
  if (condition[0] == "or") return meets(place, condition[1]) || meets(place, condition[2]);
  const Json value = property(place, condition[1]);
  return value == condition[2] || (value.is_null() && condition[2] == false);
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

Json call(const Place& place, const std::string& method, const Json& argument) {
#define ON(Name) pattern<I##Name##Provider>(place, UIA_##Name##PatternId)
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
  if (method == "ScrollIntoView") must(ON(ScrollItem)->ScrollIntoView());
  if (method == "Scroll")
    must(ON(Scroll)->Scroll(static_cast<ScrollAmount>(argument[0].get<int>()),
                            static_cast<ScrollAmount>(argument[1].get<int>())));
  if (method == "SetScrollPercent") must(ON(Scroll)->SetScrollPercent(argument[0], argument[1]));
  if (double percent = 0; method == "GetScrollPercent") {
    must(ON(Scroll)->get_VerticalScrollPercent(&percent));
    return percent;
  }
  if (method == "Realize") must(ON(VirtualizedItem)->Realize());
  if (method == "SetFocus") must(query<IRawElementProviderFragment>(place.provider)->SetFocus());
  if (method == "GetItem") must(ON(Grid)->GetItem(argument[0], argument[1], out(found)));
  if (method == "FindItemByProperty") {
    must(ON(ItemContainer)
             ->FindItemByProperty(argument[0].is_null() ? nullptr : places[argument[0]].provider,
                                  argument[1], win::Variant(argument[2].get<std::string>()).raw,
                                  out(found)));
  }
  if (method == "GetSelection") {
    win::Variant selected;
    selected.raw.vt = VT_UNKNOWN | VT_ARRAY;
    must(ON(Selection)->GetSelection(&selected.raw.parray));
    LONG first = 0;
    IUnknown* item = nullptr;
    SafeArrayGetElement(selected.raw.parray, &first, static_cast<void*>(&item));
    found = query<IRawElementProviderSimple>(item);
  }
  if (method == "GetText") {
    win::Com<ITextRangeProvider> range;
    win::Bstr text;
    must(ON(Text)->get_DocumentRange(out(range)));
    must(range->GetText(argument, out(text)));
    return win::text_of(text.get());
  }
  return cached(place_in(place, found.get()), Json::object(), 0);
}

Json answer(const Json& request) {
  const std::vector<int> id = request["id"];
  const Place place =
      id.size() == 2 ? place_of(win::window_of(static_cast<std::uint32_t>(id[1]))) : places[id];
  if (IsWindow(place.window) == FALSE) throw Failure(UIA_E_ELEMENTNOTAVAILABLE);
  const std::string what = request["what"];
  if (what == "pattern") return pattern<IUnknown>(place, request["pattern"]) != nullptr;
  if (what == "call") return call(place, request["method"], request["argument"]);
  if (what == "find") return cached(find_first(place, request), request, request["scope"]);
  return cached(what == "navigate" ? navigate(place, request["direction"]) : place, request,
                request["scope"]);
}

}  // namespace

void register_provider(HWND window, IRawElementProviderSimple* provider) {
  providers[window] = win::share(provider).release();
}

Json serve(const Json& request) {
  try {
    visited = 0;
    Json value = answer(request);
    return {{"value", std::move(value)}, {"visited", visited}};
  } catch (const Failure& failure) {
    return {{"failure", failure.code}};
  }
}

}  // namespace deskhand::simulated
