#include "platform/darwin/permissions.hpp"

#include <unistd.h>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/darwin/frameworks/application_services.hpp"
#include "os/darwin/frameworks/core_graphics.hpp"
#include "os/darwin/responsibility.hpp"
#include "os/darwin/value.hpp"
#include "platform/darwin/launching/applications.hpp"

namespace deskhand::mac {
namespace {

Value login_session() {
  Value session = Value::adopt(CGSessionCopyCurrentDictionary());
  if (session) return session;
  throw Error(Code::NoDesktop, "this process is in no graphical login",
              "run deskhand in a terminal on the Mac's own screen, and not through ssh or as a "
              "system service");
}

}  // namespace

bool is_granted(Permission permission) {
  switch (permission) {
    case Permission::Accessibility: return AXIsProcessTrusted() != 0;
    case Permission::PostingEvents: return CGPreflightPostEventAccess();
    case Permission::ScreenRecording: break;
  }
  return CGPreflightScreenCaptureAccess();
}

void ask_for(Permission permission) {
  if (permission == Permission::ScreenRecording) {
    CGRequestScreenCaptureAccess();
  } else {
    AXIsProcessTrustedWithOptions(
        Value::of_entry(kAXTrustedCheckOptionPrompt(), Value::of_flag(true)).get());
  }
}

Error missing_permission(Permission permission) {
  const char* setting =
      permission == Permission::ScreenRecording ? "Screen Recording" : "Accessibility";
  const std::string program = responsible_name();
  return {Code::AccessDenied,
          formatted("macOS has not given the {} permission to {}, which runs deskhand", setting,
                    program),
          formatted(
              "in System Settings > Privacy & Security > {0}, switch on {1}, and start {1} again; "
              "`deskhand doctor --fix` shows the prompt{2}",
              setting, program,
              permission == Permission::ScreenRecording
                  ? ""
                  : " (macOS 27 calls the setting Device Control and Data Access)")};
}

void require_granted(Permission permission) {
  if (!is_granted(permission)) throw missing_permission(permission);
}

std::string responsible_name() {
  const std::optional<ProcessRecord> responsible = responsible_for(getpid());
  if (!responsible) return "the terminal or the MCP client";
  const std::string bundle = bundle_around(responsible->path);
  return quote_if_needed(bundle.empty() ? responsible->name() : name_of_bundle(bundle));
}

std::string login_id() {
  return formatted(
      "{}", login_session().entry_named("kCGSSessionAuditIDKey").number().value_or(geteuid()));
}

// On a locked screen, AX does not fail. It gives windows that do not exist.
void require_unlocked() {
  const Value session = login_session();
  if (session.entry_named("CGSSessionScreenIsLocked").flag() == true)
    throw Error(Code::Blocked, "the screen is locked, so no window can be read or worked",
                "unlock it");
  if (session.entry_named("kCGSSessionOnConsoleKey").flag() == false)
    throw Error(Code::Blocked, "another user has the screen", "switch back to this user");
}

Error no_private_desktops() {
  return {Code::Unsupported,
          "macOS has no private desktops, because all its Spaces share one keyboard and pointer",
          "work on the user's own desktop, or in a virtual machine"};
}

}  // namespace deskhand::mac
