#include "engine/resolve/selector_search.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/read/snapshot.hpp"
#include "engine/read/unread_parts.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/candidates.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/match.hpp"
#include "view/name_match.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_candidates = 10;

struct Match {
  const WindowSnapshot* snapshot = nullptr;
  NodeIndex node = no_node;
  /// See `WantedName::distance`.
  int distance = 0;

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
    // Closed menus are read only if nothing else matches. They are slow to read, and they repeat
    // the names of visible controls.
    for (const Reach reach : {Reach::ScrolledAway, Reach::ClosedMenus}) {
      request_.reach = reach;
      read_scopes();
      collect_matches();
      if (should_look_up_rows()) {
        request_.row_name = selector_.text;
        read_scopes();
        collect_matches();
      }
      if (has_useful_match()) break;
    }
  }

  /// Returns whether the parts that one read leaves out could change the answer. The far rows of a
  /// list do not compete with a match that is in no row.
  bool needs_unread_parts() const {
    if (request_.cells) return false;
    if (matches_.size() < query_.nth.value_or(1) || !has_useful_match()) return true;
    if (matches_.size() > 1 && !query_.nth) return false;
    const Match& match = matches_[query_.nth.value_or(1) - 1];
    const Tree& tree = match.snapshot->tree();
    const auto scope = std::ranges::find(scopes_, match.snapshot, &Match::snapshot);
    bool in_row = row_roles.has(match.control().role);
    bool is_looked_up = false;
    for (NodeIndex node = match.node; node != scope->node && node != 0;) {
      node = tree[node].parent;
      in_row = in_row || row_roles.has(tree[node].role);
      if (!is_partly_read(tree, node)) continue;
      if (tree[node].unread == 0 || !has_no_unread_twin(tree[node], match.control())) return true;
      is_looked_up = true;
    }
    return in_row && !is_looked_up;
  }

  /// Adds the matches in the parts that the first read left out, and records what is still unread.
  void search_unread(Absence absence) {
    const bool had_match = has_useful_match();
    const WantedName wanted(selector_.text);
    const auto is_wanted = [&](std::string_view text) {
      return selector_.kind == Selector::Kind::Id
                 ? text == selector_.text
                 : selector_.text.empty() || wanted.distance(text, true).has_value();
    };
    const UnreadSearch search{
        .text = selector_.text,
        .request = request_,
        .is_relevant =
            [&](const Node& part) {
              const bool is_relevant = may_hold_match(part, absence);
              has_searched_unread_ = has_searched_unread_ || is_relevant;
              return is_relevant;
            },
        .may_match = is_wanted,
        .visit =
            [&](WindowSnapshot snapshot, NodeIndex scope) {
              scopes_.push_back({&snapshots_.emplace_back(std::move(snapshot)), scope});
              collect_matches();
              return matches_.size() <= 1 || matches_.front().distance > 0;
            },
        .visit_text =
            [&](const ResolvedTarget& document, std::string text) {
              if (had_match || selector_.text.empty()) return false;
              std::ranges::replace(text, '\r', '\n');
              const Selector of_any_role{selector_.kind, {}, selector_.text};
              return std::ranges::any_of(split(text, '\n'), is_wanted) &&
                     match_selector(document.snapshot.named, of_any_role, document.node).empty();
            }};
    for (const Match& scope : std::vector(scopes_)) {
      std::ranges::move(search_unread_parts(session_, *scope.snapshot, scope.node, search).gaps,
                        std::back_inserter(gaps_));
    }
    // The matches of several reads of one window are not in reading order, so they cannot be
    // counted.
    const bool has_far_match = std::ranges::any_of(matches_, [&](const Match& match) {
      return std::ranges::count(snapshots_, match.snapshot->window.ref, window_ref_of) > 1 &&
             match.snapshot !=
                 &*std::ranges::find(snapshots_, match.snapshot->window.ref, window_ref_of);
    });
    if (query_.nth && has_far_match && matches_.size() > 1)
      gaps_.emplace_back("--nth cannot count the matches that are out of view");
  }

  std::vector<std::string> keys() const {
    std::vector<std::string> all(matches_.size());
    std::ranges::transform(matches_, all.begin(),
                           [](const Match& match) { return match.control().native_id.key; });
    return all;
  }

  /// Returns the match, or nothing if waiting may still produce a usable match. Once `out_of_time`
  /// is set, throws instead of returning nothing.
  std::optional<ResolvedTarget> conclude(bool out_of_time, Absence absence) {
    const std::size_t wanted = query_.nth.value_or(1);
    if (matches_.size() < wanted) {
      if (out_of_time && blocked_) require_unblocked(*blocked_, listed_);
      if (out_of_time) throw no_match(absence);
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
    if (query_.nth && follows_looser_match_) {
      throw with_candidates(
          Error(Code::Ambiguous,
                formatted("--nth could count a similar name before {}", quoted_target()),
                "leave out --nth to take the closest name"),
          candidates(matches_));
    }
    require_whole_search(match);
    const Element element = issue_ref(session_, *match.snapshot, match.node);
    mark_printed(session_, *match.snapshot, {&element, 1});
    // A search of what is out of view takes long, and its snapshots hold only a part of the window.
    if (has_searched_unread_) return read_again(element.ref);
    return ResolvedTarget{
        .snapshot = *match.snapshot, .node = match.node, .ref = element.ref, .listed = listed_};
  }

 private:
  static WindowRef window_ref_of(const WindowSnapshot& snapshot) { return snapshot.window.ref; }

  /// A match that cannot be read again does not prove that nothing matches.
  ResolvedTarget read_again(ElementRef match) {
    try {
      return resolve(session_, {.target = match}, Purpose::Read, request_);
    } catch (const Error& error) {
      if (error.code != Code::StaleRef) throw;
      throw Error(Code::Timeout,
                  formatted("{} had a match out of view, but {}", quoted_target(), error.what()),
                  "scroll to it, and search again");
    }
  }

  bool has_useful_match() const {
    return std::ranges::any_of(matches_, [&](const Match& match) {
      return purpose_ == Purpose::Read || is_control(match.control());
    });
  }

  /// A lookup makes the program go through its whole list, so it is left out where the far rows do
  /// not matter.
  bool should_look_up_rows() const {
    if (selector_.kind == Selector::Kind::Id || selector_.text.empty() ||
        !request_.row_name.empty())
      return false;
    const auto is_in_row = [](const Match& match) {
      return match.snapshot->tree().enclosing(match.node, row_roles) != no_node;
    };
    const auto can_look_up = [](const WindowSnapshot& snapshot) {
      return std::ranges::any_of(snapshot.tree().nodes, [](const Node& node) {
        return node.traits.has(Trait::LooksUpRows);
      });
    };
    return (!has_useful_match() || std::ranges::any_of(matches_, is_in_row)) &&
           std::ranges::any_of(snapshots_, can_look_up);
  }

  bool may_hold_match(const Node& part, Absence absence) const {
    // A sheet names its cells by their addresses, and the `cell:` selector reaches those.
    if (part.traits.has(Trait::Sheet)) return false;
    if (part.traits.has(Trait::TextBeyondChildren) && selector_.roles == Roles{Role::Document})
      return false;

    if (part.traits.has(Trait::SearchedByName) && absence == Absence::IsAnError &&
        selector_.roles.without(row_roles).empty())
      return false;
    return part.row_count == 0 || may_be_in_row(selector_.roles);
  }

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

  /// In a list of plain boxes no container has a name, so --in names a text of the row.
  std::vector<Hit> hits_beside(const Match& text) const {
    const WindowSnapshot& snapshot = *text.snapshot;
    std::vector<Hit> hits = selector_hits(snapshot.named, selector_, 0);
    std::vector<NodeIndex> controls(hits.size());
    std::ranges::transform(hits, controls.begin(), &Hit::node);
    const std::vector<IdentifyingNodes> all =
        identifying_nodes(snapshot.named, snapshot.window, controls);
    std::vector<Hit> beside;
    for (std::size_t index = 0; index < hits.size(); ++index) {
      const IdentifyingNodes& nodes = all[index];
      if (std::ranges::count(nodes.record.empty() ? nodes.surroundings : nodes.record, text.node) >
          0)
        beside.push_back(hits[index]);
    }
    return beside;
  }

  void collect_matches() {
    matches_.clear();
    std::unordered_set<std::string> seen;
    for (const Match& scope : scopes_) {
      std::vector<Hit> hits = selector_hits(scope.snapshot->named, selector_, scope.node);
      if (hits.empty() && query_.in && !request_.cells) hits = hits_beside(scope);
      for (const Hit& hit : hits) {
        const Match match{scope.snapshot, hit.node, hit.rank};
        if (seen.insert(match.control().native_id.key).second) matches_.push_back(match);
      }
    }
    prefer(matches_, [](const Match& match) { return is_control(match.control()); });
    // The title of a group is also a text inside the group or next to it.
    prefer(matches_, [all = matches_](const Match& match) {
      return match.control().role != Role::Text || std::ranges::none_of(all, [&](const Match& box) {
               return box.snapshot == match.snapshot && box.control().role == Role::Group &&
                      (box.snapshot->tree().is_within(match.node, box.node) ||
                       match.node + 1 == box.node);
             });
    });
    prefer(matches_, [](const Match& match) { return !match.blocked(); });
    if (matches_.empty()) return;
    // The closest name wins even if it is disabled, because a similar name is another control.
    const int least = std::ranges::min(matches_, {}, &Match::distance).distance;
    const bool starts_looser = matches_.front().distance > least;
    prefer(matches_, [&](const Match& match) { return match.distance == least; });
    follows_looser_match_ = starts_looser && matches_.size() == 1;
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

  Error no_match(Absence absence) {
    for (const WindowSnapshot& snapshot : snapshots_) {
      const bool is_blank =
          snapshot.tree().size() <= 1 && snapshot.window.kind != WindowKind::Popup;
      if (absence == Absence::IsProof && (is_blank || snapshot.tree().still_loading))
        gaps_.push_back(formatted("@{} shows no content", snapshot.window.ref.text()));
    }
    if (const std::string hint = hint_for_unread_cell(); !hint.empty()) gaps_.push_back(hint);
    if (!gaps_.empty()) {
      return with_candidates(Error(Code::Timeout,
                                   formatted("the search for {} is incomplete: {}", quoted_target(),
                                             join(gaps_, "; ")),
                                   "search that part, or narrow the selector with --in"),
                             candidates(matches_.empty() ? similar_controls() : matches_));
    }
    if (!matches_.empty()) {
      return with_candidates(
          Error(Code::NotFound,
                formatted("only {} controls match {}", matches_.size(), quoted_target()),
                "pass one of their refs, or a lower --nth"),
          candidates(matches_));
    }
    const Window& window = scopes_.back().snapshot->window;
    const Tree& tree = scopes_.back().snapshot->tree();
    std::string hint =
        tree.size() <= 1 || tree.still_loading
            ? explain_empty(session_, window)
            : formatted(
                  "`snapshot --window {}` lists its controls, and `find` takes part of a name",
                  window.ref.text());
    if (std::ranges::any_of(tree.nodes, [](const Node& node) {
          return node.role == Role::MenuItem && node.actions.has(Action::Expand) &&
                 node.children.empty();
        }))
      hint += "; its closed menus were not searched, and `menu` lists them";
    return with_candidates(
        Error(Code::NotFound,
              formatted("nothing matches {} in {}", quoted_target(), short_label(window)), hint),
        candidates(similar_controls()));
  }

  std::vector<Match> similar_controls() const {
    std::vector<Match> misses;
    std::unordered_set<std::string> seen;
    for (const Match& scope : scopes_) {
      for (const NodeIndex node : near_misses(scope.snapshot->named, selector_, scope.node)) {
        const Match miss{scope.snapshot, node};
        if (seen.insert(miss.control().native_id.key).second) misses.push_back(miss);
      }
    }
    return misses;
  }

  /// Says how to reach the cell that the selector names, if a grid has that cell and did not give
  /// it.
  std::string hint_for_unread_cell() {
    const std::optional<CellRange> cell = parse_cell(selector_.text);
    if (!cell || selector_.kind == Selector::Kind::Id) return {};
    for (const Match& scope : scopes_) {
      for (const NodeIndex grid : grids_in(scope.snapshot->tree(), scope.node)) {
        const Node& list = scope.snapshot->tree()[grid];
        if (!request_.cells && list.traits.has(Trait::Sheet))
          return formatted("`cell:{}` reaches a cell that is out of view", selector_.text);
        if (request_.cells && list.unread > 0 && list.traits.has(Trait::RowsOnDemand) &&
            (list.row_count == 0 || cell->rows.end <= list.row_count)) {
          return formatted("`scroll-to {} --row {}` first",
                           issue_ref(session_, *scope.snapshot, grid).ref.text(), cell->rows.end);
        }
      }
    }
    return {};
  }

  /// If a second match could be in a part of the window that was not read, refuses an action with
  /// `ambiguous`, and adds a note to a read.
  void require_whole_search(const Match& match) {
    const bool is_cut_short = std::ranges::any_of(
        snapshots_, [](const WindowSnapshot& snapshot) { return snapshot.tree().cut_short; });
    if (gaps_.empty() && (!is_cut_short || purpose_ == Purpose::Read)) return;
    const std::string doubt =
        formatted("{} has a match, but there is too much here to rule out others{}",
                  quoted_target(), gaps_.empty() ? "" : ": " + gaps_.front());
    if (purpose_ == Purpose::Act) {
      throw with_candidates(Error(Code::Ambiguous, doubt, "pass its ref if it is the one you mean"),
                            candidates({match}));
    }
    if (std::ranges::find(session_.notes, doubt) == session_.notes.end())
      session_.notes.push_back(doubt);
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
  /// The only closest match comes after a match with a similar name.
  bool follows_looser_match_ = false;
  bool has_searched_unread_ = false;
  /// Each gap names a part that was not searched.
  std::vector<std::string> gaps_;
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
                          const ReadRequest& request, Absence absence) {
  const std::string quoted_target = quote(elide_middle(to_string(query.target), 80));
  const Deadline patience = session.deadline.within(query.timeout);
  UnreadSearchPace pace;
  for (;;) {
    const bool out_of_time = patience.passed();
    try {
      SelectorAttempt attempt(session, query, purpose, request);
      const bool needs_more = attempt.needs_unread_parts();
      if (!needs_more || out_of_time || pace.is_due()) {
        if (needs_more) {
          const Clock::time_point start = Clock::now();
          attempt.search_unread(absence);
          pace.searched_since(start);
        }
        if (auto resolved = attempt.conclude(out_of_time, absence)) return *std::move(resolved);
      }
    } catch (const Error& error) {
      // The window, or the container that --in names, may still appear.
      const bool may_come = error.code == Code::NoWindow || error.code == Code::NotFound ||
                            (error.code == Code::Timeout && !session.deadline.passed() &&
                             !session.deadline.cancelled());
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
