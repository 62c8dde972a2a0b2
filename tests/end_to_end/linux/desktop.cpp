#include "end_to_end/driver.hpp"

namespace deskhand::test {

void OnDesktop::SetUp() {
  environment["DESKHAND_DESKTOP"] = "test";
  ASSERT_EQ(deskhand({"desktop", "start", "--deadline", "120"}).exit_code, 0);
}

void OnDesktop::note_launched(std::int64_t pid) { launched.push_back({pid}); }

void OnDesktop::TearDown() { EXPECT_EQ(deskhand({"desktop", "stop", "test"}).exit_code, 0); }

}  // namespace deskhand::test
