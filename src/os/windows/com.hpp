// Types that own COM interfaces, strings and variants, and release them at the end of their scope.
#pragma once

#include <variant>
#include <vector>

#include "os/windows/win32.hpp"

namespace deskhand::win {

inline void release(IUnknown* object) { object->Release(); }
template <typename Interface>
using Com = Handle<Interface, release>;

template <typename Interface>
Com<Interface> share(Interface* object) {
  if (object != nullptr) object->AddRef();
  return Com<Interface>(object);
}

/// Returns null if `object` is null or does not have the interface.
template <typename Interface>
Com<Interface> query(IUnknown* object) {
  void* found = nullptr;
  if (object != nullptr) object->QueryInterface(__uuidof(Interface), &found);
  return Com<Interface>(static_cast<Interface*>(found));
}

void free_string(BSTR text);
using Bstr = Handle<OLECHAR, free_string>;
Bstr bstr_of(std::string_view text);
/// Returns the text as UTF-8. A null string counts as an empty string.
std::string text_of(BSTR text);

/// The contents of a VARIANT. Both integers and reals become `double`, and a type that is not
/// listed here becomes `std::monostate`.
using VariantValue = std::variant<std::monostate, bool, double, std::string, std::vector<double>>;

struct Variant {
  Variant() = default;
  explicit Variant(bool truth);
  explicit Variant(int number);
  explicit Variant(const std::string& text);
  explicit Variant(const std::vector<int>& numbers);
  Variant(const Variant&) = delete;
  Variant& operator=(const Variant&) = delete;
  ~Variant() { VariantClear(&raw); }

  VariantValue contents() const;

  VARIANT raw{};
};

}  // namespace deskhand::win
