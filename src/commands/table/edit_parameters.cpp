#include "commands/table/edit_parameters.hpp"

#include "commands/table/common_parameters.hpp"

namespace deskhand {

Parameter commit_parameter() {
  return flag("commit", "End the edit even if the window must come to the front for a moment");
}

Parameter submit_parameter() { return flag("submit", "Press Enter afterwards"); }

EditEnd edit_end_in(const Arguments& arguments) {
  if (arguments.flag("submit")) return EditEnd::Submit;
  return arguments.flag("commit") ? EditEnd::Commit : EditEnd::WhereHarmless;
}

}  // namespace deskhand
