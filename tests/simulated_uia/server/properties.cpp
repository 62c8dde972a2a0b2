// Reads a place's properties from its provider, its patterns and its window.
#include <cmath>
#include <functional>
#include <map>

#include "base/text.hpp"
#include "simulated_uia/server/server.hpp"

namespace deskhand::simulated {
namespace {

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
        GETTER(LegacyIAccessible, Description, void),
        GETTER(LegacyIAccessible, State, int),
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
          AVAILABLE(Text), AVAILABLE(Grid), AVAILABLE(GridItem), AVAILABLE(ItemContainer)}) {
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
  const bool is_top = !win::has_style(window, WS_CHILD);
  if (name == "static" || name == "button" || is_top) GetWindowTextW(window, text.data(), 256);
  std::string caption = win::narrow(text.data());
  std::erase(caption, '&');
  switch (id) {
    case UIA_NamePropertyId: return caption;
    case UIA_NativeWindowHandlePropertyId: return static_cast<int>(win::id_of(window));
    case UIA_IsEnabledPropertyId: return IsWindowEnabled(window) != FALSE;
    case UIA_IsOffscreenPropertyId: return IntersectRect(&outer, &outer, &rect) == FALSE;
    case UIA_ClassNamePropertyId: return win::class_of(window);
    case UIA_ControlTypePropertyId:
      if (is_top && win::has_style(window, WS_CAPTION)) return UIA_WindowControlTypeId;
      return name == "static" ? UIA_TextControlTypeId : UIA_PaneControlTypeId;
    case UIA_BoundingRectanglePropertyId:
      return std::vector<double>{1.0 * rect.left, 1.0 * rect.top, 1.0 * (rect.right - rect.left),
                                 1.0 * (rect.bottom - rect.top)};
    default: return nullptr;
  }
}

}  // namespace

Json property(const Place& place, PROPERTYID id) {
  if (id == UIA_RuntimeIdPropertyId) return runtime_id_of(place);
  if (pattern_properties().contains(id)) return pattern_properties().at(id)(place);
  if (id == UIA_BoundingRectanglePropertyId && place.is_fragment) {
    UiaRect rect{};
    if (const auto fragment = win::query<IRawElementProviderFragment>(place.provider))
      fails(fragment->get_BoundingRectangle(&rect), "get_BoundingRectangle");
    if (!std::isfinite(rect.left + rect.top + rect.width + rect.height)) rect = {};
    return {rect.left, rect.top, rect.width, rect.height};
  }
  win::Variant value;
  if (place.provider != nullptr) {
    const HRESULT result = place.provider->GetPropertyValue(id, &value.raw);
    if (win::is_code(result, UIA_E_ELEMENTNOTAVAILABLE)) must(result);
    fails(result, "GetPropertyValue", id);
  }
  return value.raw.vt == VT_EMPTY && !place.is_fragment ? window_property(place.window, id)
                                                        : json_of(value.raw);
}

}  // namespace deskhand::simulated
