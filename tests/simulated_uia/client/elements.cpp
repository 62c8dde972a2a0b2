// The client's elements and patterns.
#include "simulated_uia/client/client.hpp"

namespace deskhand::simulated {
namespace {

struct ElementArray final : Object<IUIAutomationElementArray> {
  ElementArray(DWORD process, Json list) : pid(process), caches(std::move(list)) {}
  HRESULT STDMETHODCALLTYPE get_Length(int* out) override {
    return attempt([&] { *out = static_cast<int>(caches.size()); });
  }
  HRESULT STDMETHODCALLTYPE GetElement(int index, IUIAutomationElement** out) override {
    return attempt([&] { *out = make_element(pid, caches.at(static_cast<std::size_t>(index))); });
  }

  DWORD pid;
  Json caches;
};

template <typename Interface>
struct Pattern : Object<Interface> {
  explicit Pattern(Remote element) : remote(std::move(element)) {}
  HRESULT call(const std::string& method, const Json& argument = nullptr) {
    return attempt([&] { remote.call(method, argument); });
  }
  HRESULT find(const std::string& method, const Json& argument, IUIAutomationElement** out) {
    return attempt([&] { *out = make_element(remote.pid, remote.call(method, argument)); });
  }

  Remote remote;
};

#define PATTERN_WITH(Name, Method)                                        \
  struct Name##Pattern final : Pattern<IUIAutomation##Name##Pattern> {    \
    using Pattern::Pattern;                                               \
    HRESULT STDMETHODCALLTYPE Method() override { return call(#Method); } \
  }
PATTERN_WITH(Invoke, Invoke);
PATTERN_WITH(Toggle, Toggle);

PATTERN_WITH(ScrollItem, ScrollIntoView);
PATTERN_WITH(VirtualizedItem, Realize);

struct SelectionItemPattern final : Pattern<IUIAutomationSelectionItemPattern> {
  using Pattern::Pattern;
  HRESULT STDMETHODCALLTYPE Select() override { return call("Select"); }
  HRESULT STDMETHODCALLTYPE AddToSelection() override { return call("AddToSelection"); }
  HRESULT STDMETHODCALLTYPE RemoveFromSelection() override { return call("RemoveFromSelection"); }
};

struct SpreadsheetItemPattern final : Pattern<IUIAutomationSpreadsheetItemPattern> {
  using Pattern::Pattern;
  HRESULT STDMETHODCALLTYPE get_CurrentFormula(BSTR* out) override {
    return attempt(
        [&] { *out = win::bstr_of(remote.call("Formula").get<std::string>()).release(); });
  }
};

struct LegacyIAccessiblePattern final : Pattern<IUIAutomationLegacyIAccessiblePattern> {
  using Pattern::Pattern;
  HRESULT STDMETHODCALLTYPE DoDefaultAction() override { return call("DoDefaultAction"); }
  HRESULT STDMETHODCALLTYPE Select(LONG flags) override { return call("LegacySelect", flags); }
};

struct ExpandCollapsePattern final : Pattern<IUIAutomationExpandCollapsePattern> {
  using Pattern::Pattern;
  HRESULT STDMETHODCALLTYPE Expand() override { return call("Expand"); }
  HRESULT STDMETHODCALLTYPE Collapse() override { return call("Collapse"); }
};

struct ValuePattern final : Pattern<IUIAutomationValuePattern> {
  using Pattern::Pattern;
  HRESULT STDMETHODCALLTYPE SetValue(BSTR text) override {
    return call("SetText", win::text_of(text));
  }
};

struct RangeValuePattern final : Pattern<IUIAutomationRangeValuePattern> {
  using Pattern::Pattern;
  HRESULT STDMETHODCALLTYPE SetValue(double number) override { return call("SetNumber", number); }
  HRESULT STDMETHODCALLTYPE get_CurrentSmallChange(double* out) override {
    return attempt([&] { *out = remote.call("SmallChange"); });
  }
};

struct ScrollPattern final : Pattern<IUIAutomationScrollPattern> {
  using Pattern::Pattern;
  HRESULT STDMETHODCALLTYPE Scroll(ScrollAmount across, ScrollAmount down) override {
    return call("Scroll", {static_cast<int>(across), static_cast<int>(down)});
  }
  HRESULT STDMETHODCALLTYPE SetScrollPercent(double across, double down) override {
    return call("SetScrollPercent", {across, down});
  }
  HRESULT STDMETHODCALLTYPE get_CurrentVerticalScrollPercent(double* out) override {
    return attempt([&] { *out = remote.call("GetScrollPercent").get<double>(); });
  }
};

struct GridPattern final : Pattern<IUIAutomationGridPattern> {
  using Pattern::Pattern;
  HRESULT STDMETHODCALLTYPE GetItem(int row, int column, IUIAutomationElement** out) override {
    return find("GetItem", {row, column}, out);
  }
};

struct ItemContainerPattern final : Pattern<IUIAutomationItemContainerPattern> {
  using Pattern::Pattern;
  HRESULT STDMETHODCALLTYPE FindItemByProperty(IUIAutomationElement* after, PROPERTYID id,
                                               VARIANT value, IUIAutomationElement** out) override {
    return find("FindItemByProperty",
                Json::array({after == nullptr ? Json() : remote_of(after).id, id, json_of(value)}),
                out);
  }
};

struct SelectionPattern final : Pattern<IUIAutomationSelectionPattern> {
  using Pattern::Pattern;
  HRESULT STDMETHODCALLTYPE GetCurrentSelection(IUIAutomationElementArray** out) override {
    return attempt([&] { *out = new ElementArray(remote.pid, remote.call("GetSelection")); });
  }
  HRESULT STDMETHODCALLTYPE get_CurrentCanSelectMultiple(BOOL* out) override {
    return attempt([&] { *out = remote.call("CanSelectMultiple"); });
  }
};

IUnknown* make_pattern(const Remote& remote, PATTERNID id) {
#define MAKE(Name) \
  if (id == UIA_##Name##PatternId) return new Name##Pattern(remote)
  MAKE(Invoke);
  MAKE(LegacyIAccessible);
  MAKE(Toggle);
  MAKE(SelectionItem);
  MAKE(Scroll);
  MAKE(ScrollItem);
  MAKE(VirtualizedItem);
  MAKE(ExpandCollapse);
  MAKE(Value);
  MAKE(RangeValue);
  MAKE(Grid);
  MAKE(ItemContainer);
  MAKE(Selection);
  MAKE(SpreadsheetItem);
  if (id == UIA_TextPatternId) return make_text_pattern(remote);
  throw Failure(not_simulated("this pattern"));
}

struct Element final : Object<IUIAutomationElement> {
  Element(DWORD pid, Json fetched) : remote{pid, fetched["id"]}, cache(std::move(fetched)) {}

  HRESULT STDMETHODCALLTYPE GetCachedPropertyValueEx(PROPERTYID id, BOOL /*ignore_default*/,
                                                     VARIANT* out) override {
    VariantInit(out);
    if (remote.pid == 0) return S_OK;
    if (!cache.contains("properties") || !cache["properties"].contains(std::to_string(id))) {
      note("breach: a property was read that is not in the cache");
      return E_INVALIDARG;
    }
    store(std::as_const(cache)["properties"][std::to_string(id)], id, out);
    return S_OK;
  }

  HRESULT STDMETHODCALLTYPE GetCachedChildren(IUIAutomationElementArray** out) override {
    *out = nullptr;
    if (remote.pid != 0 && !cache.contains("children"))
      note("breach: children were read that are not in the cache");
    if (!cache.value("children", Json()).empty())
      *out = new ElementArray(remote.pid, cache["children"]);
    return S_OK;
  }

  HRESULT STDMETHODCALLTYPE BuildUpdatedCache(IUIAutomationCacheRequest* request,
                                              IUIAutomationElement** out) override {
    return fetch(remote, {{"what", "cache"}}, request, out);
  }

  HRESULT STDMETHODCALLTYPE FindFirstBuildCache(TreeScope scope, IUIAutomationCondition* condition,
                                                IUIAutomationCacheRequest* request,
                                                IUIAutomationElement** out) override {
    return fetch(remote,
                 {{"what", "find"},
                  {"within", static_cast<int>(scope)},
                  {"condition", Condition::of(condition)}},
                 request, out);
  }

  HRESULT STDMETHODCALLTYPE FindAllBuildCache(TreeScope scope, IUIAutomationCondition* condition,
                                              IUIAutomationCacheRequest* request,
                                              IUIAutomationElementArray** out) override {
    *out = nullptr;

    Json message = static_cast<CacheRequest*>(request)->wanted;
    message.update({{"what", scope == TreeScope_Children ? "find_children" : "find_descendants"},
                    {"condition", Condition::of(condition)}});
    return attempt([&] { *out = new ElementArray(remote.pid, remote.send(message)); });
  }

  HRESULT STDMETHODCALLTYPE GetCurrentPattern(PATTERNID id, IUnknown** out) override {
    return attempt([&] {
      *out = remote.send({{"what", "pattern"}, {"pattern", id}}) == true ? make_pattern(remote, id)
                                                                         : nullptr;
    });
  }

  HRESULT STDMETHODCALLTYPE SetFocus() override {
    return attempt([&] { remote.call("SetFocus"); });
  }

  HRESULT STDMETHODCALLTYPE GetClickablePoint(POINT* point, BOOL* has_one) override {
    const std::vector<double> sides =
        cache["properties"][std::to_string(UIA_BoundingRectanglePropertyId)];
    *point = {static_cast<LONG>(sides[0] + (sides[2] / 2)),
              static_cast<LONG>(sides[1] + (sides[3] / 2))};
    *has_one = sides[2] > 0 ? TRUE : FALSE;
    return S_OK;
  }

  Remote remote;
  Json cache;
};

}  // namespace

void store(const Json& value, PROPERTYID id, VARIANT* out) {
  if (value.is_boolean()) VariantCopy(out, &std::make_unique<win::Variant>(value.get<bool>())->raw);
  if (value.is_string())
    VariantCopy(out, &std::make_unique<win::Variant>(value.get<std::string>())->raw);
  if (value.is_number_integer())
    VariantCopy(out, &std::make_unique<win::Variant>(value.get<int>())->raw);
  if (id == UIA_RuntimeIdPropertyId)
    VariantCopy(out, &std::make_unique<win::Variant>(value.get<std::vector<int>>())->raw);
  if (value.is_number_float()) {
    out->vt = VT_R8;
    out->dblVal = value;
  }
  if (id == UIA_BoundingRectanglePropertyId) {
    out->vt = VT_R8 | VT_ARRAY;
    out->parray = SafeArrayCreateVector(VT_R8, 0, 4);
    for (LONG index = 0; index < 4; ++index) {
      double side = value[static_cast<std::size_t>(index)];
      SafeArrayPutElement(out->parray, &index, &side);
    }
  }
  // The reserved "not supported" value is an object, and the caller must release it.
  if (value.is_null()) {
    out->vt = VT_UNKNOWN;
    out->punkVal = new Condition(nullptr);
  }
}

IUIAutomationElement* make_element(DWORD pid, const Json& cache) {
  return cache.is_null() ? nullptr : new Element(pid, cache);
}

const Remote& remote_of(IUIAutomationElement* element) {
  return static_cast<Element*>(element)->remote;
}

}  // namespace deskhand::simulated
