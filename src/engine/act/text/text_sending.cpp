#include "engine/act/text/text_sending.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/edit/focus.hpp"
#include "engine/read/control_text.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/conventions.hpp"
#include "view/text/phrases.hpp"

namespace deskhand {
namespace {

/// Returns the selection, or else the caret as an empty span.
std::optional<TextSpan> marked_span(const RichText& rich) {
  if (rich.selection || !rich.caret) return rich.selection;
  return TextSpan{*rich.caret, *rich.caret};
}

class TextSender {
 public:
  TextSender(Session& session, const ResolvedTarget& target, const route::EditText& step)
      : session_(session), target_(target), step_(step) {}

  void select(SentAction& sent) {
    const TextSpan span = step_.edits.front().span;
    const RichText before = read_unchanged();
    if (marked_span(before) == span && !before.hides_selection) {
      sent.via = Via::Nothing;
      return;
    }
    sent.has_changed = true;
    if (step_.by_keys) {
      take_keyboard();
      if (!select_any_way(span)) sent.via = Via::Select;
      return;
    }

    const std::size_t sent_before = session_.sent_mark().count;
    sent.delivery = send({TextEdit::Kind::Select, span});
    if (comes_to_mark(span)) return;
    // Selecting can be repeated without harm, so another route may be tried.
    session_.sent_mark().count = sent_before;
    throw Error(Code::NotInvokable, formatted("{} did not take the selection", label()))
        .or_headed();
  }

  void replace(SentAction& sent) {
    sent.has_changed = true;
    if (step_.by_keys) {
      take_keyboard();
      read_unchanged();
    }
    std::u32string expected = decode_utf8(step_.before);
    for (const TextEdit& edit : step_.edits) {
      try {
        if (step_.by_keys) {
          type_over(edit);
        } else {
          sent.delivery = send_replacement(expected, edit);
        }
      } catch (const Error& error) {
        if (&edit == &step_.edits.front()) throw;
        throw Error(
            error.code,
            formatted("only the later {} of {} changes to {} were made: {}",
                      &edit - step_.edits.data(), step_.edits.size(), label(), error.what()),
            "`read` the text, and replace what is left")
            .after_delivery();
      }
      expected = edited(expected, {edit});
      // A program may correct or complete what is typed, which would move the remaining edits.
      if (step_.by_keys) require_text(encode_utf8(expected));
    }
    if (!step_.by_keys) require_text(step_.after);
  }

 private:
  std::string label() const { return short_label(target_.element()); }
  RichText read() { return rich_text_of(session_, target_, TextDetail::Plain); }

  RichText read_unchanged() {
    RichText now = read();
    if (now.text != step_.before) throw changed_before_sending();
    return now;
  }

  DeliveryTiming send(const TextEdit& edit) {
    return session_.accessibility().edit_text(target_.snapshot.window, target_.control(), edit,
                                              session_.deadline);
  }

  /// An edit may move a page break, and the backend then loses the paragraph, even in the middle of
  /// the edit. `expected` is the text before the edit.
  DeliveryTiming send_replacement(const std::u32string& expected, TextEdit edit) {
    constexpr int max_tries = 3;
    const TextSpan planned = edit.span;
    for (int tries = 1;; ++tries) {
      if (has_reflowed_) {
        const std::optional<TextSpan> span =
            span_after_reflow(expected, planned, decode_utf8(read().text));
        if (!span)
          throw Error(Code::Failed,
                      formatted("{} is only partly changed, because the place of the edit was lost",
                                label()),
                      "`read` the text")
              .after_delivery();
        edit.span = *span;
      }
      try {
        return send(edit);
      } catch (const Error& error) {
        const bool has_lost_paragraph = Flags<Code>{Code::Failed, Code::StaleRef}.has(error.code) &&
                                        session_.sent_mark().count != sent_at_start_;
        if (!has_lost_paragraph || tries == max_tries ||
            !target_.control().traits.has(Trait::EnterStartsParagraph))
          throw;
        has_reflowed_ = true;
      }
    }
  }

  void press(const std::vector<Chord>& keys) {
    press_keys(session_, target_.snapshot.window, keys);
  }

  void take_keyboard() {
    give_focus(session_, target_);
    // A backend edits only a node of its latest read.
    reread(session_, target_, {});
  }

  std::vector<Chord> keys_for(const std::string& text) const {
    if (text.find('\t') != std::string::npos) {
      throw Error(Code::BadArgument, "this text is changed by typing, where a tab would leave it",
                  "leave the tab out, or send it on purpose with `type`");
    }
    std::vector<Chord> keys = target_.control().traits.has(Trait::EnterStartsParagraph)
                                  ? keystrokes_for(text)
                                  : keystrokes_within_field(text);
    if (keys.empty()) keys.push_back({{}, NamedKey::Delete});
    return keys;
  }

