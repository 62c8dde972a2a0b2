#include "engine/doctor/steps.hpp"

#include "base/format.hpp"

namespace deskhand {

bool SelfTestSteps::run(std::string_view name, const std::function<std::string()>& work) {
  Check& check = report_.emplace_back(Check{.name = formatted("{}, {}", subject_, name)});
  const Clock::time_point start = Clock::now();
  try {
    const std::string detail = work();
    check.detail = formatted("{} ({} ms)", detail, time_since(start).count());
    return true;
  } catch (const NotRun& reason) {
    check = {check.name, Check::Outcome::NotRun, reason.what(), reason.hint};
  } catch (const Error& error) {
    check = {check.name,
             error.code == Code::Unsupported ? Check::Outcome::Warning : Check::Outcome::Failed,
             formatted("{} [{}]", error.what(), name_of(error.code)), error.hint};
  }
  all_passed_ = false;
  return false;
}

bool SelfTestSteps::then(std::string_view name, const std::function<std::string()>& work) {
  return run(name, [&] {
    if (!all_passed_) throw NotRun("an earlier step did not pass");
    return work();
  });
}

Error unexpected_result(const std::string& what) {
  return {Code::Failed, what, "please send this report to the project"};
}

std::string effect_and_route(const Outcome& outcome) {
  return outcome.via == Via::Nothing
             ? "nothing was sent"
             : formatted("{} via {}", name_of(outcome.effect), name_of(outcome.via));
}

}  // namespace deskhand
