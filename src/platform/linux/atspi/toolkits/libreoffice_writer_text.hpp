// Reads the main text of a Writer document, whose children are only its parts on screen.
#pragma once

#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/text/text_map.hpp"

namespace deskhand::atspi::libreoffice {

/// Writer reports a paragraph as empty until it has laid that paragraph out, and again after about
/// 250 other paragraphs have pushed it out of the cache. Such a paragraph looks exactly like an
/// empty paragraph, so this function returns how long a run of empty paragraphs must be to be
/// suspect.
std::ptrdiff_t suspect_run_among(std::size_t paragraphs);

/// Returns the text with a source and a line for each paragraph, or nothing if no paragraph is on
/// screen. If Writer withholds some paragraphs, this scrolls through the document and back.
std::optional<TextMap> map_paragraphs(CallBatch& batch, const Object& document,
                                      Structure structure);

/// Moves the caret to the paragraph with this number, which makes Writer lay it out.
Object go_to_paragraph(CallBatch& batch, const Object& document, std::size_t number);

}  // namespace deskhand::atspi::libreoffice
