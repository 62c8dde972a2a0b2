// Tests what a failed action says about its delivery, on small recordings that are written here.

#include <gtest/gtest-spi.h>

#include "base/error.hpp"
#include "base/format.hpp"
#include "golden/linux/replay.hpp"

namespace deskhand::test {
namespace {

Recording program_with(std::string_view toolkit, std::string_view calls) {
  return parse_recording(formatted(
      R"({{"window":"#1","title":"Test","dialog":false,"rect":[0,0,100,100],"popups":[]}}
#root Properties.Get ["§Application","ToolkitName"] -> v [["s","{}"]]
#root Properties.Get ["§Application","Version"] -> v [["s","1.0"]]
#root Properties.Get ["§Accessible","Name"] -> v [["s","test"]]
#root Application.GetApplicationBusAddress -> s [""]
#root Accessible.GetRole -> u [75]
{})",
      toolkit, calls));
}

/// Returns row 4 of the table #2, whose first cell is #3.
Node table_row() {
  const std::string cell = replayed_object("#3").key();
  return {
      .native_id = {cell + "#row", formatted("{0} {1} 4 {0}", cell, replayed_object("#2").key())},
      .role = Role::DataItem};
}

Error failure_to_select(Replay& replay, Duration limit = Duration{60'000}) {
  try {
    replay.backend().perform(replay.window(), table_row(), Operation::Select, {}, {},
                             Deadline(limit));
  } catch (const Error& error) {
    return error;
  }
  throw std::runtime_error("the row was selected");
}

TEST(AtspiDelivery, ARefusalAfterTheSelectionWasClearedCountsAsDelivered) {
  Replay replay(program_with("J2SE-access-bridge", R"(#2 Selection.ClearSelection -> b [true]
#2 Table.GetIndexAt [4,0] -> i [8]
#2 Selection.SelectChild [8] -> b [false])"));
  const Error error = failure_to_select(replay);
  EXPECT_EQ(error.code, Code::NotInvokable);
  EXPECT_FALSE(error.retry_safe);
}

TEST(AtspiDelivery, ARefusalOfTheOnlyChangeDoesNotCountAsDelivered) {
  Replay replay(program_with("gtk", R"(#2 Table.GetSelectedRows -> ai [[]]
#2 Table.AddRowSelection [4] -> b [false])"));
  const Error error = failure_to_select(replay);
  EXPECT_EQ(error.code, Code::NotInvokable);
  EXPECT_TRUE(error.retry_safe);
}

TEST(AtspiDelivery, ATimeoutBeforeAnyChangeDoesNotCountAsDelivered) {
  Replay replay(program_with("gtk", ""));
  const Error error = failure_to_select(replay, Duration{0});
  EXPECT_EQ(error.code, Code::Timeout);
  EXPECT_TRUE(error.is_before_delivery);
  EXPECT_TRUE(error.retry_safe);
}

TEST(AtspiReplay, ACallThatTheRecordingLacksFailsTheTestAndIsNamed) {
  const auto read_window = [] {
    Replay replay(program_with("unknown", ""));
    replay.backend().read(replay.window(), {}, Deadline(Duration{60'000}));
  };
  EXPECT_NONFATAL_FAILURE(read_window(),
                          "#1 Accessible.GetState: the call is not in the recording");
}

}  // namespace
}  // namespace deskhand::test
