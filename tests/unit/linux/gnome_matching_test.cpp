// Tests how GNOME Shell's nameless actors are matched with windows. The sizes were measured.

#include "platform/linux/wayland/gnome/matching.hpp"
#include "support/support.hpp"

namespace deskhand::wayland::gnome {
namespace {

using testing::ElementsAre;

Actor actor(int width, int height) { return {.buffer = {10, 10, width, height}}; }
SizedWindow sized(int width, int height, bool is_focused = false) {
  return {{0, 0, width, height}, is_focused};
}

TEST(GnomeMatching, TheBetterFitWinsOverTheFocus) {
  // The first actor could also be the second window with a shadow and a title bar.
  const std::vector actors{actor(716, 605), actor(687, 552), actor(680, 593)};
  const std::vector windows{sized(716, 605), sized(659, 523, true), sized(674, 560)};
  EXPECT_THAT(match_actors(windows, actors), ElementsAre(0, 1, 2));
}

TEST(GnomeMatching, OfThreeWindowsOfOneSizeOnlyTheFocusedWindowIsPlaced) {
  const std::vector actors(3, actor(428, 249));
  const std::vector windows{sized(400, 220), sized(400, 220, true), sized(400, 220)};
  EXPECT_THAT(match_actors(windows, actors), ElementsAre(std::nullopt, 0, std::nullopt));
}

TEST(GnomeMatching, AWindowIsNotMatchedWithAnActorThatIsTooSmallOrTooLarge) {
  const std::vector actors{actor(399, 220), actor(900, 720)};
  const std::vector windows{sized(400, 220, true)};
  EXPECT_THAT(match_actors(windows, actors), ElementsAre(std::nullopt));
}

}  // namespace
}  // namespace deskhand::wayland::gnome
