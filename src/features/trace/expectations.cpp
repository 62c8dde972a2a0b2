#include "features/trace/expectations.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"
#include "view/name_match.hpp"
#include "view/text_change.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_expected = 3;
constexpr std::size_t max_expected_length = 200;

bool is_worth_expecting(std::string_view text) {
  return character_count(text) <= max_expected_length && !looks_volatile(text) &&
         text.find("[secret ") == std::string_view::npos;
}

/// Returns the start of the first line of `part` that `other` does not contain, or an empty text.
std::string phrase_missing_from(std::string_view other, const TextExcerpt& part) {
  constexpr std::size_t max_phrase_length = 80;
  for (const std::string_view line : split(part.text, '\n')) {
    const std::string_view phrase = trim(slice(line, 0, max_phrase_length));
    if (!phrase.empty() && is_worth_expecting(phrase) && !contains_phrase(other, phrase))
      return std::string(phrase);
  }
  return {};
}

/// Expects a new phrase in a long text, or else that a deleted phrase is gone.
std::optional<Expectation> expectation_of_part(const Node& was, const Node& now) {
  const std::string before = was.value.value_or("");
  const std::string after = now.value.value_or("");
  const bool is_whole = std::max(was.value_length, now.value_length) <= max_node_value_length;
  const std::optional<TextChange> part =
      is_whole ? changed_part(before, after) : changed_part_of_ends(before, after);
  if (!part) return std::nullopt;
  Expectation expected{.text = phrase_missing_from(before, part->after), .part_of = now.role};
  // The middle of a very long text is unknown, and may still hold the phrase.
  if (expected.text.empty() && is_whole) {
    expected.text = phrase_missing_from(after, part->before);
    expected.is_gone = true;
  }
  return expected.text.empty() ? std::nullopt : std::optional(expected);
}

/// `was` is the node before the action, or null if the node has just appeared.
std::optional<Expectation> expectation_for(Session& session, const WindowSnapshot& snapshot,
                                           NodeIndex index, const Node* was) {
  const Node& node = snapshot.tree()[index];
  const std::string& name = snapshot.named.names[index];
  Expectation expected;
  // A terminal's prompt and output differ from one machine to the next.
  if (node.states.has(State::Password) ||
      node.traits.has_any({Trait::MaybeMasked, Trait::Terminal}))
    return std::nullopt;
  if (was != nullptr && node.value && node.value != was->value &&
      (is_control(node) || node.role == Role::Document)) {
    if (!is_worth_expecting(*node.value)) {
      // A short value that varies, such as a time, has no part that another run would repeat.
      if (node.value_length <= max_expected_length && !node.traits.has(Trait::Multiline))
        return std::nullopt;
      std::optional<Expectation> part = expectation_of_part(*was, node);
      if (part) part->target = {durable_window(session, snapshot.window)};
      return part;
    }
    expected.value = node.value;
  } else if (was != nullptr && node.states.has(State::Checked) != was->states.has(State::Checked)) {
    expected.state = node.states.has(State::Checked) ? "checked" : "not-checked";
  } else if (!is_control(node) && !name.empty() && is_worth_expecting(name) &&
             (was == nullptr ? node.role == Role::Text : node.name != was->name)) {
    return Expectation{{durable_window(session, snapshot.window)}, name};
  } else {
    return std::nullopt;
  }
  expected.target = durable_target(session, snapshot, index, Purpose::Read);
  return expected.target.selector.empty() ? std::nullopt : std::optional(expected);
}

/// Returns the nodes that may be worth an expectation. The target comes first, and then the fields.
std::vector<NativeId> changed_nodes(const WindowChange& window) {
  std::vector<Element> elements = window.changes.changed;
  std::ranges::stable_partition(elements,
                                [](const Element& element) { return element.value.has_value(); });
  // Many new elements are a new page or rows that scrolled in, and those depend on the window size.
  if (const std::vector<Element>& added = window.changes.added; added.size() <= max_expected)
    elements.insert(elements.end(), added.begin(), added.end());
  std::vector<NativeId> native_ids;
  if (window.target != no_node) native_ids.push_back(window.before.tree()[window.target].native_id);
  for (const Element& element : elements) {
    if (window.target == no_node || window.before.find(element.node.native_id) != window.target)
      native_ids.push_back(element.node.native_id);
  }
  return native_ids;
}

/// The action itself reads back the text or the option that it was told to set.
bool is_as_told(const ActionRequest& request, const Node& target) {
  const auto* fill = std::get_if<action::Fill>(&request.action);
  if (fill == nullptr) return request.verb() == Verb::Select;
  return target.value == fill->text || (target.value_length > max_node_value_length &&
                                        target.value_length == character_count(fill->text));
}

}  // namespace

std::vector<Expectation> expected_windows(Session& session, const Outcome& outcome) {
  std::vector<Expectation> expectations;
  for (const bool is_gone : {true, false}) {
    for (const Window& window : is_gone ? outcome.closed : outcome.opened) {
      // A replay would never see this title go, if it is also a part of another window's title.
      const bool is_distinct =
          !is_gone || windows_matching(session.windows(), TitleOrProgram{window.title}).empty();
      if (window.kind != WindowKind::Popup && !trim(window.title).empty() && is_distinct &&
          is_worth_expecting(window.title))
        expectations.push_back({.target = {window.title}, .is_gone = is_gone});
    }
  }
  return expectations;
}

std::vector<Expectation> expected_changes(Session& session, const ActionRequest& request,
                                          const WindowChange& window,
                                          const PasswordMemory& passwords) {
  const WindowSnapshot& after = window.after;
  std::vector<Expectation> expectations;
  for (const NativeId& native_id : changed_nodes(window)) {
    const NodeIndex now = after.find(native_id);
    const NodeIndex was = window.before.find(native_id);
    if (now == no_node || expectations.size() == max_expected) continue;
    const Node& node = after.tree()[now];
    const Node* earlier = was == no_node ? nullptr : &window.before.tree()[was];
    // A part of a text could end in the middle of a password, where no later check would see it.
    if (passwords.is_password_field(after.window, node, after.named.names[now]) ||
        passwords.is_in(node.value.value_or("")) ||
        (earlier != nullptr && passwords.is_in(earlier->value.value_or(""))))
      continue;
    if (earlier != nullptr && was == window.target && is_as_told(request, node)) continue;
    const std::optional<Expectation> expected = expectation_for(session, after, now, earlier);
    if (expected && !expected->target.window.empty()) expectations.push_back(*expected);
  }
  return expectations;
}

bool looks_volatile(std::string_view text) {
  // The shape is the text with each run of digits as one 0, and with no spaces after the digits.
  std::string shape;
  for (const char letter : fold_case(text)) {
    const bool is_digit = letter >= '0' && letter <= '9';
    if (!shape.ends_with('0') || (!is_digit && letter != ' ')) shape += is_digit ? '0' : letter;
  }
  const auto has = [&](std::string_view part) { return shape.find(part) != std::string::npos; };
  return std::ranges::any_of(split("0:0 0-0-0 0/0/0 0.0.0 0% 0ms 0sec 0min 0kb 0mb 0gb 0kib 0mib "
                                   "0bytes :\\ :// /home/ /tmp/",
                                   ' '),
                             has) ||
         has(" ago") || shape.ends_with("0s");
}

}  // namespace deskhand
