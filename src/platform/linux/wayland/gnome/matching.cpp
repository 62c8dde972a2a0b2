#include "platform/linux/wayland/gnome/matching.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace deskhand::wayland::gnome {
namespace {

/// What a buffer has beyond the extents of its window, the most telling case first.
enum class Excess : std::uint8_t { Nothing, Shadow, TitleBar, Unrelated };

Excess excess_of(const Rect& buffer, const Rect& size) {
  // These limits allow for a scale of 2.
  constexpr int max_shadows = 260;
  constexpr int min_title_bar = 20;
  constexpr int max_title_bar = 90;
  const int sides = buffer.width - size.width;
  const int on_top = buffer.height - size.height - sides;
  if (size.empty() || sides < 0 || sides > max_shadows) return Excess::Unrelated;
  if (std::abs(on_top) <= 2) return sides == 0 ? Excess::Nothing : Excess::Shadow;
  return on_top >= min_title_bar && on_top <= max_title_bar ? Excess::TitleBar : Excess::Unrelated;
}

class Matcher {
 public:
  Matcher(std::span<const SizedWindow> windows, std::span<const Actor> actors)
      : matches(windows.size()), windows_(windows), actors_(actors) {}

  /// The focused window lies in front of the other windows that look like it.
  void match_focused(Excess excess) {
    for (std::size_t window = 0; window < windows_.size(); ++window) {
      std::vector<std::size_t> fitting = actors_for(window, excess);
      std::erase_if(fitting, [&](std::size_t actor) { return actors_[actor].is_hidden; });
      if (windows_[window].is_focused && !fitting.empty()) matches[window] = fitting.front();
    }
  }

  void match_unique(Excess excess) {
    for (std::size_t window = 0; window < windows_.size(); ++window) {
      const std::vector<std::size_t> fitting = actors_for(window, excess);
      if (fitting.size() == 1 && rivals_for(fitting.front(), excess) == 1)
        matches[window] = fitting.front();
    }
  }

  std::vector<std::optional<std::size_t>> matches;

 private:
  bool fits(std::size_t window, std::size_t actor, Excess excess) const {
    if (matches[window] || std::ranges::find(matches, actor) != matches.end()) return false;
    const auto excess_for = [&](const SizedWindow& one) {
      return excess_of(actors_[actor].buffer, one.size);
    };
    // An actor that fits another unmatched window better is not a candidate.
    for (std::size_t other = 0; other < windows_.size(); ++other) {
      if (!matches[other] && excess_for(windows_[other]) < excess) return false;
    }
    return excess_for(windows_[window]) == excess;
  }

  std::vector<std::size_t> actors_for(std::size_t window, Excess excess) const {
    std::vector<std::size_t> fitting;
    for (std::size_t actor = 0; actor < actors_.size(); ++actor) {
      if (fits(window, actor, excess)) fitting.push_back(actor);
    }
    return fitting;
  }

  std::size_t rivals_for(std::size_t actor, Excess excess) const {
    std::size_t count = 0;
    for (std::size_t window = 0; window < windows_.size(); ++window)
      count += fits(window, actor, excess) ? 1U : 0U;
    return count;
  }

  std::span<const SizedWindow> windows_;
  std::span<const Actor> actors_;
};

}  // namespace

std::vector<std::optional<std::size_t>> match_actors(std::span<const SizedWindow> windows,
                                                     std::span<const Actor> actors) {
  Matcher matcher(windows, actors);
  for (const Excess excess : {Excess::Nothing, Excess::Shadow, Excess::TitleBar}) {
    matcher.match_focused(excess);
    matcher.match_unique(excess);
  }
  return matcher.matches;
}

bool may_draw(const Actor& actor, const Rect& size) {
  return excess_of(actor.buffer, size) != Excess::Unrelated;
}

Rect estimate_frame(const Rect& buffer, const Rect& size) {
  constexpr int max_border = 4;
  const int side = (buffer.width - size.width) / 2;
  if (side <= max_border) return buffer;
  const bool has_title_bar = excess_of(buffer, size) == Excess::TitleBar;
  return {buffer.x + side, buffer.y + side, size.width,
          has_title_bar ? buffer.height - (2 * side) : size.height};
}

}  // namespace deskhand::wayland::gnome
