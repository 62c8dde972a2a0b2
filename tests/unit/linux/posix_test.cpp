// The behaviour of os/posix that Windows does not share.
#include <csignal>
#include <cstdlib>
#include <memory>
#include <utility>

#include "features/goals/jev_client.hpp"
#include "os/console.hpp"
#include "os/files.hpp"
#include "os/posix/spawn.hpp"
#include "os/posix/system.hpp"
#include "support/support.hpp"

namespace deskhand::test {
namespace {

[[noreturn]] void exit_as_child_does_with_sigchld_ignored() {
  std::signal(SIGCHLD, SIG_IGN);
  catch_interrupts();
  Spawned child({.command = {"/bin/sh", "-c", "exit 3"}});
  const bool has_ended = eventually([&] { return child.exit_code().has_value(); });
  std::_Exit(has_ended ? *child.exit_code() : 1);
}

TEST(ChildProcessDeathTest, KeepsItsExitCodeWhenOurParentIgnoredSigchld) {
  EXPECT_EXIT(exit_as_child_does_with_sigchld_ignored(), testing::ExitedWithCode(3), "");
}

/// A library cannot change how its host handles SIGCHLD.
[[noreturn]] void exit_with_1_if_a_failure_is_no_success_in_a_host() {
  std::signal(SIGCHLD, SIG_IGN);
  Spawned child({.command = {"/bin/sh", "-c", "exit 3"}});
  const bool has_ended = eventually([&] { return child.exit_code().has_value(); });
  std::_Exit(has_ended && (child.exit_code() == 3 || child.exit_code() == unknown_exit_code) ? 1
                                                                                             : 2);
}

TEST(ChildProcessDeathTest, IsNoSuccessWhenTheHostDiscardsItsExitCode) {
  EXPECT_EXIT(exit_with_1_if_a_failure_is_no_success_in_a_host(), testing::ExitedWithCode(1), "");
}

TEST(ExitWatch, TellsASignalFromAnExitCodeThatLooksAlike) {
  for (const auto& [script, crash] :
       {std::pair("kill -9 $$", "SIGKILL"), std::pair("exit 137", "")}) {
    const Spawned child({.command = {"/bin/sh", "-c", script}});
    const std::unique_ptr<ExitWatch> watch = watch_exit_of(child.pid());
    ASSERT_TRUE(eventually([&] { return watch->end().has_value(); }));
    EXPECT_EQ(watch->end()->exit_code, 137);
    EXPECT_EQ(watch->end()->crash, crash);
  }
}

TEST(LocalPaths, ExcludeDevicesAndProcButNotSharedMemory) {
  for (const char* path : {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "/tmp/../dev/null", "a"})
    EXPECT_FALSE(is_absolute_and_local(path)) << path;
  EXPECT_TRUE(is_absolute_and_local("/dev/shm/a.png"));
  EXPECT_TRUE(is_absolute_and_local("/tmp/a.png"));
}

TEST(ApiKeyAddress, MayBePlainHttpOnIpv6Loopback) {
  const Context context{.environment = {{"TYPESAFE_BASE_URL", "http://[::1]:8080"}}};
  EXPECT_EQ(JevClient(context).url(), "http://[::1]:8080/v1/systemone");
}

}  // namespace
}  // namespace deskhand::test
