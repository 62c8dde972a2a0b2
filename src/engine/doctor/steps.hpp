// Runs the steps of a self-test, and turns each step into one line of the report.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/act/action.hpp"

namespace deskhand {

/// A step throws this if something that it needs is not there, so that it can prove nothing.
struct NotRun : Error {
  explicit NotRun(const std::string& reason, std::string remedy = {})
      : Error(Code::Unsupported, reason, std::move(remedy)) {}
};

class SelfTestSteps {
 public:
  /// Each line's name begins with `subject`.
  SelfTestSteps(std::string subject, std::vector<Check>& report)
      : subject_(std::move(subject)), report_(report) {}

  /// `work` returns what it has shown, or throws. Returns whether the step passed.
  bool run(std::string_view name, const std::function<std::string()>& work);
  /// Like `run`, but reports the step as not run if an earlier step did not pass.
  bool then(std::string_view name, const std::function<std::string()>& work);

 private:
  std::string subject_;
  std::vector<Check>& report_;
  bool all_passed_ = true;
};

Error unexpected_result(const std::string& what);

/// Returns the effect and the route of an action, such as "changed via invoke".
std::string effect_and_route(const Outcome& outcome);

}  // namespace deskhand
