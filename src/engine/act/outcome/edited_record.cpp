#include "engine/act/outcome/edited_record.hpp"

#include "engine/refs/refs.hpp"
#include "view/grid.hpp"

namespace deskhand {
namespace {

/// Returns the key and the content digest of each other row that is on screen beside `row`.
std::vector<std::pair<std::string, Digest>> other_rows(const WindowSnapshot& snapshot,
                                                       NodeIndex row) {
  const Tree& tree = snapshot.tree();
  std::vector<std::pair<std::string, Digest>> rows;
  for (const NodeIndex sibling : tree[tree[row].parent].children) {
    if (sibling != row && row_roles.has(tree[sibling].role) &&
        !tree[sibling].states.has(State::Offscreen)) {
      rows.emplace_back(tree[sibling].native_id.key, snapshot.fingerprints[sibling].row);
    }
  }
  return rows;
}

}  // namespace

/// A row's content changes when the row is edited, and also when a recycling list gives the row
/// another record, as after a Delete. In the second case the rows after it change too. So the refs
/// are kept if no other row has changed, except in the last row, where the two cases look alike.
void keep_refs_of_edited_row(Session& session, const ResolvedTarget& target,
                             const WindowSnapshot& after, bool holds_our_value) {
  const WindowSnapshot& before = target.snapshot;
  const NodeIndex row = before.tree().enclosing(target.node, row_roles);
  if (row == no_node) return;
  const NodeIndex row_now = after.find(before.tree()[row].native_id);
  if (row_now == no_node || before.fingerprints[row].row == after.fingerprints[row_now].row) return;
  const auto others = other_rows(before, row);
  const bool is_last = others.empty() || before.by_key.at(others.back().first) < row;
  // A sheet's cell is known by its address, and formulas in other rows may change with the cell.
  const bool is_sheets_cell = holds_our_value && is_in_sheet(before.tree(), row);
  if (is_sheets_cell || (others == other_rows(after, row_now) && (holds_our_value || !is_last))) {
    carry_row_refs(session, before, after, row);
  }
}

}  // namespace deskhand
