// Lists the moves, which are the actions that are possible now in a window and its dialogs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/act/action.hpp"
#include "engine/resolve/window_choice.hpp"
#include "features/goals/decider.hpp"

namespace deskhand {

struct Move {
  Option option;
  /// `Keys` means pressing Enter in a field, and `Scroll` means one page down or up.
  Verb verb = Verb::Click;
  Direction direction = Direction::Down;
  Element target;
  /// The text of the dialog that holds the target, if there is such a dialog.
  std::string question;
  /// The target's name or the dialog's text mentions something that cannot be undone, or the move
  /// replaces the text of a document.
  bool sounds_destructive = false;

  /// Returns the command line that performs the move.
  std::string command() const;
};

struct MoveList {
  /// The lines of the windows' views.
  std::vector<std::string> screen;
  /// The moves whose targets are on screen come first.
  std::vector<Move> moves;
  /// A digest of the windows, their dialog texts and their controls. It leaves out sliders and
  /// progress bars, which can change by themselves.
  Digest controls = 0;
  /// A digest of the elements that are not controls.
  Digest texts = 0;
  /// How many moves, and how many lines of `screen`, were removed to fit the decider's limits.
  std::size_t dropped_moves = 0;
  std::size_t dropped_lines = 0;
};

MoveList list_moves(Session& session, const ChosenWindow& chosen);

/// Keeps the `max_count` moves that share the most words with `goal`, in their original order.
/// Returns the number of moves that were dropped.
std::size_t keep_likeliest(std::vector<Move>& moves, std::size_t max_count,
                           const std::string& goal);

}  // namespace deskhand
