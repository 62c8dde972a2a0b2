// The contract for `choose-file`. Each fixture has the buttons Open, Several, Save and Folder, and
// logs the answer of each dialog. tests/fixtures/file_dialogs.py describes them.
#pragma once

#include <string>

#include "end_to_end/driver.hpp"

namespace deskhand::test {

struct DialogToolkit {
  std::string name;
  /// The path of the log is appended to this command.
  Words command;
  /// The dialog does not tell its files, so `choose-file` refuses several paths.
  bool takes_one_path = false;
};

class FileDialogs : public OnDesktop, public testing::WithParamInterface<DialogToolkit> {
 protected:
  void SetUp() override;
  bool can_share_desktop() const override { return true; }

  /// Opens the dialog of the button with this name.
  void ask(const std::string& button);
  /// Returns the words of a `choose-file` in the fixture's window.
  Words choose(const Words& words) const;
  std::string path_of(const std::string& name) const;
  /// Waits until the log has this many lines, and returns the lines.
  Words answers(std::size_t count) const;

  std::string window;
};

inline std::string dialog_toolkit_name(const testing::TestParamInfo<DialogToolkit>& instance) {
  return instance.param.name;
}

}  // namespace deskhand::test
