#include "golden/windows/uia/replay.hpp"

#include <algorithm>
#include <span>

#include "golden/windows/uia_properties.hpp"
#include "platform/windows/accessibility/uia/tree.hpp"
#include "simulated_uia/object.hpp"

HRESULT deskhand::simulated::not_simulated(const char* method) {
  ADD_FAILURE() << "A recording cannot answer " << method;
  return E_NOTIMPL;
}

namespace deskhand::test {
namespace {

using simulated::Object;
/// A recorded node, followed by its later siblings.
using Siblings = std::span<const RecordedNode>;

/// Recorded handles are small numbers. This offset keeps them from naming any live window.
constexpr int handle_offset = 0x7FFE0000;

template <typename Result, typename Value>
HRESULT succeed_with(Result** out, Value value) {
  *out = value;
  return S_OK;
}

/// Returns null for an empty span.
IUIAutomationElement* first_element_of(Siblings nodes);

void store_in_variant(const Json& value, VARIANT& out) {
  if (value.is_boolean()) {
    out.vt = VT_BOOL;
    out.boolVal = value.get<bool>() ? VARIANT_TRUE : VARIANT_FALSE;
  } else if (value.is_number_integer()) {
    out.vt = VT_I4;
    out.lVal = value.get<LONG>();
  } else if (value.is_number()) {
    out.vt = VT_R8;
    out.dblVal = value.get<double>();
  } else if (value.is_string()) {
    out.vt = VT_BSTR;
    out.bstrVal = win::bstr_of(value.get<std::string>()).release();
  } else if (value.is_array()) {
    out.vt = VT_R8 | VT_ARRAY;
    out.parray = SafeArrayCreateVector(VT_R8, 0, static_cast<ULONG>(value.size()));
    LONG index = 0;
    for (double number : value.get<std::vector<double>>()) {
      SafeArrayPutElement(out.parray, &index, &number);
      ++index;
    }
  }
}

Json recorded_property(const RecordedNode& node, PROPERTYID id) {
  if (id == UIA_ControlTypePropertyId) return UIA_ButtonControlTypeId + static_cast<int>(node.role);
  for (const auto& [known, name] : recorded_properties) {
    if (known != id) continue;
    const Json value = node.fields.value(name, Json());
    const bool is_handle =
        id == UIA_NativeWindowHandlePropertyId && value.is_number() && value != 0;
    return is_handle ? Json(handle_offset + value.get<int>()) : value;
  }
  ADD_FAILURE() << "Add the property " << id << " to recorded_properties, and record again";
  return {};
}

Siblings first_partial_descendant(const RecordedNode& node) {
  for (Siblings rest = node.children; !rest.empty(); rest = rest.subspan(1)) {
    if (rest.front().fields.contains("Partial")) return rest;
    if (const Siblings found = first_partial_descendant(rest.front()); !found.empty()) return found;
  }
  return {};
}

struct ReplayedArray final : Object<IUIAutomationElementArray> {
  explicit ReplayedArray(Siblings all) : nodes(all) {}
  HRESULT STDMETHODCALLTYPE get_Length(int* out) override {
    *out = static_cast<int>(nodes.size());
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE GetElement(int index, IUIAutomationElement** out) override {
    return succeed_with(out, first_element_of(nodes.subspan(static_cast<std::size_t>(index))));
  }

  Siblings nodes;
};

struct ReplayedTextRange final : Object<IUIAutomationTextRange> {
  explicit ReplayedTextRange(std::string whole) : text(std::move(whole)) {}
  HRESULT STDMETHODCALLTYPE GetText(int /*max_length*/, BSTR* out) override {
    return succeed_with(out, win::bstr_of(text).release());
  }

  std::string text;
};

struct ReplayedText final : Object<IUIAutomationTextPattern> {
  explicit ReplayedText(std::string whole) : text(std::move(whole)) {}
  HRESULT STDMETHODCALLTYPE get_DocumentRange(IUIAutomationTextRange** out) override {
    return succeed_with(out, new ReplayedTextRange(text));
  }
  /// A recording has no selection.
  HRESULT STDMETHODCALLTYPE GetSelection(IUIAutomationTextRangeArray** out) override {
    *out = nullptr;
    return S_OK;
  }

  std::string text;
};

struct ReplayedSelection final : Object<IUIAutomationSelectionPattern> {
  explicit ReplayedSelection(const std::string& name) { item.fields["Name"] = name; }
  HRESULT STDMETHODCALLTYPE GetCurrentSelection(IUIAutomationElementArray** out) override {
    return succeed_with(out, new ReplayedArray({&item, 1}));
  }

  RecordedNode item;
};

struct ReplayedElement final : Object<IUIAutomationElement> {
  explicit ReplayedElement(Siblings from) : siblings(from), node(from.front()) {}

  HRESULT STDMETHODCALLTYPE GetCachedPropertyValueEx(PROPERTYID id, BOOL /*ignore_default*/,
                                                     VARIANT* out) override {
    store_in_variant(recorded_property(node, id), *out);
    return S_OK;
  }

