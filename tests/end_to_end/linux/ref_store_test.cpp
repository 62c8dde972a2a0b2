// Tests the ref store with processes that race and that are killed at any moment.
#include <csignal>
#include <map>
#include <random>
#include <thread>

#include "end_to_end/driver.hpp"

namespace deskhand::test {
namespace {

using RacingProcesses = OnDesktop;

TEST_F(RacingProcesses, NeverGiveOneNumberTwoMeanings) {
  std::map<std::string, std::string> meanings;
  std::mt19937 random(7);
  for (int round = 0; round < 6; ++round) {
    const std::string window = launch({"galculator"})["ref"];
    std::vector<RunningProcess> racers;
    for (const std::string part : {"1", "2", "e", "a", "M", "+", "c", "i"}) {
      racers.push_back(start({DESKHAND_PROGRAM, "find", part, "--window", window, "--json"}));
    }
    for (std::size_t victim = 0; victim < racers.size(); victim += 2) {
      std::this_thread::sleep_for(std::chrono::milliseconds(random() % 60));
      kill(static_cast<pid_t>(racers[victim].pid), SIGKILL);
    }
    std::vector<Json> replies;
    for (const RunningProcess& racer : racers) {
      const ProcessResult ran = racer.try_finish();
      if (ran.exit_code != 128 + SIGKILL) replies.push_back(Json::parse(ran.output));
    }
    replies.push_back(json({"find", "", "--window", window}));
    for (const Json& reply : replies) {
      EXPECT_THAT(reply.at("notes"), IsEmpty());
      for (const Json& match : reply.at("matches")) {
        const std::string meaning = window + match["name"].dump();
        EXPECT_EQ(meanings.emplace(match["ref"], meaning).first->second, meaning);
      }
    }
  }
  EXPECT_GT(meanings.size(), 6U * 30U);
}

}  // namespace
}  // namespace deskhand::test
