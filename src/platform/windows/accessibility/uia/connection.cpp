#include "platform/windows/accessibility/uia/connection.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <span>

#include "base/format.hpp"
#include "platform/windows/accessibility/uia/fetch/conditions.hpp"

namespace deskhand::win {
namespace {

constexpr auto cached_properties =
    std::to_array<PROPERTYID>({UIA_RuntimeIdPropertyId,
                               UIA_ControlTypePropertyId,
                               UIA_NamePropertyId,
                               UIA_AutomationIdPropertyId,
                               UIA_FrameworkIdPropertyId,
                               UIA_ClassNamePropertyId,
                               UIA_HelpTextPropertyId,
                               UIA_BoundingRectanglePropertyId,
                               UIA_NativeWindowHandlePropertyId,
                               UIA_IsEnabledPropertyId,
                               UIA_IsOffscreenPropertyId,
                               UIA_HasKeyboardFocusPropertyId,
                               UIA_IsKeyboardFocusablePropertyId,
                               UIA_IsPasswordPropertyId,
                               UIA_IsRequiredForFormPropertyId,
                               UIA_SizeOfSetPropertyId,
                               UIA_IsDialogPropertyId,
                               UIA_IsInvokePatternAvailablePropertyId,
                               UIA_LegacyIAccessibleDefaultActionPropertyId,
                               UIA_LegacyIAccessibleStatePropertyId,
                               UIA_IsValuePatternAvailablePropertyId,
                               UIA_ValueValuePropertyId,
                               UIA_ValueIsReadOnlyPropertyId,
                               UIA_IsRangeValuePatternAvailablePropertyId,
                               UIA_RangeValueValuePropertyId,
                               UIA_RangeValueIsReadOnlyPropertyId,
                               UIA_RangeValueMinimumPropertyId,
                               UIA_RangeValueMaximumPropertyId,
                               UIA_IsTogglePatternAvailablePropertyId,
                               UIA_ToggleToggleStatePropertyId,
                               UIA_IsExpandCollapsePatternAvailablePropertyId,
                               UIA_ExpandCollapseExpandCollapseStatePropertyId,
                               UIA_IsSelectionItemPatternAvailablePropertyId,
                               UIA_SelectionItemIsSelectedPropertyId,
                               UIA_IsSelectionPatternAvailablePropertyId,
                               UIA_ScrollVerticallyScrollablePropertyId,
                               UIA_ScrollHorizontallyScrollablePropertyId,
                               UIA_ScrollVerticalViewSizePropertyId,
                               UIA_ScrollVerticalScrollPercentPropertyId,
                               UIA_IsTextPatternAvailablePropertyId,
                               UIA_IsGridPatternAvailablePropertyId,
                               UIA_GridRowCountPropertyId,
                               UIA_GridColumnCountPropertyId,
                               UIA_GridItemRowPropertyId,
                               UIA_GridItemColumnPropertyId,
                               UIA_PositionInSetPropertyId,
                               UIA_AcceleratorKeyPropertyId,
                               UIA_IsItemContainerPatternAvailablePropertyId,
                               UIA_WindowIsModalPropertyId});

Com<IUIAutomationCacheRequest> cache_request(
    IUIAutomation& core, int scope, std::span<const PROPERTYID> properties = cached_properties) {
  Com<IUIAutomationCacheRequest> request;
  check(core.CreateCacheRequest(out(request)), "make a cache request");
  // The result is ignored. A version of Windows that does not know a property refuses it here, and
  // later returns no value for it.
  for (const PROPERTYID id : properties) request->AddProperty(id);
  if (FAILED(request->put_TreeScope(static_cast<TreeScope>(scope)))) request.reset();
  return request;
}

}  // namespace

std::shared_ptr<Automation> Automation::open() {
  // UI Automation's first calls fail if several threads make them at the same time.
  static std::mutex first_calls;
  const std::scoped_lock lock(first_calls);
  auto self = std::make_shared<Automation>();
  void* created = nullptr;
  // Only CUIAutomation8 has timeouts. The older class waits a minute for a frozen window.
  check(CoCreateInstance(__uuidof(CUIAutomation8), nullptr, CLSCTX_INPROC_SERVER,
                         __uuidof(IUIAutomation), &created),
        "start UI Automation");
  self->core.reset(static_cast<IUIAutomation*>(created));
  if (const auto timed = query<IUIAutomation2>(self->core.get())) {
    const auto limit = static_cast<DWORD>(time_for_request.count());
    self->has_timeouts = SUCCEEDED(timed->put_ConnectionTimeout(limit)) &&
                         SUCCEEDED(timed->put_TransactionTimeout(limit));
    // Without this, most pattern calls first move the focus to their element.
    timed->put_AutoSetFocus(FALSE);
  }
  self->element_alone = cache_request(*self->core, TreeScope_Element);
  self->with_children = cache_request(*self->core, TreeScope_Element | TreeScope_Children);
  self->with_subtree = cache_request(*self->core, TreeScope_Subtree);
  self->raw_subtree = cache_request(*self->core, TreeScope_Subtree);
  Com<IUIAutomationCondition> anything;
  self->core->CreateTrueCondition(out(anything));
  if (self->raw_subtree && (!anything || FAILED(self->raw_subtree->put_TreeFilter(anything.get()))))
    self->raw_subtree.reset();
  self->on_screen_subtree = cache_request(*self->core, TreeScope_Subtree);
  const Conditions is{*self->core};
  const UiaCondition on_screen = is.all_of(
      {is.equal(UIA_IsControlElementPropertyId, true), is.equal(UIA_IsOffscreenPropertyId, false)});
  if (self->on_screen_subtree &&
      (!on_screen || FAILED(self->on_screen_subtree->put_TreeFilter(on_screen.get()))))
    self->on_screen_subtree.reset();
  self->texts_alone =
      cache_request(*self->core, TreeScope_Element,
                    std::to_array<PROPERTYID>({UIA_NamePropertyId, UIA_ValueValuePropertyId}));
  self->descriptions =
      cache_request(*self->core, TreeScope_Element,
                    std::to_array<PROPERTYID>({UIA_FullDescriptionPropertyId,
                                               UIA_LegacyIAccessibleDescriptionPropertyId}));
  if (!self->element_alone) throw Error(Code::Unsupported, "UI Automation takes no cache request");
  return self;
}

bool has_gone(HRESULT result) {
  return is_code(result, UIA_E_ELEMENTNOTAVAILABLE) || result == RPC_E_DISCONNECTED ||
         result == RPC_E_SERVER_DIED || result == RPC_E_SERVER_DIED_DNE ||
         result == CO_E_OBJNOTCONNECTED || result == HRESULT_FROM_WIN32(RPC_S_SERVER_UNAVAILABLE) ||
         result == HRESULT_FROM_WIN32(RPC_S_CALL_FAILED);
}

Error refused_in_this_state() {
  return Error(Code::Failed, "the program does not allow this action in its present state",
               "look with `snapshot`: a field or a cell may hold a value that the program rejects")
      .after_delivery();
}

void check(HRESULT result, std::string_view what, std::source_location where) {
  if (SUCCEEDED(result)) return;
  if (is_code(result, UIA_E_TIMEOUT))
    throw Error(Code::Unresponsive, "the program is not responding",
                "try again once it has finished its work", where);
  if (has_gone(result))
    throw Error(Code::StaleRef, "the control has just gone", "take a fresh ref from `snapshot`",
                where);
  throw system_error(what, static_cast<DWORD>(result),
                     "`deskhand doctor --self-test` checks UI Automation", where);
}

std::vector<UiaElement> elements_of(IUIAutomationElementArray* array) {
  int count = 0;
  if (array != nullptr) check(array->get_Length(&count), "count elements");
  std::vector<UiaElement> elements(static_cast<std::size_t>(std::max(0, count)));
  for (int index = 0; UiaElement & element : elements)
    check(array->GetElement(index++, out(element)), "take an element");
  std::erase(elements, nullptr);
  return elements;
}

Role CachedProperties::role() const {
  const int index = integer(UIA_ControlTypePropertyId) - UIA_ButtonControlTypeId;
  return index >= 0 && index <= static_cast<int>(Role::AppBar) ? static_cast<Role>(index)
                                                               : Role::Custom;
}

std::vector<int> CachedProperties::runtime_id() const {
  std::vector<int> id;
  for (const double number :
       get<std::vector<double>>(UIA_RuntimeIdPropertyId).value_or(std::vector<double>()))
    id.push_back(static_cast<int>(number));
  return id;
}

std::optional<Rect> CachedProperties::bounds() const {
  // The four numbers are left, top, width and height. WPF reports infinities for an element that
  // has not been laid out.
  const auto sides = get<std::vector<double>>(UIA_BoundingRectanglePropertyId);
  if (!sides || sides->size() != 4 ||
      !std::ranges::all_of(*sides, [](double side) { return side > -1e9 && side < 1e9; }))
    return std::nullopt;
  const auto side = [&](std::size_t index) { return static_cast<int>((*sides)[index]); };
  const Rect rect{side(0), side(1), side(2), side(3)};
  return rect.empty() ? std::nullopt : std::optional(rect);
}

}  // namespace deskhand::win
