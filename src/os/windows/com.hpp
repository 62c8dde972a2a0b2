// Owners for COM's interfaces, strings and variants.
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

/// Null if `object` is, or lacks the interface.
template <typename Interface>
Com<Interface> query(IUnknown* object) {
  void* found = nullptr;
  if (object != nullptr) object->QueryInterface(__uuidof(Interface), &found);
  return Com<Interface>(static_cast<Interface*>(found));
}

void free_string(BSTR text);
using Bstr = Handle<OLECHAR, free_string>;
Bstr bstr_of(std::string_view text);
/// A null string is an empty one.
std::string text_of(BSTR text);

/// What a variant holds. Integers and reals are both numbers, and any other type is nothing.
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
