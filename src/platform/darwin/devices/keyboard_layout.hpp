// Finds the key that makes a character in the user's layout. On a French keyboard, the key at the
// place of the American A writes Q, and Cmd+Q quits.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"
#include "model/key.hpp"
#include "os/darwin/frameworks/carbon.hpp"

namespace deskhand::mac {

struct KeyPlace {
  KeyCode code = 0;
  bool needs_shift = false;
};

class KeyboardLayout {
 public:
  /// The system crashes a process that asks for the layout on any thread but its first. So a helper
  /// process asks. A library has no helper, and learns only the keys that need no Shift.
  KeyboardLayout(const Context& context, Deadline deadline);

  /// Some layouts have other letters under Cmd, as the Russian layout has Latin letters.
  std::optional<KeyPlace> place_of(char32_t character, bool with_command) const;

 private:
  /// The layers are for no modifier, Shift, Cmd, and Cmd with Shift.
  std::array<std::map<char32_t, KeyCode>, 4> layers_;
};

/// Returns nothing for a character, and for a key that a Mac's keyboard does not have.
std::optional<KeyCode> code_of(const Key& key);
/// Returns nothing for the code of a character's key.
std::optional<Key> key_with_code(KeyCode code);

/// See `run_backend_helper`.
std::optional<int> run_layout_helper(const std::vector<std::string>& arguments);

}  // namespace deskhand::mac
