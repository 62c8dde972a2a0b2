#include "engine/read/search.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <unordered_set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/desktop/program_monitor.hpp"
#include "engine/read/shorter_deadline.hpp"
#include "engine/read/unread_parts.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/candidates.hpp"
#include "model/trait.hpp"
#include "view/name_match.hpp"

namespace deskhand {
namespace {

/// A window that takes this long to read is reported in a note.
constexpr Duration slow_window{1500};
/// One sixth of the remaining time is reserved, so that a search can still report which windows it
/// did not reach.
constexpr int reserved_time_divisor = 6;

/// A match, and the index of the snapshot that contains it.
struct SearchHit {
  std::size_t snapshot = 0;
  Hit hit;
};

/// The result of searching all the windows once.
struct SearchPass {
  /// A window has several snapshots if one read left out a part of it.
  std::deque<WindowSnapshot> snapshots;
  std::vector<SearchHit> found;
  /// The process and the key of each match.
  std::unordered_set<std::string> seen;
  /// The reasons why the search may have missed a match. A wait cannot conclude that something is
  /// gone while there are gaps.
  std::vector<std::string> gaps;
  std::vector<std::string> notes;
  std::vector<std::string> notes_if_unmatched;
};

std::vector<Window> windows_to_search(Session& session, const SearchRequest& request,
                                      Duration patience) {
  std::vector<Window> windows;
  if (request.window) {
    const ChosenWindow chosen = choose_window(session, request.window);
    windows = family_of(chosen.window, chosen.listed);
  } else {
    windows = session.windows({.patience = patience});
    std::erase_if(windows, [](const Window& window) { return window.is_caller; });
  }
  std::ranges::stable_partition(
      windows, [](const Window& window) { return window.kind != WindowKind::Popup; });
  return windows;
}

/// Replaces each shortened value below `scope` by the whole value.
void read_long_values(Session& session, SearchPass& pass, WindowSnapshot& snapshot,
                      NodeIndex scope) {
  Tree& tree = snapshot.named.tree;
  const NodeIndex end = tree.nodes.empty() ? 0 : tree.subtree_end(scope);
  for (NodeIndex index = scope; index < end; ++index) {
    Node& node = tree.nodes[index];
    if (!node.value || node.value_length <= max_node_value_length ||
        node.traits.has_any({Trait::MaybeMasked, Trait::Hidden}))
      continue;
    try {
      node.value = session.accessibility().read_value(snapshot.window, node, session.deadline);
      node.value_length = character_count(*node.value);
    } catch (const Error& error) {
      if (session.deadline.cancelled()) throw;
      pass.gaps.push_back(formatted("only the start and the end of {} were searched: {}",
                                    short_label(issue_ref(session, snapshot, index)),
                                    error.what()));
    }
  }
}

/// Adds a snapshot to the pass, with those of its hits that are new.
void add_hits(SearchPass& pass, WindowSnapshot snapshot, const std::vector<Hit>& hits,
              const SearchRequest& request) {
  const Tree& tree = snapshot.tree();
  const std::vector<Entry> shallow = every_entry(tree, 0, request.depth);
  for (Hit hit : hits) {
    const std::string key =
        formatted("{} {}", snapshot.window.process.pid, tree[hit.node].native_id.key);
    if (!std::ranges::binary_search(shallow, hit.node, {}, &Entry::node)) continue;
    if (!pass.seen.insert(key).second) continue;
    if (snapshot.window.behind_modal) hit.rank |= 2;
    pass.found.push_back({pass.snapshots.size(), hit});
  }
  pass.snapshots.push_back(std::move(snapshot));
}

std::vector<Hit> hits_within(const WindowSnapshot& snapshot, NodeIndex scope,
                             const Search& search) {
  std::vector<Hit> hits = search_nodes(snapshot.named, search);
  std::erase_if(hits, [&](const Hit& hit) { return !snapshot.tree().is_within(hit.node, scope); });
  return hits;
}

void collect_hits(Session& session, SearchPass& pass, WindowSnapshot snapshot, NodeIndex scope,
                  const SearchRequest& request) {
  if (!request.search.text.empty()) read_long_values(session, pass, snapshot, scope);
  const std::vector<Hit> hits = hits_within(snapshot, scope, request.search);
  add_hits(pass, std::move(snapshot), hits, request);
}

/// Makes a document a match if its text matches in more lines than its descendants do. Returns true
/// if the document has such a line, but the search is for another kind of control.
bool collect_document(SearchPass& pass, const ResolvedTarget& document, std::string text,
                      const SearchRequest& request) {
  const Search plain{.text = request.search.text, .exact = request.search.exact};
  if (plain.text.empty()) return false;
  std::ranges::replace(text, '\r', '\n');
  const auto lines = std::ranges::count_if(
      split(text, '\n'), [&](std::string_view line) { return text_matches(line, plain); });
  if (std::max<std::ptrdiff_t>(lines, text_matches(text, plain) ? 1 : 0) <=
      std::ssize(hits_within(document.snapshot, document.node, plain)))
    return false;
  const Search& search = request.search;
  if (search.actionable || !search.states.passes(document.control().states) ||
      (!search.roles.empty() && !search.roles.has(Role::Document)))
    return true;
  WindowSnapshot snapshot = document.snapshot;
  Node& node = snapshot.named.tree.nodes[document.node];
  node.value_length = character_count(text);
  node.value = std::move(text);
  constexpr int last_rank = 7;
  add_hits(pass, std::move(snapshot), {{document.node, last_rank}}, request);
  return false;
}

/// Searches what the first read of each window left out, until `enough` matches are known.
void search_unread(Session& session, SearchPass& pass, const SearchRequest& request, Reach reach,
                   std::size_t enough, Duration extra_time = {}) {
  const Search& search = request.search;
  const UnreadSearch unread{
      .text = search.text,
      .request = {.reach = reach, .exact_bounds = request.with_bounds},
      .is_relevant =
          [&](const Node& list) { return list.row_count == 0 || may_be_in_row(search.roles); },
      .may_match =
          [&](std::string_view text) { return search.text.empty() || text_matches(text, search); },
      .visit =
          [&](WindowSnapshot snapshot, NodeIndex scope) {
            collect_hits(session, pass, std::move(snapshot), scope, request);
            return pass.found.size() < enough;
          },
      .visit_text =
          [&](const ResolvedTarget& document, const std::string& text) {
            return collect_document(pass, document, text, request);
          },
      // A caller who has a match already would rather not wait long for more.
      .max_cells = pass.found.empty() ? usual_max_searched_cells : usual_max_searched_cells / 6,
      .extra_time = extra_time};
  std::vector<std::string> limits;
  for (std::size_t index = 0, count = pass.snapshots.size(); index < count; ++index) {
    UnreadReport report = search_unread_parts(session, pass.snapshots[index], 0, unread);
    std::ranges::move(report.gaps, std::back_inserter(pass.gaps));
    if (!report.limits.empty()) limits = std::move(report.limits);
  }
  if (pass.found.empty()) std::ranges::move(limits, std::back_inserter(pass.notes));
}

struct WindowReadResult {
  std::optional<WindowSnapshot> snapshot;
  std::optional<Error> error;
  Duration took{0};
};

/// Reads the windows of one process. Once the process has failed to respond, its remaining windows
/// are treated as unresponsive.
void read_program(Session& session, const std::vector<Window>& windows, const ProcessId& process,
                  const ReadRequest& request, std::vector<WindowReadResult>& results) {
  bool is_frozen = false;
  for (std::size_t index = 0; index < windows.size(); ++index) {
    if (windows[index].process != process) continue;
    Window window = windows[index];
    window.unresponsive = window.unresponsive || is_frozen;
    const Clock::time_point start = Clock::now();
    try {
      session.deadline.check();
      session.report_progress(formatted("searching @{}", window.ref.text()));
      results[index].snapshot = session.read(window, request);
    } catch (const Error& error) {
      is_frozen = is_frozen || error.code == Code::Unresponsive;
      results[index].error = error;
    }
    results[index].took = time_since(start);
  }
}

/// Reads every window. Most of the time is spent waiting for the programs, so several programs are
/// read in parallel.
std::vector<WindowReadResult> read_all(Session& session, const std::vector<Window>& windows,
                                       const ReadRequest& request) {
  constexpr std::size_t max_extra_threads = 3;
  std::vector<ProcessId> processes;
  for (const Window& window : windows) {
    if (std::ranges::find(processes, window.process) == processes.end())
      processes.push_back(window.process);
  }
  std::vector<WindowReadResult> results(windows.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&](Session& own) {
    for (std::size_t index = next++; index < processes.size(); index = next++)
      read_program(own, windows, processes[index], request, results);
  };
  // A wait uses no extra threads, because each thread would open a new connection on every poll.
  const bool use_threads =
      request.reach == Reach::ClosedMenus && session.platform().supports_parallel_reads();
  std::vector<std::future<void>> threads;
  while (use_threads && threads.size() < max_extra_threads && threads.size() + 1 < processes.size())
    threads.push_back(
        std::async(std::launch::async, [&work, twin = session.twin()]() mutable { work(twin); }));
  work(session);
  for (std::future<void>& thread : threads) thread.get();
  return results;
}

SearchPass search_windows(Session& session, const SearchRequest& request, Reach reach,
                          Duration patience) {
  const Duration remaining = session.deadline.remaining();
  const ShorterDeadline shorter(session, remaining - remaining / reserved_time_divisor);
  const std::vector<Window> windows = windows_to_search(session, request, patience);
  std::vector<WindowReadResult> results =
      read_all(session, windows, {.reach = reach, .exact_bounds = request.with_bounds});
  SearchPass pass;
  for (std::size_t index = 0; index < windows.size(); ++index) {
    auto& [snapshot, error, took] = results[index];
    if (error) {
      const bool was_asked_for = request.window && reach == Reach::ClosedMenus;
      if (session.deadline.cancelled() || (was_asked_for && error->code != Code::Blocked))
        throw *std::move(error);
      const std::string why =
          error->code == Code::Unresponsive ? "it is not responding" : std::string(error->what());
      pass.gaps.push_back(formatted("skipped {}: {}", short_label(windows[index]), why));
    } else if (snapshot) {
      const Tree& tree = snapshot->tree();
      const std::string ref = windows[index].ref.text();
      if (tree.size() <= 1 && windows[index].kind != WindowKind::Popup) {
        // Most desktops have such a window, so only a search of that very window is incomplete.
        (request.window ? pass.gaps : pass.notes_if_unmatched)
            .push_back(formatted("@{} shows no controls, so its text is unknown", ref));
      } else if (tree.still_loading) {
        pass.gaps.push_back(formatted("@{} does not show its page yet", ref));
      }
      collect_hits(session, pass, *std::move(snapshot), 0, request);
      if (took >= slow_window && !request.window)
        pass.notes.push_back(formatted("{} has a large UI tree ({:.1f}s) — scope with --window",
                                       short_label(windows[index]), to_seconds(took)));
    }
  }
  return pass;
}

/// A range of characters in a text.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Replaces `shown` by the part of `whole` around the first match, and returns that part's range.
std::optional<TextRange> show_around_match(std::string& shown, const std::string& whole,
                                           const std::string& wanted) {
  constexpr std::size_t context = 24;
  const std::optional<std::size_t> end = end_of_phrase(whole, wanted);
  if (!end) return std::nullopt;
  const std::size_t begin = *end - std::min(*end, character_count(wanted) + context);
  shown = formatted("{}{}{}", begin > 0 ? "…" : "", slice(whole, begin, *end + context),
                    *end + context < character_count(whole) ? "…" : "");
  return TextRange{begin, *end};
}

/// If an element's line does not show the match, or is a terminal's whole screen, shows the text
/// around the match instead. For a match in the value, returns a range of characters around it.
std::optional<std::string> preview_match(Element& element, const std::string& wanted) {
  constexpr std::size_t wide_context = 500;
  if (wanted.empty()) return std::nullopt;
  if (!contains_phrase(shown_name(element), wanted))
    show_around_match(element.name, std::string(element.name), wanted);
  if (!element.value ||
      (contains_phrase(*element.value, wanted) && !element.node.traits.has(Trait::Terminal)))
    return std::nullopt;
  const std::optional<TextRange> part =
      show_around_match(*element.value, whole_value_of(element), wanted);
  if (!part) return std::nullopt;
  return formatted("{}:{}", part->begin - std::min(part->begin, wide_context),
                   std::min(element.node.value_length, part->end + wide_context));
}

Matches report(Session& session, SearchPass pass, const SearchRequest& request) {
  constexpr std::size_t room_for_ref = 14;
  constexpr std::size_t room_for_last_line = 100;
  std::ranges::stable_sort(pass.found, {}, [](const SearchHit& found) { return found.hit.rank; });
  Matches matches{.needed = room_for_last_line,
                  .with_bounds = request.with_bounds,
                  .is_complete = pass.gaps.empty()};
  std::vector<std::vector<Entry>> entries(pass.snapshots.size());
  std::size_t previous = pass.snapshots.size();
  for (const SearchHit& found : pass.found) {
    const WindowSnapshot& snapshot = pass.snapshots[found.snapshot];
    const Entry entry{found.hit.node, 0};
    Element element = element_of(snapshot.named, entry);
    preview_match(element, request.search.text);
    matches.needed += element_line(element, request.with_bounds).size() + room_for_ref;
    if (found.snapshot != previous) matches.needed += window_line(snapshot.window).size() + 1;
    previous = found.snapshot;
    if (matches.needed > request.budget) {
      ++matches.omitted;
    } else {
      entries[found.snapshot].push_back(entry);
    }
  }

  std::vector<std::vector<Element>> elements(entries.size());
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (entries[index].empty()) continue;
    elements[index] = issue_refs(session, pass.snapshots[index], entries[index]);
    mark_printed(session, pass.snapshots[index], elements[index]);
    const Window& window = pass.snapshots[index].window;
    if (std::ranges::find(matches.windows, window.ref, &Window::ref) == matches.windows.end())
      matches.windows.push_back(window);
  }
  pass.found.resize(pass.found.size() - matches.omitted);
  std::vector<std::size_t> taken(entries.size(), 0);
  for (const SearchHit& found : pass.found) {
    Element& element =
        matches.elements.emplace_back(std::move(elements[found.snapshot][taken[found.snapshot]++]));
    const std::optional<std::string> range = preview_match(element, request.search.text);
    if (range && element.node.value_length > max_node_value_length)
      session.notes.push_back(
          formatted("`read {} --range {}` gives the text around its first match",
                    element.ref.text(), *range));
  }
  std::ranges::move(pass.gaps, std::back_inserter(session.notes));
  std::ranges::move(pass.notes, std::back_inserter(session.notes));
  if (matches.elements.empty())
    std::ranges::move(pass.notes_if_unmatched, std::back_inserter(session.notes));
  return matches;
}

Error search_timeout_error(Session& session, SearchPass pass, const SearchRequest& request,
                           Until until, Duration timeout) {
  const std::string asked = quote(elide_middle(request.search.text, 80));
  std::string message =
      formatted("{} did not appear {}within {:g} s", asked,
                request.min_matches > 1 ? formatted("{} times ", request.min_matches) : "",
                to_seconds(timeout));
  if (until == Until::Gone) {
    message = formatted("{} {} after {:g} s", asked,
                        pass.found.empty() ? "may still be there" : "is still there",
                        to_seconds(timeout));
  }
  for (const std::string& gap : pass.gaps) message += "; " + gap;
  pass.gaps.clear();
  SearchRequest brief = request;
  brief.budget = default_budget / 16;
  return with_candidates(
      Error(Code::Timeout, message, "raise --timeout, or see what is there with `snapshot`"),
      report(session, std::move(pass), brief).elements);
}

}  // namespace

