// Loads a system library when one of its functions is first called, so that commands that do not
// need the library start faster.
#pragma once

#include "base/format.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

template <typename Function>
Function* load_function(const char* library, const char* name) {
  HMODULE module = LoadLibraryExA(library, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  const FARPROC address = module == nullptr ? nullptr : GetProcAddress(module, name);
  if (address == nullptr)
    throw Error(Code::Unsupported, formatted("this needs {} from {}", name, library));
  return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(address));
}

/// Evaluates to the function `name` of `library`. The function is looked up only once, because the
/// lookup resets the thread's last error.
#define DELAYED(library, name)                                                          \
  [] {                                                                                  \
    static auto* const function = win::load_function<decltype(::name)>(library, #name); \
    return function;                                                                    \
  }()

}  // namespace deskhand::win