  HRESULT STDMETHODCALLTYPE GetCachedChildren(IUIAutomationElementArray** out) override {
    const HRESULT result = node.fields.value("ChildrenError", S_OK);
    *out = FAILED(result) || node.children.empty() ? nullptr : new ReplayedArray(node.children);
    return result;
  }

  HRESULT STDMETHODCALLTYPE BuildUpdatedCache(IUIAutomationCacheRequest* /*request*/,
                                              IUIAutomationElement** out) override {
    return succeed_with(out, first_element_of(siblings));
  }

  /// The reader searches descendants only for big containers, and children only to jump to the rows
  /// on screen. A recording needs no jump, because it holds no other rows.
  HRESULT STDMETHODCALLTYPE FindFirstBuildCache(TreeScope scope, IUIAutomationCondition* /*wanted*/,
                                                IUIAutomationCacheRequest* /*request*/,
                                                IUIAutomationElement** out) override {
    return succeed_with(out, scope == TreeScope_Descendants
                                 ? first_element_of(first_partial_descendant(node))
                                 : nullptr);
  }

  /// The reader takes only the children that it has asked for.
  HRESULT STDMETHODCALLTYPE FindAllBuildCache(TreeScope /*scope*/,
                                              IUIAutomationCondition* /*wanted*/,
                                              IUIAutomationCacheRequest* /*request*/,
                                              IUIAutomationElementArray** out) override {
    return succeed_with(out, new ReplayedArray(node.children));
  }

  HRESULT STDMETHODCALLTYPE GetCurrentPattern(PATTERNID id, IUnknown** out) override {
    *out = nullptr;
    if (id == UIA_TextPatternId && node.fields.contains("DocumentText"))
      *out = new ReplayedText(node.fields["DocumentText"].get<std::string>());
    if (id == UIA_SelectionPatternId && node.fields.contains("SelectedName"))
      *out = new ReplayedSelection(node.fields["SelectedName"].get<std::string>());
    return S_OK;
  }

  Siblings siblings;
  const RecordedNode& node;
};

IUIAutomationElement* first_element_of(Siblings nodes) {
  return nodes.empty() ? nullptr : new ReplayedElement(nodes);
}

struct ReplayedWalker final : Object<IUIAutomationTreeWalker> {
  HRESULT STDMETHODCALLTYPE GetFirstChildElementBuildCache(IUIAutomationElement* from,
                                                           IUIAutomationCacheRequest* /*request*/,
                                                           IUIAutomationElement** out) override {
    return succeed_with(out, first_element_of(static_cast<ReplayedElement*>(from)->node.children));
  }
  HRESULT STDMETHODCALLTYPE GetNextSiblingElementBuildCache(IUIAutomationElement* from,
                                                            IUIAutomationCacheRequest* /*request*/,
                                                            IUIAutomationElement** out) override {
    return succeed_with(out,
                        first_element_of(static_cast<ReplayedElement*>(from)->siblings.subspan(1)));
  }
};

struct ReplayedCore final : Object<IUIAutomation2> {
  using Condition = IUIAutomationCondition;

  explicit ReplayedCore(const RecordedNode& window) : root(&window, 1) {}

  HRESULT STDMETHODCALLTYPE ElementFromHandleBuildCache(UIA_HWND /*window*/,
                                                        IUIAutomationCacheRequest* /*request*/,
                                                        IUIAutomationElement** out) override {
    return succeed_with(out, first_element_of(root));
  }
  HRESULT STDMETHODCALLTYPE get_ControlViewWalker(IUIAutomationTreeWalker** out) override {
    return succeed_with(out, new ReplayedWalker);
  }
  // `FindFirstBuildCache` does not look at its condition, so conditions are empty objects.
  HRESULT STDMETHODCALLTYPE CreatePropertyCondition(PROPERTYID, VARIANT, Condition** out) override {
    return succeed_with(out, new Object<Condition>);
  }
  HRESULT STDMETHODCALLTYPE CreateAndCondition(Condition*, Condition*, Condition** out) override {
    return succeed_with(out, new Object<Condition>);
  }
  HRESULT STDMETHODCALLTYPE CreateOrCondition(Condition*, Condition*, Condition** out) override {
    return succeed_with(out, new Object<Condition>);
  }
  HRESULT STDMETHODCALLTYPE CreateNotCondition(Condition*, Condition** out) override {
    return succeed_with(out, new Object<Condition>);
  }

  Siblings root;
};

}  // namespace

Tree read_uia_recording(const RecordedNode& root, const ReadRequest& request) {
  win::Automation automation;
  automation.core.reset(new ReplayedCore(root));
  for (auto* cache_request : {&automation.element_alone, &automation.with_children,
                              &automation.with_subtree, &automation.texts_alone})
    cache_request->reset(new Object<IUIAutomationCacheRequest>);
  win::Heartbeat heartbeat;
  win::UiaTree uia;
  win::read_through_uia(uia, automation, win::window_of(handle_offset + 1), request, heartbeat,
                        std::chrono::hours{1});
  uia.root.node.name = root.fields.value("Title", "");
  Tree tree = win::tree_of(std::move(uia.root), request);
  tree.cut_short = tree.cut_short || uia.cut_short;
  return tree;
}

}  // namespace deskhand::test
