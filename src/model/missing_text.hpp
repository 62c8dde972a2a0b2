// How a backend marks a part of a document that the program would not give.
#pragma once

#include <string_view>

namespace deskhand {

/// In the text from `Accessibility::read_value`, a line that starts with this mark describes a part
/// that is missing. A search of such a text is incomplete.
inline constexpr std::string_view missing_text_mark = "[… ";

}  // namespace deskhand
