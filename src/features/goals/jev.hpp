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
  bool fits(const Situation& situation) const override;
  std::optional<Pick> pick(const Situation& situation, Deadline deadline) override;
  std::optional<double> danger(const Situation& situation, const Option& step,
                               Deadline deadline) override;

  const std::string& url() const { return service_.url(); }
  std::string pick_request(const Situation& situation) const;
  /// Danger needs a second request, because Jev answers each question without seeing its other
  /// answers.
  std::string danger_request(const Situation& situation, const Option& step) const;

 private:
  /// Posts the request. If the service finds the request too long, this lowers `max_tokens_`.
  std::string ask(const std::string& request, Deadline deadline);

  JevClient service_;
  std::string model_;
  /// The limit for the estimated size of a request. The service allows 32,768 tokens for the state
  /// and the longest question together.
  std::size_t max_tokens_ = 31'000;
};

}  // namespace deskhand
