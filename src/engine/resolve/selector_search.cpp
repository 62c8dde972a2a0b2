#include "engine/resolve/selector_search.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/read/snapshot.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/candidates.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/match.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_candidates = 10;

struct Match {
  const WindowSnapshot* snapshot = nullptr;
  NodeIndex node = no_node;

  const Node& control() const { return snapshot->tree()[node]; }
  bool blocked() const {
    return snapshot->window.behind_modal || is_behind_inner_dialog(snapshot->tree(), node);
  }
};

/// Keeps only the matches that pass `test`. If no match passes, keeps them all.
template <typename Test>
void prefer(std::vector<Match>& matches, Test test) {
  if (std::ranges::none_of(matches, test)) return;
  std::erase_if(matches, [&](const Match& match) { return !test(match); });
}

/// One attempt to match a selector. The constructor reads the windows and collects the matches.
class SelectorAttempt {
 public:
  SelectorAttempt(Session& session, const TargetQuery& query, Purpose purpose, ReadRequest request)
      : session_(session),
        query_(query),
        selector_(std::get<Selector>(query.target)),
        purpose_(purpose),
        request_(std::move(request)) {
    if (const std::optional<CellRange> cell = place_of(selector_)) {
      request_.cells = cell;
      request_.reach = Reach::ScrolledAway;
      read_scopes();
      collect_matches();
      return;
    }
    if (selector_.kind != Selector::Kind::Id) request_.row_name = selector_.text;
    // Closed menus are read only if nothing else matches. They are slow to read, and they repeat
    // the names of visible controls.
    for (const Reach reach : {Reach::ScrolledAway, Reach::ClosedMenus}) {
      request_.reach = reach;
      read_scopes();
      collect_matches();
      const bool found = std::ranges::any_of(matches_, [&](const Match& match) {
        return purpose == Purpose::Read || is_control(match.control());
      });
      if (found) break;
    }
  }

  std::vector<std::string> keys() const {
    std::vector<std::string> all(matches_.size());
    std::ranges::transform(matches_, all.begin(),
                           [](const Match& match) { return match.control().native_id.key; });
    return all;
  }

  /// Returns the match, or nothing if waiting may still produce a usable match. Once `out_of_time`
  /// is set, throws instead of returning nothing.
  std::optional<ResolvedTarget> conclude(bool out_of_time) {
    const std::size_t wanted = query_.nth.value_or(1);
    if (matches_.size() < wanted) {
      if (out_of_time && blocked_) require_unblocked(*blocked_, listed_);
      if (out_of_time) throw not_found();
      return std::nullopt;
    }
    const Match& match = matches_[wanted - 1];
    if (purpose_ == Purpose::Act && !match.blocked() &&
        match.control().states.has(State::Disabled)) {
      if (!out_of_time) return std::nullopt;
    } else if (matches_.size() > 1 && !query_.nth) {
      if (purpose_ == Purpose::Act) require_unblocked(match.snapshot->window, listed_);
      throw with_candidates(
          Error(Code::Ambiguous,
                formatted("{} controls match {}", matches_.size(), quoted_target()),
                "pass one of their refs, or add --in or --nth"),
          candidates(matches_));
    }
    if (purpose_ == Purpose::Act) require_whole_search(match);
    const Element element = issue_ref(session_, *match.snapshot, match.node);
    mark_printed(session_, *match.snapshot, {&element, 1});
    return ResolvedTarget{
        .snapshot = *match.snapshot, .node = match.node, .ref = element.ref, .listed = listed_};
  }

 private:
  std::string quoted_target() const { return quote(elide_middle(to_string(query_.target), 80)); }

  void read_scopes() {
    snapshots_.clear();
    scopes_.clear();
    if (query_.in) {
      const TargetQuery outer{.target = *query_.in, .window = query_.window, .timeout = {}};
      ResolvedTarget container =
          resolve(session_, outer, Purpose::Read,
                  std::holds_alternative<Selector>(*query_.in) && request_.cells ? ReadRequest{}
                                                                                 : request_);
      if (std::holds_alternative<Selector>(*query_.in)) {
        container = resolve(session_, {.target = container.ref}, Purpose::Read, request_);
      }
      listed_ = std::move(container.listed);
      scopes_.push_back({&snapshots_.emplace_back(std::move(container.snapshot)), container.node});
      return;
    }
    ChosenWindow chosen = choose_window(session_, query_.window);
    listed_ = std::move(chosen.listed);
    std::vector<Window> family = family_of(chosen.window, listed_);
    // A menu's items can appear both in the popup and in the menu's window. Popups are searched
    // last, because the window lives longer than the popup.
    std::ranges::stable_partition(
        family, [](const Window& window) { return window.kind != WindowKind::Popup; });
    for (const Window& window : family) {
      try {
        scopes_.push_back({&snapshots_.emplace_back(session_.read(window, request_)), 0});
      } catch (const Error& error) {
        // A window behind a modal dialog may be unreadable. It is skipped, because none of its
        // controls could be operated.
        if (error.code != Code::Blocked || !window.behind_modal || family.size() == 1) throw;
        blocked_ = window;
      }
    }
  }

