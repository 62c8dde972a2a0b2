// Writes a document as Markdown.
#pragma once

#include <string>

#include "model/rich_text.hpp"

namespace deskhand {

/// Marks headings, bold and italic text, lists, links and tables. Characters of the text that
/// Markdown would take for marks are escaped. A text without formats and blocks stays as it is.
std::string markdown_of(const RichText& rich);

}  // namespace deskhand
