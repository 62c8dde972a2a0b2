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
    "Each step has one key: down|up:{key|button}, press:{key|button,to}, "
    "move:{to,over:'1s'}, scroll:{dy,dx,at} (dy<0 is down), text:'hi', "
    "invoke:{target}, "
    "fill:{target,value,commit,submit}, waitFor:{target,timeout}, delay:{duration}, "
    "capture:{target,path}, record:{target,outputDir,background}";

/// The JSON schema of each kind of step, with its common members.
inline constexpr std::string_view input_step_properties = R"({
  "down": {"type": "object", "properties": {"key": {"type": "string"}, "button": {"type":
    "string"}}},
  "up": {"type": "object", "properties": {"key": {"type": "string"}, "button": {"type":
    "string"}}},
  "press": {"type": "object", "properties": {"key": {"type": "string"}, "button": {"type":
    "string"}, "to": {"type": "string"}}},
  "move": {"type": "object", "properties": {"to": {"type": "string"}, "over": {"type":
    "string"}}},
  "scroll": {"type": "object", "properties": {"dy": {"type": "integer"}, "dx": {"type":
    "integer"}, "at": {"type": "string"}}},
  "text": {"type": "string"},
  "invoke": {"type": "object", "properties": {"target": {"type": "string"}}},
  "fill": {"type": "object", "properties": {"target": {"type": "string"}, "value": {"type":
    "string"}}},
  "waitFor": {"type": "object", "properties": {"target": {"type": "string"}, "timeout": {"type":
    "string"}}},
  "delay": {"type": "object", "properties": {"duration": {"type": "string"}}},
  "capture": {"type": "object", "properties": {"target": {"type": "string"}, "path": {"type":
    "string"}}},
  "record": {"type": "object", "properties": {"target": {"type": "string"}, "outputDir":
    {"type": "string"}}}})";

}  // namespace deskhand
