// Wine runs no process in session 0, so that case is tested here on a value.
#include "platform/windows/window_station.hpp"

#include "base/error.hpp"
#include "support/support.hpp"

namespace deskhand::test {
namespace {

TEST(WindowStations, OnlyAVisibleStationOutsideSessionZeroHasADesktop) {
  const auto refusal = [](const win::WindowStation& station) -> std::string {
    try {
      win::require_desktop(station);
      return "";
    } catch (const Error& error) {
      EXPECT_EQ(error.code, Code::NoDesktop);
      return error.what();
    }
  };
  EXPECT_EQ(refusal({.session = 2, .is_visible = true}), "");
  EXPECT_THAT(refusal({.session = 0, .is_visible = true}), HasSubstr("session 0"));
  EXPECT_THAT(refusal({.session = 1, .is_visible = false}), HasSubstr("hidden"));
}

}  // namespace
}  // namespace deskhand::test
