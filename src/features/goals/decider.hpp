// The interface of a decider, which picks the next step towards a goal. A decider only advises;
// deskhand's own gates say whether the step is taken.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"

namespace deskhand {

struct Option {
  std::string label;
  std::string description;
};

/// Everything that a decider is given. Secrets are masked in it.
struct Situation {
  std::string goal;
  std::string notes;
  /// The text that a step may fill into a field.
  std::optional<std::string> text;
  std::string program;
  /// The lines of the window's view.
  std::vector<std::string> screen;
  std::vector<std::string> history;
  std::vector<Option> options;
};

struct Pick {
  std::string label;
  /// The confidence is from 0 to 1.
  double confidence = 0;
};

/// Each question returns nothing if the reply has a missing or malformed answer, and throws if
/// there is no reply. If a question throws `too_large`, that situation no longer `fits`.
class Decider {
 public:
  virtual ~Decider() = default;

  virtual std::size_t max_options() const = 0;
  /// Returns whether the questions about this situation are expected to be short enough.
  virtual bool fits(const Situation& situation) const = 0;
  virtual std::optional<Pick> pick(const Situation& situation, Deadline deadline) = 0;
  /// Returns the probability, from 0 to 1, that the step does something that cannot be undone.
  virtual std::optional<double> danger(const Situation& situation, const Option& step,
                                       Deadline deadline) = 0;
};

}  // namespace deskhand
