// Tells whether two processes run the same program.
#pragma once

#include <string>
#include <string_view>

#include "engine/session.hpp"

namespace deskhand {

/// The name by which a person knows a program, in lower case and without folder or extension.
struct ProgramIdentity {
  /// For an interpreter such as `python3` or `java`, this is the name of the script that it runs,
  /// because the interpreter's own name is common to unrelated programs. It is empty if the name is
  /// unknown.
  std::string name;
  bool is_script = false;

  /// Returns whether the names are equal, or differ by a suffix as in "firefox" and "firefox-esr".
  bool matches(const ProgramIdentity& other) const;
};

ProgramIdentity identity_of(const CommandWords& command);
ProgramIdentity identity_of(Session& session, const Window& window);

}  // namespace deskhand
