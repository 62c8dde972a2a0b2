// Folds the long runs of lines that show no text and differ only in their refs, such as the
// swatches of a palette.
#pragma once

#include <vector>

#include "model/element.hpp"

namespace deskhand {

/// Keeps the first two elements of each long run, and counts the others in `Element::folded`. An
/// element that has another state, such as the selected swatch, ends a run.
void fold_look_alikes(std::vector<Element>& elements);

}  // namespace deskhand
