#include "engine/read/grids.hpp"

#include <algorithm>
#include <limits>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/perform.hpp"
#include "engine/read/row_scan.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/selector_errors.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/candidates.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/name_match.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

Error unreachable_row_error(const ResolvedTarget& grid, std::int32_t row) {
  const std::string name = short_label(grid.element());
  if (const std::optional<std::int32_t> total = total_rows(grid); total && row >= *total)
    return {Code::NotFound, formatted("{} has only {} rows", name, *total), "rows count from 1"};
  if (grid.control().traits.has(Trait::RowsOnDemand)) {
    return {Code::Unsupported, formatted("{} makes its rows only as they are scrolled to", name),
            formatted("`scroll-to {} --row {}` first", grid.ref.text(), row + 1)};
  }
  return {Code::Unsupported, formatted("{} does not tell which row is number {}", name, row + 1),
          formatted("`scroll {}` through it, or name a row by its text", grid.ref.text())};
}

void pad_rows(CellTable& table, const std::optional<Span>& columns) {
  auto width = static_cast<std::size_t>(columns.value_or(Span{}).size());
  for (const std::vector<std::string>& row : table.rows) width = std::max(width, row.size());
  for (std::vector<std::string>& row : table.rows) row.resize(width);
  if (!table.headers.empty()) table.headers.resize(width);
}

void set_cell_text(std::vector<std::string>& texts, std::int32_t place, std::string text) {
  if (place < 0 || text.empty()) return;
  texts.resize(std::max(texts.size(), static_cast<std::size_t>(place) + 1));
  texts[static_cast<std::size_t>(place)] = std::move(text);
}

/// Cuts `range` to the size of the grid. Throws `too_large` if the range still has too many cells.
CellRange clamp_to_grid(Session& session, const ResolvedTarget& grid, CellRange range) {
  const std::int32_t width = grid.control().column_count;
  if (const std::optional<std::int32_t> total = total_rows(grid);
      total && range.rows.end > *total) {
    if (range.rows.begin >= *total) throw unreachable_row_error(grid, range.rows.begin);
    session.notes.push_back(formatted("it has only {} rows", *total));
    range.rows.end = *total;
  }
  if (range.columns && width > 0 && range.columns->end > width) {
    const std::string limit = formatted("its last column is {}", column_name(width - 1));
    if (range.columns->begin >= width)
      throw Error(Code::NotFound, formatted("{} has no such column", short_label(grid.element())),
                  limit);
    session.notes.push_back(limit);
    range.columns->end = width;
  }
  const std::int64_t count =
      std::int64_t{range.rows.size()} *
      (range.columns ? range.columns->size() : std::clamp(width, 1, max_whole_row_columns));
  if (count > max_cells_per_read)
    throw Error(Code::TooLarge,
                formatted("that is {} cells, and the limit is {}", count, max_cells_per_read),
                "read it in parts");
  return range;
}

void note_wide_rows(Session& session, const ResolvedTarget& grid) {
  if (grid.control().column_count > max_whole_row_columns)
    session.notes.push_back(formatted("it has {} columns, and only those on screen were read",
                                      grid.control().column_count));
}

/// Collects the rows that match a search. A search to the end keeps only the closest matches.
class RowFinder {
 public:
  RowFinder(const Search& search, SearchUntil until, std::vector<std::int32_t>& found)
      : search_(search), name_(search.text), until_(until), found_(found) {}

  void look_at(const NamedTree& named, const IndexedNode& row) {
    for (const IndexedNode& cell : cells_of(named, row.node)) {
      const std::string text = text_of_cell(named, cell.node);
      if (!text_matches(text, search_)) continue;
      const int distance =
          until_ == SearchUntil::End ? name_.distance(one_line(text)).value_or(0) : 0;
      if (distance < least_distance_) found_.clear();
      least_distance_ = std::min(least_distance_, distance);
      if (distance == least_distance_ && (found_.empty() || found_.back() != row.place))
        found_.push_back(row.place);
    }
  }

 private:
  const Search& search_;
  WantedName name_;
  SearchUntil until_;
  std::vector<std::int32_t>& found_;
  int least_distance_ = std::numeric_limits<int>::max();
};

}  // namespace

