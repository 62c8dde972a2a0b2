// What an AT-SPI object is, what state it is in and what can be done to it, in the model's terms.
#pragma once

#include "model/node.hpp"
#include "platform/linux/atspi/read/raw_node.hpp"

namespace deskhand::atspi {

/// LibreOffice 7.4's own dialog within its GTK window, or the face of its own drop-down list.
bool repeats_its_holder(const RawNode& raw, Toolkit toolkit);

Role role_of(const RawNode& raw, Toolkit toolkit);
States states_of(const RawNode& raw, Role role, Toolkit toolkit);
Actions actions_of(const RawNode& raw, Role role, Toolkit toolkit);

}  // namespace deskhand::atspi
