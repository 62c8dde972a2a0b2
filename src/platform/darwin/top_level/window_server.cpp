#include "platform/darwin/top_level/window_server.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/format.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

// Only the list of the windows on screen is in their order.
std::vector<ServerWindow> server_windows() {
  std::vector<ServerWindow> windows;
  std::set<std::uint32_t> seen;
  for (const std::uint32_t option : {kCGWindowListOptionOnScreenOnly, kCGWindowListOptionAll}) {
    for (const Value& info :
         Value::adopt(CGWindowListCopyWindowInfo(option | kCGWindowListExcludeDesktopElements, 0))
             .items()) {
      const auto number = [&](CFTypeRef key) {
        return static_cast<std::int64_t>(info.entry(key).number().value_or(0));
      };
      const auto id = static_cast<std::uint32_t>(number(kCGWindowNumber()));
      const Value bounds = info.entry(kCGWindowBounds());
      CGRect rect{};
      if (!seen.insert(id).second || !bounds ||
          !CGRectMakeWithDictionaryRepresentation(bounds.get(), &rect))
        continue;
      windows.push_back(
          {id, number(kCGWindowOwnerPID()), info.entry(kCGWindowName()).text().value_or(""),
           rounded_rect(rect), static_cast<int>(number(kCGWindowLayer())),
           number(kCGWindowIsOnscreen()) != 0 && info.entry(kCGWindowAlpha()).number() != 0.0});
    }
  }
  return windows;
}

bool may_be_on_other_space(const ServerWindow& window) {
  constexpr std::int32_t other_spaces = 6;
  if (connection_function() == nullptr || spaces_function() == nullptr) return true;
  const Value id = Value::of_number(window.id);
  const Value spaces = Value::adopt(
      spaces_function()(connection_function()(), other_spaces, Value::of_items({&id, 1}).get()));
  return !spaces || !spaces.items().empty();
}

std::vector<Display> active_displays() {
  std::array<std::uint32_t, 32> ids{};
  std::uint32_t count = 0;
  if (CGGetActiveDisplayList(ids.size(), ids.data(), &count) != 0 || count == 0)
    throw Error(Code::Blocked, "no display is awake", "wake the Mac's display");
  std::vector<Display> displays;
  for (const std::uint32_t id : std::span(ids).first(count)) {
    const Rect rect = rounded_rect(CGDisplayBounds(id));
    // Displays that mirror each other count as one.
    if (std::ranges::find(displays, rect, &Display::rect) == displays.end())
      displays.push_back({static_cast<int>(displays.size()) + 1, formatted("Display {}", id), rect,
                          id == CGMainDisplayID()});
  }
  return displays;
}

}  // namespace deskhand::mac