  void type_over(const TextEdit& edit) {
    const std::vector<Chord> keys = keys_for(edit.replacement);
    if (target_.control().traits.has(Trait::KeepsTypingFormat)) drop_typing_format(edit.span);
    select_any_way(edit.span);
    press(keys);
  }

  bool comes_to_mark(TextSpan span) {
    return poll_until(session_, [&] {
      const RichText now = read();
      return now.hides_selection ? !span.empty() && now.caret == span.end
                                 : marked_span(now) == span;
    });
  }

  /// Returns false if accessibility does not offer to select the span, or does not select it.
  bool try_select(TextSpan span) {
    try {
      send({TextEdit::Kind::Select, span});
    } catch (const Error& error) {
      if (error.code != Code::NotInvokable) throw;
      return false;
    }
    return comes_to_mark(span);
  }

  /// The key must have arrived before the span is selected again, or it would undo the selection.
  void drop_typing_format(TextSpan span) {
    const Preparation preparation(session_.sent_mark());
    select_any_way(span);
    press({Chord{{}, span.end == 0 ? NamedKey::Right : NamedKey::Left}});
    poll_until(session_, [&] { return marked_span(read()) != span; });
  }

  /// Returns whether keys were needed.
  bool select_any_way(TextSpan span) {
    const Preparation preparation(session_.sent_mark());
    if (try_select(span)) return false;
    if (span.empty() || !try_select({span.begin, span.begin})) {
      // In a paragraph of a document, these keys would go to the start of the whole document.
      press({chord_for(EditingCommand::GoToStartOfText)});
      poll_until(session_, [&] { return marked_span(read()) == TextSpan{}; });
      walk_to(span.begin, {});
    }
    walk_to(span.end, {NamedKey::Shift});
    if (comes_to_mark(span)) return true;
    throw Error(Code::Failed, formatted("the arrow keys did not select that part of {}", label()),
                "see what is selected with `get TARGET selection`");
  }

  /// Moves the caret with the arrow keys. One key can pass several code points, as in an emoji, so
  /// the caret is read and corrected.
  void walk_to(std::size_t goal, Flags<NamedKey> modifiers) {
    constexpr std::size_t max_keys = 5000;
    constexpr int max_rounds = 6;
    const auto position = [&] {
      const std::optional<TextSpan> marked = marked_span(read());
      return marked ? std::optional(marked->end) : std::nullopt;
    };
    std::optional<std::size_t> at = position();
    for (int round = 0; at && at != goal && round < max_rounds; ++round) {
      const std::size_t distance = std::max(*at, goal) - std::min(*at, goal);
      if (distance > max_keys) return;
      press(std::vector(distance, Chord{modifiers, *at < goal ? NamedKey::Right : NamedKey::Left}));
      const std::optional<std::size_t> from = at;
      // The program has caught up once the caret has moved and stays where it is.
      poll_until(session_, [&] {
        const std::optional<std::size_t> earlier = std::exchange(at, position());
        return at == goal || (at != from && at == earlier);
      });
      if (at == from) return;
    }
  }

  /// An edit moves the places at which a paragraph continues on the next page.
  std::u32string comparable(const std::string& text) const {
    std::u32string characters = decode_utf8(text);
    // A browser turns a typed space into a no-break space where it would otherwise collapse.
    std::ranges::replace(characters, U'\u00A0', U' ');
    return target_.control().traits.has(Trait::TextBeyondChildren) ? without_page_breaks(characters)
                                                                   : characters;
  }

  void require_text(const std::string& expected) {
    const std::u32string wanted = comparable(expected);
    std::u32string held;
    if (poll_until(session_, [&] { return (held = comparable(read().text)) == wanted; })) return;
    const auto same =
        static_cast<std::size_t>(std::ranges::mismatch(held, wanted).in1 - held.begin());
    const bool is_unchanged = held == comparable(step_.before);
    Error error(Code::Failed,
                is_unchanged
                    ? formatted("the program did not take the new text: {} is unchanged", label())
                    : formatted("{} has changed, but holds {} where {} was wanted", label(),
                                in_context(held, {same, same}), in_context(wanted, {same, same})),
                is_unchanged ? "the text may be protected or read-only"
                             : "the program may have corrected the text; `read` it");
    throw is_unchanged && !step_.by_keys ? std::move(error).or_headed().after_delivery()
                                         : std::move(error).after_delivery();
  }

  Session& session_;
  const ResolvedTarget& target_;
  const route::EditText& step_;
  std::size_t sent_at_start_ = session_.sent_mark().count;
  bool has_reflowed_ = false;
};

}  // namespace

void send_text_edits(Session& session, const ResolvedTarget& target, const route::EditText& step,
                     SentAction& sent) {
  TextSender sender(session, target, step);
  if (step.edits.front().kind == TextEdit::Kind::Select) {
    sender.select(sent);
  } else {
    sender.replace(sent);
  }
}

}  // namespace deskhand
