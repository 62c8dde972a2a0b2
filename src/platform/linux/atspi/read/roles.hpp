// Translates the role, states and interfaces of an AT-SPI object into the model's terms.
#pragma once

#include "model/node.hpp"
#include "platform/linux/atspi/toolkits/quirks.hpp"

namespace deskhand::atspi {

Role role_of(const RawNode& raw, const Quirks& quirks);
States states_of(const RawNode& raw, Role role, const Quirks& quirks);
Actions actions_of(const RawNode& raw, Role role, const Quirks& quirks);

}  // namespace deskhand::atspi
