// Reads the whole text of a web page or a text document, including the parts that are off screen.
#pragma once

#include <string>

#include "base/error.hpp"
#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/text/text_map.hpp"

namespace deskhand::atspi {

/// Returns the text in reading order, with a line for each block and a tab between cells. Passwords
/// are left out.
TextMap map_document(CallBatch& batch, const Object& document, Structure structure);
std::string read_document(CallBatch& batch, const Object& document);

/// A document with more objects or paragraphs than this fails with `document_too_long`.
inline constexpr std::size_t max_document_parts = 100'000;
Error document_too_long();

}  // namespace deskhand::atspi
