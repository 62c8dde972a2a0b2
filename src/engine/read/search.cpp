#include "engine/read/search.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <unordered_set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/candidates.hpp"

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
  std::vector<WindowSnapshot> snapshots;
  std::vector<SearchHit> found;
  /// The reasons why the search may have missed a match. A wait cannot conclude that something is
  /// gone while there are gaps.
  std::vector<std::string> gaps;
  std::vector<std::string> notes;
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

void collect_hits(SearchPass& pass, WindowSnapshot snapshot, const SearchRequest& request,
                  std::unordered_set<std::string>& seen) {
  const Tree& tree = snapshot.tree();
  const std::string ref = snapshot.window.ref.text();
  if (tree.cut_short) pass.gaps.push_back(formatted("@{} is too large to search whole", ref));
  if (tree.size() <= 1 && request.window && snapshot.window.kind != WindowKind::Popup)
    pass.gaps.push_back(formatted("@{} shows no controls, so its text is unknown", ref));
  std::size_t unread = 0;
  for (const Node& node : tree.nodes) unread += node.unread;
  if (unread > 0) {
    pass.notes.push_back(
        formatted("@{} has long lists: {} rows that are not on screen were not searched; `find "
                  "TEXT --in LIST` does that",
                  ref, unread));
  }
  const std::vector<Entry> shallow = every_entry(tree, 0, request.depth);
  for (Hit hit : search_nodes(snapshot.named, request.search)) {
    const std::string key =
        formatted("{} {}", snapshot.window.process.pid, tree[hit.node].native_id.key);
    if (!std::ranges::binary_search(shallow, hit.node, {}, &Entry::node)) continue;
    if (!seen.insert(key).second) continue;
    if (snapshot.window.behind_modal) hit.rank |= 2;
    pass.found.push_back({pass.snapshots.size(), hit});
  }
  pass.snapshots.push_back(std::move(snapshot));
}

/// Shortens the session's deadline for as long as this object lives.
class ShorterDeadline {
 public:
  ShorterDeadline(Session& session, Duration limit) : session_(session), whole_(session.deadline) {
    session.deadline = whole_.within(limit);
  }
  ShorterDeadline(const ShorterDeadline&) = delete;
  ShorterDeadline& operator=(const ShorterDeadline&) = delete;
  ~ShorterDeadline() { session_.deadline = whole_; }

 private:
  Session& session_;
  Deadline whole_;
};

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
  std::unordered_set<std::string> seen;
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
      collect_hits(pass, *std::move(snapshot), request, seen);
      if (took >= slow_window && !request.window)
        pass.notes.push_back(formatted("{} has a large UI tree ({:.1f}s) — scope with --window",
                                       short_label(windows[index]), to_seconds(took)));
    }
  }
  std::ranges::stable_sort(pass.found, {}, [](const SearchHit& found) { return found.hit.rank; });
  return pass;
}

Matches report(Session& session, SearchPass pass, const SearchRequest& request) {
  constexpr std::size_t room_for_ref = 14;
  constexpr std::size_t room_for_last_line = 100;
  Matches matches{.needed = room_for_last_line, .with_bounds = request.with_bounds};
  std::vector<std::vector<Entry>> entries(pass.snapshots.size());
  std::size_t previous = pass.snapshots.size();
  for (const SearchHit& found : pass.found) {
    const WindowSnapshot& snapshot = pass.snapshots[found.snapshot];
    const Entry entry{found.hit.node, 0};
    matches.needed +=
        element_line(element_of(snapshot.named, entry), request.with_bounds).size() + room_for_ref;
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
    matches.windows.push_back(pass.snapshots[index].window);
  }
  pass.found.resize(pass.found.size() - matches.omitted);
  std::vector<std::size_t> taken(entries.size(), 0);
  for (const SearchHit& found : pass.found) {
    matches.elements.push_back(std::move(elements[found.snapshot][taken[found.snapshot]++]));
  }
  std::ranges::move(pass.gaps, std::back_inserter(session.notes));
  std::ranges::move(pass.notes, std::back_inserter(session.notes));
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
  return report(session, search_windows(session, request, Reach::ClosedMenus, unresponsive_after),
                request);
}

Matches wait_for_controls(Session& session, const SearchRequest& request, Until until,
                          Duration timeout) {
  SearchPass pass;
  const auto is_done = [&] {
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
    return until == Until::Present ? pass.found.size() >= request.min_matches
                                   : pass.found.empty() && pass.gaps.empty();
  };
  if (poll_for(session, timeout, is_done)) return report(session, std::move(pass), request);
  throw search_timeout_error(session, std::move(pass), request, until, timeout);
}

}  // namespace deskhand
