#include "commands/table/edit_parameters.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/table/common_parameters.hpp"

namespace deskhand {

Parameter commit_parameter() {
  return flag("commit", "End the edit, even if that briefly raises the window");
}

Parameter submit_parameter() { return flag("submit", "Press Enter afterwards"); }

EditEnd edit_end_in(const Arguments& arguments) {
  if (arguments.flag("submit")) return EditEnd::Submit;
  return arguments.flag("commit") ? EditEnd::Commit : EditEnd::WhereHarmless;
}

std::optional<TextSpan> text_range_in(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("range");
  if (!text) return std::nullopt;
  const std::vector<std::string_view> parts = split(*text, ':');
  if (parts.size() == 2) {
    const std::int64_t begin = parts[0].empty() ? 0 : parse_integer(parts[0]).value_or(-1);
    const std::int64_t end = parts[1].empty() ? begin : parse_integer(parts[1]).value_or(-1);
    if (begin >= 0 && end >= begin)
      return TextSpan{static_cast<std::size_t>(begin),
                      parts[1].empty() ? std::string::npos : static_cast<std::size_t>(end)};
  }
  throw Error(Code::BadArgument, formatted("{} is not a range", quote(elide_middle(*text, 40))),
              "write A:B in characters from 0, as in 0:2000; either end may be left out");
}

}  // namespace deskhand
