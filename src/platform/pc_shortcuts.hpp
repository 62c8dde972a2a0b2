// The shortcuts of a PC keyboard, which Windows and the Linux desktops mostly share.
#pragma once

#include "platform/conventions.hpp"

namespace deskhand {

inline Chord pc_chord_for(EditingCommand command) {
  switch (command) {
    case EditingCommand::GoToStartOfText: return {{NamedKey::Control}, NamedKey::Home};
    case EditingCommand::GoToEndOfLine: return {{}, NamedKey::End};
    case EditingCommand::EditCell: break;
  }
  return {{}, FunctionKey{2}};
}

/// Returns whether the shell of Windows, GNOME, Plasma or Xfce would take this chord.
inline bool is_pc_shell_shortcut(const Chord& chord) {
  const auto is = [&](NamedKey key) { return chord.key == Key{key}; };
  const bool with_alt = chord.modifiers.has(NamedKey::Alt);
  const bool with_control = chord.modifiers.has(NamedKey::Control);
  if (chord.modifiers.has(NamedKey::Super) || is(NamedKey::Super) || is(NamedKey::PrintScreen))
    return true;
  if (as_modifier(chord.key)) return false;
  const auto* named = std::get_if<NamedKey>(&chord.key);
  if (named != nullptr && *named >= NamedKey::MediaNext) return true;
  // Alt+F1 to F3 open the launchers of GNOME, Plasma and Xfce, and Alt+Space opens Plasma's.
  const auto* function = std::get_if<FunctionKey>(&chord.key);
  return (is(NamedKey::Escape) && (with_alt || with_control)) ||
         (with_alt && (with_control || is(NamedKey::Tab) || chord.key == Key{U' '} ||
                       (function != nullptr && function->number <= 3)));
}

}  // namespace deskhand
