// Reads a document of LibreOffice Writer, as measured on version 7.4. The children of a document
// are only the paragraphs on screen. Relations lead from each paragraph to the next.
#pragma once

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi::libreoffice {

void add_writer_quirks(Quirks& quirks);

/// Returns whether the object is a cell of a table in a text, and stands for its only paragraph.
bool is_plain_writer_cell(const RawNode& raw);

}  // namespace deskhand::atspi::libreoffice
