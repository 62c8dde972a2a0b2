#include "imaging/picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

namespace deskhand {
namespace {

/// The source pixels that make one new pixel along an axis, and the weight of each source pixel.
struct Blend {
  int first = 0;
  std::vector<float> shares;
};

std::vector<Blend> blends(int from, int to) {
  const double step = static_cast<double>(from) / to;
  std::vector<Blend> all;
  for (int index = 0; index < to; ++index) {
    const double begin = index * step;
    Blend& blend = all.emplace_back(Blend{.first = static_cast<int>(begin)});
    for (int source = blend.first; source < from && source < begin + step; ++source) {
      const double overlap = std::min(begin + step, source + 1.0) - std::max<double>(begin, source);
      blend.shares.push_back(static_cast<float>(overlap / step));
    }
  }
  return all;
}

constexpr int glyph_width = 5;
constexpr int glyph_height = 9;
constexpr int glyph_pitch = glyph_width + 3;

/// The bitmaps of the ten digits and "e", side by side.
constexpr std::array<std::string_view, glyph_height> glyph_rows{
    ".###. ..#.. .###. ####. ...#. ##### ..##. ##### .###. .###. .....",
    "#...# .##.. #...# ....# ..##. #.... .#... ....# #...# #...# .....",
    "#...# #.#.. ....# ....# .#.#. #.... #.... ...#. #...# #...# .....",
    "#...# ..#.. ....# ....# .#.#. ####. ####. ...#. #...# #...# .###.",
    "#...# ..#.. ...#. .###. #..#. ....# #...# ..#.. .###. #...# #...#",
    "#...# ..#.. ..#.. ....# #..#. ....# #...# ..#.. #...# .#### #####",
    "#...# ..#.. .#... ....# ##### ....# #...# .#... #...# ....# #....",
    "#...# ..#.. #.... ....# ...#. #...# #...# .#... #...# ...#. #....",
    ".###. ##### ##### ####. ...#. .###. .###. .#... .###. .##.. .####"};

void paint(Image& image, const Rect& rect, Pixel colour) {
  const Rect inside = intersection(rect, {0, 0, image.width, image.height});
  for (int y = inside.y; y < inside.bottom(); ++y)
    std::fill_n(image.row(y) + inside.x, inside.width, colour);
}

void draw_outline(Image& image, const Rect& rect, Pixel colour) {
  paint(image, {rect.x, rect.y, rect.width, 1}, colour);
  paint(image, {rect.x, rect.y + rect.height - 1, rect.width, 1}, colour);
  paint(image, {rect.x, rect.y, 1, rect.height}, colour);
  paint(image, {rect.x + rect.width - 1, rect.y, 1, rect.height}, colour);
}

void draw_label(Image& image, const Rect& tag, std::string_view label, Pixel colour) {
  paint(image, tag, colour);
  int left = tag.x + 2;
  for (const char character : label) {
    const auto glyph = static_cast<std::size_t>(character == 'e' ? 10 : character - '0');
    int y = tag.y + 1;
    for (const std::string_view row : glyph_rows) {
      int x = left;
      // Each dot is two pixels wide, which makes the strokes bold.
      for (const char dot : row.substr(glyph * (glyph_width + 1), glyph_width)) {
        if (dot == '#') paint(image, {x, y, 2, 1}, colour_bits);
        ++x;
      }
      ++y;
    }
    left += glyph_pitch;
  }
}

/// Chooses the place of a label. A place across the top edge is preferred, because it hides the
/// least of the control's own text.
Rect place_label(const Image& image, const Mark& mark, const std::vector<Rect>& taken) {
  const int width = (static_cast<int>(mark.label.size()) * glyph_pitch) + 2;
  const int height = glyph_height + 2;
  const Rect& rect = mark.rect;
  std::vector<Rect> places;
  for (const int y : {rect.y - (height / 2), rect.y + rect.height - height}) {
    for (const int x : {rect.x, rect.x + rect.width - width}) {
      places.push_back({std::max(0, std::min(x, image.width - width)),
                        std::max(0, std::min(y, image.height - height)), width, height});
    }
  }
  const auto free = std::ranges::find_if(places, [&](const Rect& place) {
    return std::ranges::all_of(
        taken, [&](const Rect& other) { return intersection(place, other).empty(); });
  });
  return free == places.end() ? places.front() : *free;
}

}  // namespace

Image cropped(const Image& image, const Rect& area) {
  Image part(area.width, area.height);
  const Rect inside = intersection(area, {0, 0, image.width, image.height});
  for (int y = inside.y; y < inside.bottom(); ++y) {
    std::copy_n(image.row(y) + inside.x, inside.width, part.row(y - area.y) + (inside.x - area.x));
  }
  return part;
}

Image shrunk(Image image, int width, int height) {
  if (width == image.width && height == image.height) return image;
  constexpr std::size_t channels = sizeof(Pixel);
  const std::vector<Blend> columns = blends(image.width, width);
  Image result(width, height);
  std::vector<float> line(static_cast<std::size_t>(image.width) * channels);
  auto* written = reinterpret_cast<unsigned char*>(result.pixels.data());
  for (const Blend& rows : blends(image.height, height)) {
    std::ranges::fill(line, 0);
    for (int y = rows.first; const float share : rows.shares) {
      const auto* bytes = reinterpret_cast<const unsigned char*>(image.row(y++));
      for (std::size_t at = 0; at < line.size(); ++at)
        line[at] += share * static_cast<float>(bytes[at]);
    }
    for (const Blend& column : columns) {
      // Starting at 0.5 makes the conversion to an integer round to the nearest value.
      std::array<float, channels> sums{0.5, 0.5, 0.5, 0.5};
      for (auto at = static_cast<std::size_t>(column.first) * channels;
           const float share : column.shares) {
        for (float& sum : sums) sum += share * line[at++];
      }
      for (const float sum : sums) *written++ = static_cast<unsigned char>(sum);
    }
  }
  return result;
}

Image resampled(const Image& image, double scale, int min_side) {
  Image result(std::max(min_side, static_cast<int>(image.width * scale)),
               std::max(min_side, static_cast<int>(image.height * scale)));
  struct Neighbours {
    int first;
    int second;
    /// The weight of `second`, out of 256.
    Pixel weight;
  };
  const auto neighbours_of = [&](int position, int length) {
    const double exact = std::clamp(((position + 0.5) / scale) - 0.5, 0.0, length - 1.0);
    const int first = static_cast<int>(exact);
    return Neighbours{first, std::min(first + 1, length - 1),
                      static_cast<Pixel>((exact - first) * 256)};
  };
  const auto mixed = [](Pixel first, Pixel second, Pixel weight) {
    const auto channels = [&](Pixel mask) {
      return ((((first & mask) * (256 - weight)) + ((second & mask) * weight)) >> 8U) & mask;
    };
    return channels(0xFF00FF) | channels(0x00FF00);
  };
  for (int y = 0; y < result.height; ++y) {
    const Neighbours rows = neighbours_of(y, image.height);
    for (int x = 0; x < result.width; ++x) {
      const Neighbours columns = neighbours_of(x, image.width);
      const auto along = [&](int row) {
        return mixed(image.row(row)[columns.first], image.row(row)[columns.second], columns.weight);
      };
      result.row(y)[x] = mixed(along(rows.first), along(rows.second), rows.weight);
    }
  }
  return result;
}

std::vector<unsigned char> three_bytes_each(const Image& image, std::array<unsigned, 3> shifts) {
  std::vector<unsigned char> bytes(image.pixels.size() * 3);
  for (unsigned char* next = bytes.data(); const Pixel pixel : image.pixels) {
    next[0] = static_cast<unsigned char>(pixel >> shifts[0]);
    next[1] = static_cast<unsigned char>(pixel >> shifts[1]);
    next[2] = static_cast<unsigned char>(pixel >> shifts[2]);
    next += 3;
  }
  return bytes;
}

Image on_white(Image image) {
  for (Pixel& pixel : image.pixels) {
    const Pixel opacity = pixel >> 24U;
    Pixel mixed = 0;
    for (const unsigned shift : {16U, 8U, 0U})
      mixed |= (255 - ((255 - ((pixel >> shift) & 0xFFU)) * opacity / 255)) << shift;
    pixel = mixed;
  }
  return image;
}

bool is_blank(const Image& image) {
  return std::ranges::all_of(image.pixels, [&](Pixel pixel) {
    return ((pixel ^ image.pixels.front()) & colour_bits) == 0;
  });
}

Digest digest_of(const Image& image) {
  // This is FNV-1a with one step for each pixel. `Hasher` would take eight steps for each pixel.
  Digest digest = Hasher().add(image.pixels.size()).digest();
  for (const Pixel pixel : image.pixels)
    digest = (digest ^ (pixel & colour_bits)) * 0x100000001B3ULL;
  return digest;
}

void draw_marks(Image& image, std::span<const Mark> marks) {
  // Consecutive marks have different colours, which shows which label belongs to which outline.
  static constexpr auto colours =
      std::to_array<Pixel>({0xC8102E, 0x0047BB, 0x007A33, 0x8A1FAF, 0xB35400});
  for (std::size_t index = 0; index < marks.size(); ++index)
    draw_outline(image, marks[index].rect, colours.at(index % colours.size()));
  std::vector<Rect> taken;
  for (std::size_t index = 0; index < marks.size(); ++index) {
    taken.push_back(place_label(image, marks[index], taken));
    draw_label(image, taken.back(), marks[index].label, colours.at(index % colours.size()));
  }
}

}  // namespace deskhand