  void collect_matches() {
    matches_.clear();
    std::unordered_set<std::string> seen;
    for (const Match& scope : scopes_) {
      for (const NodeIndex node : match_selector(scope.snapshot->named, selector_, scope.node)) {
        const Match match{scope.snapshot, node};
        if (seen.insert(match.control().native_id.key).second) matches_.push_back(match);
      }
    }
    prefer(matches_, [](const Match& match) { return is_control(match.control()); });
    prefer(matches_, [](const Match& match) { return !match.blocked(); });
    if (purpose_ == Purpose::Act) {
      prefer(matches_,
             [](const Match& match) { return !match.control().states.has(State::Disabled); });
    }
  }

  std::vector<Element> candidates(const std::vector<Match>& matches) {
    std::vector<Element> elements;
    for (const WindowSnapshot& snapshot : snapshots_) {
      std::vector<NodeIndex> nodes;
      for (const Match& match : matches) {
        if (match.snapshot == &snapshot) nodes.push_back(match.node);
      }
      std::ranges::move(as_candidates(session_, snapshot, nodes), std::back_inserter(elements));
    }
    return elements;
  }

  Error not_found() {
    if (!matches_.empty()) {
      return with_candidates(
          Error(Code::NotFound,
                formatted("only {} controls match {}", matches_.size(), quoted_target()),
                "pass one of their refs, or a lower --nth"),
          candidates(matches_));
    }
    std::vector<Match> misses;
    for (const Match& scope : scopes_) {
      for (const NodeIndex node : near_misses(scope.snapshot->named, selector_, scope.node)) {
        misses.push_back({scope.snapshot, node});
      }
    }
    const WindowSnapshot& snapshot = *scopes_.back().snapshot;
    std::string hint = formatted(
        "`snapshot --window {}` lists its controls, and `find` takes "
        "part of a name",
        snapshot.window.ref.text());
    for (const NodeIndex grid : grids_in(snapshot.tree(), scopes_.back().node)) {
      const Node& list = snapshot.tree()[grid];
      if (list.unread == 0 || list.traits.has(Trait::SearchedByName)) continue;
      const std::string ref = issue_ref(session_, snapshot, grid).ref.text();
      if (!request_.cells) {
        hint += formatted("; `find TEXT --in {}` searches {} rows that were not read", ref,
                          list.unread);
      } else if (list.traits.has(Trait::RowsOnDemand)) {
        hint = formatted("`scroll-to {} --row {}` first", ref, request_.cells->rows.end);
      }
    }
    if (snapshot.tree().size() <= 1 || snapshot.tree().still_loading)
      hint = explain_empty(session_, snapshot.window);
    return with_candidates(
        Error(Code::NotFound,
              formatted("nothing matches {} in {}", quoted_target(), short_label(snapshot.window)),
              hint),
        candidates(misses));
  }

  /// Throws `ambiguous` if a second match could be in a part of the window that was not read.
  void require_whole_search(const Match& match) {
    const Tree& tree = match.snapshot->tree();
    bool whole = std::ranges::none_of(
        snapshots_, [](const WindowSnapshot& snapshot) { return snapshot.tree().cut_short; });
    const auto scope = std::ranges::find(scopes_, match.snapshot, &Match::snapshot);
    for (NodeIndex node = match.node; node != scope->node;) {
      node = tree[node].parent;
      whole = whole && (request_.cells || has_no_unread_twin(tree[node], match.control()));
    }
    if (whole) return;
    throw with_candidates(
        Error(Code::Ambiguous,
              formatted("{} has a match, but there is too much here to rule out others",
                        quoted_target()),
              "pass its ref if it is the one you mean"),
        candidates({match}));
  }

  Session& session_;
  const TargetQuery& query_;
  const Selector& selector_;
  Purpose purpose_;
  ReadRequest request_;
  std::vector<Window> listed_;
  std::optional<Window> blocked_;
  std::deque<WindowSnapshot> snapshots_;
  /// For each snapshot, the root of the subtree that is searched.
  std::vector<Match> scopes_;
  std::vector<Match> matches_;
};

}  // namespace

std::vector<Element> as_candidates(Session& session, const WindowSnapshot& snapshot,
                                   const std::vector<NodeIndex>& nodes) {
  if (nodes.empty()) return {};
  std::vector<Entry> entries;
  for (const NodeIndex node : nodes) {
    if (entries.size() < max_candidates) entries.push_back({node, 0});
  }
  std::vector<Element> elements = issue_refs(session, snapshot, entries);
  mark_printed(session, snapshot, elements);
  return elements;
}

ResolvedTarget search_for(Session& session, const TargetQuery& query, Purpose purpose,
                          const ReadRequest& request) {
  const std::string quoted_target = quote(elide_middle(to_string(query.target), 80));
  const Deadline patience = session.deadline.within(query.timeout);
  for (;;) {
    const bool out_of_time = patience.passed();
    try {
      if (auto resolved = SelectorAttempt(session, query, purpose, request).conclude(out_of_time)) {
        return *std::move(resolved);
      }
    } catch (const Error& error) {
      // The window, or the container that --in names, may still appear.
      const bool may_come = error.code == Code::NoWindow || error.code == Code::NotFound;
      if (out_of_time || !may_come) throw;
    }
    session.report_progress(formatted("waiting for {}", quoted_target));
    patience.sleep(session.timing.poll * 2);
  }
}

std::vector<std::string> keys_matching(Session& session, const TargetQuery& query,
                                       Purpose purpose) {
  return SelectorAttempt(session, query, purpose, {}).keys();
}

}  // namespace deskhand
