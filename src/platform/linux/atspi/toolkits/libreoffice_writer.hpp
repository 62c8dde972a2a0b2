// Reads a document of LibreOffice Writer, as measured on version 7.4.
#pragma once

#include <optional>
#include <string>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi::libreoffice {

/// Returns the whole text, or nothing if no paragraph is on screen. The children of a document are
/// only the paragraphs on screen, so this function follows the relations from each paragraph to the
/// next.
std::optional<std::string> read_flowing_paragraphs(CallBatch& batch, const Object& document);

}  // namespace deskhand::atspi::libreoffice
