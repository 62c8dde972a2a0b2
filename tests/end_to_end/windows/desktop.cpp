// Sets up and ends a test on Windows. All tests share the user's desktop, so they run one at a
// time.
#include "end_to_end/driver.hpp"
#include "os/windows/processes.hpp"

namespace deskhand::test {

void OnDesktop::SetUp() { environment["SIMULATED_UIA_LOG"] = scratch / "uia"; }

void OnDesktop::TearDown() {
  for (const ProcessId& process : launched_) {
    // If the process has ended, another process may have its id by now.
    const auto now = win::process_info(process.pid);
    if (now && now->id == process) kill_process(process.pid);
  }
  // If the simulated core is in use, it logs each breach of UI Automation's rules.
  EXPECT_THAT(content_of(scratch / "uia"), Not(HasSubstr("breach")));
}

void OnDesktop::note_launched(std::int64_t pid) {
  if (const auto process = win::process_info(pid)) launched_.push_back(process->id);
}

}  // namespace deskhand::test
