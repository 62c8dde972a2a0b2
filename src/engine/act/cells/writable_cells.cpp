#include "engine/act/cells/writable_cells.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "engine/act/cells/range_selection.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/read/row_scan.hpp"
#include "engine/read/selection.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

Error covered_cell_error(const std::string& address) {
  return {Code::NotInvokable,
          formatted("a merged cell covers {}, so a value there would not show", address),
          "write the top left cell of the merged cells, and leave the other cells empty"};
}

void require_writable_cell(Session& session, const ResolvedTarget& cell, const std::string& address,
                           const std::string& text) {
  std::optional<Error> refusal = plan_cell_of_block(session, cell, text).refusal;
  if (cell.control().traits.has(Trait::UnderMergedCell) && !text.empty())
    refusal = covered_cell_error(address);
  if (refusal) throw Error(*refusal);
}

}  // namespace

void require_uncovered(Session& session, const ResolvedTarget& cell) {
  const Tree& tree = cell.snapshot.tree();
  const NodeIndex grid = tree.enclosing(cell.node, collection_roles);
  if (!cell.control().column || grid == no_node || !tree[grid].traits.has(Trait::TellsMerges))
    return;
  const CellRange place = place_of_cell(cell);

  const ResolvedTarget sheet = reread(
      session, grid_around(session, cell),
      {.reach = Reach::ScrolledAway, .cells = place, .texts_only = true, .with_merges = true});
  if (std::ranges::any_of(sheet.snapshot.tree().nodes,
                          [](const Node& node) { return node.traits.has(Trait::UnderMergedCell); }))
    throw covered_cell_error(to_string(place));
}

Plan plan_cell_of_block(Session& session, const ResolvedTarget& cell, const std::string& text) {
  Context context = session.context;
  // A spreadsheet completes and corrects typed text.
  if (is_in_sheet(cell.snapshot.tree(), cell.node) && context.input == InputPolicy::Headed)
    context.input = InputPolicy::WhereNeeded;
  return plan_action(action::Fill{text}, cell, context, is_real_input_automatic(session));
}

CellBlock require_writable(Session& session, const ResolvedTarget& sheet, const CellRange& range,
                           const CellBlock& texts) {
  const Span columns = range.columns.value_or(Span{});
  CellBlock held(texts.size(), std::vector<std::string>(texts.front().size()));
  std::vector<std::string> hidden;
  for (const Span rows : batches_of_rows(sheet, range)) {
    ResolvedTarget part = reread(
        session, sheet,
        {.reach = Reach::ScrolledAway, .cells = CellRange{rows, columns}, .with_merges = true});
    part.ref = {};
    for (const IndexedNode& row : consecutive_rows(part, rows)) {
      for (const IndexedNode& cell : cells_of(part.snapshot.named, row.node)) {
        if (!columns.contains(cell.place)) continue;
        const auto down = static_cast<std::size_t>(row.place - range.rows.begin);
        const auto across = static_cast<std::size_t>(cell.place - columns.begin);
        const std::string address = address_of(row.place, cell.place);
        part.node = cell.node;
        held[down][across] = text_of_cell(part.snapshot.named, cell.node);
        if (part.control().traits.has(Trait::InHiddenRowOrColumn)) hidden.push_back(address);
        if (!held[down][across].empty() || !texts[down][across].empty())
          require_writable_cell(session, part, address, texts[down][across]);
      }
    }
  }
  if (!hidden.empty()) {
    session.notes.push_back(
        formatted("{} cells of the block, from {} on, are in hidden or filtered rows or columns, "
                  "and are written too",
                  hidden.size(), hidden.front()));
  }
  return held;
}

}  // namespace deskhand
