#include "platform/windows/doctor.hpp"

#include <array>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/windows/job.hpp"
#include "os/windows/processes.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"
#include "platform/windows/devices/input.hpp"

namespace deskhand {
namespace win {
namespace {

Check check_automation(Deadline deadline) {
  const std::string name = "UI Automation";
  const std::string remedy = "standard Win32 controls work all the same";
  const auto has_timeouts = std::make_shared<bool>();
  try {
    Job job([has_timeouts](Heartbeat& heartbeat) {
      heartbeat.allow(time_to_connect);
      *has_timeouts = Automation::open()->has_timeouts;
    });
    if (!job.wait(deadline)) return {name, Check::Outcome::Warning, "it does not answer", remedy};
  } catch (const Error& error) {
    return {name, Check::Outcome::Warning, error.what(), remedy};
  }
  return {name, Check::Outcome::Ok,
          *has_timeouts ? "connected" : "connected, with no timeouts of its own"};
}

std::string system_value(const wchar_t* name) {
  std::array<wchar_t, 128> text{};
  DWORD size = sizeof text;
  RegGetValueW(HKEY_LOCAL_MACHINE, LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", name,
               RRF_RT_REG_SZ, nullptr, text.data(), &size);
  return narrow(text.data());
}

}  // namespace

std::vector<Check> diagnose_desktop(Windows& windows, Deadline deadline) {
  std::vector<Check> checks{check_automation(deadline)};
  checks.push_back(desktop_takes_input()
                       ? Check{"real input", Check::Outcome::Ok, "this desktop takes it"}
                       : Check{"real input", Check::Outcome::Warning,
                               "the desktop is locked, disconnected or at a UAC prompt",
                               "unlock it; `click` and `fill` need no input"});
  std::set<std::string> frozen;
  std::set<std::string> elevated;
  const std::vector<Window> listed = windows.list({}, deadline);
  for (const Window& window : listed) {
    if (window.unresponsive) frozen.insert(quote_if_needed(window.process_name));
    if (is_access_denied(window.process.pid)) elevated.insert(quote_if_needed(window.process_name));
  }
  checks.push_back({"windows", Check::Outcome::Ok, std::to_string(listed.size())});
  const auto warn = [&](const char* name, const std::set<std::string>& programs,
                        const char* remedy) {
    if (!programs.empty())
      checks.push_back({name, Check::Outcome::Warning,
                        join(std::vector(programs.begin(), programs.end()), ", "), remedy});
  };
  warn("frozen programs", frozen, "wait for them, or end them");
  warn("elevated programs", elevated, "run deskhand as administrator to work these");
  return checks;
}

Error no_private_desktops() {
  return {Code::Unsupported,
          "there are no private desktops on Windows: only the desktop on screen takes input, and "
          "Store apps open nowhere else",
          "work on your own desktop, or run deskhand inside Windows Sandbox or a virtual machine"};
}

}  // namespace win

std::vector<Check> diagnose_system(const Context& /*context*/) {
  return {{"system", Check::Outcome::Ok,
           formatted("Windows build {}, {}elevated, {} dpi, {} monitor(s)",
                     win::system_value(L"CurrentBuildNumber"), win::is_elevated() ? "" : "not ",
                     GetDpiForSystem(), GetSystemMetrics(SM_CMONITORS))},
          {"drag thresholds", Check::Outcome::Ok,
           formatted("{}x{} px", GetSystemMetrics(SM_CXDRAG), GetSystemMetrics(SM_CYDRAG))}};
}

}  // namespace deskhand
