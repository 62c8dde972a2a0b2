#include "engine/resolve/selector_scopes.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "engine/resolve/window_choice.hpp"

namespace deskhand {

void SelectorScopes::add(WindowSnapshot snapshot, NodeIndex root) {
  roots.push_back({&snapshots.emplace_back(std::move(snapshot)), root});
}

SelectorScopes read_scopes(Session& session, const TargetQuery& query, const ReadRequest& request) {
  SelectorScopes scopes;
  if (query.in) {
    const bool is_selector = std::holds_alternative<Selector>(*query.in);
    const TargetQuery outer{.target = *query.in, .window = query.window, .timeout = {}};
    ResolvedTarget container = resolve(session, outer, Purpose::Read,
                                       is_selector && request.cells ? ReadRequest{} : request);
    if (is_selector)
      container = resolve(session, {.target = container.ref}, Purpose::Read, request);
    scopes.listed = std::move(container.listed);
    scopes.add(std::move(container.snapshot), container.node);
    return scopes;
  }
  ChosenWindow chosen = choose_window(session, query.window);
  scopes.listed = std::move(chosen.listed);
  std::vector<Window> family = family_of(chosen.window, scopes.listed);
  // A menu's items can appear both in the popup and in the menu's window. Popups are searched
  // last, because the window lives longer than the popup.
  std::ranges::stable_partition(
      family, [](const Window& window) { return window.kind != WindowKind::Popup; });
  for (const Window& window : family) {
    try {
      scopes.add(session.read(window, request), 0);
    } catch (const Error& error) {
      // A window behind a modal dialog may be unreadable. It is skipped, because none of its
      // controls could be operated.
      if (error.code != Code::Blocked || !window.behind_modal || family.size() == 1) throw;
      scopes.blocked = window;
    }
  }
  return scopes;
}

}  // namespace deskhand
