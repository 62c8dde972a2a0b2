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

constexpr Duration slow_window{1500};
/// Kept back from the command's deadline, so that a search can report what it did not reach.
constexpr int share_kept_back = 6;

struct Found {
  std::size_t snapshot = 0;
  Hit hit;
};

struct Sweep {
  std::vector<WindowSnapshot> snapshots;
  std::vector<Found> found;
  /// Why the sweep may have missed something.
  std::vector<std::string> gaps;
  std::vector<std::string> remarks;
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

void gather(Sweep& sweep, WindowSnapshot snapshot, const SearchRequest& request,
            std::unordered_set<std::string>& seen) {
  const Tree& tree = snapshot.tree();
  const std::string ref = snapshot.window.ref.text();
  if (tree.cut_short) sweep.gaps.push_back(formatted("@{} is too large to search whole", ref));
  if (tree.size() <= 1 && request.window && snapshot.window.kind != WindowKind::Popup)
    sweep.gaps.push_back(formatted("@{} shows no controls, so its text is unknown", ref));
  std::size_t unread = 0;
  for (const Node& node : tree.nodes) unread += node.unread;
  if (unread > 0) {
    sweep.remarks.push_back(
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
    sweep.found.push_back({sweep.snapshots.size(), hit});
  }
  sweep.snapshots.push_back(std::move(snapshot));
}

/// Gives the session another deadline for as long as this lives.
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

struct Attempted {
  std::optional<WindowSnapshot> snapshot;
  std::optional<Error> error;
  Duration took{0};
};

/// Reads the windows of one process. Once it is silent, it is asked no more.
void read_program(Session& session, const std::vector<Window>& windows, const ProcessId& process,
                  const ReadRequest& request, std::vector<Attempted>& attempts) {
  bool is_silent = false;
  for (std::size_t index = 0; index < windows.size(); ++index) {
    if (windows[index].process != process) continue;
    Window window = windows[index];
    window.unresponsive = window.unresponsive || is_silent;
    const Clock::time_point start = Clock::now();
    try {
      session.deadline.check();
      session.report_progress(formatted("searching @{}", window.ref.text()));
      attempts[index].snapshot = session.read(window, request);
    } catch (const Error& error) {
      is_silent = is_silent || error.code == Code::Unresponsive;
      attempts[index].error = error;
    }
    attempts[index].took = time_since(start);
  }
}

/// Most of the time goes by in the programs, so several are read at once.
std::vector<Attempted> read_all(Session& session, const std::vector<Window>& windows,
                                const ReadRequest& request) {
  constexpr std::size_t max_helpers = 3;
  std::vector<ProcessId> processes;
  for (const Window& window : windows) {
    if (std::ranges::find(processes, window.process) == processes.end())
      processes.push_back(window.process);
  }
  std::vector<Attempted> attempts(windows.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&](Session& own) {
    for (std::size_t index = next++; index < processes.size(); index = next++)
      read_program(own, windows, processes[index], request, attempts);
  };
  // A wait looks again and again, and each helper would connect anew.
  const bool is_worth_it =
      request.reach == Reach::ClosedMenus && session.platform().reads_side_by_side();
  std::vector<std::future<void>> helpers;
  while (is_worth_it && helpers.size() < max_helpers && helpers.size() + 1 < processes.size())
    helpers.push_back(
        std::async(std::launch::async, [&work, twin = session.twin()]() mutable { work(twin); }));
  work(session);
  for (std::future<void>& helper : helpers) helper.get();
  return attempts;
}

Sweep sweep_windows(Session& session, const SearchRequest& request, Reach reach,
                    Duration patience) {
  const Duration remaining = session.deadline.remaining();
  const ShorterDeadline shorter(session, remaining - remaining / share_kept_back);
  const std::vector<Window> windows = windows_to_search(session, request, patience);
  std::vector<Attempted> attempts =
      read_all(session, windows, {.reach = reach, .exact_bounds = request.with_bounds});
  Sweep sweep;
  std::unordered_set<std::string> seen;
  for (std::size_t index = 0; index < windows.size(); ++index) {
    auto& [snapshot, error, took] = attempts[index];
    if (error) {
      const bool was_asked_for = request.window && reach == Reach::ClosedMenus;
      if (session.deadline.cancelled() || (was_asked_for && error->code != Code::Blocked))
        throw *std::move(error);
      const std::string why =
          error->code == Code::Unresponsive ? "it is not responding" : std::string(error->what());
      sweep.gaps.push_back(formatted("skipped {}: {}", short_label(windows[index]), why));
    } else if (snapshot) {
      gather(sweep, *std::move(snapshot), request, seen);
      if (took >= slow_window && !request.window)
        sweep.remarks.push_back(formatted("{} has a large UI tree ({:.1f}s) — scope with --window",
                                          short_label(windows[index]), to_seconds(took)));
    }
  }
  std::ranges::stable_sort(sweep.found, {}, [](const Found& found) { return found.hit.rank; });
  return sweep;
}

Matches report(Session& session, Sweep sweep, const SearchRequest& request) {
  constexpr std::size_t room_for_ref = 14;
  constexpr std::size_t room_for_last_line = 100;
  Matches matches{.needed = room_for_last_line, .with_bounds = request.with_bounds};
  std::vector<std::vector<Entry>> entries(sweep.snapshots.size());
  std::size_t previous = sweep.snapshots.size();
  for (const Found& found : sweep.found) {
    const WindowSnapshot& snapshot = sweep.snapshots[found.snapshot];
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
    elements[index] = issue_refs(session, sweep.snapshots[index], entries[index]);
    mark_printed(session, sweep.snapshots[index], elements[index]);
    matches.windows.push_back(sweep.snapshots[index].window);
  }
  sweep.found.resize(sweep.found.size() - matches.omitted);
  std::vector<std::size_t> taken(entries.size(), 0);
  for (const Found& found : sweep.found) {
    matches.elements.push_back(std::move(elements[found.snapshot][taken[found.snapshot]++]));
  }
  std::ranges::move(sweep.gaps, std::back_inserter(session.notes));
  std::ranges::move(sweep.remarks, std::back_inserter(session.notes));
  return matches;
}

Error timed_out(Session& session, Sweep sweep, const SearchRequest& request, Until until,
                Duration timeout) {
  const std::string asked = quote(elide_middle(request.search.text, 80));
  std::string message =
      formatted("{} did not appear {}within {:g} s", asked,
                request.min_matches > 1 ? formatted("{} times ", request.min_matches) : "",
                to_seconds(timeout));
  if (until == Until::Gone) {
    message = formatted("{} {} after {:g} s", asked,
                        sweep.found.empty() ? "may still be there" : "is still there",
                        to_seconds(timeout));
  }
  for (const std::string& gap : sweep.gaps) message += "; " + gap;
  sweep.gaps.clear();
  SearchRequest brief = request;
  brief.budget = default_budget / 16;
  return with_candidates(
      Error(Code::Timeout, message, "raise --timeout, or see what is there with `snapshot`"),
      report(session, std::move(sweep), brief).elements);
}

}  // namespace

Matches find_controls(Session& session, const SearchRequest& request) {
  return report(session, sweep_windows(session, request, Reach::ClosedMenus, unresponsive_after),
                request);
}

Matches wait_for_controls(Session& session, const SearchRequest& request, Until until,
                          Duration timeout) {
  Sweep sweep;
  const auto is_done = [&] {
    sweep = {};
    try {
      // A frozen bystander must not make us miss a dialog that is there only briefly.
      sweep = sweep_windows(session, request, Reach::ScrolledAway, session.timing.bystander * 4);
    } catch (const Error& error) {
      const bool has_closed = error.code == Code::StaleRef && until == Until::Gone;
      if (error.code == Code::Unresponsive ||
          (error.code == Code::NoWindow && until == Until::Present)) {
        sweep.gaps.emplace_back(error.what());
      } else if (error.code == Code::NoWindow) {
        sweep.remarks.push_back(formatted("{}, which counts as gone", error.what()));
      } else if (!has_closed) {
        throw;
      }
    }
    return until == Until::Present ? sweep.found.size() >= request.min_matches
                                   : sweep.found.empty() && sweep.gaps.empty();
  };
  if (poll_for(session, timeout, is_done)) return report(session, std::move(sweep), request);
  throw timed_out(session, std::move(sweep), request, until, timeout);
}

}  // namespace deskhand
