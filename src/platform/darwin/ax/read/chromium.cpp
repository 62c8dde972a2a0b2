#include "platform/darwin/ax/read/chromium.hpp"

#include "os/darwin/processes.hpp"
#include "platform/darwin/launching/applications.hpp"

namespace deskhand::mac {

bool ask_for_pages(const Window& window, Deadline deadline) {
  if (!is_built_on_chromium(process_record(window.process.pid).value_or(ProcessRecord{}).path))
    return false;
  const AxElement application = AxElement::application(window.process.pid, deadline);
  // The second flag is VoiceOver's, and makes windows move slowly. Electron has a flag of its own.
  for (const char* flag : {"AXManualAccessibility", "AXEnhancedUserInterface"}) {
    const std::optional<bool> is_on = application.attribute(flag).flag();
    if (is_on == true) return false;
    // An older Electron takes its flag, although it does not report it.
    application.set(flag, Value::of_flag(true));
    if (is_on) return true;
  }
  return false;
}

}  // namespace deskhand::mac
