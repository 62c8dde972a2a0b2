// The Linux toolkits whose file dialogs are tested.
#pragma once

#include "end_to_end/file_dialogs.hpp"
#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {

inline DialogToolkit dialog_toolkit(const std::string& name) {
  const std::string folder = SOURCE_FOLDER "/tests/fixtures/";
  if (name == "kde") {
    return {
        name,
        {"env", "QT_QPA_PLATFORMTHEME=kde", "/usr/bin/python3", folder + "file_dialogs.py", "qt6"}};
  }
  if (name != "swing") return {name, {"/usr/bin/python3", folder + "file_dialogs.py", name}};
  Words command = fixture_command(name);
  command.back() = folder + "SwingFileDialogs.java";
  command.insert(command.begin() + 1, "-Duser.language=ja");
  return {name, command};
}

}  // namespace deskhand::test
