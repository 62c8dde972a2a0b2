// What an AT-SPI object is, what state it is in and what can be done to it, in the model's terms.
#pragma once

#include "model/node.hpp"
#include "platform/linux/atspi_item.hpp"

namespace deskhand::atspi {

Role role_of(const Item& item, Toolkit toolkit);
States states_of(const Item& item, Role role, Toolkit toolkit);
Actions actions_of(const Item& item, Role role, Toolkit toolkit);

}  // namespace deskhand::atspi
