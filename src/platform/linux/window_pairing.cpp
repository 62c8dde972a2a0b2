#include "platform/linux/window_pairing.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace deskhand {
namespace {

/// Returns how unlikely it is that both describe the same window, or nothing if they cannot.
std::optional<std::int64_t> distance(const Window& accessible, const Window& native) {
  constexpr std::int64_t major = 1'000'000;
  const bool same_process = accessible.process.pid == native.process.pid;
  const bool same_title = accessible.title == native.title;
  // A sandboxed program may give the display server the pid that it has inside its sandbox.
  if (!same_process && (!same_title || native.title.empty())) return std::nullopt;
  const Rect one = accessible.rect.value_or(Rect{});
  const Rect other = native.rect.value_or(Rect{});
  const auto gap = [](std::int64_t a, std::int64_t b) {
    return std::min(std::abs(a - b), major / 8);
  };
  const std::int64_t size_gap = gap(one.width, other.width) + gap(one.height, other.height);
  constexpr std::int64_t frame_size = 80;
  const bool same_size = size_gap <= frame_size;
  const bool fits = accessible.kind == WindowKind::Popup
                        ? same_title && same_size
                        : same_title || same_size || accessible.kind == native.kind;
  if (!fits) return std::nullopt;
  return (same_process ? 0 : 4 * major) + (same_title ? 0 : 2 * major) +
         (accessible.focused == native.focused ? 0 : frame_size) + size_gap + gap(one.x, other.x) +
         gap(one.y, other.y);
}

void merge(Window& native, const Window& accessible) {
  native.native_id = accessible.native_id;
  native.process = accessible.process;
  native.process_name =
      accessible.process_name.empty() ? native.process_name : accessible.process_name;
  native.started_at = accessible.started_at;
  if (native.title.empty()) native.title = accessible.title;
  if (accessible.kind == WindowKind::Dialog && !native.shell_part) native.kind = WindowKind::Dialog;
  native.modal = native.modal || accessible.modal;
}

struct Pairing {
  std::int64_t distance;
  Window* accessible;
  Window* native;

  bool is_open() const { return accessible->window_handle == 0 && native->native_id.key.empty(); }
  void close() const {
    merge(*native, *accessible);
    accessible->window_handle = native->window_handle;
  }
};

bool has_same_title(const Pairing& pairing) {
  return pairing.accessible->title == pairing.native->title;
}
bool is_focused(const Pairing& pairing) {
  return pairing.accessible->focused && pairing.native->focused;
}

bool has_same_size(const Pairing& pairing) {
  const Rect extents = pairing.accessible->rect.value_or(Rect{});
  return extents.same_size(*pairing.native->rect) ||
         extents.same_size(pairing.native->outline->buffer);
}

/// On Wayland a program does not know where its windows are, so the nearest pair may be wrong. This
/// function closes a pairing only if no other pairing of its windows passes the same test.
void close_certain_pairings(const std::vector<Pairing>& pairings) {
  using Test = bool (*)(const Pairing&);
  const auto tests = std::to_array<Test>(
      {[](const Pairing& one) { return has_same_title(one) && is_focused(one); },
       [](const Pairing& one) { return has_same_title(one) && has_same_size(one); }, has_same_title,
       is_focused, has_same_size, [](const Pairing&) { return true; }});
  for (const Test passes : tests) {
    for (const Pairing& pairing : pairings) {
      const auto is_rival = [&](const Pairing& other) {
        return &other != &pairing && other.is_open() && passes(other) &&
               (other.accessible == pairing.accessible || other.native == pairing.native);
      };
      if (pairing.is_open() && passes(pairing) && std::ranges::none_of(pairings, is_rival))
        pairing.close();
    }
  }
}

/// Lets each accessible window that could be any of several native windows stand for one of them.
/// It has no place until it has the focus, and has a state only if all of those windows agree.
void replace_look_alikes(std::vector<Window>& natives, const std::vector<Pairing>& pairings) {
  std::set<std::uint64_t> replaced;
  for (const Pairing& pairing : pairings) {
    if (!pairing.is_open() || !has_same_title(pairing)) continue;
    Window& window = *pairing.accessible;
    const bool agrees =
        !std::exchange(window.needs_measuring, true) || window.state == pairing.native->state;
    window.state = agrees ? pairing.native->state : WindowState::Unknown;
    replaced.insert(pairing.native->window_handle);
  }
  std::erase_if(natives,
                [&](const Window& native) { return replaced.contains(native.window_handle); });
}

}  // namespace

std::vector<Window> pair_up(std::vector<Window>& natives, std::vector<Window> accessibles,
                            const std::set<std::int64_t>& pids_on_the_bus) {
  std::vector<Pairing> pairings;
  for (Window& accessible : accessibles) {
    for (Window& native : natives) {
      const bool belongs_to_other_program = native.process.pid != accessible.process.pid &&
                                            pids_on_the_bus.contains(native.process.pid);
      const std::optional<std::int64_t> gap = distance(accessible, native);
      if (gap && !belongs_to_other_program) pairings.push_back({*gap, &accessible, &native});
    }
  }
  if (!natives.empty() && natives.front().outline) {
    close_certain_pairings(pairings);
    replace_look_alikes(natives, pairings);
  } else {
    std::ranges::stable_sort(pairings, {}, &Pairing::distance);
    for (const Pairing& pairing : pairings) {
      if (pairing.is_open()) pairing.close();
    }
  }
  std::erase_if(accessibles, [](const Window& window) { return window.window_handle != 0; });
  return accessibles;
}

}  // namespace deskhand
