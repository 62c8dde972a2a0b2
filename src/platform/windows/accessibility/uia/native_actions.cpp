#include "platform/windows/accessibility/uia/native_actions.hpp"

#include <algorithm>
#include <cmath>

#include "platform/windows/accessibility/action_names.hpp"
#include "platform/windows/accessibility/uia/calls.hpp"
#include "platform/windows/accessibility/uia/frameworks/frameworks.hpp"

namespace deskhand::win {
namespace {

/// UI Automation has no call for a step, so the number is set one small change away.
void add_steps(std::vector<NativeCall>& calls, IUIAutomationElement* element) {
  const CachedProperties properties(element);
  const auto number = properties.get<double>(UIA_RangeValueValuePropertyId);
  if (!number || properties.is(UIA_RangeValueIsReadOnlyPropertyId)) return;
  const std::shared_ptr<IUIAutomationRangeValuePattern> range =
      pattern_of<IUIAutomationRangeValuePattern>(element, UIA_RangeValuePatternId);
  double step = 0;
  if (!range || FAILED(range->get_CurrentSmallChange(&step)) || !std::isfinite(step) || step <= 0)
    return;
  const double lowest = properties.get<double>(UIA_RangeValueMinimumPropertyId).value_or(0);
  const double highest = properties.get<double>(UIA_RangeValueMaximumPropertyId).value_or(0);
  const auto add = [&](std::string_view name, double wanted) {
    if (lowest < highest) wanted = std::clamp(wanted, lowest, highest);
    calls.push_back({std::string(name), [range, wanted] { return range->SetValue(wanted); }});
  };
  add(increment_action, *number + step);
  add(decrement_action, *number - step);
}

}  // namespace

std::vector<NativeCall> native_calls_of(IUIAutomationElement* element) {
  const CachedProperties properties(element);
  std::vector<NativeCall> calls;
  // A row's or a cell's Invoke is no standard action, because it does what a double click does.
  if (properties.is(UIA_IsInvokePatternAvailablePropertyId))
    calls.push_back({"invoke", invoke_call(element)});
  add_steps(calls, element);
  const std::string legacy =
      action_name_of(properties.text(UIA_LegacyIAccessibleDefaultActionPropertyId));
  if (!legacy.empty() && legacy != "click-ancestor")
    calls.push_back({legacy, default_action_call(element)});
  if (const std::shared_ptr<IUIAutomationElement3> newer =
          shows_context_menus(properties) ? query<IUIAutomationElement3>(element) : nullptr)
    calls.push_back({std::string(show_menu_action), [newer] { return newer->ShowContextMenu(); }});
  return calls;
}

}  // namespace deskhand::win
