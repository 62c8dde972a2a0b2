// The portions of a Writer paragraph: the runs into which its formats, lines, fields and tracked
// changes divide its text.
#pragma once

#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/text/text_map.hpp"

namespace deskhand::atspi::libreoffice {

struct Portion {
  /// The portion starts where the portion before it ends. This offset counts UTF-16 units.
  std::int32_t end = 0;
  /// The names and values of the attributes, in one text for comparing.
  std::string attributes;
  /// A tracked change has deleted the text.
  bool is_deleted = false;
  /// Hidden text lies before the portion, and deleting the first character deletes that text too.
  bool follows_hidden_text = false;
  bool is_field = false;
};

/// Queues the calls that fill `portions`, for a paragraph of `length` UTF-16 units.
void fetch_portions(CallBatch& batch, const Object& paragraph, std::int32_t length,
                    std::vector<Portion>& portions);

/// Appends the text of the source that is not deleted, with an anchor for each portion that stands
/// for more.
void append_portions(TextMap& map, std::size_t source, const std::vector<Portion>& portions);

}  // namespace deskhand::atspi::libreoffice
