// Tests the portal on GNOME, where DESKHAND_WAYLAND makes it the only route.

#include "end_to_end/linux/on_x11.hpp"
#include "end_to_end/linux/wayland/on_wayland.hpp"

namespace deskhand::test {
namespace {

using Debian13Portal = OnWayland;

TEST_F(Debian13Portal, APersonAgreesOnceAndDeskhandNeverDoes) {
  start_compositor("gnome");
  environment["DESKHAND_WAYLAND"] = "portal";

  open("wayland_gtk3");
  const Json refusal = failure(in_window({"type", "x"}));
  EXPECT_EQ(outcome_of(refusal), "unsupported");
  EXPECT_THAT(refusal.value("hint", ""), HasSubstr("doctor --fix"));

  const RunningProcess doctor = start({DESKHAND_PROGRAM, "doctor", "--fix", "--deadline", "300"});
  const Words in_dialog{"--window", "xdg-desktop-portal-gnome"};
  ASSERT_TRUE(eventually([&] {
    return try_deskhand(Words{"get", "button:Share", "name"} + in_dialog).exit_code == 0;
  })) << content_of(doctor.streams + ".out");
  for (const char* route : {"portal", "auto"}) {
    environment["DESKHAND_WAYLAND"] = route;
    EXPECT_EQ(error_code(Words{"click", "button:Share"} + in_dialog), "policy_denied");
  }
  environment["DESKHAND_WAYLAND"] = "portal";
  run(fixture_command("wayland_person"));
  const std::string report = doctor.finish().output;
  for (const char* ability : {"real input", "pictures", "clipboard"})
    EXPECT_THAT(report, HasSubstr(ability + std::string(": through the portal")));

  ASSERT_TRUE(eventually([&] { return listed(window)["focused"] == true; }));
  expect_typed(mixed_text);
  text({"clipboard", "set", "through the portal"});
  EXPECT_EQ(json({"clipboard", "get"})["text"], "through the portal");
  text({"click", magenta_point(json({"capture"}))});
  expect_press_in_middle(2);
  // No portal tells where a window is.
  EXPECT_THAT(failure(in_window({"click", "Target", "--headed"})).dump(),
              HasSubstr("\"unsupported\""));
  EXPECT_THAT(logged(), IsEmpty());
}

}  // namespace
}  // namespace deskhand::test
