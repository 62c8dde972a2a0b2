#include "platform/windows/accessibility/native_text.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/node.hpp"
#include "model/refusals.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {
namespace {

constexpr wchar_t embedded_object_unit = 0xFFFC;

}  // namespace

NativeText::NativeText(std::wstring units, TextTrim trim) : units_(std::move(units)) {
  std::wstring kept;
  const auto drop_last = [&](wchar_t unit) {
    if (!kept.ends_with(unit)) return false;
    kept.pop_back();
    starts_.pop_back();
    return true;
  };
  for (std::size_t at = 0; at < units_.size(); at += width_at(at)) {
    if (units_[at] == embedded_object_unit) continue;
    const bool is_break = units_[at] == L'\r' || units_[at] == L'\n' || units_[at] == L'\v';
    while (is_break && trim == TextTrim::Padding && drop_last(L' ')) {
    }
    kept += is_break ? L"\n" : std::wstring_view(units_).substr(at, width_at(at));
    starts_.push_back(static_cast<std::uint32_t>(at));
  }
  if (trim == TextTrim::FinalBreak) drop_last(L'\n');
  while (trim == TextTrim::Padding && (drop_last(L' ') || drop_last(L'\n'))) {
  }
  plain_ = narrow(kept);
}

std::size_t NativeText::width_at(std::size_t unit) const {
  if (unit + 1 >= units_.size()) return 1;
  const wchar_t first = units_[unit];
  const wchar_t second = units_[unit + 1];
  return (first == L'\r' && second == L'\n') || IS_SURROGATE_PAIR(first, second) ? 2 : 1;
}

std::size_t NativeText::offset_of(std::size_t unit) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(starts_, unit) - starts_.begin());
}

UnitSpan NativeText::units_of(TextSpan span) const {
  if (span.end == 0) return {};
  const std::size_t last = starts_.at(span.end - 1);
  const std::size_t end = last + width_at(last);
  return {span.empty() ? end : starts_.at(span.begin), end};
}

RichText NativeText::with_selection(UnitSpan selection) const {
  const TextSpan span = span_of(selection);
  RichText rich = without_selection();
  rich.caret = span.end;
  if (span.begin < span.end) rich.selection = span;
  return rich;
}

RichText NativeText::without_selection() const {
  RichText rich{.text = plain_};
  for (std::size_t at = 0; at < units_.size(); ++at) {
    if (units_[at] == embedded_object_unit) rich.anchors.push_back(span_of({at, at}));
  }
  return rich;
}

void NativeText::require_start(std::string_view start) const {
  if (!plain_.starts_with(start)) throw changed_before_sending();
}

std::string shortened_selection(std::string_view selected) {
  return std::string(slice(selected, 0, max_selected_length));
}

std::string color_text(unsigned red, unsigned green, unsigned blue) {
  return formatted("#{:02x}{:02x}{:02x}", red, green, blue);
}

void append_run(std::vector<TextRun>& runs, TextRun run) {
  if (run.span.begin >= run.span.end) return;
  if (!runs.empty() && runs.back().span.end == run.span.begin && runs.back().format == run.format) {
    runs.back().span.end = run.span.end;
  } else {
    runs.push_back(std::move(run));
  }
}

}  // namespace deskhand::win
