#include "platform/linux/doctor.hpp"

#include <map>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/toolkits/enable.hpp"
#include "platform/linux/dbus/session_bus.hpp"
#include "platform/linux/private_desktop/servers.hpp"

namespace deskhand {
namespace {

using Outcome = Check::Outcome;

Check check_bus(const DesktopConnections& connections, const SessionBus& session) {
  if (connections.accessibility_bus != nullptr)
    return {"accessibility bus", Outcome::Ok, "connected"};
  if (session.is_connected()) {
    return {"accessibility bus", Outcome::Failed, "the session bus does not offer one",
            "install at-spi2-core, and log in again"};
  }
  return {"accessibility bus", Outcome::Failed, "there is no session bus to ask for it",
          "set DBUS_SESSION_BUS_ADDRESS as it is in your desktop's terminal"};
}

Check check_switch(SessionBus& session, bool fix, Deadline deadline) {
  const std::string name = "accessibility switch";
  const std::optional<bool> enabled = session.is_enabled(deadline);
  if (enabled.value_or(false)) return {name, Outcome::Ok, "on"};
  if (enabled && fix && session.enable(deadline)) {
    return {name, Outcome::Ok, "switched on; browsers that are running need a restart"};
  }
  return {name, Outcome::Warning,
          formatted("{}: Qt programs and browsers show controls only if `launch` started them",
                    enabled ? "off" : "unknown"),
          enabled ? "`deskhand doctor --fix` switches it on, as a lasting setting of your desktop"
                  : "start such programs with `launch`"};
}

std::vector<Check> check_programs(const DesktopConnections& connections, Deadline deadline) {
  std::set<std::string> frozen;
  std::map<std::string, std::set<std::string>> without_tree_by_remedy;
  std::size_t readable = 0;
  for (const Window& window : connections.windows.list({}, deadline)) {
    if (!window.native_id.key.empty()) {
      ++readable;
    } else if (window.unresponsive) {
      frozen.insert(quote_if_needed(window.process_name));
    } else {
      without_tree_by_remedy[remedy_for_missing_tree(window)].insert(
          quote_if_needed(window.process_name));
    }
  }
  const auto listed = [](const std::set<std::string>& names) {
    return join(std::vector(names.begin(), names.end()), ", ");
  };
  std::vector<Check> checks{{"windows", Outcome::Ok, formatted("{} can be read", readable)}};
  if (!frozen.empty()) {
    checks.push_back({"frozen programs", Outcome::Warning, listed(frozen), "resume or end them"});
  }
  for (const auto& [remedy, names] : without_tree_by_remedy) {
    checks.push_back({"programs with no tree", Outcome::Warning, listed(names),
                      remedy.empty()
                          ? "start them again with `launch`; some have no accessibility at all"
                          : remedy});
  }
  return checks;
}

}  // namespace

std::vector<Check> diagnose_desktop(const DesktopConnections& connections, bool fix,
                                    Deadline deadline) {
  SessionBus session(connections.environment);
  std::vector<Check> checks{check_bus(connections, session), check_switch(session, fix, deadline)};
  for (Check& check : connections.display_server.diagnose(fix, deadline))
    checks.push_back(std::move(check));
  try {
    for (Check& check : check_programs(connections, deadline)) checks.push_back(std::move(check));
  } catch (const Error& error) {
    checks.push_back({"windows", Outcome::Failed, error.what(), "resume or end that process"});
  }
  return checks;
}

std::vector<Check> diagnose_system(const Context& context) {
  const std::vector<std::string> missing = missing_desktop_packages(context.environment);
  if (missing.empty()) return {{"private desktops", Outcome::Ok, "can be started"}};
  return {{"private desktops", Outcome::Warning, "they need " + join(missing, ", "),
           "on Debian or Ubuntu: sudo apt-get install " + join(missing, " ")}};
}

}  // namespace deskhand
