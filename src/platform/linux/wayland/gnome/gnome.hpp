// The parts that mutter provides, with or without GNOME Shell. These interfaces are mutter's own,
// and ask for no consent.
#pragma once

#include "platform/linux/wayland/compositor.hpp"
#include "platform/linux/wayland/seat_use.hpp"

namespace deskhand::wayland::gnome {

inline constexpr const char* remote_desktop_name = "org.gnome.Mutter.RemoteDesktop";
inline constexpr const char* shell_name = "org.gnome.Shell";

std::unique_ptr<StackingManager> make_window_manager(Compositor& compositor, SeatSource seat,
                                                     Deadline deadline);
std::unique_ptr<Seat> make_seat(Compositor& compositor, Deadline deadline);
std::unique_ptr<PixelSource> make_pixel_source(Compositor& compositor, Deadline deadline);
std::unique_ptr<Selection> make_selection(Compositor& compositor, Deadline deadline);

}  // namespace deskhand::wayland::gnome
