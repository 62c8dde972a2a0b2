#include "engine/read/control_text.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/refs/refs.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

std::optional<std::string> value_of(Session& session, const Window& window, const Node& node) {
  if (!node.value || node.value_length <= max_node_value_length) return node.value;
  return session.accessibility().read_value(window, node, session.deadline);
}

void note_unread_scrollback(Session& session, const ResolvedTarget& terminal) {
  const std::string note =
      formatted("this terminal tells only its screen: `scroll {} up` shows earlier lines",
                terminal.ref.text());
  if (std::ranges::find(session.notes, note) == session.notes.end()) session.notes.push_back(note);
}

}  // namespace

ResolvedTarget look_at(Session& session, const TargetQuery& query, const ReadRequest& request) {
  ResolvedTarget target = resolve(session, query, Purpose::Read, request);
  if (target.rebound) {
    session.notes.push_back(formatted("@{} rebound: its control was rebuilt", target.ref.text()));
  }
  return target;
}

void saw_name(Session& session, const ResolvedTarget& target) {
  const Element element = target.element();
  mark_printed(session, target.snapshot, {&element, 1});
}

RichText rich_text_of(Session& session, const ResolvedTarget& target, TextDetail detail) {
  const Node& control = target.control();
  const std::string label = short_label(target.element());
  if (control.states.has(State::Password)) {
    throw Error(Code::PolicyDenied,
                formatted("{} is a password field, whose text is withheld", label),
                "`fill` replaces the whole text");
  }
  try {
    return session.accessibility().read_text(target.snapshot.window, control, detail,
                                             session.deadline);
  } catch (const Error& error) {
    if (error.code != Code::Unsupported) throw;
    throw Error(Code::Unsupported, formatted("{}: {}", label, error.what()), error.hint);
  }
}

std::optional<std::string> whole_value(Session& session, const ResolvedTarget& target) {
  return value_of(session, target.snapshot.window, target.control());
}

std::optional<std::string> whole_text(Session& session, const ResolvedTarget& target) {
  const Node& control = target.control();
  const NamedTree& named = target.snapshot.named;
  if (control.states.has(State::Password)) return std::nullopt;
  if (control.traits.has(Trait::Hypertext))
    return session.accessibility().read_value(target.snapshot.window, control, session.deadline);
  if (control.traits.has(Trait::Terminal)) note_unread_scrollback(session, target);
  if (control.value) return whole_value(session, target);
  if (is_data_cell(control)) return text_of_cell(named, target.node);
  if (control.role == Role::Text && !named.names[target.node].empty())
    return name_as_written(named, target.node);
  if (button_roles.has(control.role)) return named.names[target.node];

  std::vector<std::string> lines;
  const NodeIndex end = named.tree.subtree_end(target.node);
  for (NodeIndex index = target.node + 1; index < end; ++index) {
    const Node& node = named.tree[index];
    if (node.traits.has_any({Trait::Hidden, Trait::InClosedMenu, Trait::MaybeMasked})) continue;
    const NodeIndex owner = named.owners[index];
    std::string text = value_of(session, target.snapshot.window, node).value_or("");
    if (node.states.has(State::Password)) continue;
    if (node.role == Role::Text || button_roles.has(node.role))
      text = name_as_written(named, index);
    if (text.empty() || (owner != no_node && button_roles.has(named.tree[owner].role))) continue;
    const bool continues_row = owner != no_node && row_roles.has(named.tree[owner].role) &&
                               inner_texts(named, owner).front() != index && !lines.empty();
    if (continues_row) {
      lines.back() += "\t" + text;
    } else {
      lines.push_back(std::move(text));
    }
  }
  return lines.empty() ? name_as_written(named, target.node) : join(lines, "\n");
}

}  // namespace deskhand