Matches find_controls(Session& session, const SearchRequest& request) {
  // More matches than this do not fit the usual budget.
  constexpr std::size_t enough = 200;
  SearchPass pass = search_windows(session, request, Reach::ClosedMenus, unresponsive_after);
  search_unread(session, pass, request, Reach::ClosedMenus, pass.found.size() + enough);
  return report(session, std::move(pass), request);
}

Matches wait_for_controls(Session& session, const SearchRequest& request, Until until,
                          Duration timeout) {
  const std::size_t enough = until == Until::Present ? request.min_matches : 1;
  const Deadline patience = session.deadline.within(timeout);
  UnreadSearchPace pace;
  SearchPass pass;
  const auto ends_with_matches = [&] {
    if (until == Until::Present) return true;
    // A text that goes because its program crashes is not what the caller waits for.
    for (const SearchHit& found : pass.found)
      follow_program(session, pass.snapshots[found.snapshot].window);
    return false;
  };
  const auto is_done = [&] {
    const bool is_last_try = patience.passed();
    pass = {};
    try {
      // Unresponsive programs get little time, so that they cannot make the wait miss a dialog that
      // appears only briefly.
      pass = search_windows(session, request, Reach::ScrolledAway, session.timing.bystander * 4);
    } catch (const Error& error) {
      const bool has_closed = error.code == Code::StaleRef && until == Until::Gone;
      if (error.code == Code::Unresponsive ||
          (error.code == Code::NoWindow && until == Until::Present)) {
        pass.gaps.emplace_back(error.what());
      } else if (error.code == Code::NoWindow) {
        pass.notes.push_back(formatted("{}, which counts as gone", error.what()));
      } else if (!has_closed) {
        throw;
      }
    }
    if (pass.found.size() >= enough) return ends_with_matches();
    if (!pace.is_due() && !is_last_try) return false;
    const Clock::time_point start = Clock::now();
    // Only a complete search can end a wait for absence, so such a search may use all of the time.
    search_unread(session, pass, request, Reach::ScrolledAway, enough,
                  until == Until::Gone ? patience.remaining() : Duration{0});
    pace.searched_since(start);
    if (pass.found.size() < enough) return until == Until::Gone && pass.gaps.empty();
    // The search ended early because it had enough, so what it left out does not matter.
    pass.gaps.clear();
    return ends_with_matches();
  };
  if (poll_for(session, timeout, is_done)) return report(session, std::move(pass), request);
  throw search_timeout_error(session, std::move(pass), request, until, timeout);
}

}  // namespace deskhand
