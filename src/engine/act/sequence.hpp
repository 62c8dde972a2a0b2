// Steps of real input that run as one: no other command's input comes between them.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "engine/act/action.hpp"
#include "engine/act/pointer.hpp"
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
  /// Its place among the caller's steps, one of which can make several of these.
  std::size_t number = 0;
  /// A duration is a pause.
  std::variant<step::Hold, step::Press, step::Move, step::Wheel, step::Text, step::WaitFor,
               step::Record, ActionRequest, CaptureRequest, Duration>
      what;
};

struct SequenceRequest {
  std::vector<Step> steps;
  /// Where keys go until the pointer has gone somewhere.
  std::optional<WindowTarget> window;
  bool may_raise = true;
  Report report = Report::View;
  std::size_t budget = default_budget;
};

struct SequenceOutcome {
  std::size_t steps = 0;
  /// Of the first window that got input, if any did.
  std::optional<Outcome> outcome;
  /// What the steps left down, newest first.
  std::vector<std::string> released;
  std::vector<Capture> captures;
  std::vector<Recording> recordings;
};

/// Checks every target and path before it sends anything.
SequenceOutcome run_sequence(Session& session, const SequenceRequest& request);

/// The time that the steps ask to wait.
Duration length_of(const SequenceRequest& request);

}  // namespace deskhand
