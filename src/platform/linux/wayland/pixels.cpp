#include "platform/linux/wayland/pixels.hpp"

#include <cstring>

#include "base/error.hpp"
#include "imaging/picture.hpp"

namespace deskhand::wayland {

Image image_from(std::string_view bytes, int width, int height, std::size_t stride,
                 ChannelOrder order) {
  const std::size_t row_size = static_cast<std::size_t>(width) * sizeof(Pixel);
  if (width <= 0 || height <= 0 || stride < row_size ||
      bytes.size() < (stride * static_cast<std::size_t>(height - 1)) + row_size)
    throw Error(Code::Failed, "the compositor sent only a part of a picture", "try again");
  Image image(width, height);
  for (int y = 0; y < height; ++y)
    std::memcpy(image.row(y), bytes.data() + (stride * static_cast<std::size_t>(y)), row_size);
  if (order == ChannelOrder::BlueFirst) return image;
  for (Pixel& pixel : image.pixels)
    pixel = (pixel & 0xFF00FF00U) | ((pixel & 0xFFU) << 16U) | ((pixel >> 16U) & 0xFFU);
  return image;
}

Image fitted(Image image, const Rect& rect) {
  if (rect.same_size({0, 0, image.width, image.height})) return image;
  if (image.width >= rect.width && image.height >= rect.height)
    return shrunk(std::move(image), rect.width, rect.height);
  return cropped(resampled(image, static_cast<double>(rect.width) / image.width, 1),
                 {0, 0, rect.width, rect.height});
}

}  // namespace deskhand::wayland
