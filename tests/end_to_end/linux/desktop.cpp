// Gives each test a private desktop, which the test knows by the name "test".
//
// A test starts a desktop of its own, unless it can share a desktop and the variable
// SHARED_DESKTOPS names a folder. That folder is the state folder of the shared desktops. Whoever
// sets the variable stops the desktops in the end.
#include <algorithm>
#include <filesystem>

#include "end_to_end/driver.hpp"
#include "os/files.hpp"
#include "os/linux/proc.hpp"
#include "platform/linux/private_desktop/record.hpp"

namespace deskhand::test {
namespace {

/// The right to use a shared desktop. Only one test process has it at a time.
struct DesktopLease {
  std::string name;
  std::unique_ptr<FileLock> lock;
  /// This file exists while the last test on the desktop has passed and has ended its programs.
  std::string clean_mark;
};

/// The tests in the Debian 13 root must not get the servers of the host.
bool is_on_debian13() {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  return std::string_view(test.test_suite_name()).starts_with("Debian13");
}

DesktopLease lease_free_desktop(const std::string& folder) {
  for (int number = 1;; ++number) {
    const std::string name = (is_on_debian13() ? "debian13-" : "shared-") + std::to_string(number);
    const std::string stem = std::filesystem::path(folder) / name;
    if (auto lock = lock_file(stem + ".lock", Deadline(Duration{0})))
      return {name, std::move(lock), stem + ".clean"};
  }
}

std::optional<DesktopLease> desktop_lease;

}  // namespace

void OnDesktop::SetUp() {
  environment["DESKHAND_DESKTOP"] = "test";
  const std::string folder = variable(environment, "SHARED_DESKTOPS");
  if (folder.empty() || !can_share_desktop()) {
    ASSERT_EQ(try_deskhand({"desktop", "start", "--deadline", "120"}).exit_code, 0);
    return;
  }

  desktop_lease = lease_free_desktop(folder);
  Words shared{"env"};
  for (const char* name : {"DESKHAND_STATE", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
    shared.push_back(name + ("=" + folder));
  shared = shared + Words{DESKHAND_PROGRAM, "--json", "--deadline", "120", "desktop"};
  if (!std::filesystem::remove(desktop_lease->clean_mark))
    run(shared + Words{"stop", desktop_lease->name});
  const Json started = Json::parse(run(shared + Words{"start", desktop_lease->name}).output);

  // The test's record names the shared servers, but has a token and a runtime folder of its own.
  // `desktop stop test` therefore ends the test's programs, and leaves the servers running.
  DesktopRecord record{"test", started.at("environment").get<Environment>()};
  record.variables[desktop_token_variable] = scratch.folder();
  record.variables["XDG_RUNTIME_DIR"] = scratch / "runtime";
  make_folder(scratch / "runtime");
  save_desktop_record({.environment = environment}, record);

  // A new desktop has no windows, and its pointer is in the middle of the screen.
  text({"desktop", "run", "--", "xdotool", "mousemove", "--polar", "0", "0"});
  ASSERT_TRUE(eventually([&] { return json({"windows"})["windows"].empty(); }));
}

void OnDesktop::note_launched(std::int64_t pid) {
  if (const auto process = process_info(pid)) launched_.push_back(process->id);
}

void OnDesktop::TearDown() {
  text({"desktop", "stop", "test"});
  EXPECT_TRUE(eventually([&] { return std::ranges::none_of(launched_, is_alive); }));
  if (desktop_lease && !HasFailure()) write_file(desktop_lease->clean_mark, "");
  desktop_lease.reset();
}

}  // namespace deskhand::test
