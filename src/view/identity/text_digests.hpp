// Digests of a few texts, which can be compared although numbers in the texts keep changing.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/hash.hpp"

namespace deskhand {

/// All four digests are 0 if there is no text.
struct TextDigests {
  Digest exact = 0;
  /// The numbers that are known to change by themselves are left out.
  Digest steady = 0;
  /// The numbers that may change by themselves are left out too.
  Digest wording = 0;
  /// Holds a short digest for each text that has numbers of the second kind. It shows which of
  /// those texts have changed.
  Digest parts = 0;

  bool empty() const { return exact == 0; }
  bool operator==(const TextDigests&) const = default;
};

class TextDigester {
 public:
  /// Takes one text in its three forms.
  void add(std::string_view exact, std::string_view steady, std::string_view wording);
  void add(std::string_view text) { add(text, text, text); }
  TextDigests digests() const;

 private:
  Hasher exact_;
  Hasher steady_;
  Hasher wording_;
  Digest parts_ = 0;
  unsigned part_count_ = 0;
  bool is_empty_ = true;
};

enum class Likeness : std::uint8_t { Same, OtherNumbers, Different };

Likeness likeness_of(const TextDigests& one, const TextDigests& other);

/// `changed_parts` uses this many bits of its result.
inline constexpr unsigned text_part_count = 4;

/// Returns a bit for each of the `parts` that differs. Returns 0 if the texts count as the same.
unsigned changed_parts(const TextDigests& one, const TextDigests& other);

}  // namespace deskhand
