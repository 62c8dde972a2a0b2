// Keeps what each `img:N` handle stands for between commands. The store holds the geometry of a
// picture, not its pixels. docs/reference/stored-formats.md gives the format.
#pragma once

#include <string>
#include <vector>

#include "engine/session.hpp"
#include "model/screen.hpp"

namespace deskhand {

struct ImageRecord {
  std::string desktop;
  /// The part of the desktop that the picture shows, at the time of the capture.
  Rect rect;
  /// The size of the picture in its own pixels.
  int width = 0;
  int height = 0;
  /// The handle of the captured window, or 0 for a picture of the screen.
  std::uint64_t subject = 0;
  /// The windows that the picture shows, front to back.
  std::vector<StackedWindow> stack;
};

/// Stores the record, and returns the N of `img:N`. No number is used twice until `reset_images`.
std::uint64_t store_image(Session& session, const ImageRecord& record);

/// Throws `missing_ref` if the number was never issued. Throws `stale_ref` if the record is too
/// old, is damaged or comes from another desktop.
ImageRecord look_up_image(Session& session, std::uint64_t number);

void reset_images(Session& session);

}  // namespace deskhand
