#include "view/identity/difference.hpp"

#include <algorithm>

namespace deskhand {
namespace {

Difference graded(const TextDigests& earlier, const TextDigests& now, Difference if_different) {
  switch (likeness_of(earlier, now)) {
    case Likeness::Same: return Difference::None;
    case Likeness::OtherNumbers: return Difference::Numbers;
    case Likeness::Different: break;
  }
  return if_different;
}

Difference difference_of_record(const Fingerprint& earlier, const Fingerprint& now) {
  if (earlier.is_plain_record == now.is_plain_record)
    return graded(earlier.record, now.record, Difference::Record);
  // A list of plain boxes is not recognised as a list while it has only one row.
  const Fingerprint& listed = now.is_plain_record ? now : earlier;
  const TextDigests& alone = now.is_plain_record ? earlier.beside : now.beside;
  const bool is_same = !alone.empty() && (likeness_of(listed.beside, alone) == Likeness::Same ||
                                          listed.record.exact == alone.exact);
  return is_same ? Difference::None : Difference::Record;
}

Difference difference_of_surroundings(const Fingerprint& earlier, const Fingerprint& now) {
  if (!earlier.record.empty() || !now.record.empty()) return Difference::None;
  if (earlier.value != now.value && earlier.subject != now.subject) return Difference::Subject;
  if (has_other_form_key(earlier, now))
    return earlier.value != now.value ? Difference::Subject : Difference::Surroundings;
  if (earlier.container != now.container) return Difference::Surroundings;
  return std::max(graded(earlier.beside, now.beside, Difference::Surroundings),
                  earlier.headings == now.headings ? Difference::None : Difference::Headings);
}

Difference difference_of_label(const Fingerprint& earlier, const Fingerprint& now) {
  if (earlier.page != 0 && now.page != 0 && earlier.page != now.page) return Difference::Label;
  if (earlier.label.empty() || now.label.empty()) return Difference::None;
  return graded(earlier.label, now.label, now.is_field ? Difference::Label : Difference::None);
}

}  // namespace

bool has_other_form_key(const Fingerprint& earlier, const Fingerprint& now) {
  const bool is_same_field = earlier.form_key >> 32U == now.form_key >> 32U;
  return is_same_field && earlier.form_key != now.form_key;
}

Difference difference_between(const Fingerprint& earlier, const Fingerprint& now) {
  if (earlier.dialog != now.dialog) return Difference::Record;
  return std::max({difference_of_record(earlier, now), difference_of_label(earlier, now),
                   graded(earlier.question, now.question, Difference::Question),
                   difference_of_surroundings(earlier, now)});
}

unsigned changed_numbers(const Fingerprint& earlier, const Fingerprint& now) {
  unsigned changed = 0;
  for (const auto texts :
       {&Fingerprint::record, &Fingerprint::question, &Fingerprint::label, &Fingerprint::beside}) {
    changed <<= text_part_count;
    if (likeness_of(earlier.*texts, now.*texts) == Likeness::OtherNumbers)
      changed |= changed_parts(earlier.*texts, now.*texts);
  }
  return changed;
}

}  // namespace deskhand
