#include "features/goals/moves.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/refs/refs.hpp"
#include "model/trait.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

/// Returns the words in lower case, with one space before and after each word.
std::string spaced_words(std::string_view text) {
  std::string words = " ";
  for (const char byte : fold_case(text)) {
    const bool is_letter = (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') ||
                           static_cast<unsigned char>(byte) > 0x7F;
    if (is_letter || words.back() != ' ') words += is_letter ? byte : ' ';
  }
  return words.back() == ' ' ? words : words + " ";
}

/// Text on the screen can mislead a model, so these words require confirmation whatever the model
/// answers.
bool mentions_harm(std::string_view text) {
  constexpr auto stems = std::to_array<std::string_view>({" delet",
                                                          " remov",
                                                          " eras",
                                                          " wipe",
                                                          " discard",
                                                          " destroy",
                                                          " purge",
                                                          " overwrit",
                                                          " uninstall",
                                                          " install ",
                                                          " revert",
                                                          " reset ",
                                                          " trash ",
                                                          " permanent",
                                                          " undone ",
                                                          " send ",
                                                          " pay ",
                                                          " buy ",
                                                          " purchas",
                                                          " place order ",
                                                          " checkout ",
                                                          " transfer ",
                                                          " publish ",
                                                          " shut down ",
                                                          " don t save ",
                                                          " don’t save ",
                                                          " do not save ",
                                                          " without saving ",
                                                          " already exists ",
                                                          " replace ",
                                                          " payment",
                                                          " submit order ",
                                                          " format disk ",
                                                          " clear history ",
                                                          " clear all ",
                                                          " restart "});
  const std::string words = spaced_words(text);
  return std::ranges::any_of(
      stems, [&](std::string_view stem) { return words.find(stem) != std::string::npos; });
}

std::vector<Verb> verbs_for(const Session& session, const Element& element) {
  const Node& node = element.node;
  if (node.states.has_any({State::Disabled, State::Password, State::ReadOnly})) return {};
  if (node.actions.has(Action::Fill)) {
    const bool can_submit = node.role == Role::Edit && node.value_length > 0 &&
                            !node.traits.has(Trait::Multiline) &&
                            session.context.input != InputPolicy::Headless;
    return can_submit ? std::vector{Verb::Fill, Verb::Keys} : std::vector{Verb::Fill};
  }
  if (node.role == Role::CheckBox)
    return {node.states.has(State::Checked) ? Verb::Uncheck : Verb::Check};
  std::vector<Verb> verbs;
  const bool opens = node.actions.has(Action::Expand) || node.states.has(State::Collapsed);
  if (opens) verbs.push_back(node.states.has(State::Expanded) ? Verb::Collapse : Verb::Expand);
  const bool is_chosen = node.states.has_any({State::Selected, State::Checked});
  if (node.actions.has(Action::Select) && !node.actions.has(Action::Invoke) && !is_chosen)
    verbs.push_back(Verb::Select);
  if (node.actions.has(Action::Invoke) && row_roles.has(node.role) && !is_chosen)
    verbs.push_back(Verb::Select);
  if (node.actions.has(Action::Invoke) && !opens) verbs.push_back(Verb::Click);
  if (element.rows) verbs.push_back(Verb::Scroll);
  return verbs;
}

std::string wording_of(Verb verb, Direction direction) {
  if (verb == Verb::Keys) return "press Enter in";
  if (verb == Verb::Fill) return "replace with the supplied text all that is in";
  if (verb == Verb::Scroll) return direction == Direction::Down ? "scroll down" : "scroll up";
  return std::string(name_of(verb));
}

void add_moves(const Session& session, const WindowSnapshot& snapshot, const Element& element,
               const std::string& question, std::vector<Move>& moves) {
  const Tree& tree = snapshot.tree();
  const NodeIndex node = snapshot.find(element.node.native_id);
  if (is_behind_inner_dialog(tree, node)) return;
  const NodeIndex row = tree.enclosing(tree[node].parent, row_roles);
  Element plain = element;
  plain.node.id.clear();
  const std::string what =
      element_line(plain) +
      (row == no_node ? "" : " of the row " + quote(elide_middle(snapshot.named.names[row], 60)));
  for (const Verb verb : verbs_for(session, element)) {
    const bool answers =
        (verb == Verb::Click || verb == Verb::Keys) && spaced_words(element.name) != " cancel ";
    const bool wipes_text =
        verb == Verb::Fill && element.node.value_length > 0 &&
        (element.node.traits.has(Trait::Multiline) || element.node.role == Role::Document);
    const bool is_destructive = wipes_text ||
                                (verb == Verb::Click && mentions_harm(element.name)) ||
                                (answers && mentions_harm(question));
    for (const Direction direction : {Direction::Down, Direction::Up}) {
      if (direction == Direction::Up && verb != Verb::Scroll) continue;
      const std::string label = formatted(
          "{}{}_{}", name_of(verb), direction == Direction::Up ? "_up" : "", element.ref.text());
      moves.push_back({{label, formatted("{} {}", wording_of(verb, direction), what)},
                       verb,
                       direction,
                       element,
                       question,
                       is_destructive});
    }
  }
}

/// Reads the window. The read includes what is scrolled away, except the rows of long lists.
WindowSnapshot read_for_moves(Session& session, const Window& window) {
  WindowSnapshot snapshot = session.read(window);
  return snapshot.tree().has_more_offscreen
             ? session.read(window, {.reach = Reach::ScrolledAway, .max_nodes = 3000})
             : std::move(snapshot);
}

/// Returns the texts of the window if it is a dialog, or else of a dialog inside the window.
std::string question_in(const WindowSnapshot& snapshot) {
  std::vector<std::string> texts;
  for (NodeIndex node = 0; node < snapshot.tree().size(); ++node) {
    const bool in_dialog =
        snapshot.window.kind == WindowKind::Dialog || snapshot.fingerprints[node].dialog != 0;
    const bool is_text = Roles{Role::Text, Role::Window}.has(snapshot.tree()[node].role) &&
                         snapshot.named.owners[node] == no_node;
    if (in_dialog && is_text && !snapshot.named.names[node].empty())
      texts.push_back(snapshot.named.names[node]);
  }
  return join(texts, " | ");
}

}  // namespace

