// Tests the conversion between a control's UTF-16 units and the offsets that deskhand shows.
#include "platform/windows/accessibility/native_text.hpp"

#include "base/text.hpp"
#include "platform/windows/accessibility/raw_node.hpp"
#include "unit/property.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

TEST(NativeTexts, EverySpanHasTheSameTextInUnitsAndInCharacters) {
  holds(300, [] {
    const std::string stored =
        text_from({"a", "😀", "\r", "\n", "\r\n", "\v", "\uFFFC", "e\u0301"});
    const win::NativeText text(win::wide(stored));
    RC_ASSERT(text.plain() == win::plain_text(stored));
    const std::size_t length = character_count(text.plain());
    for (std::size_t begin = 0; begin <= length; ++begin) {
      for (std::size_t end = begin; end <= std::min(length, begin + 3); ++end) {
        const win::UnitSpan units = text.units_of({begin, end});
        const std::wstring part = text.units().substr(units.begin, units.end - units.begin);
        RC_ASSERT(win::plain_text(win::narrow(part)) == slice(text.plain(), begin, end));
        RC_ASSERT((text.span_of(units) == TextSpan{begin, end}));
      }
    }
  });
}

TEST(NativeTexts, ASoftBreakEndsALineAndAnObjectIsAnAnchor) {
  const RichText rich = win::NativeText(L"a\r\nb\uFFFCc\vd").with_selection({});
  EXPECT_EQ(rich.text, "a\nbc\nd");
  EXPECT_EQ(rich.anchors, (std::vector{TextSpan{3, 3}}));
}

TEST(NativeTexts, ATerminalsPaddingHasNoOffsets) {
  const win::NativeText screen(L"ls   \r\nfile \r\n     \r\n", win::TextTrim::Padding);
  EXPECT_EQ(screen.plain(), "ls\nfile");
  EXPECT_EQ(screen.units_of({3, 7}), (win::UnitSpan{7, 11}));
}

}  // namespace
}  // namespace deskhand::test
