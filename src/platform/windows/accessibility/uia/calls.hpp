// Builds the pattern calls that are prepared first, and are made later in a job of their own.
#pragma once

#include <oleacc.h>

#include <functional>

#include "model/refusals.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

template <typename Pattern, typename Call>
std::function<HRESULT()> call_on(IUIAutomationElement* element, PATTERNID id, const Call& call) {
  const std::shared_ptr<Pattern> pattern = pattern_of<Pattern>(element, id);
  if (!pattern) throw program_refused("offers no action for this control");
  return [pattern, call] { return call(*pattern); };
}

/// Returns a call that makes the second call only if the first call has succeeded.
inline std::function<HRESULT()> in_sequence(std::function<HRESULT()> first,
                                            std::function<HRESULT()> second) {
  return [first = std::move(first), second = std::move(second)] {
    const HRESULT result = first();
    return FAILED(result) ? result : second();
  };
}

inline std::function<HRESULT()> default_action_call(IUIAutomationElement* element) {
  return call_on<IUIAutomationLegacyIAccessiblePattern>(
      element, UIA_LegacyIAccessiblePatternId,
      [](auto& legacy) { return legacy.DoDefaultAction(); });
}

inline std::function<HRESULT()> legacy_select_call(IUIAutomationElement* element, long flags) {
  return call_on<IUIAutomationLegacyIAccessiblePattern>(
      element, UIA_LegacyIAccessiblePatternId,
      [flags](auto& legacy) { return legacy.Select(flags); });
}

inline std::function<HRESULT()> invoke_call(IUIAutomationElement* element) {
  if (!CachedProperties(element).is(UIA_IsInvokePatternAvailablePropertyId))
    return default_action_call(element);
  return call_on<IUIAutomationInvokePattern>(element, UIA_InvokePatternId,
                                             [](auto& button) { return button.Invoke(); });
}

}  // namespace deskhand::win
