// Whoever picks the next step towards a goal. It only advises: the gates are deskhand's own.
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

/// All that a decider is told. No secret is in it.
struct Situation {
  std::string goal;
  std::string notes;
  /// What a step that fills a field would put there.
  std::optional<std::string> text;
  std::string program;
  /// A view's lines.
  std::vector<std::string> screen;
  std::vector<std::string> history;
  std::vector<Option> options;
};

struct Pick {
  std::string label;
  /// From 0 to 1.
  double confidence = 0;
};

/// Each call gives nothing for an answer that is missing or malformed, and throws where it got
/// none.
class Decider {
 public:
  virtual ~Decider() = default;

  virtual std::size_t max_options() const = 0;
  virtual std::optional<Pick> pick(const Situation& situation, Deadline deadline) = 0;
  /// How likely that step is to do what cannot be undone, from 0 to 1.
  virtual std::optional<double> danger(const Situation& situation, const Option& step,
                                       Deadline deadline) = 0;
};

}  // namespace deskhand
