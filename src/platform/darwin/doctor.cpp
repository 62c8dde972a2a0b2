#include "platform/darwin/doctor.hpp"

#include <sys/utsname.h>

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/darwin/frameworks/application_services.hpp"
#include "os/darwin/frameworks/carbon.hpp"
#include "os/darwin/frameworks/system.hpp"
#include "platform/darwin/permissions.hpp"

namespace deskhand {
namespace mac {
namespace {

using Outcome = Check::Outcome;

Check check_permission(const std::string& name, Permission permission, Outcome if_missing,
                       bool fix) {
  if (is_granted(permission)) return {name, Outcome::Ok, "granted to " + responsible_name()};
  if (fix) ask_for(permission);
  const Error missing = missing_permission(permission);
  return {name, if_missing,
          formatted("{}{}", missing.what(), fix ? "; macOS was asked to show its prompt" : ""),
          missing.hint};
}

Check check_windows(Windows& listed, Deadline deadline) {
  try {
    const std::vector<Window> windows = listed.list({}, deadline);
    const auto frozen = std::ranges::find_if(windows, &Window::unresponsive);
    if (frozen != windows.end())
      return {"windows", Outcome::Warning,
              quote_if_needed(frozen->process_name) + " is not responding",
              "resume or end that program"};
    const auto has_tree = [](const Window& window) { return !window.native_id.key.empty(); };
    return {"windows", Outcome::Ok,
            formatted("{} of {} can be read", std::ranges::count_if(windows, has_tree),
                      windows.size())};
  } catch (const Error& error) {
    return {"windows", Outcome::Failed, error.what(), error.hint};
  }
}

Check check_private_functions() {
  std::vector<std::string> losses;
  if (token_function() == nullptr || element_of_token_function() == nullptr)
    losses.emplace_back("controls are known by their place, so refs go stale sooner");
  if (window_id_function() == nullptr) losses.emplace_back("windows are matched by their bounds");
  if (connection_function() == nullptr || spaces_function() == nullptr)
    losses.emplace_back("a closed window may seem to be on another Space");
  if (responsible_pid_function() == nullptr)
    losses.emplace_back("the responsible program is guessed from the ancestors");
  if (losses.empty()) return {"private functions", Outcome::Ok, "all are there"};
  return {"private functions", Outcome::Warning, "some are missing: " + join(losses, "; ")};
}

}  // namespace

std::vector<Check> diagnose_desktop(Windows& listed, bool fix, Deadline deadline) {
  std::vector<Check> checks{
      check_permission("accessibility", Permission::Accessibility, Outcome::Failed, fix)};
  const bool can_read = checks.front().outcome == Outcome::Ok;
  if (can_read)
    checks.push_back(
        check_permission("real input", Permission::PostingEvents, Outcome::Failed, fix));
  checks.push_back(
      check_permission("pictures", Permission::ScreenRecording, Outcome::Warning, fix));
  if (IsSecureEventInputEnabled() != 0) {
    checks.push_back(
        {"secure input", Outcome::Warning,
         "a program has switched it on, so some shortcuts may not arrive",
         "leave the password field, or turn off the terminal's Secure Keyboard Entry"});
  }
  checks.push_back(check_private_functions());
  if (can_read) checks.push_back(check_windows(listed, deadline));
  return checks;
}

}  // namespace mac

std::vector<Check> diagnose_system(const Context& /*context*/) {
  utsname system{};
  uname(&system);
  return {{"system", Check::Outcome::Ok,
           formatted("{} {} on {}", std::data(system.sysname), std::data(system.release),
                     std::data(system.machine))},
          {"backend", Check::Outcome::Warning,
           "deskhand's makers have never run the macOS backend on a Mac",
           "run `deskhand doctor --self-test --full`, and paste its report into a bug if a step "
           "fails"}};
}

}  // namespace deskhand
