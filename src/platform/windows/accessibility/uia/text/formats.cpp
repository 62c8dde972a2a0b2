#include "platform/windows/accessibility/uia/text/formats.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "platform/windows/accessibility/uia/frameworks/frameworks.hpp"

namespace deskhand::win {
namespace {

/// The numbers of UIA_BackgroundColorAttributeId and its like, which Wine's headers lack.
enum class TextAttribute : std::uint16_t {
  Background = 40001,
  FontName = 40005,
  FontSize = 40006,
  FontWeight = 40007,
  Foreground = 40008,
  IsItalic = 40014,
  Strikethrough = 40026,
  Underline = 40030,
  StyleName = 40033,
  StyleId = 40034,
};

/// The values of the StyleId attribute. The nine levels of headings have consecutive numbers.
constexpr int first_heading_style = 70001;
constexpr int title_style = 70010;
constexpr int bulleted_list_style = 70015;
constexpr int numbered_list_style = 70016;

/// The attributes of one range.
struct TextAttributes {
  std::map<TextAttribute, VariantValue> values;
  /// These attributes have several values within the range.
  std::vector<TextAttribute> mixed;

  template <typename Value>
  std::optional<Value> get(TextAttribute id) const {
    const auto found = values.find(id);
    const Value* value = found == values.end() ? nullptr : std::get_if<Value>(&found->second);
    return value == nullptr ? std::nullopt : std::optional(*value);
  }
  double number(TextAttribute id) const { return get<double>(id).value_or(0); }
};

struct StyledRun {
  TextRun run;
  int style_id = 0;
};

class FormatReader {
 public:
  FormatReader(const TextDocument& document, const CachedProperties& element, IUIAutomation& core)
      : document_(document), element_(element) {
    core.get_ReservedMixedAttributeValue(out(mixed_value_));
  }

  /// Returns the runs of a range that covers `span`. Each run is asked only for the attributes that
  /// vary within the range.
  std::vector<StyledRun> runs_in(IUIAutomationTextRange& range, UnitSpan span) const {
    using enum TextAttribute;
    const TextAttributes common =
        attributes_of(range, {.mixed = {Background, FontName, FontSize, FontWeight, Foreground,
                                        IsItalic, Strikethrough, Underline, StyleName, StyleId}});
    if (common.mixed.empty()) return {run_of(span, common)};
    std::vector<StyledRun> runs;
    const TextRange run = document_.point_at(range, range_start);
    // A run may be empty, as at an embedded object, but a provider that never advances must not
    // keep this loop going.
    constexpr int max_empty_runs = 100;
    for (int empty_runs = 0; span.begin < span.end && empty_runs < max_empty_runs;) {
      int moved = 0;
      document_.allow_next_call();
      check(run->MoveEndpointByUnit(range_end, TextUnit_Format, 1, &moved), "find a run of text");
      std::size_t end =
          moved == 0 ? span.end : document_.unit_after(*run, span.begin, *run, range_end);
      if (end >= span.end) {
        end = span.end;
        check(run->MoveEndpointByRange(range_end, &range, range_end), "find a run of text");
      }
      empty_runs = end > span.begin ? 0 : empty_runs + 1;
      if (end > span.begin) {
        runs.push_back(run_of({span.begin, end}, attributes_of(*run, common)));
        span.begin = end;
      }
      check(run->MoveEndpointByRange(range_start, run.get(), range_end), "find a run of text");
    }
    return runs;
  }

 private:
  /// Asks for the attributes that are mixed in `outer`, and takes the others from there.
  TextAttributes attributes_of(IUIAutomationTextRange& range, const TextAttributes& outer) const {
    TextAttributes attributes{.values = outer.values};
    for (const TextAttribute id : outer.mixed) {
      document_.allow_next_call();
      Variant value;
      const HRESULT result = range.GetAttributeValue(static_cast<TEXTATTRIBUTEID>(id), &value.raw);
      if (has_gone(result) || is_code(result, UIA_E_TIMEOUT)) check(result, "read a format");
      if (value.raw.vt == VT_UNKNOWN && value.raw.punkVal == mixed_value_.get()) {
        attributes.mixed.push_back(id);
      } else {
        attributes.values[id] = value.contents();
      }
    }
    return attributes;
  }

  StyledRun run_of(UnitSpan span, const TextAttributes& attributes) const {
    using enum TextAttribute;
    constexpr double semibold = 600;
    const auto color = [&](TextAttribute id) {
      const std::optional<double> number = attributes.get<double>(id);
      return number ? text_color(static_cast<std::uint32_t>(static_cast<std::int64_t>(*number)),
                                 id == Background, element_)
                    : "";
    };
    return {{document_.text().span_of(span),
             {.font = attributes.get<std::string>(FontName).value_or(""),
              .size = attributes.number(FontSize),
              .bold = attributes.number(FontWeight) >= semibold,
              .italic = attributes.get<bool>(IsItalic).value_or(false),
              .underline = attributes.number(Underline) != 0,
              .strikethrough = attributes.number(Strikethrough) != 0,
              .color = color(Foreground),
              .background = color(Background),
              .style = attributes.get<std::string>(StyleName).value_or("")}},
            static_cast<int>(attributes.number(StyleId))};
  }

  const TextDocument& document_;
  const CachedProperties& element_;
  Com<IUnknown> mixed_value_;
};

/// WPF has no styles. It writes a list item's bullet or number into the text, with a tab after it.
bool starts_with_list_marker(std::u32string_view line) {
  const std::size_t digits = std::min(line.find_first_not_of(U"0123456789"), line.size());
  return line.substr(digits).starts_with(digits == 0 ? U"•\t" : U".\t");
}

/// A line has the style of its first character.
void add_styled_lines(RichText& rich, const std::vector<StyledRun>& runs) {
  const std::u32string text = decode_utf8(rich.text);
  auto run = runs.begin();
  for (std::size_t begin = 0; begin < text.size();) {
    const TextSpan line{begin, std::min(text.find(U'\n', begin), text.size())};
    while (run != runs.end() && run->run.span.end <= begin) ++run;
    const int style = run == runs.end() ? 0 : run->style_id;
    if (style >= first_heading_style && style <= title_style) {
      rich.blocks.push_back({TextBlock::Kind::Heading, line,
                             style == title_style ? 1 : style - first_heading_style + 1});
    } else if (!line.empty() && (style == bulleted_list_style || style == numbered_list_style ||
                                 starts_with_list_marker(
                                     std::u32string_view(text).substr(begin, line.end - begin)))) {
      rich.blocks.push_back({TextBlock::Kind::ListItem, line});
    }
    begin = line.end + 1;
  }
}

}  // namespace

void add_formats(RichText& rich, const TextDocument& document, TextDetail detail,
                 const CachedProperties& element, IUIAutomation& core) {
  const bool is_whole = detail == TextDetail::Structure;
  const TextRange range = is_whole ? document.whole() : document.first_selection();
  if (!range) return;
  const std::size_t caret = rich.caret.value_or(0);
  const UnitSpan span =
      is_whole ? UnitSpan{0, document.text().units().size()}
               : document.text().units_of(rich.selection.value_or(TextSpan{caret, caret}));
  const std::vector<StyledRun> runs = FormatReader(document, element, core).runs_in(*range, span);
  if (is_whole) add_styled_lines(rich, runs);
  for (const StyledRun& styled : runs) {
    if (styled.run.format == TextFormat{}) continue;
    if (is_whole || rich.selection) {
      append_run(rich.runs, styled.run);
    } else {
      rich.runs.push_back(styled.run);
    }
  }
}

}  // namespace deskhand::win
