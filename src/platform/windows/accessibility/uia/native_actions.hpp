// The native actions of an element, beyond the standard actions. Everything here must run inside a
// `Job`.
#pragma once

#include <functional>

#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

struct NativeCall {
  std::string name;
  std::function<HRESULT()> call;
};

/// The calls use `element`, which must outlive them.
std::vector<NativeCall> native_calls_of(IUIAutomationElement* element);

}  // namespace deskhand::win
