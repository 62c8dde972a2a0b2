#include "platform/conventions.hpp"

#include "os/files.hpp"
#include "os/windows/user_environment.hpp"
#include "platform/pc_shortcuts.hpp"

namespace deskhand {

NamedKey shortcut_modifier() { return NamedKey::Control; }

Chord chord_for(EditingCommand command) { return pc_chord_for(command); }

bool is_shell_shortcut(const Chord& chord) { return is_pc_shell_shortcut(chord); }

std::string tesseract_program(const Environment& environment) {
  // Tesseract's installer does not put the program on PATH.
  const std::string programs =
      variable(win::launch_environment({.environment = environment}), "PROGRAMFILES");
  const std::string installed = programs + R"(\Tesseract-OCR\tesseract.exe)";
  return !programs.empty() && kind_of_file(installed) == FileKind::File ? installed : "tesseract";
}

std::vector<BrowserProfile> default_browser_profiles(const Environment& environment) {
  const std::string local = variable(environment, "LOCALAPPDATA");
  return {{local + "/Microsoft/Edge/User Data", "edge"},
          {local + "/Google/Chrome/User Data", "chrome"},
          {local + "/Chromium/User Data", "chrom"},
          {local + "/BraveSoftware/Brave-Browser/User Data", "brave"}};
}

bool chromium_puts_ok_first() { return true; }

}  // namespace deskhand
