// The parts that the protocols of wlroots provide, and the windows of sway. None of them asks for
// consent. KWin offers data control too.
#pragma once

#include "platform/linux/wayland/compositor.hpp"
#include "platform/linux/wayland/parts.hpp"

namespace deskhand::wayland::wlroots {

inline constexpr const char* data_control = "zwlr_data_control_manager_v1";
inline constexpr const char* standard_data_control = "ext_data_control_manager_v1";

std::unique_ptr<Seat> make_seat(Compositor& compositor, Deadline deadline);
std::unique_ptr<PixelSource> make_pixel_source(Compositor& compositor, Deadline deadline);
std::unique_ptr<Selection> make_selection(Compositor& compositor, Deadline deadline);

bool is_sway(Compositor& compositor);
std::unique_ptr<StackingManager> make_sway_manager(Compositor& compositor, Deadline deadline);

}  // namespace deskhand::wayland::wlroots
