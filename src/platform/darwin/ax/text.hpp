// Reads and edits the text of a field. AX counts UTF-16 units, and the seam counts characters.
#pragma once

#include "model/rich_text.hpp"
#include "platform/accessibility.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

/// Returns the whole value of a field, and throws if it has none or a huge one.
std::u16string units_of_field(const AxElement& field);

RichText rich_text_of_field(const AxElement& field, std::u16string_view units, TextDetail detail);

/// `seen` is the text that the edit's offsets refer to.
DeliveryTiming edit_field(const AxElement& field, std::u16string_view seen, const TextEdit& edit);

}  // namespace deskhand::mac
