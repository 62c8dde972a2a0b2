#include "platform/conventions.hpp"

#include "platform/pc_shortcuts.hpp"

namespace deskhand {

NamedKey shortcut_modifier() { return NamedKey::Control; }

Chord chord_for(EditingCommand command) { return pc_chord_for(command); }

bool is_shell_shortcut(const Chord& chord) { return is_pc_shell_shortcut(chord); }

std::string tesseract_program(const Environment& /*environment*/) { return "tesseract"; }

std::vector<BrowserProfile> default_browser_profiles(const Environment& environment) {
  std::string config = variable(environment, "XDG_CONFIG_HOME");
  if (config.empty()) config = variable(environment, "HOME") + "/.config";
  return {{config + "/microsoft-edge", "edge"},
          {config + "/google-chrome", "chrome"},
          {config + "/chromium", "chrom"},
          {config + "/BraveSoftware/Brave-Browser", "brave"}};
}

bool chromium_puts_ok_first() { return false; }

}  // namespace deskhand
