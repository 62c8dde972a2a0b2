// Gives each test a stand-in Mac of its own.
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "macos/suites/on_mac.hpp"
#include "os/files.hpp"
#include "os/linux/proc.hpp"
#include "support/process.hpp"

namespace deskhand::test {
namespace {

RunningProcess window_server;

}  // namespace

Words mac_program(const std::string& name) {
  return {"/usr/bin/python3", SOURCE_FOLDER "/tests/macos/programs/" + name + ".py"};
}

void OnDesktop::SetUp() {
  const std::string mac = scratch / "mac";
  make_folder(mac);
  // The library runs in this process, and its stand-in reads the process's own variables.
  make_folder(scratch / "state");
  setenv("DESKHAND_STATE", (scratch / "state").c_str(), 1);
  environment["STAND_IN_MAC"] = environment["HOME"] = mac;
  environment["PYTHONPATH"] =
      SOURCE_FOLDER "/tests/macos/programs:" SOURCE_FOLDER "/tests/fixtures";
  environment["ASAN_OPTIONS"] = environment["UBSAN_OPTIONS"] = "log_path=" + mac + "/sanitizer";
  environment["DESKHAND_REAL_INPUT"] = "auto";
  window_server = start(mac_program("window_server"));
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(mac + "/server.socket"); }));
}

void OnDesktop::note_launched(std::int64_t pid) {
  if (const auto process = process_info(pid)) launched_.push_back(process->id);
}

void OnDesktop::TearDown() {
  EXPECT_EQ(content_of(scratch / "mac/breaches"), "");
  for (const ProcessId& process : launched_) {
    if (is_alive(process)) kill_process(process.pid);
  }
  kill(static_cast<pid_t>(window_server.pid), SIGTERM);
  window_server.finish();
  // No test sees the exit code of a helper or a daemon, so their reports are read from files.
  for (const std::string& name : file_names(scratch / "mac"))
    EXPECT_THAT(name, Not(StartsWith("sanitizer"))) << content_of(scratch / ("mac/" + name));
  for (const auto& file : std::filesystem::recursive_directory_iterator(scratch / "state")) {
    if (file.path().extension() == ".log") {
      EXPECT_THAT(content_of(file.path()), Not(HasSubstr("Sanitizer")));
    }
  }
}

}  // namespace deskhand::test
