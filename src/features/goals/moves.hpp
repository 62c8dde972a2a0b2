// The steps that can be taken in a window and its dialogs as they are now.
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
  /// `Keys` is Enter in a field, and `Scroll` a page down or up.
  Verb verb = Verb::Click;
  Direction direction = Direction::Down;
  Element target;
  /// What its dialog says, if it is in one.
  std::string question;
  /// Its name or that question speaks of something that cannot be undone, or it replaces a
  /// document.
  bool sounds_destructive = false;

  /// The command that does the same.
  std::string command() const;
};

struct MoveList {
  std::vector<std::string> screen;
  /// Those on screen come first.
  std::vector<Move> moves;
  /// Of the windows, their questions and their controls, but for sliders, which may move by
  /// themselves.
  Digest controls = 0;
  /// Of the texts beside them.
  Digest texts = 0;
};

MoveList list_moves(Session& session, const ChosenWindow& chosen);

/// Keeps the `max_count` that share most words with `goal`, in their order. Returns how many went.
std::size_t keep_likeliest(std::vector<Move>& moves, std::size_t max_count,
                           const std::string& goal);

}  // namespace deskhand
