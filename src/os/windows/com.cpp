#include "os/windows/com.hpp"

#include <cmath>

namespace deskhand::win {
namespace {

template <typename Number>
std::vector<double> numbers_in(SAFEARRAY* array) {
  std::vector<double> numbers;
  LONG index = 0;
  LONG last = -1;
  if (array == nullptr || SafeArrayGetDim(array) != 1) return numbers;
  SafeArrayGetLBound(array, 1, &index);
  SafeArrayGetUBound(array, 1, &last);
  for (Number number{}; index <= last && SUCCEEDED(SafeArrayGetElement(array, &index, &number));
       ++index)
    numbers.push_back(number);
  return numbers;
}

}  // namespace

void free_string(BSTR text) { SysFreeString(text); }

Bstr bstr_of(std::string_view text) {
  const std::wstring units = wide(text);
  return Bstr(SysAllocStringLen(units.data(), static_cast<UINT>(units.size())));
}

std::string text_of(BSTR text) { return text == nullptr ? "" : narrow({text, SysStringLen(text)}); }

Variant::Variant(bool truth) {
  raw.vt = VT_BOOL;
  raw.boolVal = truth ? VARIANT_TRUE : VARIANT_FALSE;
}

Variant::Variant(int number) {
  raw.vt = VT_I4;
  raw.lVal = number;
}

Variant::Variant(const std::string& text) {
  raw.vt = VT_BSTR;
  raw.bstrVal = bstr_of(text).release();
}

Variant::Variant(const std::vector<int>& numbers) {
  raw.vt = VT_I4 | VT_ARRAY;
  raw.parray = SafeArrayCreateVector(VT_I4, 0, static_cast<ULONG>(numbers.size()));
  LONG index = 0;
  for (int number : numbers) {
    SafeArrayPutElement(raw.parray, &index, &number);
    ++index;
  }
}

VariantValue Variant::contents() const {
  switch (raw.vt) {
    case VT_BOOL: return raw.boolVal != VARIANT_FALSE;
    case VT_I4: return static_cast<double>(raw.lVal);
    case VT_R8: return std::isfinite(raw.dblVal) ? VariantValue(raw.dblVal) : VariantValue();
    case VT_BSTR: return text_of(raw.bstrVal);
    case VT_I4 | VT_ARRAY: return numbers_in<int>(raw.parray);
    case VT_R8 | VT_ARRAY: return numbers_in<double>(raw.parray);
    default: return {};
  }
}

}  // namespace deskhand::win
