// Searches what one read of a window leaves out: the far rows of long lists, the cells of a sheet
// that are out of view, the children of huge containers, and the later pages of a document.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// A list with more cells than this takes many seconds to search.
inline constexpr std::int64_t usual_max_searched_cells = 30'000;

struct UnreadSearch {
  /// The caller's text, for the commands that a gap suggests.
  std::string text;
  /// The request of the first read.
  ReadRequest request;
  /// Returns whether a list or grid with unread cells could hold a match.
  std::function<bool(const Node& list)> is_relevant;
  /// Returns whether a row could match because it has this name, value or id. Only such rows are
  /// read whole.
  std::function<bool(std::string_view)> may_match;
  /// Gets each further snapshot, with the node to search below. Returns whether to go on.
  std::function<bool(WindowSnapshot, NodeIndex scope)> visit;
  /// Gets the text of each document that has more text than its descendants. Returns whether the
  /// text holds a possible match that the visitor could not use.
  std::function<bool(const ResolvedTarget& document, const std::string& text)> visit_text;
  /// A list with more cells is searched only for `extra_time`.
  std::int64_t max_cells = usual_max_searched_cells;
  Duration extra_time{0};
};

struct UnreadReport {
  /// Each gap names a part that was not searched, and says how to search that part.
  std::vector<std::string> gaps;
  /// These name what no search can reach, and what therefore does not count as a gap.
  std::vector<std::string> limits;
};

/// Returns whether a read left out some of what is in this node.
bool is_partly_read(const Tree& tree, NodeIndex node);

/// Reads what `snapshot` lacks below `scope`. It never scrolls, and it leaves a quarter of the
/// session's time unused.
UnreadReport search_unread_parts(Session& session, const WindowSnapshot& snapshot, NodeIndex scope,
                                 const UnreadSearch& search);

/// Keeps a wait from spending more than a third of its time on the parts that one read leaves out,
/// so that the wait still notices quickly what appears on screen.
class UnreadSearchPace {
 public:
  bool is_due() const { return Clock::now() >= next_; }
  /// Records a search that began at `start` and has just ended.
  void searched_since(Clock::time_point start) { next_ = Clock::now() + (2 * time_since(start)); }

 private:
  Clock::time_point next_ = Clock::now();
};

}  // namespace deskhand
