#include "engine/read/unread_parts.hpp"

#include <algorithm>
#include <optional>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/read/row_scan.hpp"
#include "engine/read/shorter_deadline.hpp"
#include "engine/refs/refs.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

std::vector<NodeIndex> partly_read_nodes(const Tree& tree, NodeIndex scope) {
  std::vector<NodeIndex> nodes;
  const NodeIndex end = tree.nodes.empty() ? 0 : tree.subtree_end(scope);
  for (NodeIndex node = scope; node < end; ++node) {
    if (!tree[node].traits.has(Trait::Hidden) && is_partly_read(tree, node)) nodes.push_back(node);
  }
  return nodes;
}

class UnreadSearcher {
 public:
  UnreadSearcher(Session& session, const UnreadSearch& search)
      : session_(session),
        search_(search),
        // The last batch of rows must end before the session's deadline.
        patience_(session.deadline.within(session.deadline.remaining() * 3 / 4)),
        extra_patience_(patience_.within(search.extra_time)) {}

  void run(ResolvedTarget scope) {
    const auto lacks_numbers = [&](NodeIndex node) {
      const Node& container = scope.snapshot.tree()[node];
      return container.row_count == 0 && !container.traits.has(Trait::RowsOnDemand) &&
             search_.is_relevant(container);
    };
    if (std::ranges::any_of(partly_read_nodes(scope.snapshot.tree(), scope.node), lacks_numbers))
      scope = read_containers_whole(scope);
    const Tree& tree = scope.snapshot.tree();
    const NodeIndex top = scope.node;
    if (tree.cut_short) {
      report.gaps.push_back(
          formatted("@{} is too large to search whole", scope.snapshot.window.ref.text()));
    }
    for (const NodeIndex node : partly_read_nodes(tree, top)) {
      if (!search_.is_relevant(tree[node])) continue;
      scope.node = node;
      scope.ref = issue_ref(session_, scope.snapshot, node).ref;
      if (const std::string gap = search_part(scope); !gap.empty())
        report.gaps.push_back(formatted("{} {}", short_label(scope.element()), gap));
    }
  }

  UnreadReport report;

 private:
  ResolvedTarget read_containers_whole(const ResolvedTarget& scope) {
    ReadRequest request = search_.request;
    request.whole_containers = true;
    ResolvedTarget whole =
        scope.node == 0
            ? ResolvedTarget{.snapshot = session_.read(scope.snapshot.window, request), .node = 0}
            : reread(session_, scope, request);
    for (const Node& before : scope.snapshot.tree().nodes) {
      const NodeIndex now = whole.snapshot.find(before.native_id);
      if (!before.traits.has(Trait::TextBeyondChildren) || now == no_node) continue;
      const Node& after = whole.snapshot.tree()[now];
      if (!after.traits.has(Trait::TextBeyondChildren) &&
          after.children.size() > before.children.size())
        report.limits.emplace_back(
            "the document's footnotes, headers and text frames are searched only on screen");
    }
    goes_on_ = search_.visit(whole.snapshot, whole.node);
    return whole;
  }

  /// Searches a list or a document. Returns the rest of a sentence that says what is left, if
  /// anything is.
  std::string search_part(const ResolvedTarget& part) {
    const Node& node = part.control();
    const std::string ref = part.ref.text();
    if (node.traits.has(Trait::TextBeyondChildren)) {
      const std::string text =
          session_.accessibility().read_value(part.snapshot.window, node, session_.deadline);
      if (search_.visit_text(part, text))
        return formatted("has the text in a part that shows no controls: `read {} --full`", ref);
      if (node.unread == 0) return {};
    }
    if (node.traits.has(Trait::RowsOnDemand)) {
      return formatted(
          "has {} rows that exist only when they are scrolled to: `scroll {} down` and search "
          "again",
          node.unread, ref);
    }
    if (node.row_count > 0) return search_cells(part);
    return formatted("has more that the program gives only on screen: scroll {} and search again",
                     ref);
  }

