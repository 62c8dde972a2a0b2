// The 64-bit FNV-1a hash. Stored refs contain its digests, so the algorithm must not change.
#pragma once

#include <cstdint>
#include <string_view>

namespace deskhand {

using Digest = std::uint64_t;

class Hasher {
 public:
  /// Adds the text and then its length, so that ("ab", "c") and ("a", "bc") give different digests.
  constexpr Hasher& add(std::string_view text) {
    for (const char byte : text) mix(static_cast<unsigned char>(byte));
    return add(text.size());
  }
  constexpr Hasher& add(std::uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8) mix((number >> shift) & 0xFFU);
    return *this;
  }
  constexpr Digest digest() const { return state_; }

 private:
  constexpr void mix(std::uint64_t byte) { state_ = (state_ ^ byte) * 0x100000001B3ULL; }
  Digest state_ = 0xCBF29CE484222325ULL;
};

}  // namespace deskhand
