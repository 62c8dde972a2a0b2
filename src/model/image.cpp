#include "model/image.hpp"

#include "base/error.hpp"
#include "base/format.hpp"

namespace deskhand {

Image::Image(int columns, int rows) : width(columns), height(rows) {
  const std::int64_t count = std::int64_t{columns} * rows;
  if (columns < 0 || rows < 0 || static_cast<std::size_t>(count) > max_pixels) {
    throw Error(Code::TooLarge, formatted("a picture of {}x{} is too large", columns, rows),
                "take a part of it");
  }
  pixels.resize(static_cast<std::size_t>(count));
}

}  // namespace deskhand
