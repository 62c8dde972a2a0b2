#include "engine/resolve/resolver.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/resolve/ref_search.hpp"
#include "engine/resolve/selector_search.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

void require_in_window(Session& session, const ResolvedTarget& resolved,
                       const WindowTarget& target) {
  const ChosenWindow chosen = choose_window(session, target);
  const std::vector<Window> family = family_of(chosen.window, chosen.listed);
  if (std::ranges::find(family, resolved.snapshot.window.ref, &Window::ref) != family.end()) return;
  throw Error(Code::BadArgument,
              formatted("@{} is in {}, not in {}", resolved.ref.text(),
                        short_label(resolved.snapshot.window), short_label(chosen.window)),
              "a ref needs no --window");
}

}  // namespace

Element ResolvedTarget::element() const {
  Element result = element_of(snapshot.named, {node, 0});
  result.ref = ref;
  result.window = snapshot.window.ref;
  return result;
}

bool is_behind_inner_dialog(const Tree& tree, NodeIndex node) {
  for (NodeIndex index = tree.size(); index-- > 1;) {
    const Node& dialog = tree[index];
    if (dialog.role == Role::Window && dialog.states.has(State::Modal) &&
        !dialog.states.has(State::Offscreen) && !dialog.traits.has(Trait::Hidden)) {
      return !tree.is_within(node, index);
    }
  }
  return false;
}

void require_usable(const ResolvedTarget& resolved) {
  const Window& window = resolved.snapshot.window;
  require_unblocked(window, resolved.listed);
  if (is_behind_inner_dialog(resolved.snapshot.tree(), resolved.node)) {
    throw Error(
        Code::Blocked,
        formatted("{} is behind a modal dialog in its window", short_label(resolved.element())),
        formatted("answer the dialog first: `snapshot --window {}`", window.ref.text()));
  }
  if (!resolved.control().states.has(State::Disabled)) return;
  if (resolved.control().traits.has(Trait::InSharedMenuBar) && !window.focused) {
    throw Error(Code::Disabled,
                formatted("{} is disabled, and its window is not in front",
                          short_label(resolved.element())),
                formatted("many menu items work only after `windows focus {}`", window.ref.text()));
  }
  throw Error(Code::Disabled, formatted("{} is disabled", short_label(resolved.element())),
              resolved.control().traits.has(Trait::InClosedMenu)
                  ? "click its menu first: some programs update their items only then"
                  : "do first what the program needs to enable it");
}

void validate(const TargetQuery& query, Points points) {
  const std::string asked = quote(elide_middle(to_string(query.target), 80));
  if (std::holds_alternative<FramePoint>(query.target) && points == Points::Refused) {
    throw Error(Code::Unsupported,
                formatted("{} is a window or a point, and this command takes a control", asked),
                "pass a window as --window, and a control as a ref (e12) or a name");
  }
  const auto* selector = std::get_if<Selector>(&query.target);
  if (selector == nullptr) {
    if (!query.in && !query.nth) return;
    throw Error(Code::BadArgument, "--in and --nth narrow a selector, and the target is none",
                "leave them out");
  }
  if (selector->kind == Selector::Kind::Cell && !parse_cell(selector->text)) {
    throw Error(
        Code::BadArgument, formatted("{} is a range, which only `select` takes", asked),
        "name one cell; `read --cells` reads a range, and `fill --table` starts at one cell");
  }
  if (query.in) {
    validate({.target = *query.in, .window = query.window});
  } else if (!query.window) {
    throw Error(Code::BadArgument, formatted("{} is a selector, which needs a window", asked),
                "add --window, or pass a ref such as e12; `windows` lists the windows");
  }
}

ResolvedTarget resolve(Session& session, const TargetQuery& query, Purpose purpose,
                       const ReadRequest& request) {
  validate(query);
  ResolvedTarget resolved;
  if (const auto* ref = std::get_if<ElementRef>(&query.target)) {
    resolved = resolve_ref(session, *ref, purpose, request);
    // Some programs, such as GTK's file chooser, enable a button a moment after the edit that makes
    // it valid. An action therefore waits briefly for a disabled control.
    const Deadline grace = session.deadline.within(session.timing.first_change * 2);
    while (purpose == Purpose::Act && resolved.control().states.has(State::Disabled) &&
           !grace.passed()) {
      grace.sleep(session.timing.poll);
      const bool rebound = resolved.rebound;
      resolved = resolve_ref(session, *ref, purpose, request);
      resolved.rebound = resolved.rebound || rebound;
    }
    if (query.window) require_in_window(session, resolved, *query.window);
  } else {
    resolved = search_for(session, query, purpose, request);
  }
  if (purpose == Purpose::Act) require_usable(resolved);
  return resolved;
}

ResolvedTarget reread(Session& session, const ResolvedTarget& earlier, ReadRequest request) {
  request.target = earlier.control().native_id;
  ResolvedTarget now{.snapshot = session.read(earlier.snapshot.window, request),
                     .ref = earlier.ref,
                     .rebound = earlier.rebound,
                     .listed = earlier.listed};
  now.node = now.snapshot.find(*request.target);
  if (now.node != no_node) return now;
  throw Error(Code::StaleRef, formatted("{} has just gone", short_label(earlier.element())),
              "take a fresh ref from `snapshot`");
}

}  // namespace deskhand
