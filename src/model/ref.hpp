// The numbers by which callers name controls (`e12`) and windows (`w3`).
#pragma once

#include <cstdint>
#include <string>

namespace deskhand {

/// Numbers start at 1; 0 means that none was issued.
template <char prefix>
struct Ref {
  std::uint64_t number = 0;

  explicit operator bool() const { return number != 0; }
  std::string text() const { return prefix + std::to_string(number); }
  bool operator==(const Ref&) const = default;
};

using ElementRef = Ref<'e'>;
using WindowRef = Ref<'w'>;

}  // namespace deskhand
