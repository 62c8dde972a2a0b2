// TypeSafe's Jev as a decider: the questions that it is asked, and what counts as an answer.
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
  /// A request of its own, since Jev answers each question without seeing the others' answers.
  std::string danger_request(const Situation& situation, const Option& step) const;

 private:
  JevClient service_;
  std::string model_;
};

}  // namespace deskhand
