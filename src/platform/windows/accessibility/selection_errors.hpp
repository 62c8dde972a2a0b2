// The refusals of a selection that a list or a grid cannot have, with or without real input.
#pragma once

#include "base/error.hpp"

namespace deskhand::win {

inline Error has_single_selection() {
  return {Code::NotInvokable, "the list has one selected item at a time",
          "`select` one item, without --add or --remove"};
}

inline Error selects_whole_rows() {
  return {Code::NotInvokable, "the list selects only whole rows",
          "give a range that has all its columns, or `select` each row with --add"};
}

}  // namespace deskhand::win
