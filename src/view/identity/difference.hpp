// Compares a control's fingerprint with its earlier fingerprint.
#pragma once

#include <cstdint>

#include "view/identity/fingerprint.hpp"

namespace deskhand {

/// The gravest way in which a control's identity has changed. Later values are graver.
enum class Difference : std::uint8_t {
  None,
  // After the next three differences the control keeps its ref, and printing it confirms the ref.
  /// Only numbers differ, which may be counters that run by themselves.
  Numbers,
  Headings,
  Surroundings,
  // After the remaining differences the control gets a new ref.
  /// A field's value has changed together with the selected row, the window's title or the first
  /// field of its form.
  Subject,
  Question,
  /// A field has another label, or is on another page.
  Label,
  Record,
};

/// Returns whether the first field of the control's form has gone from one value to another.
bool has_other_form_key(const Fingerprint& earlier, const Fingerprint& now);

/// A button's new name is no difference, unless only a number in the name has changed.
Difference difference_between(const Fingerprint& earlier, const Fingerprint& now);

/// Returns a bit for each of the control's identifying texts in which numbers differ.
unsigned changed_numbers(const Fingerprint& earlier, const Fingerprint& now);

}  // namespace deskhand
