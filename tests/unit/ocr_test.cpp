// Tests the pure steps before and after an engine reads a picture.
#include "imaging/ocr.hpp"

#include "imaging/picture.hpp"
#include "support/support.hpp"

namespace deskhand::test {
namespace {

TEST(Ocr, ChineseCharactersJoinWithoutSpaces) {
  const std::vector<Phrase> phrases = phrases_of({{"保", {0, 0, 10, 10}},
                                                  {"存", {11, 0, 10, 10}},
                                                  {"PDF", {24, 0, 20, 10}},
                                                  {"Far", {200, 0, 20, 10}}});
  ASSERT_EQ(phrases.size(), 2U);
  EXPECT_EQ(phrases.front().text, "保存 PDF");
}

TEST(Ocr, APictureIsEnlargedSmoothlyAndPaddedWithItsEdge) {
  Image image(2, 1);
  image.pixels = {0x000000, 0x804020};
  const Image large = resampled(image, 2, 5);
  ASSERT_EQ(large.height, 5);
  EXPECT_THAT(std::vector(large.row(4), large.row(4) + large.width),
              ElementsAre(0x000000, 0x201008, 0x603018, 0x804020, 0x804020));
}

}  // namespace
}  // namespace deskhand::test
