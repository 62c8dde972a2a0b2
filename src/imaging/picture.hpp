// Crops, scales, compares and annotates pictures.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "model/geometry.hpp"
#include "model/image.hpp"

namespace deskhand {

/// Returns `area` of `image`. The parts of the area that are outside the image are black.
Image cropped(const Image& image, const Rect& area);

/// Scales a picture down. Each new pixel is the mean of the pixels that it covers. `width` and
/// `height` must not be larger than those of the picture.
Image shrunk(Image image, int width, int height);

/// Scales a picture by any factor, with bilinear interpolation. A side that would be shorter than
/// `min_side` is padded with copies of its last pixels.
Image resampled(const Image& image, double scale, int min_side);

/// Returns three bytes for each pixel, as encoders expect. `shifts` gives the order of the
/// channels: 16 is red, 8 is green and 0 is blue.
std::vector<unsigned char> three_bytes_each(const Image& image, std::array<unsigned, 3> shifts);

/// Blends the picture onto a white background. The top byte of each pixel is its opacity.
Image on_white(Image image);

/// Returns whether all pixels have the same colour, as in a window that could not be drawn.
bool is_blank(const Image& image);

Digest digest_of(const Image& image);

struct Mark {
  Rect rect;
  /// The label is a ref. Only "e" and digits can be drawn.
  std::string label;
};

/// Outlines each rectangle, and draws its label at a corner that has no other label, if there is
/// one.
void draw_marks(Image& image, std::span<const Mark> marks);

}  // namespace deskhand
