// Encodes and decodes PNG and JPEG files with the system's own libraries.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/image.hpp"

namespace deskhand {

std::string encode_image(const Image& image, const Encoding& encoding);

/// Returns nothing unless `file` holds a complete PNG or JPEG file. Transparent pixels become
/// white.
std::optional<Image> decode_image(std::string_view file);

inline bool is_png(std::string_view file) { return file.starts_with("\x89PNG\r\n\x1A\n"); }

}  // namespace deskhand
