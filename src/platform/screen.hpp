// Monitors and their pixels, and the system's picture formats.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/deadline.hpp"
#include "model/image.hpp"
#include "model/screen.hpp"
#include "model/window.hpp"

namespace deskhand {

class Screen {
 public:
  virtual ~Screen() = default;
  virtual std::vector<Display> displays(Deadline deadline) = 0;
  /// Front to back.
  virtual std::vector<Layer> layers(Deadline deadline) = 0;
  /// What shows and lets clicks through, where that is not among the layers.
  virtual std::vector<Layer> overlays(Deadline /*deadline*/) { return {}; }

  /// The one that a click there would go to.
  virtual std::optional<Layer> layer_at(Point point, Deadline deadline) = 0;
  /// What the monitors show, and black where there is none.
  virtual Image grab(const Rect& area, Deadline deadline) = 0;
  /// The window's `rect` as its program draws it, covered or not. Nothing where it did not draw.
  virtual std::optional<Image> grab_window(const Window& window, Deadline deadline) = 0;
};

std::string encode_image(const Image& image, const Encoding& encoding);

/// Nothing unless `file` is a whole PNG or JPEG. What is transparent becomes white.
std::optional<Image> decode_image(std::string_view file);

inline bool is_png(std::string_view file) { return file.starts_with("\x89PNG\r\n\x1A\n"); }

}  // namespace deskhand