  std::string search_cells(const ResolvedTarget& list) {
    const std::optional<CellRange> range = cells_in_use(session_, list);
    const std::string command =
        formatted("find {} --in {}", quote(elide_middle(search_.text, 80)), list.ref.text());
    if (!range) return formatted("was searched only on screen: `{}` searches its rows", command);
    const std::int64_t width =
        range->columns ? range->columns->size() : std::max(1, list.control().column_count);
    const bool is_large = range->rows.size() * width > search_.max_cells;
    RowScan scan;
    has_inner_gap_ = false;
    if (goes_on_) {
      scan = scan_rows(session_, list, *range, is_large ? extra_patience_ : patience_,
                       [&](const ResolvedTarget& part, const std::vector<IndexedNode>& rows) {
                         return visit_rows(list, part, rows, range->columns);
                       });
    }
    if (scan.rows_moved) return "changed its rows during the search: search again";
    if (scan.next >= range->rows.end)
      return has_inner_gap_ ? "has rows that are too long to search whole" : "";
    if (scan.is_stuck)
      return formatted("does not give row {}: scroll it and search again", scan.next + 1);
    return formatted("was searched only on screen{}: `{}{}` searches the rest of its {} rows",
                     scan.next > 0 ? formatted(" and up to row {}", scan.next) : "", command,
                     scan.next > 0 ? formatted(" --from {}", scan.next + 1) : "", range->rows.end);
  }

  bool row_may_match(const NamedTree& named, NodeIndex row) const {
    const bool in_sheet = is_in_sheet(named.tree, row);
    const NodeIndex end = named.tree.subtree_end(row);
    for (NodeIndex index = row; index < end; ++index) {
      const Node& node = named.tree[index];
      if (node.value && !node.traits.has(Trait::MaybeMasked) &&
          (node.value_length > max_node_value_length || search_.may_match(*node.value)))
        return true;
      if (!in_sheet && (search_.may_match(named.names[index]) ||
                        (!node.id.empty() && search_.may_match(node.id))))
        return true;
    }
    return false;
  }

  /// A batch has only texts, so the rows that may match are read again with their states.
  bool visit_rows(const ResolvedTarget& list, const ResolvedTarget& batch,
                  const std::vector<IndexedNode>& rows, const std::optional<Span>& columns) {
    constexpr std::int32_t close = 20;
    const Tree& tree = batch.snapshot.tree();
    std::vector<Span> runs;
    for (const IndexedNode& row : rows) {
      has_inner_gap_ = has_inner_gap_ || !partly_read_nodes(tree, row.node).empty();
      if (!row_may_match(batch.snapshot.named, row.node)) continue;
      if (runs.empty() || row.place > runs.back().end + close) runs.push_back({row.place, 0});
      runs.back().end = row.place + 1;
    }
    // Each read covers the rest of the window too, so many runs are read as one.
    if (runs.size() > 3) runs = {{runs.front().begin, runs.back().end}};
    for (const Span run : runs) {
      ResolvedTarget part = reread(session_, list,
                                   {.reach = Reach::ScrolledAway,
                                    .cells = CellRange{run, columns},
                                    .exact_bounds = search_.request.exact_bounds});
      goes_on_ = search_.visit(std::move(part.snapshot), part.node) && goes_on_;
    }
    return goes_on_;
  }

  Session& session_;
  const UnreadSearch& search_;
  Deadline patience_;
  Deadline extra_patience_;
  bool goes_on_ = true;
  bool has_inner_gap_ = false;
};

}  // namespace

bool is_partly_read(const Tree& tree, NodeIndex node) {
  return tree[node].traits.has(Trait::TextBeyondChildren) || has_unread_cells(tree, node);
}

UnreadReport search_unread_parts(Session& session, const WindowSnapshot& snapshot, NodeIndex scope,
                                 const UnreadSearch& search) {
  if (!snapshot.tree().cut_short && partly_read_nodes(snapshot.tree(), scope).empty()) return {};
  const ShorterDeadline shorter(session, session.deadline.remaining() * 3 / 4);
  UnreadSearcher searcher(session, search);
  try {
    searcher.run({.snapshot = snapshot, .node = scope});
  } catch (const Error& error) {
    if (session.deadline.cancelled() || error.code == Code::Internal) throw;
    searcher.report.gaps.push_back(formatted("what is out of view in @{} was not all searched: {}",
                                             snapshot.window.ref.text(), error.what()));
  }
  return std::move(searcher.report);
}

}  // namespace deskhand
