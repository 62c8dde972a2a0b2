// Parses the steps of `input`. They use windeskctl's grammar with deskhand's targets.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/act/input/sequence.hpp"

namespace deskhand {

/// Selectors in the steps refer to `window`. Throws `bad_argument` or `too_large` if any step is
/// wrong.
std::vector<Step> parse_steps(const std::string& text, const std::optional<WindowTarget>& window);

inline constexpr std::string_view step_grammar =
    "Objects of one key: down|up:{key|button}, press:{key|button,to}, "
    "move:{to,over:'1s'}, scroll:{dy,dx,at} (dy<0 is down), text:'hi', "
    "invoke:{target}, "
    "fill:{target,value,commit,submit}, waitFor:{target,timeout}, delay:{duration}, "
    "capture:{target,path}, record:{target,outputDir,background}";

}  // namespace deskhand
