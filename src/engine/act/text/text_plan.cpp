#include "engine/act/text/text_plan.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/edit/value_plan.hpp"
#include "engine/act/perform.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/text/phrases.hpp"

namespace deskhand {
namespace {

std::string listed_in_context(std::u32string_view text, const std::vector<TextSpan>& spans) {
  constexpr std::size_t max_listed = 8;
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < std::min(spans.size(), max_listed); ++index)
    parts.push_back(formatted("{}: {}", index + 1, in_context(text, spans[index])));
  if (spans.size() > max_listed) parts.push_back(formatted("{} more", spans.size() - max_listed));
  return join(parts, "; ");
}

/// Returns the occurrences that the caller means. `may_take_all` says whether --every exists.
std::vector<TextSpan> chosen_occurrences(const action::Phrase& phrase, const ResolvedTarget& target,
                                         const RichText& seen, bool may_take_all) {
  const std::u32string text = decode_utf8(seen.text);
  const std::string what = quote(elide_middle(phrase.text, 80));
  const std::string where = short_label(target.element());
  // A text that may be a password is in no error.
  const auto listed = [&](const std::vector<TextSpan>& spans) {
    return target.element().redacted ? formatted("see `read {}`", target.ref.text())
                                     : listed_in_context(text, spans);
  };
  const PageBreaks breaks = target.control().traits.has(Trait::TextBeyondChildren)
                                ? PageBreaks::MaySplitLines
                                : PageBreaks::None;
  std::vector<TextSpan> found = find_phrase(text, decode_utf8(phrase.text), breaks);
  if (seen.unread > 0) {
    throw Error(
        Code::Failed,
        formatted("{} withholds the text of {} paragraphs, so the search for {} is incomplete",
                  where, seen.unread, what),
        "give the paragraph's ref as the target, or use the program's own search");
  }
  if (found.empty()) {
    const std::vector<TextSpan> alike = find_phrase(decode_utf8(lower_case(seen.text)),
                                                    decode_utf8(lower_case(phrase.text)), breaks);
    throw Error(Code::NotFound, formatted("{} is not in {}", what, where),
                alike.empty() ? formatted("`read {}` gives its text", target.ref.text())
                              : "case matters; in another case: " + listed(alike));
  }
  if (phrase.occurrence && *phrase.occurrence >= found.size()) {
    throw Error(Code::NotFound,
                formatted("{} has no occurrence {} of {}", where, *phrase.occurrence + 1, what),
                "it has these: " + listed(found));
  }
  if (phrase.occurrence) return {found[*phrase.occurrence]};
  if (phrase.every || found.size() == 1) return found;
  throw Error(
      Code::Ambiguous,
      formatted("{} is {} times in {}: {}", what, found.size(), where, listed(found)),
      formatted("give a longer phrase, or --occurrence N{}", may_take_all ? ", or --every" : ""));
}

void require_no_anchor(const std::vector<TextEdit>& edits, const RichText& seen,
                       std::u32string_view text) {
  for (const TextSpan anchor : seen.anchors) {
    const auto touches = [&](const TextEdit& edit) {
      return edit.span.begin < anchor.end && anchor.begin < edit.span.end;
    };
    if (std::ranges::none_of(edits, touches)) continue;
    throw Error(
        Code::NotInvokable,
        formatted("{} may be a field, a note's mark, a picture, a comment or hidden text, which "
                  "this would destroy",
                  in_context(text, anchor)),
        "replace the words on each side of it; to remove it too, use `select --text` and `type`");
  }
}

Plan by_route(route::EditText step, Via via, const Context& context) {
  step.by_keys = context.input == InputPolicy::Headed;
  const Via taken = step.by_keys ? Via::Keyboard : via;
  return {.steps = {std::move(step)}, .via = taken};
}

}  // namespace

Plan plan_replacement(const action::Replace& replace, const ResolvedTarget& target,
                      const RichText& seen, const Context& context, bool is_automatic) {
  const Node& node = target.control();
  // A document that can be edited may report that only for its paragraphs.
  const bool is_document = node.traits.has(Trait::Hypertext);
  if (!is_document) require_fillable(target);
  if (node.column && is_in_sheet(target.snapshot.tree(), target.node)) {
    throw Error(
        Code::NotInvokable,
        formatted("{} may show the result of a formula, which this would destroy",
                  short_label(target.element())),
        "`read --cells` with `--as formula` shows what the cell holds, and `fill` sets the cell");
  }
  const std::vector<TextSpan> found = chosen_occurrences(replace.old_text, target, seen, true);
  const std::u32string text = decode_utf8(seen.text);
  std::u32string replacement = decode_utf8(replace.new_text);
  if (text.find(U'\r') == std::u32string::npos) std::erase(replacement, U'\r');
  std::vector<TextEdit> edits =
      replacement_edits(text, found, decode_utf8(replace.old_text.text), replacement);
  if (edits.empty()) return {};
  require_no_anchor(edits, seen, text);

  const std::string result = encode_utf8(edited(text, edits));
  const bool is_one_line = node.column || !node.traits.has(Trait::Multiline);
  if (is_one_line && !is_document && !node.traits.has(Trait::Formatted))
    return plan_value(target, result, EditEnd::WhereHarmless, context, is_automatic);
  // Accessibility edits one paragraph at a time. A refusal must come before the first edit is made.
  const auto joins_paragraphs = [&](const TextEdit& edit) {
    return text.find(U'\n', edit.span.begin) < edit.span.end;
  };
  if (node.traits.has(Trait::EnterStartsParagraph) && context.input != InputPolicy::Headed &&
      std::ranges::any_of(edits, joins_paragraphs))
    throw only_by_real_input(target, "changed across paragraphs");
  Plan plan = by_route({.edits = std::move(edits), .before = seen.text, .after = result}, Via::Fill,
                       context);
  if (found.size() > 1) plan.note = formatted("{} occurrences were replaced", found.size());
  add_edit_if_needed(plan, target, context, is_automatic);
  return plan;
}

Plan plan_text_selection(const action::SelectText& select, const ResolvedTarget& target,
                         const RichText& seen, const Context& context) {
  TextSpan span;
  if (const auto* phrase = std::get_if<action::Phrase>(&select.part)) {
    span = chosen_occurrences(*phrase, target, seen, false).front();
  } else {
    const std::size_t length = character_count(seen.text);
    span = std::get<TextSpan>(select.part);
    if (span.end == action::SelectText::to_the_end) span.end = std::max(span.begin, length);
    if (span.end > length) {
      throw Error(Code::BadArgument,
                  formatted("{} has only {} characters", short_label(target.element()), length),
                  "leave out the range's end to select to the end of the text");
    }
  }
  return by_route(
      {.edits = {{TextEdit::Kind::Select, span}}, .before = seen.text, .after = seen.text},
      Via::Select, context);
}

}  // namespace deskhand
