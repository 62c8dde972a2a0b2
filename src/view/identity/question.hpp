// Finds the texts in which a dialog asks its question.
#pragma once

#include <string_view>

#include "view/identity/layout.hpp"

namespace deskhand {

struct DialogQuestion {
  /// The texts that end in a question mark, and the texts above the first field, list or expander.
  NodeList texts;
  /// The further texts of a small dialog. Such a text may be a status, or a part of the question.
  NodeList details;
  bool has_question_mark = false;
  bool has_progress_bar = false;
};

DialogQuestion question_in(const Layout& layout, NodeIndex dialog);

bool has_question_mark(std::string_view text);

}  // namespace deskhand
