// Reads the text of a Java field, with its selection and its caret, and replaces a part of it.
#pragma once

#include "platform/accessibility.hpp"
#include "platform/windows/accessibility/java/object.hpp"
#include "platform/windows/accessibility/native_text.hpp"

namespace deskhand::win::java {

/// Throws `unsupported` if the object has no text.
NativeText text_of_field(const Object& field);

/// Does what `Reader::read_text` does. It reads no formats.
RichText rich_text_of_field(const Object& field);

/// The bridge can only set a whole text, so this refuses a text that is long or may have formats.
DeliveryTiming replace_in_field(const Object& field, const NativeText& text, UnitSpan span,
                                const std::string& replacement);

}  // namespace deskhand::win::java
