// Refs, which are the numbers by which callers name controls (`e12`) and windows (`w3`).
#pragma once

#include <cstdint>
#include <string>

namespace deskhand {

/// The numbers start at 1. The number 0 means that no ref was issued.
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
