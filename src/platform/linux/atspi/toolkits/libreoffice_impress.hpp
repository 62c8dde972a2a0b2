// The quirks of Impress's slide sorter and of the text on a slide.
#pragma once

#include "platform/linux/atspi/toolkits/quirks.hpp"

namespace deskhand::atspi::libreoffice {

void add_impress_quirks(Quirks& quirks);

}  // namespace deskhand::atspi::libreoffice
