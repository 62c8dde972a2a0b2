#include "platform/windows/accessibility/java/text.hpp"

#include "model/refusals.hpp"

namespace deskhand::win::java {

NativeText text_of_field(const Object& field) {
  if (!field.info().has_text) throw no_text_interface();
  const int length = field.text_length();
  NativeText text(wide(field.text(0, length)));
  if (std::ssize(text.units()) != length)
    throw Error(Code::Failed, "the control did not give its whole text", "try again");
  return text;
}

RichText rich_text_of_field(const Object& field) {
  const NativeText text = text_of_field(field);
  RichText rich = text.with_selection(field.text_selection());
  rich.caret = text.offset_of(field.caret());
  return rich;
}

}  // namespace deskhand::win::java
