#include "model/refusals.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {

Error program_refused(std::string_view what) {
  return Error(Code::NotInvokable, formatted("the program {}", what)).or_headed();
}

Error changed_before_sending() {
  return Error(Code::StaleRef, "the control changed just before the action, so nothing was sent",
               "take a new snapshot")
      .before_delivery();
}

Error no_text_interface() {
  return {
      Code::Unsupported, "the program gives no access to the parts of this control's text",
      "name a field or a document, such as `document:`; `read` and `fill` work on a whole text"};
}

Error nothing_to_scroll() {
  return {Code::NotInvokable, "nothing around the control scrolls that way",
          "it may all be in view; else name a control inside the part that scrolls"};
}

double number_within(std::string_view text, double lowest, double highest) {
  const std::optional<double> number = parse_number(trim(text));
  if (number && (lowest >= highest || (*number >= lowest && *number <= highest))) return *number;
  throw Error(Code::BadArgument,
              formatted("{} is not a number from {:.10g} to {:.10g}", quote(elide_middle(text, 40)),
                        lowest, highest),
              "give a number in that range, with a point for decimals");
}

}  // namespace deskhand
