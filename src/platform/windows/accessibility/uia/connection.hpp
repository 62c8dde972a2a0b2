// The connection to UI Automation, and an element's cached properties. All that is declared here
// runs inside a `Job`.
#pragma once

#include <map>
#include <memory>

#include "base/deadline.hpp"
#include "model/role.hpp"
#include "os/windows/com.hpp"

// After windows.h.
#include <uiautomation.h>

namespace deskhand::win {

/// The first use loads UI Automation.
inline constexpr Duration time_to_connect{10'000};
/// One request may fetch thousands of elements.
inline constexpr Duration time_for_request{5000};

using UiaElement = Com<IUIAutomationElement>;

struct Automation {
  static std::shared_ptr<Automation> open();

  Com<IUIAutomation> core;
  bool has_timeouts = false;
  /// Each has the same properties. The last two are null where the core has no such scope.
  Com<IUIAutomationCacheRequest> element_alone;
  Com<IUIAutomationCacheRequest> with_children;
  Com<IUIAutomationCacheRequest> with_subtree;
};

/// Throws for a failure: `unresponsive` for a timeout, and `stale_ref` for what has gone.
void check(HRESULT result, std::string_view what,
           std::source_location where = std::source_location::current());
bool has_gone(HRESULT result);
/// The headers give UI Automation's codes as unsigned numbers.
inline bool is_code(HRESULT result, unsigned long code) {
  return result == static_cast<HRESULT>(code);
}

/// A success may come with no array.
std::vector<UiaElement> elements_in(IUIAutomationElementArray* array);

/// Null where the element does not have the pattern, which is not an error to UI Automation.
template <typename Pattern>
Com<Pattern> pattern_of(IUIAutomationElement* element, PATTERNID id) {
  Com<IUnknown> pattern;
  const HRESULT result = element->GetCurrentPattern(id, out(pattern));
  if (!is_code(result, UIA_E_NOTSUPPORTED) && result != E_NOTIMPL)
    check(result, "ask for a pattern");
  return query<Pattern>(pattern.get());
}

/// Reads an element's cache, which costs no call into its program.
class CachedProperties {
 public:
  explicit CachedProperties(IUIAutomationElement* element) : element_(element) {}

  /// Nothing where the provider gives none: the defaults of absent patterns look plausible.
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
