// Runs the steps of `input` as one unit, so that no other command's input comes between them.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "engine/act/action.hpp"
#include "engine/act/input/pointer.hpp"
#include "engine/capture/capture.hpp"
#include "engine/capture/recording.hpp"

namespace deskhand {

namespace step {

using Held = std::variant<Key, Button>;

struct Hold {
  Held what;
  bool down = true;
};

struct Press {
  std::variant<Chord, Button> what;
};

struct Move {
  TargetQuery to;
  Duration over{0};
  Ease ease = Ease::Linear;
};

struct Wheel {
  Direction direction = Direction::Down;
  int notches = 0;
};

struct Text {
  std::vector<Chord> keys;
};

struct WaitFor {
  TargetQuery target;
};

struct Record {
  RecordRequest request;
  bool in_background = false;
};

}  // namespace step

struct Step {
  /// The number of the caller's step, from 1. One step of the caller can become several steps here.
  std::size_t number = 0;
  /// A duration is a pause.
  std::variant<step::Hold, step::Press, step::Move, step::Wheel, step::Text, step::WaitFor,
               step::Record, ActionRequest, CaptureRequest, Duration>
      what;
};

struct SequenceRequest {
  std::vector<Step> steps;
  /// The window that gets the keys until the pointer has moved to another window.
  std::optional<WindowTarget> window;
  bool may_raise = true;
  Report report = Report::View;
  std::size_t budget = default_budget;
};

struct SequenceOutcome {
  std::size_t steps = 0;
  /// What happened in the first window that got input. It is empty if no step sent input.
  std::optional<Outcome> outcome;
  /// The keys and buttons that the steps left down, and that were released. The newest is first.
  std::vector<std::string> released;
  std::vector<Capture> captures;
  std::vector<Recording> recordings;
};

/// Checks every target and path before it sends anything.
SequenceOutcome run_sequence(Session& session, const SequenceRequest& request);

/// Returns the longest time that the steps themselves can ask to wait.
Duration length_of(const SequenceRequest& request);

}  // namespace deskhand
