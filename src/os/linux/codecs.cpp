// Encodes and decodes PNG files with libpng, and JPEG files with libjpeg-turbo.

#include <png.h>
#include <turbojpeg.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/format.hpp"
#include "imaging/picture.hpp"
#include "os/codecs.hpp"
#include "os/handle.hpp"
#include "os/posix/delay_load.hpp"

namespace deskhand {
namespace {

constexpr const char* png_library = "libpng16.so.16";
constexpr const char* turbojpeg_library = "libturbojpeg.so.0";

DELAY_LOAD(png_library, png_image_begin_read_from_memory);
DELAY_LOAD(png_library, png_image_finish_read);
DELAY_LOAD(png_library, png_image_free);
DELAY_LOAD(png_library, png_image_write_to_memory);
DELAY_LOAD(turbojpeg_library, tjCompress2);
DELAY_LOAD(turbojpeg_library, tjDecompress2);
DELAY_LOAD(turbojpeg_library, tjDecompressHeader3);
DELAY_LOAD(turbojpeg_library, tjDestroy);
DELAY_LOAD(turbojpeg_library, tjFree);
DELAY_LOAD(turbojpeg_library, tjGetErrorStr2);
DELAY_LOAD(turbojpeg_library, tjInitCompress);
DELAY_LOAD(turbojpeg_library, tjInitDecompress);

std::string encode_png(const Image& image) {
  const std::vector<unsigned char> rgb = three_bytes_each(image, {16, 8, 0});
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGB,
                .flags = PNG_IMAGE_FLAG_FAST};
  // The buffer comes from malloc, whose unused pages cost nothing. A string would fill every page.
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  const Handle<char, std::free> file(static_cast<char*>(std::malloc(size)));
  if (!file || png_image_write_to_memory(&png, file.get(), &size, 0, rgb.data(), 0, nullptr) == 0) {
    throw Error(Code::Failed, formatted("could not make the PNG: {}", std::data(png.message)));
  }
  return {file.get(), size};
}

std::string encode_jpeg(const Image& image, int quality) {
  const Handle<void, tjDestroy> encoder(tjInitCompress());
  Handle<unsigned char, tjFree> file;
  unsigned long size = 0;
  // Colour at full resolution keeps coloured text readable.
  const int result = tjCompress2(
      encoder.get(), reinterpret_cast<const unsigned char*>(image.pixels.data()), image.width, 0,
      image.height, TJPF_BGRX, out(file), &size, TJSAMP_444, quality, 0);
  if (result != 0)
    throw Error(Code::Failed,
                formatted("could not make the JPEG: {}", tjGetErrorStr2(encoder.get())));
  return {reinterpret_cast<const char*>(file.get()), size};
}

std::optional<Image> decode_png(std::string_view file) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const Handle<png_image, png_image_free> owner(&png);
  if (png_image_begin_read_from_memory(&png, file.data(), file.size()) == 0) return std::nullopt;
  Image image(static_cast<int>(png.width), static_cast<int>(png.height));
  png.format = PNG_FORMAT_BGRA;
  if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0)
    return std::nullopt;
  return on_white(std::move(image));
}

std::optional<Image> decode_jpeg(std::string_view file) {
  const Handle<void, tjDestroy> decoder(tjInitDecompress());
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  int width = 0;
  int height = 0;
  int unused = 0;
  if (tjDecompressHeader3(decoder.get(), bytes, file.size(), &width, &height, &unused, &unused) !=
          0 ||
      width <= 0 || height <= 0)
    return std::nullopt;
  Image image(width, height);
  const int result = tjDecompress2(decoder.get(), bytes, file.size(),
                                   reinterpret_cast<unsigned char*>(image.pixels.data()), width, 0,
                                   height, TJPF_BGRX, 0);
  return result == 0 ? std::optional(std::move(image)) : std::nullopt;
}

}  // namespace

std::string encode_image(const Image& image, const Encoding& encoding) {
  return encoding.format == Encoding::Format::Png ? encode_png(image)
                                                  : encode_jpeg(image, encoding.quality);
}

std::optional<Image> decode_image(std::string_view file) {
  return is_png(file) ? decode_png(file) : decode_jpeg(file);
}

}  // namespace deskhand
