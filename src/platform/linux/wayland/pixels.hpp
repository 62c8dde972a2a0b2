// Turns the raw frames that compositors deliver into pictures.
#pragma once

#include <cstdint>
#include <string_view>

#include "model/geometry.hpp"
#include "model/image.hpp"

namespace deskhand::wayland {

/// The order of the channels in memory. A fourth byte follows them.
enum class ChannelOrder : std::uint8_t { BlueFirst, RedFirst };

/// Copies a frame with four bytes for each pixel. The fourth byte becomes the top byte of a pixel.
Image image_from(std::string_view bytes, int width, int height, std::size_t stride,
                 ChannelOrder order);

/// Scales a picture to the size of the rectangle.
Image fitted(Image image, const Rect& rect);

}  // namespace deskhand::wayland
