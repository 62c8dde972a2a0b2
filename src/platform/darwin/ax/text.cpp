#include "platform/darwin/ax/text.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"

namespace deskhand::mac {
namespace {

/// Converts between the offsets of units and those of characters.
class Offsets {
 public:
  explicit Offsets(std::u16string_view units) {
    for (std::size_t at = 0; at < units.size(); ++at) {
      const bool ends_pair =
          at > 0 && (units[at] & 0xFC00U) == 0xDC00 && (units[at - 1] & 0xFC00U) == 0xD800;
      if (!ends_pair) starts_.push_back(static_cast<CFIndex>(at));
    }
    starts_.push_back(std::ssize(units));
  }

  TextSpan span_of(CFRange range) const {
    const CFIndex begin = std::clamp<CFIndex>(range.location, 0, starts_.back());
    return {character_at(begin),
            character_at(begin + std::clamp<CFIndex>(range.length, 0, starts_.back() - begin))};
  }

  CFRange range_of(TextSpan span) const {
    const auto unit_at = [&](std::size_t character) {
      return starts_[std::min(character, starts_.size() - 1)];
    };
    return {unit_at(span.begin), unit_at(span.end) - unit_at(span.begin)};
  }

 private:
  std::size_t character_at(CFIndex unit) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(starts_, unit) - starts_.begin());
  }

  std::vector<CFIndex> starts_;
};

TextFormat format_from(const Value& attributes) {
  const Value font = attributes.entry_named("AXFont");
  const std::string face = font.entry_named("AXFontName").text().value_or("");
  const auto has_face = [&](std::string_view word) { return face.find(word) != std::string::npos; };
  return {.font = font.entry_named("AXFontFamily").text().value_or(face),
          .size = font.entry_named("AXFontSize").number().value_or(0),
          .bold = has_face("Bold") || font.entry_named("AXFontBold").flag() == true,
          .italic = has_face("Italic") || has_face("Oblique") ||
                    font.entry_named("AXFontItalic").flag() == true,
          .underline = attributes.entry_named("AXUnderline").flag() == true,
          .strikethrough = attributes.entry_named("AXStrikethrough").flag() == true};
}

std::vector<TextRun> runs_in(const AxElement& field, const Offsets& offsets, TextSpan span) {
  const CFRange whole = offsets.range_of(span);
  const Value text = whole.length == 0
                         ? Value()
                         : field.attribute_for("AXAttributedStringForRange", boxed_range(whole));
  if (!text.is(CFAttributedStringGetTypeID())) return {};
  const CFIndex length =
      std::min(whole.length, CFStringGetLength(CFAttributedStringGetString(text.get())));
  std::vector<TextRun> runs;
  for (CFIndex at = 0; at < length;) {
    CFRange range;
    const Value attributes = Value::share(CFAttributedStringGetAttributes(text.get(), at, &range));
    const CFIndex end = std::clamp(range.location + range.length, at + 1, length);
    TextRun run{offsets.span_of({whole.location + at, end - at}), format_from(attributes)};
    run.format.link =
        field.sibling(attributes.entry_named("AXLink")).attribute("AXURL").text().value_or("");
    // A misspelt word is a run of its own.
    if (!runs.empty() && runs.back().format == run.format) {
      runs.back().span.end = run.span.end;
    } else {
      runs.push_back(std::move(run));
    }
    at = end;
  }
  return runs;
}

}  // namespace

std::u16string units_of_field(const AxElement& field) {
  constexpr double max_length = 16 << 20;
  const double length = field.attribute("AXNumberOfCharacters").number().value_or(-1);
  if (length > max_length) {
    throw Error(Code::TooLarge,
                formatted("the text has {} characters, and the limit is {}", length, max_length),
                "save it from the program, and read the file");
  }
  // An empty field may have no value, and Chromium announces the length 0 for a label.
  std::optional<std::u16string> units = field.attribute("AXValue").units();
  if (!units && length != 0) throw no_text_interface();
  return std::move(units).value_or(u"");
}

RichText rich_text_of_field(const AxElement& field, std::u16string_view units, TextDetail detail) {
  constexpr char16_t attachment = 0xFFFC;
  const Offsets offsets(units);
  RichText rich{.text = utf16_to_utf8(units)};
  TextSpan marked;
  if (const std::optional<CFRange> selected = range_in(field.attribute("AXSelectedTextRange"))) {
    marked = offsets.span_of(*selected);
    rich.caret = marked.end;
    if (!marked.empty()) rich.selection = marked;
  }
  for (std::size_t at = units.find(attachment); at != std::u16string_view::npos;
       at = units.find(attachment, at + 1))
    rich.anchors.push_back(offsets.span_of({static_cast<CFIndex>(at), 1}));
  // Typing continues the format of the character before the caret.
  if (marked.empty())
    marked = marked.begin == 0 ? TextSpan{0, 1} : TextSpan{marked.begin - 1, marked.begin};
  if (detail != TextDetail::Plain)
    rich.runs = runs_in(field, offsets,
                        detail == TextDetail::Structure ? TextSpan{0, units.size()} : marked);
  return rich;
}

DeliveryTiming edit_field(const AxElement& field, std::u16string_view seen, const TextEdit& edit) {
  const bool replaces = edit.kind == TextEdit::Kind::Replace;
  if (!field.can_set("AXSelectedTextRange") || (replaces && !field.can_set("AXSelectedText")))
    throw program_refused("edits this text only for real input");
  // Earlier edits lie after this edit, so the text up to its end must be as it was.
  const CFRange range = Offsets(seen).range_of(edit.span);
  if (!units_of_field(field).starts_with(
          seen.substr(0, static_cast<std::size_t>(range.location + range.length))))
    throw changed_before_sending();
  const bool answered = field.set("AXSelectedTextRange", boxed_range(range));
  if (!replaces) return {answered};
  // The new text takes the place of whatever is selected.
  const std::optional<CFRange> selected = range_in(field.attribute("AXSelectedTextRange"));
  if (!selected || selected->location != range.location || selected->length != range.length)
    throw program_refused("did not select the text that is to be replaced");
  return {field.set("AXSelectedText", Value::of_text(edit.replacement))};
}

}  // namespace deskhand::mac
