#include "platform/conventions.hpp"

#include "os/posix/spawn.hpp"

namespace deskhand {

NamedKey shortcut_modifier() { return NamedKey::Super; }

Chord chord_for(EditingCommand command) {
  switch (command) {
    case EditingCommand::GoToStartOfText: return {{NamedKey::Super}, NamedKey::Up};
    case EditingCommand::GoToEndOfLine: return {{NamedKey::Super}, NamedKey::Right};
    case EditingCommand::EditCell: break;
  }
  return {{}, NamedKey::Enter};
}

// These are the shortcuts that a new user account has.
bool is_shell_shortcut(const Chord& chord) {
  const auto is = [&](NamedKey key) { return chord.key == Key{key}; };
  const auto is_among = [&](std::u32string_view characters) {
    const auto* character = std::get_if<char32_t>(&chord.key);
    return character != nullptr && characters.find(*character) != std::u32string_view::npos;
  };
  const bool with_command = chord.modifiers.has(NamedKey::Super);
  const bool with_control = chord.modifiers.has(NamedKey::Control);
  const bool with_option = chord.modifiers.has(NamedKey::Alt);
  // F11 shows the desktop. With Control, the function keys focus the Dock and the status menus.
  if (const auto* function = std::get_if<FunctionKey>(&chord.key))
    return function->number == 11 || with_control || (with_command && function->number == 5);
  // These open Spotlight, switch programs or Spaces, and show Mission Control.
  if (is_among(U" ")) return with_command || with_control;
  if (is(NamedKey::Tab) || is(NamedKey::Escape)) return with_command;
  if (is(NamedKey::Left) || is(NamedKey::Right) || is(NamedKey::Up) || is(NamedKey::Down))
    return with_control && !with_command;
  // These take a screenshot, log out, lock the screen, or hide the Dock or the other programs. The
  // search of the Help menu reaches the Apple menu.
  return with_command &&
         (is_among(U"#$%^?") || (chord.modifiers.has(NamedKey::Shift) && is_among(U"3456q/")) ||
          (with_control && is_among(U"q")) || (with_option && is_among(U"dh8")));
}

std::string tesseract_program(const Environment& environment) {
  // A client that the Dock has started does not have Homebrew on its PATH.
  for (const char* program :
       {"tesseract", "/opt/homebrew/bin/tesseract", "/usr/local/bin/tesseract"}) {
    if (find_program(program, environment)) return program;
  }
  return "tesseract";
}

std::vector<BrowserProfile> default_browser_profiles(const Environment& environment) {
  const std::string support = variable(environment, "HOME") + "/Library/Application Support";
  return {{support + "/Microsoft Edge", "edge"},
          {support + "/Google/Chrome", "chrome"},
          {support + "/Chromium", "chrom"},
          {support + "/BraveSoftware/Brave-Browser", "brave"}};
}

bool chromium_puts_ok_first() { return false; }

}  // namespace deskhand