std::string Move::command() const {
  const std::string ref = target.ref.text();
  if (verb == Verb::Keys) return "key Enter --target " + ref;
  if (verb == Verb::Scroll)
    return formatted("scroll {} {}", ref, direction == Direction::Down ? "down" : "up");
  return formatted("{} {}{}", name_of(verb), ref, verb == Verb::Fill ? " TEXT" : "");
}

MoveList list_moves(Session& session, const ChosenWindow& chosen) {
  MoveList move_list;
  Hasher controls;
  Hasher texts;
  std::set<std::uint64_t> seen;
  std::size_t budget = default_budget;
  for (const Window& window : family_of(chosen.window, chosen.listed)) {
    if (window.behind_modal) continue;
    const WindowSnapshot snapshot = read_for_moves(session, window);
    std::vector<Element> elements =
        issue_refs(session, snapshot, choose_entries(snapshot.named, {.offscreen = true}));
    mark_printed(session, snapshot, elements);
    // The items of an open menu appear twice: in the menu's own window, and in the program's
    // window.
    std::erase_if(elements,
                  [&](const Element& element) { return !seen.insert(element.ref.number).second; });
    controls.add(window.ref.number).add(window.title);
    const std::string question = question_in(snapshot);
    controls.add(question);
    for (const Element& element : elements) {
      if (!Roles{Role::Slider, Role::ProgressBar}.has(element.node.role))
        (is_control(element.node) ? controls : texts).add(element.ref.number).add(element.content);
      add_moves(session, snapshot, element, question, move_list.moves);
    }
    const std::size_t omitted = fit_to_budget(elements, budget).omitted;
    move_list.screen.push_back("window: " + window_line(window));
    for (const Element& element : elements) move_list.screen.push_back(indented_line(element));
    if (omitted > 0) move_list.screen.push_back(formatted("… {} more", omitted));
  }
  std::ranges::stable_partition(move_list.moves, [](const Move& move) {
    return !move.target.node.states.has(State::Offscreen);
  });
  move_list.controls = controls.digest();
  move_list.texts = texts.digest();
  return move_list;
}

std::size_t keep_likeliest(std::vector<Move>& moves, std::size_t max_count,
                           const std::string& goal) {
  if (moves.size() <= max_count) return 0;
  const std::string wanted = spaced_words(goal);
  std::vector<std::pair<std::ptrdiff_t, std::size_t>> ranks;
  for (const Move& move : moves) {
    const std::string words = spaced_words(move.option.description);
    const std::ptrdiff_t shared =
        std::ranges::count_if(split(trim(words), ' '), [&](std::string_view word) {
          return wanted.find(formatted(" {} ", word)) != std::string::npos;
        });
    ranks.emplace_back(-shared, ranks.size());
  }
  std::ranges::sort(ranks);
  ranks.resize(max_count);
  std::ranges::sort(ranks, {}, [](const auto& rank) { return rank.second; });
  std::vector<Move> kept;
  kept.reserve(max_count);
  for (const auto& rank : ranks) kept.push_back(std::move(moves[rank.second]));
  return std::exchange(moves, std::move(kept)).size() - max_count;
}

}  // namespace deskhand
