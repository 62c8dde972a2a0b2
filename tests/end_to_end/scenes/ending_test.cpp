// A program that dies during a command is named as the cause.
#include <string>

#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

TEST_P(Scenes, AClickThatCrashesItsProgramIsAFailure) {
  show("button boom Boom\non boom click crash");
  const std::string button = ref("Boom");
  Json crashed = failure({"click", button});
  EXPECT_THAT(crashed["error"], HasSubstr("has ended"));
  EXPECT_EQ(crashed["retry_safe"], false);
  EXPECT_EQ(error_code({"click", button}), "stale_ref");
}

TEST_P(Scenes, ATextIsNotGoneBecauseItsProgramCrashed) {
  show("label - Saving");
  const RunningProcess waiting = start(Words{DESKHAND_PROGRAM, "--json"} +
                                       in_window({"wait", "Saving", "--gone", "--timeout", "60"}));
  // These commands started later and do more, so the wait has begun when they have ended.
  for (int count = 0; count < 3; ++count) act({"snapshot"});
  play_without_waiting("after 500 crash");
  const ProcessResult result = waiting.try_finish();
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.output, HasSubstr("has ended"));
}

}  // namespace
}  // namespace deskhand::test
