// Reads the text of a Java field, with its selection and its caret.
#pragma once

#include "platform/windows/accessibility/java/object.hpp"
#include "platform/windows/accessibility/native_text.hpp"

namespace deskhand::win::java {

/// Throws `unsupported` if the object has no text.
NativeText text_of_field(const Object& field);

/// Does what `Reader::read_text` does. It reads no formats.
RichText rich_text_of_field(const Object& field);

}  // namespace deskhand::win::java
