#include "engine/act/input/typing.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/edit/focus.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/outcome/read_back.hpp"
#include "engine/refs/refs.hpp"
#include "model/secrets.hpp"
#include "model/trait.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

/// Returns the words of Latin letters, and each digit and each other letter by itself.
std::vector<std::u32string> typed_pieces(std::u32string_view text) {
  std::vector<std::u32string> pieces;
  bool is_in_word = false;
  for (const char32_t character : text) {
    const bool is_letter = character >= U'a' && character <= U'z';
    const bool is_punctuation = character < 0xC0 || (character >= 0x2000 && character <= 0x206F);
    if (is_letter && is_in_word) {
      pieces.back() += character;
    } else if (is_letter || (character >= U'0' && character <= U'9') || !is_punctuation) {
      pieces.emplace_back(1, character);
    }
    is_in_word = is_letter;
  }
  return pieces;
}

/// Some fields hide their text themselves, and do not say that they are password fields.
bool looks_masked(std::string_view text) {
  return std::ranges::any_of(std::array<std::string_view, 3>{"••", "●●", "**"},
                             [&](std::string_view mask) { return text.starts_with(mask); });
}

/// Returns the control that keys for the target will reach, or `no_node` if that is not known.
NodeIndex receiver_of_text(const ResolvedTarget& target) {
  const Tree& tree = target.snapshot.tree();
  const NodeIndex focused = focused_control(tree);
  if (!target.ref || (focused != no_node && tree.is_within(focused, target.node))) return focused;
  return target.node;
}

}  // namespace

bool shows_typing(const Node& node) {
  // A terminal or an editor in a web page takes its keys through a field that is too small to see.
  constexpr int min_width = 16;
  return node.role == Role::Edit && node.value && node.actions.has(Action::Fill) &&
         !node.states.has_any({State::Password, State::ReadOnly}) &&
         (!node.bounds || node.bounds->width >= min_width);
}

bool has_arrived(std::string_view before, std::string_view after, std::string_view typed) {
  const std::u32string was = decode_utf8(fold_case(before));
  const std::u32string now = decode_utf8(fold_case(after));
  const std::u32string text = decode_utf8(fold_case(typed));
  // The text may have replaced a selection with the same text.
  if (was == now) return now.find(text) != std::u32string::npos;
  const auto same_start =
      static_cast<std::size_t>(std::ranges::mismatch(was, now).in1 - was.begin());
  const auto same_end = static_cast<std::size_t>(
      std::ranges::mismatch(was.rbegin(), was.rend(), now.rbegin(), now.rend()).in1 - was.rbegin());
  // The typed text covers the whole change, and may also overlap what stayed the same.
  const std::size_t change_end = now.size() - same_end;
  const std::size_t begin = std::min(same_start, change_end - std::min(change_end, text.size()));
  const std::size_t end = std::max(change_end, same_start + text.size());
  std::u32string_view rest = std::u32string_view(now).substr(begin, end - begin);
  for (const std::u32string& piece : typed_pieces(text)) {
    const std::size_t at = rest.find(piece);
    if (at == std::u32string_view::npos) return false;
    rest.remove_prefix(at + piece.size());
  }
  return true;
}

std::optional<ResolvedTarget> require_typed(Session& session, const ResolvedTarget& field,
                                            const std::string& before, const std::string& typed) {
  std::string held = before;
  bool has_lost_focus = false;
  const auto has_other_focus = [&](const ResolvedTarget& now) {
    if (holds_focus(now)) return false;
    const std::optional<ResolvedTarget> whole =
        now.snapshot.tree().has_only_target ? watch_control(session, now, {}, holds_focus) : now;
    return whole && !holds_focus(*whole) && focused_control(whole->snapshot.tree()) != no_node;
  };
  const auto is_done = [&](const ResolvedTarget& now) {
    if (!shows_typing(now.control())) return true;
    held = held_value(session, now.snapshot.window, now.control());
    if (looks_masked(held) || has_arrived(before, held, typed)) return true;
    // A program may pass the focus on when a field is full, as with the digits of a code.
    has_lost_focus = has_other_focus(now);
    return has_lost_focus && held != before && !held.empty();
  };
  // A slow program gets more time for as long as its text keeps changing.
  for (std::string earlier = held;; earlier = held) {
    bool has_come = false;
    std::optional<ResolvedTarget> now =
        watch_control(session, field, session.timing.activation,
                      [&](const ResolvedTarget& seen) { return has_come = is_done(seen); },
                      {.target_only = true});
    const bool is_whole = looks_masked(held) || has_arrived(before, held, typed);
    const char* elsewhere =
        "the focus moved on, so other controls may have got the rest of the keys";
    if (has_come && has_lost_focus && !is_whole)
      session.notes.push_back(
          formatted("{}: {}", describe_held(field, now->control(), held), elsewhere));
    if (!now && !is_whole && typed.find('\n') == std::string::npos)
      session.notes.push_back(formatted(
          "{} went away while it was typed into, so other controls may have got some keys",
          short_label(field.element())));
    if (!now || has_come) return now;
    if (held != earlier && !session.deadline.passed()) continue;
    throw Error(Code::Failed,
                formatted("the typed text did not arrive whole: {}",
                          describe_held(field, now->control(), held)),
                has_lost_focus
                    ? elsewhere
                    : "an input method may have taken the keys, or the field limits its text")
        .after_delivery();
  }
}

void type_text(Session& session, const ResolvedTarget& target, std::vector<Chord> keys,
               bool ends_with_file_break) {
  const Window& window = target.snapshot.window;
  const NodeIndex node = receiver_of_text(target);
  if (node != no_node && ends_with_file_break) {
    const Node& receiver = target.snapshot.tree()[node];
    if (field_roles.has(receiver.role) && receiver.actions.has(Action::Fill) &&
        !receiver.traits.has(Trait::Multiline))
      keys.pop_back();
  }
  // A long text is not read whole for this check, because that would delay the keys.
  if (node == no_node || !shows_typing(target.snapshot.tree()[node]) ||
      target.snapshot.tree()[node].value_length > max_node_value_length) {
    press_keys(session, window, keys);
    return;
  }
  press_keys(session, window, keys, FocusMay::NotMove, [&](const std::string& text) {
    ResolvedTarget field = target;
    field.node = node;
    if (node != target.node) field.ref = issue_ref(session, target.snapshot, node).ref;
    const std::string typed = masked(session.context, text);
    const std::optional<ResolvedTarget> now =
        require_typed(session, field, *field.control().value, typed);
    if (!now || !shows_typing(now->control()) || !holds_focus(*now)) return;
    const std::string held = held_value(session, window, now->control());
    if (held.find(trim(typed)) == std::string::npos && !looks_masked(held)) {
      session.notes.push_back(describe_held(field, now->control(), held) +
                              ", which is not exactly what was typed");
    }
  });
}

}  // namespace deskhand
