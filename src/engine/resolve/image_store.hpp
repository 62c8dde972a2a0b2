// What each `img:` handle stands for, kept between commands. docs/refs.md gives the format.
#pragma once

#include <string>
#include <vector>

#include "engine/session.hpp"
#include "model/screen.hpp"

namespace deskhand {

struct ImageRecord {
  std::string desktop;
  /// The part of the desktop that the picture shows, as things stood then.
  Rect rect;
  int width = 0;
  int height = 0;
  /// The layer that the picture is of; 0 for a picture of the screen.
  std::uint64_t subject = 0;
  /// Those that it shows, front to back.
  std::vector<StackedWindow> stack;
};

/// Returns the N of `img:N`. Numbers are never used twice.
std::uint64_t store_image(Session& session, const ImageRecord& record);

/// Throws `missing_ref` or `stale_ref` unless it is known, and from this desktop.
ImageRecord look_up_image(Session& session, std::uint64_t number);

void reset_images(Session& session);

}  // namespace deskhand
