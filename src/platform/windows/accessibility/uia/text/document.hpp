// Converts between the ranges of a Text pattern and offsets in its text. Everything here must run
// inside a `Job`.
//
// A provider's "character" is a UTF-16 unit, a code point or a cluster, and a line break is one or
// two of them. So no count of characters is trusted: the place of an endpoint is the length of the
// text before it.
#pragma once

#include "os/windows/job.hpp"
#include "platform/windows/accessibility/native_text.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

inline constexpr int max_document_length = 16 << 20;

using TextRange = Com<IUIAutomationTextRange>;
inline constexpr auto range_start = TextPatternRangeEndpoint_Start;
inline constexpr auto range_end = TextPatternRangeEndpoint_End;

class TextDocument {
 public:
  /// Reads the element's whole text. Throws `unsupported` if the element has no Text pattern, and
  /// `too_large`.
  TextDocument(IUIAutomationElement* element, TextTrim trim, Heartbeat& heartbeat);

  const NativeText& text() const { return text_; }
  TextRange whole() const { return copy_of(*whole_); }
  TextRange copy_of(IUIAutomationTextRange& range) const;
  /// Returns an empty range at that endpoint.
  TextRange point_at(IUIAutomationTextRange& range, TextPatternRangeEndpoint endpoint) const;
  /// These two return null if the provider gives no such range.
  TextRange first_selection() const;
  TextRange range_of_child(IUIAutomationElement* child) const;

  /// Returns the number of units before the endpoint.
  std::size_t unit_of(IUIAutomationTextRange& range, TextPatternRangeEndpoint endpoint) const;
  /// Does the same, and fetches only the text from `known` on. `known` starts at `known_unit`.
  std::size_t unit_after(IUIAutomationTextRange& known, std::size_t known_unit,
                         IUIAutomationTextRange& range, TextPatternRangeEndpoint endpoint) const;

  /// Returns the range of exactly these units. Throws `not_invokable` if the provider has no
  /// position at one of the two ends, as inside a cluster.
  TextRange range_of(UnitSpan span) const;

  /// Announces the next call into the program.
  void allow_next_call() const { heartbeat_.allow(time_for_request); }

 private:
  std::wstring units_in(IUIAutomationTextRange& range) const;
  /// Returns the range from the start of the document up to this unit.
  TextRange range_before(std::size_t unit) const;

  Heartbeat& heartbeat_;
  Com<IUIAutomationTextPattern> pattern_;
  TextRange whole_;
  NativeText text_;
};

/// Returns null if the provider reports no selection and no caret.
TextRange first_selection_in(IUIAutomationTextPattern& pattern);

}  // namespace deskhand::win
