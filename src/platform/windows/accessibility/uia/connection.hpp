// The connection to UI Automation, and access to an element's cached properties. Everything in this
// header must be called inside a `Job`.
#pragma once

#include <map>
#include <memory>

#include "base/deadline.hpp"
#include "model/role.hpp"
#include "os/windows/com.hpp"
#include "platform/windows/window_handle.hpp"

// After windows.h.
#include <uiautomation.h>

namespace deskhand::win {

/// Connecting can be slow, because the first use loads UI Automation.
inline constexpr Duration time_to_connect{10'000};
/// A request can be slow, because it may fetch thousands of elements.
inline constexpr Duration time_for_request{5000};

using UiaElement = Com<IUIAutomationElement>;

struct Automation {
  static std::shared_ptr<Automation> open();

  Com<IUIAutomation> core;
  bool has_timeouts = false;
  /// The three requests ask for the same properties. The last two are null if the core does not
  /// support their scope, as on Wine.
  Com<IUIAutomationCacheRequest> element_alone;
  Com<IUIAutomationCacheRequest> with_children;
  Com<IUIAutomationCacheRequest> with_subtree;
  /// This request is `with_subtree` without the elements that are off screen. It may be null too.
  Com<IUIAutomationCacheRequest> on_screen_subtree;
  /// This request also takes the elements that the control view leaves out.
  Com<IUIAutomationCacheRequest> raw_subtree;
  /// This request asks only for one element's name and value.
  Com<IUIAutomationCacheRequest> texts_alone;
  /// This request asks only for the two further properties that can describe an element.
  Com<IUIAutomationCacheRequest> descriptions;
};

/// Throws if `result` is a failure: `unresponsive` for a timeout, `stale_ref` for an element that
/// no longer exists, and a system error otherwise.
void check(HRESULT result, std::string_view what,
           std::source_location where = std::source_location::current());
/// Returns whether `result` means that the element or its program no longer exists.
bool has_gone(HRESULT result);

/// Returns the error for UIA_E_INVALIDOPERATION, which .NET also gives through MSAA.
Error refused_in_this_state();
/// Compares with a UIA_E_ code, which the headers define as an unsigned number.
inline bool is_code(HRESULT result, unsigned long code) {
  return result == static_cast<HRESULT>(code);
}

/// Returns null if the element does not have the pattern. UI Automation does not treat that as an
/// error.
template <typename Pattern>
Com<Pattern> pattern_of(IUIAutomationElement* element, PATTERNID id) {
  Com<IUnknown> pattern;
  const HRESULT result = element->GetCurrentPattern(id, out(pattern));
  if (!is_code(result, UIA_E_NOTSUPPORTED) && result != E_NOTIMPL)
    check(result, "ask for a pattern");
  return query<Pattern>(pattern.get());
}

/// `array` may be null, because a call that finds no element can succeed without an array. Throws
/// if the array does not give an element.
std::vector<UiaElement> elements_of(IUIAutomationElementArray* array);

/// Reads the properties in an element's cache. It makes no call into the element's program.
class CachedProperties {
 public:
  explicit CachedProperties(IUIAutomationElement* element) : element_(element) {}

  /// Returns nothing if the provider gave no value. UI Automation's default values are not used,
  /// because the defaults for a pattern that is absent look like real values.
  template <typename Value>
  std::optional<Value> get(PROPERTYID id) const {
    Variant value;
    if (FAILED(element_->GetCachedPropertyValueEx(id, TRUE, &value.raw))) return std::nullopt;
    VariantValue contents = value.contents();
    return std::holds_alternative<Value>(contents)
               ? std::optional(std::get<Value>(std::move(contents)))
               : std::nullopt;
  }

  bool is(PROPERTYID id) const { return get<bool>(id).value_or(false); }
  int integer(PROPERTYID id, int otherwise = 0) const {
    return static_cast<int>(get<double>(id).value_or(otherwise));
  }
  std::string text(PROPERTYID id) const { return get<std::string>(id).value_or(""); }

  Role role() const;
  HWND handle() const {
    return window_of(static_cast<std::uint32_t>(integer(UIA_NativeWindowHandlePropertyId)));
  }
  std::vector<int> runtime_id() const;
  std::optional<Rect> bounds() const;

 private:
  IUIAutomationElement* element_;
};

}  // namespace deskhand::win
