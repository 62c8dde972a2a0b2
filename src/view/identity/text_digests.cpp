#include "view/identity/text_digests.hpp"

namespace deskhand {
namespace {

constexpr unsigned part_bits = 64 / text_part_count;
constexpr Digest part_mask = (Digest{1} << part_bits) - 1;

}  // namespace

void TextDigester::add(std::string_view exact, std::string_view steady, std::string_view wording) {
  is_empty_ = false;
  exact_.add(exact);
  steady_.add(steady);
  wording_.add(wording);
  if (steady == wording) return;
  // Further texts share the parts of the first texts.
  const unsigned shift = (part_count_++ % text_part_count) * part_bits;
  parts_ ^= (Hasher().add(steady).add(part_count_).digest() & part_mask) << shift;
}

TextDigests TextDigester::digests() const {
  if (is_empty_) return {};
  return {exact_.digest(), steady_.digest(), wording_.digest(), parts_};
}

Likeness likeness_of(const TextDigests& one, const TextDigests& other) {
  if (one.exact == other.exact || one.steady == other.steady) return Likeness::Same;
  return one.wording == other.wording && one.parts != other.parts ? Likeness::OtherNumbers
                                                                  : Likeness::Different;
}

unsigned changed_parts(const TextDigests& one, const TextDigests& other) {
  if (likeness_of(one, other) == Likeness::Same) return 0;
  unsigned changed = 0;
  for (unsigned part = 0; part < text_part_count; ++part) {
    if ((((one.parts ^ other.parts) >> (part * part_bits)) & part_mask) != 0) changed |= 1U << part;
  }
  return changed;
}

}  // namespace deskhand
