#include "view/privacy.hpp"

#include <algorithm>

#include "model/trait.hpp"

namespace deskhand {
namespace {

/// Returns whether `keys` types a character after the first chord that `matches`.
bool writes_after(const std::vector<Chord>& keys, bool (*matches)(const Chord&)) {
  return std::any_of(std::ranges::find_if(keys, matches), keys.end(), is_character);
}

Privacy privacy_of_field(const Node& field) {
  if (field.states.has(State::Password)) return Privacy::Password;
  // A terminal appears as a document or a text that cannot be filled, and does not report its
  // password prompts.
  const bool may_be_terminal =
      Roles{Role::Document, Role::Text}.has(field.role) && !field.actions.has(Action::Fill);
  return field.traits.has(Trait::MaybeMasked) || may_be_terminal ? Privacy::Unknown
                                                                 : Privacy::Plain;
}

}  // namespace

bool is_character(const Chord& chord) {
  return std::holds_alternative<char32_t>(chord.key) &&
         !chord.modifiers.has_any({NamedKey::Control, NamedKey::Alt, NamedKey::Super});
}

bool has_masked_field(const Tree& tree) {
  return std::ranges::any_of(tree.nodes, [](const Node& node) {
    return node.states.has(State::Password) || node.traits.has(Trait::MaybeMasked);
  });
}

Privacy privacy_of(const Tree& tree, NodeIndex field, const std::vector<Chord>& keys) {
  if (tree.size() <= 1) return Privacy::Unknown;
  // Without keys, a text reaches only what a document shows, which leaves out its passwords.
  if (keys.empty() && field != no_node && tree[field].role == Role::Document &&
      !tree[field].states.has(State::Password))
    return Privacy::Plain;
  Flags<Privacy> receivers;
  for (NodeIndex index = 0; index < tree.size(); ++index) {
    if (field == no_node ? tree[index].states.has(State::Focused) : index == field)
      receivers.set(privacy_of_field(tree[index]));
  }
  if (receivers.has(Privacy::Password)) return Privacy::Password;
  const auto takes_lines = [](const Node& node) {
    return node.traits.has(Trait::Sheet) ||
           (node.states.has(State::Focused) && node.traits.has(Trait::Multiline));
  };
  const bool may_leave_field =
      receivers.empty() || writes_after(keys, [](const Chord& key) { return !is_character(key); });
  // Enter can open a password prompt that is not in the tree yet.
  const bool may_prompt =
      writes_after(keys, [](const Chord& chord) { return chord.key == Key(NamedKey::Enter); }) &&
      std::ranges::none_of(tree.nodes, takes_lines);
  const bool is_unsure =
      receivers.has(Privacy::Unknown) || may_prompt || (may_leave_field && has_masked_field(tree));
  return is_unsure ? Privacy::Unknown : Privacy::Plain;
}

}  // namespace deskhand
