// Encodes and decodes pictures with ImageIO.

#include "os/codecs.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "os/darwin/frameworks/core_graphics.hpp"
#include "os/darwin/value.hpp"

namespace deskhand {
namespace {

/// Returns a context that draws into the picture's own pixels, in sRGB.
mac::Value context_over(Image& image) {
  using namespace mac;
  const Value colours = Value::adopt(CGColorSpaceCreateWithName(kCGColorSpaceSRGB()));
  const auto width = static_cast<std::size_t>(image.width);
  Value context = Value::adopt(CGBitmapContextCreate(
      image.pixels.data(), width, static_cast<std::size_t>(image.height), 8, width * sizeof(Pixel),
      colours.get(), kCGImageAlphaNoneSkipFirst | kCGBitmapByteOrder32Little));
  if (!context) throw Error(Code::Failed, "the system could not make room for the picture");
  return context;
}

}  // namespace

std::string encode_image(const Image& image, const Encoding& encoding) {
  using namespace mac;
  Image copy = image;
  const Value picture = Value::adopt(CGBitmapContextCreateImage(context_over(copy).get()));
  const Value file = Value::adopt(CFDataCreateMutable(nullptr, 0));
  const Value type =
      Value::of_text(encoding.format == Encoding::Format::Png ? "public.png" : "public.jpeg");
  const Value encoder =
      Value::adopt(CGImageDestinationCreateWithData(file.get(), type.get(), 1, nullptr));
  const Value options = Value::of_entry(kCGImageDestinationLossyCompressionQuality(),
                                        Value::of_number(encoding.quality / 100.0));
  if (picture && encoder) CGImageDestinationAddImage(encoder.get(), picture.get(), options.get());
  if (!picture || !encoder || !CGImageDestinationFinalize(encoder.get()))
    throw Error(Code::Failed, "the system could not encode the picture");
  return std::string(file.bytes().value_or(""));
}

// ImageIO also reads TIFF, which is the form in which many programs copy a picture.
std::optional<Image> decode_image(std::string_view file) {
  using namespace mac;
  constexpr std::size_t max_side = 1U << 20U;
  const Value source =
      Value::adopt(CGImageSourceCreateWithData(Value::of_bytes(file).get(), nullptr));
  const Value picture =
      Value::adopt(source ? CGImageSourceCreateImageAtIndex(source.get(), 0, nullptr) : nullptr);
  if (!picture || CGImageSourceGetStatusAtIndex(source.get(), 0) != kCGImageStatusComplete)
    return std::nullopt;
  Image image(static_cast<int>(std::min(CGImageGetWidth(picture.get()), max_side)),
              static_cast<int>(std::min(CGImageGetHeight(picture.get()), max_side)));
  std::ranges::fill(image.pixels, ~Pixel{0});
  CGContextDrawImage(context_over(image).get(), {{}, {1.0 * image.width, 1.0 * image.height}},
                     picture.get());
  return image;
}

}  // namespace deskhand
