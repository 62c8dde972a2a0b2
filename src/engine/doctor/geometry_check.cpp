#include "engine/doctor/geometry_check.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/locks.hpp"
#include "imaging/picture.hpp"
#include "platform/screen.hpp"

namespace deskhand {
namespace {

Check round_trip(Session& session, InputLease& lease, const Display& display) {
  // The test points avoid the exact corners, where shells have hot corners.
  constexpr int inset = 20;
  const Rect& rect = display.rect;
  const std::string name = formatted("pointer on monitor:{}", display.id);
  for (const Point point : {Point{rect.x + inset, rect.y + inset}, rect.centre(),
                            Point{rect.x + rect.width - inset, rect.y + rect.height - inset}}) {
    lease.move(point);
    if (poll_until(session, [&] { return lease.pointer() == point; })) continue;
    const Point landed = lease.pointer();
    return {name, Check::Outcome::Failed,
            formatted("sent to {},{}, it is at {},{}", point.x, point.y, landed.x, landed.y),
            "leave the mouse alone and try again; a game or a remote session may be holding the "
            "pointer"};
  }
  return {name, Check::Outcome::Ok, "lands on the very pixel at three points"};
}

}  // namespace

std::vector<Check> check_geometry(Session& session) {
  std::vector<Check> checks;
  try {
    require_real_input(session.context.input, {});
    const std::shared_ptr<InputLease> lease = acquire_input(session);
    lease->prepare({.kind = WindowKind::Popup}, {}, session.deadline);
    Screen& screen = session.platform().screen();
    const std::vector<Display> displays = screen.displays(session.deadline);
    const Point home = lease->pointer();
    for (const Display& display : displays) checks.push_back(round_trip(session, *lease, display));
    lease->move(home);
    const bool is_flat = is_blank(screen.grab(virtual_screen(displays), session.deadline));
    checks.push_back(is_flat ? Check{"capture", Check::Outcome::Warning,
                                     "the screen is one flat colour",
                                     "if windows are open, the session is locked or protected"}
                             : Check{"capture", Check::Outcome::Ok, "the screen has a picture"});
  } catch (const Error& error) {
    checks.push_back({"geometry", Check::Outcome::Failed, error.what(), error.hint});
  }
  return checks;
}

}  // namespace deskhand
