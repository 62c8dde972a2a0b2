#include "platform/windows/accessibility/java/text.hpp"

#include "model/refusals.hpp"
#include "platform/windows/delivery.hpp"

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

DeliveryTiming replace_in_field(const Object& field, const NativeText& text, UnitSpan span,
                                const std::string& replacement) {
  std::wstring units = text.units();
  units.replace(span.begin, span.end - span.begin, wide(replacement));
  // Only an editor pane has formats. It always has a description, which is its content type unless
  // the program gave it another.
  const Info info = before_sending([&] { return field.info(); });
  if (!info.description.empty() || units.size() >= LongText().size())
    throw program_refused("takes a change to a part of this text only from the keyboard");
  try {
    if (!field.set_text(units))
      throw Error(Code::Failed, "the program did not take the text", "--headed types it");
    field.select_text(
        {span.begin + wide(replacement).size(), span.begin + wide(replacement).size()});
  } catch (Error& error) {
    if (error.code != Code::Unresponsive) throw std::move(error).after_delivery();
    return {.answered = false};
  }
  return {};
}

}  // namespace deskhand::win::java
