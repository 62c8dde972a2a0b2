// Receives the frames of a screen cast through PipeWire.
#pragma once

#include <memory>
#include <optional>

#include "base/deadline.hpp"
#include "model/geometry.hpp"
#include "model/image.hpp"
#include "os/posix/posix.hpp"

namespace deskhand::wayland {

class VideoStream {
 public:
  /// `socket` is connected to PipeWire, and `node` is the id of the screen cast.
  VideoStream(Descriptor socket, std::uint32_t node);
  ~VideoStream();

  /// Waits for the first frame. The top byte of a pixel is its opacity, if the source has that.
  const Image& frame(Deadline deadline);
  /// Returns the part of the frame that has content.
  Rect content() const;
  /// Returns where the pointer is in the frame once that differs from `earlier`, or nothing if the
  /// deadline comes first. The screen cast must have been asked for the pointer as metadata.
  std::optional<Point> pointer(std::optional<Point> earlier, Deadline deadline);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace deskhand::wayland
