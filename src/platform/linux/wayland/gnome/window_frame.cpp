#include "platform/linux/wayland/gnome/window_frame.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "imaging/picture.hpp"
#include "platform/linux/wayland/gnome/session.hpp"
#include "platform/linux/wayland/pixels.hpp"

namespace deskhand::wayland::gnome {
namespace {

Rect in_units(const Rect& pixels, double density) {
  const auto units = [&](int length) { return static_cast<int>(std::lround(length / density)); };
  return {units(pixels.x), units(pixels.y), units(pixels.width), units(pixels.height)};
}

Rect opaque_box(const Image& image) {
  const auto is_opaque = [](Pixel pixel) { return pixel >> 24U == 0xFFU; };
  Rect box;
  for (int y = 0; y < image.height; ++y) {
    const std::span row(image.row(y), static_cast<std::size_t>(image.width));
    const auto left = std::ranges::find_if(row, is_opaque);
    if (left == row.end()) continue;
    const auto right = std::ranges::find_if(std::views::reverse(row), is_opaque).base();
    box = enclosure(box,
                    {static_cast<int>(left - row.begin()), y, static_cast<int>(right - left), 1});
  }
  return box;
}

}  // namespace

WindowFrame::WindowFrame(Compositor& compositor, Deadline deadline) {
  Session session(compositor, Session::Use::Pictures, deadline);
  Session::Stream& stream = session.record_focused_window(deadline);
  session.start(deadline);
  const std::unique_ptr<VideoStream> video = session.play(stream, deadline);
  image_ = video->frame(deadline);
  buffer_pixels_ = video->content();
  opaque_ = opaque_box(image_);
  // A program draws at the monitor's scale, at the next whole scale, or without a scale.
  std::set<double> found;
  for (const Output& output : compositor.outputs(deadline)) {
    for (const double scale : {output.display.scale, std::ceil(output.display.scale), 1.0})
      found.insert(scale / output.units_per_logical_pixel());
  }
  densities_.assign(found.rbegin(), found.rend());
}

std::optional<double> WindowFrame::density_for(const Rect& buffer) const {
  for (const double density : densities_) {
    const auto fits = [&](int units, int pixels, int limit) {
      return std::abs(std::min<double>(units * density, limit) - pixels) < density;
    };
    if (fits(buffer.width, buffer_pixels_.width, image_.width) &&
        fits(buffer.height, buffer_pixels_.height, image_.height))
      return density;
  }
  return std::nullopt;
}

Rect WindowFrame::size(double density) const { return in_units(buffer_pixels_, density); }

double WindowFrame::drawn_density(double density) const {
  const bool exceeds_buffer =
      opaque_.right() > buffer_pixels_.right() || opaque_.bottom() > buffer_pixels_.bottom();
  return exceeds_buffer ? densities_.front() : density;
}

Rect WindowFrame::opaque_part(double density, const Rect& size) const {
  Rect part = in_units(opaque_, drawn_density(density));
  if (part.x > 0 && opaque_.right() == image_.width && !size.empty()) part.width = size.width;
  if (part.y > 0 && opaque_.bottom() == image_.height && !size.empty()) part.height = size.height;
  return part;
}

std::optional<Image> WindowFrame::picture(const Rect& buffer, const Rect& part) const {
  const std::optional<double> density = density_for(buffer);
  if (!density) return std::nullopt;
  const Rect whole = in_units({0, 0, image_.width, image_.height}, drawn_density(*density));
  const Rect wanted{part.x - buffer.x, part.y - buffer.y, part.width, part.height};
  if (intersection(whole, wanted) != wanted) return std::nullopt;
  return cropped(fitted(image_, whole), wanted);
}

}  // namespace deskhand::wayland::gnome
