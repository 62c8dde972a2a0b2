// Reads all the text of a web page or a LibreOffice document, shown or not.
#pragma once

#include <string>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// In reading order, with a line for each block and a tab between cells. Passwords are left out.
std::string read_document(CallBatch& batch, const Object& document);

}  // namespace deskhand::atspi