ResolvedTarget resolve_grid(Session& session, const std::optional<TargetQuery>& target,
                            const std::optional<WindowTarget>& window) {
  // The empty cell range keeps the backend from reading the rows of a long list.
  const ReadRequest request{.reach = Reach::ScrolledAway, .cells = CellRange{}};
  ResolvedTarget scope;
  if (target) {
    const bool is_ref = std::holds_alternative<ElementRef>(target->target);
    scope = resolve(session, *target, Purpose::Read, is_ref ? request : ReadRequest{});
  } else {
    ChosenWindow chosen = choose_window(session, window);
    scope = {.snapshot = session.read(chosen.window, request),
             .node = 0,
             .listed = std::move(chosen.listed)};
  }
  const Tree& tree = scope.snapshot.tree();
  std::vector<NodeIndex> grids = grids_in(tree, scope.node);
  if (const NodeIndex around = tree.enclosing(scope.node, collection_roles);
      grids.empty() && around != no_node)
    grids = {around};
  const std::string where =
      target ? short_label(scope.element()) : short_label(scope.snapshot.window);
  if (grids.empty())
    throw Error(Code::NotFound, formatted("{} has no list or grid", where),
                "`snapshot` shows them as List, Table, DataGrid or Tree");
  if (grids.size() > 1) {
    throw with_candidates(
        Error(Code::Ambiguous, formatted("{} has {} lists and grids", where, grids.size()),
              "pass one of their refs"),
        as_candidates(session, scope.snapshot, grids));
  }
  scope.node = grids.front();
  scope.ref = issue_ref(session, scope.snapshot, scope.node).ref;
  return scope;
}

std::string textless_formulas_note(const std::vector<std::string>& addresses) {
  const std::string more = formatted(" and {} more cells", addresses.size() - 1);
  return formatted(
      "the formula in {}{} has an empty result or an error such as #DIV/0!, and the program does "
      "not tell which: `read --cells {} --as shown` does",
      addresses.front(), addresses.size() > 1 ? more : "", addresses.front());
}

CellTable read_cells(Session& session, const ResolvedTarget& grid, const CellRange& range,
                     CellText form) {
  const CellRange wanted = clamp_to_grid(session, grid, range);
  const Span columns = wanted.columns.value_or(Span{0, last_row});
  CellTable table{.first_row = wanted.rows.begin, .first_column = columns.begin};
  for (const IndexedNode& header : headers_of(grid.snapshot.tree(), grid.node)) {
    if (columns.contains(header.place))
      set_cell_text(table.headers, header.place - columns.begin,
                    grid.snapshot.named.names[header.node]);
  }
  for (std::int32_t next = wanted.rows.begin; next < wanted.rows.end;) {
    const Span rows{next, next + std::min(wanted.rows.end - next, rows_per_request(grid, wanted))};
    const ResolvedTarget part = reread(session, grid,
                                       {.reach = Reach::ScrolledAway,
                                        .cells = CellRange{rows, wanted.columns},
                                        .texts_only = true,
                                        .with_formulas = form == CellText::Formula,
                                        .with_textless_formulas = form == CellText::Value});
    for (const IndexedNode& row : consecutive_rows(part, rows)) {
      ++next;
      std::vector<std::string>& texts = table.rows.emplace_back();
      for (const IndexedNode& cell : cells_of(part.snapshot.named, row.node)) {
        if (!columns.contains(cell.place)) continue;
        const std::string text = text_of_cell(part.snapshot.named, cell.node);
        const Node& node = part.snapshot.tree()[cell.node];
        set_cell_text(texts, cell.place - columns.begin, text);
        if (!text.empty() || !node.traits.has(Trait::FormulaWithoutText)) continue;
        table.textless_formulas.push_back(address_of(row.place, cell.place));
        texts.resize(static_cast<std::size_t>(cell.place - columns.begin) + 1);
      }
    }
    if (next < rows.end) throw unreachable_row_error(part, next);
  }
  if (!wanted.columns) note_wide_rows(session, grid);
  pad_rows(table, wanted.columns);
  return table;
}

