#include "platform/linux/atspi/text/editing.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/act/sender.hpp"
#include "platform/linux/atspi/native_id.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"

namespace deskhand::atspi {
namespace {

std::string without_marks(std::string_view content) { return join(split_at_objects(content), ""); }

/// Edits the text of one source.
class SourceEditor {
 public:
  SourceEditor(CallBatch& batch, const Node& node, TextMap& map, std::size_t source)
      : batch_(batch), sender_(batch), node_(node), number_(source), source_(map.sources[source]) {}

  /// Returns whether the source's text before `end` is as it was read. Earlier edits came after
  /// `end`.
  bool is_unchanged_until(std::size_t end) {
    if (starts_as_read(end)) return true;
    if (!has_passing_objects()) return false;
    source_.object = batch_.quirks.go_to_paragraph(batch_, object_of(node_.native_id), number_);
    return starts_as_read(end);
  }

  DeliveryTiming select(TextSpan span) {
    const std::int32_t begin = source_.offset_at(span.begin);
    const std::int32_t end = source_.offset_at(span.end);
    std::int32_t selections = 0;
    batch_.call(source_.object, text, "GetNSelections", into(selections));
    batch_.wait();
    if (span.empty() && selections > 0)
      sender_.send(source_.object, text, "RemoveSelection", "i", 0);
    // Placing the caret ends a selection in another paragraph, and scrolls most toolkits to the
    // place.
    DeliveryTiming delivery = sender_.send(source_.object, text, "SetCaretOffset", "i", begin);
    if (!delivery.answered) return delivery;
    if (!span.empty()) {
      delivery = sender_.send(source_.object, text, "SetSelection", "iii", 0, begin, end);
      if (sender_.was_rejected())
        delivery = sender_.send(source_.object, text, "AddSelection", "ii", begin, end);
    }
    if (batch_.quirks.supports_scroll_to) {
      constexpr std::uint32_t anywhere = 6;
      batch_.call(source_.object, text, "ScrollSubstringTo", {}, "iiu", begin, end, anywhere);
      batch_.wait();
    }
    return delivery;
  }

  DeliveryTiming replace(TextSpan span, const std::u32string& replacement) {
    require_editable(replacement);

    // A paragraph break may split the object, whose offsets then no longer hold. So the break is
    // the last step.
    const std::size_t line = std::min(replacement.find(U'\n'), replacement.size());
    // New text takes the format around it, so it goes inside the old text while that is still
    // there.
    const std::size_t kept = !span.empty() && line > 0 ? 1 : 0;
    erase({span.begin + kept, span.end});
    insert(span.begin + kept, replacement.substr(0, line));
    erase({span.begin, span.begin + kept});
    insert(span.begin + line, replacement.substr(line));
    return delivery_;
  }

 private:
  bool has_passing_objects() const {
    return node_.traits.has(Trait::TextBeyondChildren) && batch_.quirks.go_to_paragraph != nullptr;
  }

  bool starts_as_read(std::size_t end) {
    std::string content;
    AtspiStates atspi_states;
    fetch_range(batch_, source_.object, 0, source_.offset_at(end),
                [&](std::string part) { content = std::move(part); });
    batch_.call(source_.object, accessible, "GetState", into(atspi_states));
    batch_.wait();
    return !atspi_states.has(AtspiState::Defunct) &&
           without_marks(content) ==
               without_marks(encode_utf8(std::u32string_view(source_.content).substr(0, end)));
  }

  /// A change to a paragraph that was read out of view destroys the paragraph's object.
  void follow_paragraph(std::size_t end) {
    if (!std::exchange(has_edited_, true) || !has_passing_objects() || is_unchanged_until(end))
      return;
    throw Error(Code::Failed,
                "the text is only partly replaced, because its paragraph moved to another page",
                "`read` the text, and replace what is left")
        .after_delivery();
  }

  void require_editable(std::u32string_view replacement) {
    Interfaces interfaces;
    AtspiStates atspi_states;
    batch_.call(source_.object, accessible, "GetInterfaces", into(interfaces));
    batch_.call(source_.object, accessible, "GetState", into(atspi_states));
    batch_.wait();
    if (!atspi_states.has(AtspiState::Editable))
      throw Error(Code::NotInvokable, "that part of the text is read-only",
                  "`read` gives its text");
    if (!interfaces.has(Interface::EditableText) || batch_.quirks.ignores_set_text)
      throw program_refused("changes this text only for real input");
    require_sendable(batch_.quirks, encode_utf8(replacement));
  }

  void erase(TextSpan span) {
    if (span.empty()) return;
    follow_paragraph(span.end);
    delivery_ = sender_.send(source_.object, editable_text, "DeleteText", "ii",
                             source_.offset_at(span.begin), source_.offset_at(span.end));
    sender_.require_accepted("did not delete the text");
    source_.content.erase(span.begin, span.end - span.begin);
  }

  void insert(std::size_t index, std::u32string characters) {
    if (characters.empty()) return;
    follow_paragraph(index);
    const std::int32_t offset = source_.offset_at(index);
    source_.content.insert(index, characters);
    std::ranges::replace(characters, U'\n', batch_.quirks.paragraph_break);
    const std::string bytes = encode_utf8(characters);
    const std::size_t length =
        batch_.quirks.insertion_length_counts_utf16 ? utf8_to_utf16(bytes).size() : bytes.size();
    delivery_ = sender_.send(source_.object, editable_text, "InsertText", "isi", offset,
                             bytes.c_str(), static_cast<std::int32_t>(length));
    sender_.require_accepted("did not take the text");
  }

  CallBatch& batch_;
  Sender sender_;
  const Node& node_;
  std::size_t number_;
  TextSource& source_;
  DeliveryTiming delivery_;
  bool has_edited_ = false;
};

}  // namespace

DeliveryTiming edit_text(CallBatch& batch, const Node& node, TextMap& map, const TextEdit& edit) {
  const std::optional<TextPlace> end = map.end_at(edit.span.end);
  const std::optional<TextPlace> start = edit.span.empty() ? end : map.start_at(edit.span.begin);
  const bool selects = edit.kind == TextEdit::Kind::Select;
  if (!start || !end || start->source != end->source ||
      (!selects && end->index - start->index != edit.span.end - edit.span.begin))
    throw program_refused("reaches across paragraphs or links only for real input");
  SourceEditor editor(batch, node, map, end->source);
  if (!editor.is_unchanged_until(end->index)) throw changed_before_sending();
  const TextSpan span{start->index, end->index};
  return selects ? editor.select(span) : editor.replace(span, decode_utf8(edit.replacement));
}

}  // namespace deskhand::atspi
