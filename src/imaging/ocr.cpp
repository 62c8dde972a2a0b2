#include "imaging/ocr.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

/// A picture with one byte for each pixel.
struct Plane {
  Plane(int columns, int rows)
      : width(columns),
        height(rows),
        values(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows)) {}

  /// A position outside the picture gives the nearest pixel on the edge.
  unsigned char& at(int x, int y) {
    return values[(static_cast<std::size_t>(std::clamp(y, 0, height - 1)) *
                   static_cast<std::size_t>(width)) +
                  static_cast<std::size_t>(std::clamp(x, 0, width - 1))];
  }

  int width;
  int height;
  std::vector<unsigned char> values;
};

Plane brightness_of(const Image& image) {
  Plane plane(image.width, image.height);
  std::ranges::transform(image.pixels, plane.values.begin(), [](Pixel pixel) {
    return static_cast<unsigned char>(((((pixel >> 16U) & 0xFFU) * 77) +
                                       (((pixel >> 8U) & 0xFFU) * 150) + ((pixel & 0xFFU) * 29)) >>
                                      8U);
  });
  return plane;
}

/// Returns how much each pixel differs from its background, which is the most common brightness
/// nearby in the same row. A horizontal line is its own background, so the line disappears.
Plane ink_of(Plane brightness) {
  constexpr int radius = 32;
  constexpr unsigned step = 8;
  Plane ink(brightness.width, brightness.height);
  for (int y = 0; y < ink.height; ++y) {
    std::array<int, 256 / step> counts{};
    for (int x = -radius; x < radius; ++x) ++counts.at(brightness.at(x, y) / step);
    for (int x = 0; x < ink.width; ++x) {
      ++counts.at(brightness.at(x + radius, y) / step);
      const auto background = static_cast<int>(
          ((std::ranges::max_element(counts) - counts.begin()) * step) + (step / 2));
      const int distance = std::abs(brightness.at(x, y) - background) - static_cast<int>(step);
      ink.at(x, y) = static_cast<unsigned char>(std::clamp(distance * 3 / 2, 0, 255));
      --counts.at(brightness.at(x - radius, y) / step);
    }
  }
  return ink;
}

/// Erases the strokes that are taller than `max_height`. Tesseract would otherwise read the sides
/// of a button as letters.
void erase_vertical_lines(Plane& ink, int max_height) {
  constexpr int faint = 24;
  for (int x = 0; x < ink.width; ++x) {
    for (int y = 0, top = 0; y <= ink.height; ++y) {
      if (y < ink.height && ink.at(x, y) > faint) continue;
      for (int row = y - top > max_height ? top : y; row < y; ++row) ink.at(x, row) = 0;
      top = y + 1;
    }
  }
}

bool has_letter(std::string_view text) {
  return text.find_first_not_of("|[]{}()_-—=~'`‘’\"“”.,:; ") != std::string_view::npos;
}

/// Chinese and Japanese have no spaces, and an engine may report each character as a word.
bool needs_space(std::string_view before, std::string_view after) {
  const auto is_unspaced = [](char32_t character) {
    return character >= 0x3000 && character <= 0x9FFF;
  };
  return !before.empty() &&
         (!is_unspaced(decode_utf8(before).back()) || !is_unspaced(decode_utf8(after).front()));
}

bool continues(const Phrase& phrase, const Rect& next) {
  if (phrase.words.empty()) return true;
  const Rect& last = phrase.words.back().rect;
  const int size = std::max(phrase.rect.height, next.height);
  return next.x >= last.x && next.x - last.right() <= size && next.y < phrase.rect.bottom() &&
         phrase.rect.y < next.bottom();
}

}  // namespace

int ocr_zoom(const Image& image) {
  constexpr std::size_t large = 1'000'000;
  if (image.pixels.size() > 6 * large) return 1;
  return image.pixels.size() > large ? 2 : 3;
}

std::string ocr_input(const Image& image) {
  const int zoom = ocr_zoom(image);
  Plane ink = ink_of(brightness_of(image));
  erase_vertical_lines(ink, zoom == 1 ? 80 : 40);
  std::string file = formatted("P5 {} {} 255\n", image.width * zoom, image.height * zoom);
  // This is bilinear interpolation. The unit is half a new pixel, so that the pixel centres of both
  // grids are whole numbers.
  const int unit = 2 * zoom;
  for (int y = 0; y < image.height * zoom; ++y) {
    const int below = ((2 * y) + 1 + zoom) / unit;
    const int down = ((2 * y) + 1 + zoom) % unit;
    for (int x = 0; x < image.width * zoom; ++x) {
      const int right = ((2 * x) + 1 + zoom) / unit;
      const int across = ((2 * x) + 1 + zoom) % unit;
      const auto along = [&](int row) {
        return (ink.at(right - 1, row) * (unit - across)) + (ink.at(right, row) * across);
      };
      file += static_cast<char>(
          255 - (((along(below - 1) * (unit - down)) + (along(below) * down)) / (unit * unit)));
    }
  }
  return file;
}

std::vector<Word> parse_ocr(std::string_view table, int zoom) {
  enum Column : std::uint8_t { Left = 6, Top, Width, Height, Confidence, Text };
  constexpr double min_confidence = 35;
  std::vector<Word> words;
  for (const std::string_view line : split(table, '\n')) {
    const std::vector<std::string_view> fields = split(line, '\t');
    if (fields.size() <= Text || parse_number(fields[Confidence]).value_or(0) < min_confidence)
      continue;
    const auto pixels = [&](Column column) {
      return static_cast<int>(
                 std::clamp<std::int64_t>(parse_integer(fields[column]).value_or(0), 0, 1 << 20)) /
             zoom;
    };
    words.push_back(
        {repair_utf8(trim(fields[Text])),
         {pixels(Left), pixels(Top), std::max(1, pixels(Width)), std::max(1, pixels(Height))}});
  }
  return words;
}

std::vector<Phrase> phrases_of(const std::vector<Word>& words) {
  std::vector<Phrase> phrases;
  for (const Word& word : words) {
    if (word.text.empty()) continue;
    // A bar or bracket by itself is usually a button's edge, and the next word belongs to another
    // control.
    const bool is_edge = word.text.find_first_not_of("|[]{}()") == std::string::npos;
    if (is_edge || phrases.empty() || !continues(phrases.back(), word.rect)) phrases.emplace_back();
    if (is_edge) continue;
    Phrase& phrase = phrases.back();
    phrase.text += (needs_space(phrase.text, word.text) ? " " : "") + word.text;
    phrase.rect = enclosure(phrase.rect, word.rect);
    phrase.words.push_back(word);
  }
  std::erase_if(phrases, [](const Phrase& phrase) { return !has_letter(phrase.text); });
  return phrases;
}

}  // namespace deskhand
