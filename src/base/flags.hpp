// A set of enum values, stored as one bit for each value. The enum's values must be below 64.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace deskhand {

template <typename Enum>
class Flags {
 public:
  constexpr Flags() = default;
  constexpr Flags(std::initializer_list<Enum> values) {
    for (const Enum value : values) set(value);
  }
  static constexpr Flags from_bits(std::uint64_t bits) {
    Flags flags;
    flags.bits_ = bits;
    return flags;
  }

  constexpr bool has(Enum value) const { return (bits_ & bit(value)) != 0; }
  constexpr bool has_any(Flags others) const { return (bits_ & others.bits_) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr std::uint64_t bits() const { return bits_; }
  constexpr void set(Enum value, bool on = true) {
    bits_ = on ? bits_ | bit(value) : bits_ & ~bit(value);
  }
  constexpr Flags without(Flags others) const { return from_bits(bits_ & ~others.bits_); }
  constexpr bool operator==(const Flags&) const = default;

 private:
  static constexpr std::uint64_t bit(Enum value) {
    return std::uint64_t{1} << static_cast<unsigned>(value);
  }
  std::uint64_t bits_ = 0;
};

}  // namespace deskhand
