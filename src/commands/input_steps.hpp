// Reads the steps of `input`, which have windeskctl's grammar and deskhand's targets.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/sequence.hpp"

namespace deskhand {

/// Selectors are looked for in `window`. Throws `bad_argument` or `too_large` for any fault.
std::vector<Step> parse_steps(const std::string& text, const std::optional<WindowTarget>& window);

}  // namespace deskhand
