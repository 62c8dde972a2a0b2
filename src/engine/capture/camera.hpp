// Takes the pixels of a control, a window or the screen, as often as it is asked.
#pragma once

#include <optional>

#include "engine/resolve/frames.hpp"
#include "model/image.hpp"

namespace deskhand {

struct Framing {
  /// With neither, the whole desktop.
  std::optional<TargetQuery> target;
  std::optional<WindowTarget> window;
  /// In the frame's own coordinates.
  std::optional<Rect> region;
  int max_width = 2000;
  int max_height = 2000;
  Encoding encoding;
};

class Camera {
 public:
  Camera(Session& session, const Framing& framing);

  /// At full size. It follows a window that has moved, and raises nothing.
  Image shoot();

  /// Of the last shot, at the size that the caps allow.
  const ImageRecord& record() const { return record_; }
  /// Nothing for a picture of the screen.
  const std::optional<Window>& window() const { return window_; }

 private:
  std::optional<Image> own_drawing();
  void follow(const std::vector<StackedWindow>& stack);
  bool is_in_plain_view(const std::vector<StackedWindow>& stack) const;

  Session& session_;
  std::optional<Window> window_;
  /// The window's layer, as last seen.
  std::optional<StackedWindow> stacked_;
  bool is_whole_ = false;
  ImageRecord record_;
};

}  // namespace deskhand
