#include "platform/windows/window_station.hpp"

#include "base/format.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

WindowStation own_station() {
  DWORD session = 0;
  if (ProcessIdToSessionId(GetCurrentProcessId(), &session) == FALSE)
    throw system_error("learn this process's session", GetLastError());
  USEROBJECTFLAGS flags{.dwFlags = WSF_VISIBLE};
  GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &flags, sizeof flags, nullptr);
  return {session, (flags.dwFlags & WSF_VISIBLE) != 0};
}

void require_desktop(const WindowStation& station) {
  // Session 0 has a window station that counts as visible, but no person ever sees it.
  if (station.session != 0 && station.is_visible) return;
  throw Error(Code::NoDesktop,
              formatted("this process has no desktop: it runs {}, as a process does over SSH or as "
                        "a service",
                        station.session == 0 ? "in session 0" : "in a hidden window station"),
              "run deskhand in the session of a user who is logged on: create a task with "
              "`schtasks /create /tn deskhand /sc once /st 00:00 /it /tr COMMAND`, and start the "
              "task with `schtasks /run /tn deskhand`");
}

}  // namespace deskhand::win
