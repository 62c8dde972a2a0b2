// Tells whether this process runs where a person's windows are.
#pragma once

#include <cstdint>

namespace deskhand::win {

struct WindowStation {
  std::uint32_t session = 0;
  bool is_visible = true;
};

WindowStation own_station();

/// Throws `no_desktop`, with the remedy, unless a person can see this window station.
void require_desktop(const WindowStation& station);

}  // namespace deskhand::win