RowSearch search_rows(Session& session, const ResolvedTarget& grid, const Search& search,
                      std::int32_t from, SearchUntil until) {
  // A quarter of the time is reserved for the reply, or for the action that follows.
  const Deadline patience = session.deadline.within(session.deadline.remaining() * 3 / 4);
  if (from > 0 && from >= total_rows(grid).value_or(last_row))
    throw unreachable_row_error(grid, from);
  const std::optional<CellRange> used = cells_in_use(session, grid);
  const std::int32_t total = used ? used->rows.end : total_rows(grid).value_or(last_row);
  RowSearch result{.columns = used ? used->columns : std::nullopt};
  RowFinder finder(search, until, result.found);
  const auto visit = [&](const ResolvedTarget& part, const std::vector<IndexedNode>& rows) {
    for (const IndexedNode& row : rows) finder.look_at(part.snapshot.named, row);
    return result.found.empty() || until == SearchUntil::End;
  };
  const RowScan scan = scan_rows(session, grid, {{from, total}, result.columns}, patience, visit);
  if (scan.is_stuck && scan.next == from) throw unreachable_row_error(grid, from);
  if (!used) note_wide_rows(session, grid);
  if (scan.rows_moved) result.unfinished = "the rows moved during the search; search again";
  if (scan.next >= total) return result;
  const std::string ref = grid.ref.text();
  const bool needs_scroll = scan.is_stuck && grid.control().traits.has(Trait::RowsOnDemand);
  result.unfinished = formatted(
      "searched rows {}-{}{}; go on with {}`find {} --in {} --from {}{}`", from + 1, scan.next,
      total == last_row ? "" : formatted(" of {}", total),
      needs_scroll ? formatted("`scroll-to {} --row {}` and then ", ref, scan.next + 1) : "",
      quote(elide_middle(search.text, 80)), ref, scan.next + 1, search.exact ? " --exact" : "");
  return result;
}

Matches find_rows(Session& session, const ResolvedTarget& grid, const SearchRequest& request,
                  std::int32_t from) {
  constexpr std::size_t max_found_rows = 20;
  RowSearch result = search_rows(session, grid, request.search, from, SearchUntil::FirstFinds);
  if (result.found.size() > max_found_rows) {
    result.unfinished =
        formatted("there are more: add --from {}", result.found[max_found_rows] + 1);
    result.found.resize(max_found_rows);
  }
  if (!result.unfinished.empty()) session.notes.push_back(result.unfinished);
  Matches matches{.windows = {grid.snapshot.window},
                  .with_bounds = request.with_bounds,
                  .is_complete = result.unfinished.empty()};
  // The line of a spreadsheet's row must also show the cells that are out of view.
  const std::optional<Span> columns =
      grid.control().traits.has(Trait::Sheet) ? result.columns : std::nullopt;
  for (std::size_t index = 0; index < result.found.size();) {
    // Rows that are close together are fetched in one read.
    constexpr std::int32_t close = 30;
    const std::int32_t first = result.found[index];
    const auto end = std::ranges::upper_bound(result.found, first + close);
    const ResolvedTarget part = reread(session, grid,
                                       {.reach = Reach::ScrolledAway,
                                        .cells = CellRange{{first, *(end - 1) + 1}, columns},
                                        .exact_bounds = request.with_bounds});
    std::vector<Entry> entries;
    for (const IndexedNode& row : rows_of(part.snapshot.tree(), part.node)) {
      if (row.place >= first && std::binary_search(result.found.begin(), end, row.place))
        entries.push_back({row.node, 0});
    }
    const std::vector<Element> elements = issue_refs(session, part.snapshot, entries);
    mark_printed(session, part.snapshot, elements);
    matches.elements.insert(matches.elements.end(), elements.begin(), elements.end());
    index = static_cast<std::size_t>(end - result.found.begin());
  }
  if (matches.elements.empty()) matches.windows.clear();
  return matches;
}

ReachedRow reach_row(Session& session, const ResolvedTarget& grid, std::int32_t row) {
  // A list that estimates the height of its rows improves the estimate after each jump, so several
  // jumps may be needed.
  constexpr int max_jumps = 8;
  for (int jump = 0;; ++jump) {
    ResolvedTarget part = with_cells(session, grid, {{row, row + 1}}, false);
    const std::vector<IndexedNode> rows = rows_of(part.snapshot.tree(), part.node);
    if (const auto found = std::ranges::find(rows, row, &IndexedNode::place); found != rows.end()) {
      part.node = found->node;
      part.ref = issue_ref(session, part.snapshot, part.node).ref;
      const Element element = part.element();
      mark_printed(session, part.snapshot, {&element, 1});
      return {std::move(part), jump > 0};
    }
    const bool may_come =
        part.control().traits.has(Trait::RowsOnDemand) && row < total_rows(part).value_or(last_row);
    if (!may_come) throw unreachable_row_error(part, row);
    if (jump == max_jumps)
      throw Error(Code::Failed,
                  formatted("{} did not come to show row {}", short_label(part.element()), row + 1),
                  "see where it is with `snapshot`");
    require_unblocked(part.snapshot.window, part.listed);
    const Preparation preparation(session.sent_mark());
    perform(session, part, Operation::ShowRow,
            formatted("{}", (row + 0.5) / std::max(1, part.control().row_count)));
    session.deadline.sleep(session.timing.poll * (jump + 1));
  }
}

}  // namespace deskhand
