// Captures the pixels of a control, a window or the screen, once or repeatedly.
#pragma once

#include <optional>

#include "engine/resolve/frames.hpp"
#include "model/image.hpp"

namespace deskhand {

/// What to capture, and at which size and in which format.
struct Framing {
  /// If neither `target` nor `window` is set, the whole desktop is captured.
  std::optional<TargetQuery> target;
  std::optional<WindowTarget> window;
  /// The part to capture, in the coordinates of the target's frame.
  std::optional<Rect> region;
  int max_width = 2000;
  int max_height = 2000;
  Encoding encoding;
};

class Camera {
 public:
  Camera(Session& session, const Framing& framing);

  /// Captures one image at full size. Follows a window that has moved, and never raises a window.
  /// Throws `stale_ref` if the window was resized or is no longer on screen.
  Image shoot();

  /// Describes the last image. The size in the record is limited by `max_width` and `max_height`.
  const ImageRecord& record() const { return record_; }
  /// Returns the captured window. Returns nothing if the picture is simply a part of the screen.
  const std::optional<Window>& window() const { return window_; }

 private:
  /// Captures the window's own drawing, which includes covered parts. Returns nothing if the
  /// drawing is unavailable or blank.
  std::optional<Image> grab_from_window();
  void follow(const std::vector<StackedWindow>& stack);
  bool is_fully_visible(const std::vector<StackedWindow>& stack) const;

  Session& session_;
  std::optional<Window> window_;
  /// The window's entry in the stack, as it was last seen.
  std::optional<StackedWindow> stacked_;
  /// The picture shows a whole window or screen, so a blank image suggests a failed capture.
  bool is_whole_ = false;
  ImageRecord record_;
};

}  // namespace deskhand
