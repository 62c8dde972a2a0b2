#include "engine/resolve/selector_search.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"

#include "engine/read/unread_parts.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/selector_errors.hpp"
#include "engine/resolve/selector_ranking.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"

#include "view/match.hpp"
#include "view/name_match.hpp"

namespace deskhand {
namespace {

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
      request_.with_textless_formulas = true;
      request_.reach = Reach::ScrolledAway;
      read_and_match();
      return;
    }
    if (purpose == Purpose::Act && selector_.kind == Selector::Kind::Name)
      request_.sought_name = selector_.text;
    // Closed menus are read only if nothing else matches. They are slow to read, and they repeat
    // the names of visible controls.
    for (const Reach reach : {Reach::ScrolledAway, Reach::ClosedMenus}) {
      request_.reach = reach;
      read_and_match();
      if (should_look_up_rows()) {
        request_.row_name = selector_.text;
        read_and_match();
      }
      if (has_useful_match()) break;
      // The error will name the near misses, which may be in any row.
      request_.sought_name.clear();
    }
  }

  /// Returns whether the parts that one read leaves out could change the answer. The far rows of a
  /// list do not compete with a match that is in no row.
  bool needs_unread_parts() const {
    if (request_.cells) return false;
    if (best_.matches.size() < query_.nth.value_or(1) || !has_useful_match()) return true;
    if (best_.matches.size() > 1 && !query_.nth) return false;
    const Match& match = best_.matches[query_.nth.value_or(1) - 1];
    const Tree& tree = match.snapshot->tree();
    const auto scope = std::ranges::find(scopes_.roots, match.snapshot, &Match::snapshot);
    bool in_row = row_roles.has(match.control().role);
    bool is_looked_up = false;
    for (NodeIndex node = match.node; node != scope->node && node != 0;) {
      node = tree[node].parent;
      in_row = in_row || row_roles.has(tree[node].role);
      if (!is_partly_read(tree, node) || tree[node].traits.has(Trait::UnreadRowsLackName)) continue;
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
              scopes_.add(std::move(snapshot), scope);
              best_ = best_matches(scopes_, query_, purpose_);
              return best_.matches.size() <= 1 || best_.matches.front().distance > 0;
            },
        .visit_text =
            [&](const ResolvedTarget& document, std::string text) {
              if (had_match || selector_.text.empty()) return false;
              std::ranges::replace(text, '\r', '\n');
              const Selector of_any_role{selector_.kind, {}, selector_.text};
              return std::ranges::any_of(split(text, '\n'), is_wanted) &&
                     match_selector(document.snapshot.named, of_any_role, document.node).empty();
            }};
    for (const Match& scope : std::vector(scopes_.roots)) {
      std::ranges::move(search_unread_parts(session_, *scope.snapshot, scope.node, search).gaps,
                        std::back_inserter(gaps_));
    }
    // The matches of several reads of one window are not in reading order, so they cannot be
    // counted.
    const bool has_far_match = std::ranges::any_of(best_.matches, [&](const Match& match) {
      return std::ranges::count(scopes_.snapshots, match.snapshot->window.ref, window_ref_of) > 1 &&
             match.snapshot !=
                 &*std::ranges::find(scopes_.snapshots, match.snapshot->window.ref, window_ref_of);
    });
    if (query_.nth && has_far_match && best_.matches.size() > 1)
      gaps_.emplace_back("--nth cannot count the matches that are out of view");
  }

  std::vector<std::string> keys() const {
    std::vector<std::string> all(best_.matches.size());
    std::ranges::transform(best_.matches, all.begin(),
                           [](const Match& match) { return match.control().native_id.key; });
    return all;
  }

  /// Returns the match, or nothing if waiting may still produce a usable match. Once `out_of_time`
  /// is set, throws instead of returning nothing.
  std::optional<ResolvedTarget> conclude(bool out_of_time, Absence absence) {
    const std::size_t wanted = query_.nth.value_or(1);
    if (best_.matches.size() < wanted) {
      if (out_of_time && scopes_.blocked) require_unblocked(*scopes_.blocked, scopes_.listed);
      if (out_of_time) throw no_match(absence);
      return std::nullopt;
    }
    const Match& match = best_.matches[wanted - 1];
    if (purpose_ == Purpose::Act && !match.blocked() &&
        match.control().states.has(State::Disabled)) {
      if (!out_of_time) return std::nullopt;
    } else if (best_.matches.size() > 1 && !query_.nth) {
      if (purpose_ == Purpose::Act) require_unblocked(match.snapshot->window, scopes_.listed);
      throw ambiguity(
          formatted("{} controls match {}", best_.matches.size(), quoted_target_of(query_)),
          "pass one of their refs, or add --in or --nth", best_.matches);
    }
    if (query_.nth && best_.follows_looser_match) {
      throw ambiguity(
          formatted("--nth could count a similar name before {}", quoted_target_of(query_)),
          "leave out --nth to take the closest name", best_.matches);
    }
    require_whole_search(match);
    const Element element = issue_ref(session_, *match.snapshot, match.node);
    mark_printed(session_, *match.snapshot, {&element, 1});
    // A search of what is out of view takes long, and its snapshots hold only a part of the window.
    if (has_searched_unread_) return read_again(element.ref);
    return ResolvedTarget{.snapshot = *match.snapshot,
                          .node = match.node,
                          .ref = element.ref,
                          .listed = scopes_.listed};
  }

 private:
  static WindowRef window_ref_of(const WindowSnapshot& snapshot) { return snapshot.window.ref; }

  /// A match that cannot be read again does not prove that nothing matches.
  ResolvedTarget read_again(ElementRef match) {
    try {
      return resolve(session_, {.target = match}, Purpose::Read, request_);
    } catch (const Error& error) {
      if (error.code != Code::StaleRef) throw;
      throw Error(
          Code::Timeout,
          formatted("{} had a match out of view, but {}", quoted_target_of(query_), error.what()),
          "scroll to it, and search again");
    }
  }

  bool has_useful_match() const {
    return std::ranges::any_of(best_.matches, [&](const Match& match) {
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
    return (!has_useful_match() || std::ranges::any_of(best_.matches, is_in_row)) &&
           std::ranges::any_of(scopes_.snapshots, can_look_up);
  }

  bool may_hold_match(const Node& part, Absence absence) const {
    // A sheet names its cells by their addresses, and the `cell:` selector reaches those.
    if (part.traits.has_any({Trait::Sheet, Trait::UnreadRowsLackName})) return false;
    if (part.traits.has(Trait::TextBeyondChildren) && selector_.roles == Roles{Role::Document})
      return false;

    if (part.traits.has(Trait::SearchedByName) && absence == Absence::IsAnError &&
        selector_.roles.without(row_roles).empty())
      return false;
    return part.row_count == 0 || may_be_in_row(selector_.roles);
  }

  void read_and_match() {
    scopes_ = read_scopes(session_, query_, request_);
    best_ = best_matches(scopes_, query_, purpose_);
  }

  Error ambiguity(const std::string& message, const std::string& hint,
                  const std::vector<Match>& matches) {
    return with_matches(session_, Error(Code::Ambiguous, message, hint), scopes_, matches);
  }

  Error no_match(Absence absence) {
    for (const WindowSnapshot& snapshot : scopes_.snapshots) {
      const bool is_blank =
          snapshot.tree().size() <= 1 && snapshot.window.kind != WindowKind::Popup;
      if (absence == Absence::IsProof && (is_blank || snapshot.tree().still_loading))
        gaps_.push_back(formatted("@{} shows no content", snapshot.window.ref.text()));
    }
    return no_match_error(session_, query_, scopes_, best_.matches, gaps_);
  }

  /// If a second match could be in a part of the window that was not read, refuses an action with
  /// `ambiguous`, and adds a note to a read.
  void require_whole_search(const Match& match) {
    const bool is_cut_short = std::ranges::any_of(
        scopes_.snapshots,
        [](const WindowSnapshot& snapshot) { return snapshot.tree().cut_short; });
    if (gaps_.empty() && (!is_cut_short || purpose_ == Purpose::Read)) return;
    const std::string doubt =
        formatted("{} has a match, but there is too much here to rule out others{}",
                  quoted_target_of(query_), gaps_.empty() ? "" : ": " + gaps_.front());
    if (purpose_ == Purpose::Act)
      throw ambiguity(doubt, "pass its ref if it is the one you mean", {match});
    if (std::ranges::find(session_.notes, doubt) == session_.notes.end())
      session_.notes.push_back(doubt);
  }

  Session& session_;
  const TargetQuery& query_;
  const Selector& selector_;
  Purpose purpose_;
  ReadRequest request_;
  SelectorScopes scopes_;
  BestMatches best_;
  bool has_searched_unread_ = false;
  /// Each gap names a part that was not searched.
  std::vector<std::string> gaps_;
};

ResolvedTarget poll_for_match(Session& session, const TargetQuery& query, Purpose purpose,
                              const ReadRequest& request, Absence absence) {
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
    session.report_progress(formatted("waiting for {}", quoted_target_of(query)));
    patience.sleep(session.timing.poll * 2);
  }
}

bool has_match_now(Session& session, const TargetQuery& query, Purpose purpose) {
  try {
    return !keys_matching(session, query, purpose).empty();
  } catch (const Error& error) {
    if (error.code != Code::NoWindow && error.code != Code::NotFound) throw;
    return false;
  }
}

}  // namespace

ResolvedTarget search_for(Session& session, const TargetQuery& query, Purpose purpose,
                          const ReadRequest& request, Absence absence) {
  const std::string& label = std::get<Selector>(query.target).as_label;
  if (label.empty() || has_match_now(session, query, purpose))
    return poll_for_match(session, query, purpose, request, absence);
  TargetQuery other = query;
  other.target = Selector{Selector::Kind::LiteralName, {}, label};
  try {
    return poll_for_match(session, other, purpose, request, absence);
  } catch (const Error& error) {
    if (error.code != Code::NotFound) throw;
  }
  // Nothing matches only if a whole search finds no control of that role and name either.
  other.target = query.target;
  other.timeout = {};
  return poll_for_match(session, other, purpose, request, absence);
}

std::vector<std::string> keys_matching(Session& session, const TargetQuery& query,
                                       Purpose purpose) {
  return SelectorAttempt(session, query, purpose, {}).keys();
}

}  // namespace deskhand
