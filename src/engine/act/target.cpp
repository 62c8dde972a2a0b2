#include "engine/act/target.hpp"

#include <algorithm>
#include <utility>

#include "engine/act/input/keyboard.hpp"
#include "engine/act/last_check.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/frames.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/refusals.hpp"
#include "view/grid.hpp"
#include "view/match.hpp"

namespace deskhand {
namespace {

/// A search reads more than a view shows. This reads the window again in the way that it will be
/// read after the action, so that the two snapshots can be compared. Returns false if the control
/// has changed in between.
bool narrow_to_screen(Session& session, ResolvedTarget& target, bool is_partial) {
  const WindowSnapshot& snapshot = target.snapshot;
  const bool is_wider = snapshot.reach != Reach::OnScreen &&
                        std::ranges::any_of(snapshot.tree().nodes, [](const Node& node) {
                          return node.states.has(State::Offscreen) && node.role != Role::ScrollBar;
                        });
  if (!is_partial && !is_wider) return true;
  std::optional<ResolvedTarget> narrowed = find_unchanged(session, target);
  if (narrowed) target = std::move(*narrowed);
  return narrowed.has_value();
}

ResolvedTarget resolve_window(Session& session, const ActionRequest& request) {
  if (request.verb() != Verb::Close) {
    ResolvedTarget target = receiver_of_keys(session, request.window);
    if (target.snapshot.window.kind != WindowKind::Popup)
      raise_for_input(session, target.snapshot.window);
    return target;
  }
  ChosenWindow chosen = choose_window(session, request.window);
  require_closable(chosen);
  return {.snapshot = {.window = chosen.window}, .node = 0, .listed = std::move(chosen.listed)};
}

/// Returns the only control of `role` in a combo box or a row that cannot do `wanted` itself.
NodeIndex inner_control(const ResolvedTarget& target, Action wanted, Role role) {
  const Tree& tree = target.snapshot.tree();
  const Node& outer = target.control();
  if (outer.actions.has(wanted) || (outer.role != Role::ComboBox && !row_roles.has(outer.role)))
    return no_node;
  std::vector<NodeIndex> inner;
  for (NodeIndex node = target.node + 1; tree.is_within(node, target.node); ++node) {
    if (tree[node].role == role &&
        tree.enclosing(node, row_roles) == tree.enclosing(target.node, row_roles))
      inner.push_back(node);
  }
  return inner.size() == 1 ? inner.front() : no_node;
}

/// The text of a cell selects the cell's row. Returns that cell.
NodeIndex cell_named_by(const ActionRequest& request, const ResolvedTarget& target) {
  const auto* selector = request.target ? std::get_if<Selector>(&request.target->target) : nullptr;
  if (selector == nullptr || selector->kind != Selector::Kind::Name || !selector->roles.empty() ||
      !row_roles.has(target.control().role))
    return no_node;
  const std::vector<NodeIndex> cells =
      match_selector(target.snapshot.named, *selector, target.node);
  const bool is_cell = cells.size() == 1 && target.snapshot.tree()[cells.front()].column;
  return is_cell ? cells.front() : no_node;
}

NodeIndex substitute_node(const ActionRequest& request, const ResolvedTarget& target) {
  switch (request.verb()) {
    case Verb::Fill:
    case Verb::Replace:

    case Verb::Clear: {
      const NodeIndex cell = cell_named_by(request, target);
      if (cell != no_node) return cell;
      const NodeIndex spinner = inner_control(target, Action::Fill, Role::Spinner);
      const NodeIndex edit = inner_control(target, Action::Fill, Role::Edit);
      return edit != no_node ? edit : spinner;
    }
    case Verb::Toggle:
    case Verb::Check:
    case Verb::Uncheck: return inner_control(target, Action::Toggle, Role::CheckBox);
    case Verb::Select:
      if (std::holds_alternative<action::SelectText>(request.action))
        return inner_control(target, Action::Fill, Role::Edit);

      return is_data_cell(target.control()) && !target.control().actions.has(Action::Select) &&
                     (!is_control(target.control()) || target.control().role == Role::Text)
                 ? target.control().parent
                 : no_node;
    default: return no_node;
  }
}

/// Returns the action that a control needs for the request. Almost any control takes a click.
std::optional<Action> needed_action(const ActionRequest& request) {
  switch (request.verb()) {
    case Verb::Fill:
    case Verb::Clear:
    case Verb::Type: return Action::Fill;
    case Verb::Toggle:
    case Verb::Check:
    case Verb::Uncheck: return Action::Toggle;
    case Verb::Expand:
    case Verb::Collapse: return Action::Expand;
    default: break;
  }
  return std::holds_alternative<action::Select>(request.action) ? std::optional(Action::Select)
                                                                : std::nullopt;
}

}  // namespace

ResolvedTarget resolve_target(Session& session, const ActionRequest& request) {
  if (!request.target) return resolve_window(session, request);
  const auto* selector = std::get_if<Selector>(&request.target->target);
  TargetQuery query = *request.target;
  query.action = needed_action(request);
  constexpr int max_attempts = 4;
  bool rebound = false;
  for (int attempt = 0; attempt < max_attempts; ++attempt) {
    ResolvedTarget target = resolve_any(session, query, request.purpose());
    require_unblocked(target.snapshot.window, target.listed);
    rebound = target.rebound = target.rebound || rebound;
    if (target.pointer ||
        narrow_to_screen(session, target, selector != nullptr && place_of(*selector)))
      return target;
  }
  throw changed_before_sending();
}

std::optional<ResolvedTarget> substitute_for(Session& session, const ActionRequest& request,
                                             const ResolvedTarget& target) {
  const NodeIndex node = substitute_node(request, target);
  if (node == no_node) return std::nullopt;
  ResolvedTarget substitute = target;
  substitute.node = node;
  substitute.ref = issue_ref(session, target.snapshot, node).ref;
  return substitute;
}

ResolvedTarget receiver_of_keys(Session& session, const std::optional<WindowTarget>& target) {
  ChosenWindow chosen;
  if (target) {
    chosen = choose_window(session, target);
  } else {
    chosen.listed = session.windows({.patience = session.timing.bystander, .with_shell = true});
    const auto focused = std::ranges::find_if(chosen.listed, &Window::focused);
    if (focused == chosen.listed.end()) {
      if (session.policy.allowlist)
        throw session.policy.denial("no allowed program has the keyboard focus");
      throw Error(Code::NoWindow, "no window has the keyboard focus",
                  "name one with --window, or a control with --target");
    }
    require_real_input(session.context.input, *focused);
    chosen = choose_window(session, focused->ref);
  }
  const std::vector<Window> family = family_of(chosen.window, chosen.listed);
  const auto dialog = std::ranges::find_if(
      family, [](const Window& member) { return member.modal && !member.behind_modal; });
  const Window window =
      chosen.window.behind_modal && dialog != family.end() ? *dialog : chosen.window;
  require_real_input(session.context.input, window);
  require_unblocked(window, chosen.listed);
  if (window.unresponsive) throw unresponsive_error(window);
  return {.snapshot = {.window = window}, .node = 0, .listed = std::move(chosen.listed)};
}

}  // namespace deskhand
