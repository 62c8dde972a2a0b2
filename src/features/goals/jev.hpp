// The decider that uses TypeSafe's Jev model. It builds the questions and validates the answers.
#pragma once

#include <string>

#include "features/goals/decider.hpp"
#include "features/goals/jev_client.hpp"

namespace deskhand {

class Jev : public Decider {
 public:
  explicit Jev(const Context& context);

  std::size_t max_options() const override { return 255; }
  std::optional<Pick> pick(const Situation& situation, Deadline deadline) override;
  std::optional<double> danger(const Situation& situation, const Option& step,
                               Deadline deadline) override;

  const std::string& url() const { return service_.url(); }
  std::string pick_request(const Situation& situation) const;
  /// Danger needs a second request, because Jev answers each question without seeing its other
  /// answers.
  std::string danger_request(const Situation& situation, const Option& step) const;

 private:
  JevClient service_;
  std::string model_;
};

}  // namespace deskhand
