#include "engine/act/cells/block_fill.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/cells/pasted_cells.hpp"
#include "engine/act/cells/range_selection.hpp"
#include "engine/act/cells/writable_cells.hpp"
#include "engine/act/outcome/read_back.hpp"
#include "engine/act/send.hpp"
#include "engine/read/grids.hpp"
#include "engine/read/row_scan.hpp"
#include "engine/read/selection.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

/// A spreadsheet would drop the zeros of "007", round a long number, and take "+49 30" or "- item"
/// for a formula. An apostrophe makes it keep the text.
bool needs_apostrophe(std::string_view text) {
  constexpr std::size_t exact_digits = 15;
  if (text.size() < 2) return false;
  if (text.find_first_not_of("0123456789") == std::string_view::npos)
    return text.starts_with('0') || text.size() > exact_digits;
  const bool is_amount = text.find_first_not_of("0123456789.,%$€£eE", 1) == std::string_view::npos;
  return text.starts_with('+') || (text.starts_with('-') && !is_amount);
}

bool holds(const std::string& held, const std::string& wanted) {
  const std::optional<double> number = parse_number(wanted);
  return held == wanted || (number && !needs_apostrophe(wanted) && parse_number(held) == number);
}

bool is_fraction(std::string_view text) {
  return parse_number(text) && text.find('.') != std::string_view::npos;
}

CellRange range_of(std::int32_t row, std::int32_t column) {
  return {{row, row + 1}, Span{column, column + 1}};
}

class BlockWriter {
 public:
  BlockWriter(Session& session, const ResolvedTarget& corner, const CellBlock& block)
      : session_(session),
        grid_(grid_around(session, corner)),
        block_(block),
        is_sheet_(grid_.control().traits.has(Trait::Sheet)) {
    const CellRange first = place_of_cell(corner);
    const std::int32_t column = first.columns.value_or(Span{}).begin;
    rows_ = {first.rows.begin, first.rows.begin + static_cast<std::int32_t>(block.size())};
    columns_ = {column, column + static_cast<std::int32_t>(block.front().size())};
  }

  SentAction write() {
    // A block that does not fit is refused before any cell is written.
    cell_at(session_, grid_, rows_.end - 1, columns_.end - 1);
    if (is_sheet_) {
      CellBlock held = require_writable(session_, grid_, {rows_, columns_}, block_);
      if (should_paste(session_, grid_, block_)) paste_over(std::move(held));
    }
    for (const Span rows : batches_of_rows(grid_, {rows_, columns_})) {
      if (is_done_by_paste(rows)) continue;
      const ResolvedTarget part = with_cells(session_, grid_, {rows, columns_}, false);
      for (const IndexedNode& row : consecutive_rows(part, rows)) write_row(part, row);
    }
    read_back_block();
    return sent_;
  }

 private:
  const std::string& wanted_at(std::int32_t row, std::int32_t column) const {
    return block_[static_cast<std::size_t>(row - rows_.begin)]
                 [static_cast<std::size_t>(column - columns_.begin)];
  }

  std::string text_at(std::int32_t row, std::int32_t column) {
    return read_cells(session_, grid_, range_of(row, column)).rows.at(0).at(0);
  }

  /// A pasted "1.5" is a date where the decimal separator is a comma.
  bool is_pastable(const std::string& text) const {
    return can_be_pasted(text) && (!is_fraction(text) || has_decimal_point_ == true);
  }

  /// `held` has the present texts. The cells that cannot be pasted are left to `write_row`.
  void paste_over(CellBlock held) {
    CellBlock texts = block_;
    std::optional<WatchedCell> watched;
    for (std::size_t down = 0; down < texts.size(); ++down) {
      for (std::size_t across = 0; across < texts[down].size(); ++across) {
        const std::int32_t row = rows_.begin + static_cast<std::int32_t>(down);
        const std::int32_t column = columns_.begin + static_cast<std::int32_t>(across);
        std::string& text = texts[down][across];
        std::string& before = held[down][across];
        const std::string number = formatted("{}", parse_number(text).value_or(0));
        if (!has_decimal_point_ && is_fraction(number)) {
          const ResolvedTarget cell = cell_at(session_, grid_, row, column);
          write_cell(cell, {column, cell.node}, row, number);
          before = text_at(row, column);
          has_decimal_point_ = before == number;
        }
        if (!is_pastable(text)) {
          text.clear();
          continue;
        }
        // The result of a formula may be the text that the cell has now.
        if (!holds(before, text) && (!text.starts_with('=') || !watched))
          watched = {range_of(row, column), before};
        // A pasted text with a space is neither a number nor a formula.
        if (needs_apostrophe(text) && text.find(' ') == std::string::npos) text.insert(0, "'");
      }
    }
    is_pasted_ = watched && paste_cells(session_, grid_, range_of(rows_.begin, columns_.begin),
                                        texts, *watched);
    if (!is_pasted_) return;
    sent_ = {.via = Via::Keyboard, .has_changed = true, .committed = true};
    session_.notes.emplace_back("the block was pasted, so no validity rule has checked it");
  }

  /// A text such as "007" or "1.5" is checked after the paste, because the cell's format decides
  /// its meaning.
  bool is_done_by_paste(const std::string& wanted) const {
    return is_pasted_ && is_pastable(wanted) && !needs_apostrophe(wanted) && !is_fraction(wanted);
  }

  bool is_done_by_paste(Span rows) const {
    for (std::int32_t row = rows.begin; row < rows.end; ++row) {
      for (std::int32_t column = columns_.begin; column < columns_.end; ++column) {
        if (!is_done_by_paste(wanted_at(row, column))) return false;
      }
    }
    return true;
  }

  void write_row(const ResolvedTarget& part, const IndexedNode& row) {
    session_.report_progress(formatted("writing row {}", row.place + 1));
    for (const IndexedNode& cell : cells_of(part.snapshot.named, row.node)) {
      if (!columns_.contains(cell.place)) continue;
      const std::string& wanted = wanted_at(row.place, cell.place);
      const std::string held = text_of_cell(part.snapshot.named, cell.node);
      if (is_done_by_paste(wanted) || (is_pasted_ && is_pastable(wanted) && holds(held, wanted)))
        continue;
      // In a spreadsheet, a formula or a number may show the same text.
      if (held == wanted && (!is_sheet_ || wanted.empty())) continue;
      try {
        write_cell(part, cell, row.place,
                   is_sheet_ && needs_apostrophe(wanted) ? "'" + wanted : wanted);
        // The apostrophe stays in the cell if the text would have been kept without it.
        if (is_sheet_ && needs_apostrophe(wanted) && text_at(row.place, cell.place) == "'" + wanted)
          write_cell(part, cell, row.place, wanted);
        ++written_;
      } catch (const Error& error) {
        const std::string address = address_of(row.place, cell.place);
        if (is_pasted_) {
          throw Error(
              error.code,
              formatted("the block was pasted, but from {} on it may lack its fractions and "
                        "its texts with a quote or a line break: {}",
                        address, error.what()),
              formatted("write the rest from row {} on", row.place + 1))
              .after_delivery();
        }
        if (written_ == 0) throw;
        if (!in_open_edit_.empty()) {
          throw Error(error.code,
                      formatted("only the cells before {0} were written: the edit of {0} has not "
                                "ended, and then {1} failed: {2}",
                                in_open_edit_, address, error.what()),
                      formatted("the program may reject the value of {}; `key Escape` drops it",
                                in_open_edit_))
              .after_delivery();
        }
        throw Error(error.code,
                    formatted("only the cells before {} were written: {}", address, error.what()),
                    formatted("write the rest from row {} on{}", row.place + 1,
                              error.code == Code::Timeout ? ", with a longer --deadline" : ""))
            .after_delivery();
      }
    }
  }

  void write_cell(const ResolvedTarget& part, const IndexedNode& place, std::int32_t row,
                  const std::string& text) {
    // Outside a spreadsheet, an edit may rebuild the cells or sort the rows.
    ResolvedTarget cell =
        is_sheet_ && !text.empty() ? part : cell_at(session_, grid_, row, place.place);
    if (is_sheet_ && !text.empty()) {
      cell.node = place.node;
      cell.ref = {};
    }
    const Plan plan = plan_cell_of_block(session_, cell, text);
    if (plan.refusal) throw Error(*plan.refusal);
    const SentAction sent = send_plan(session_, plan, cell);
    if (sent_.via != Via::Keyboard) sent_.via = sent.via;
    sent_.has_changed = true;
    sent_.committed = sent_.committed.value_or(true) && sent.committed.value_or(true);
    const auto has_dialog = [&] {
      return std::ranges::any_of(
          session_.windows({.process = grid_.snapshot.window.process}), [&](const Window& window) {
            return window.ref == grid_.snapshot.window.ref && window.behind_modal;
          });
    };
    if (!sent.delivery.answered || ((!is_sheet_ || !parse_number(text)) && has_dialog()))
      throw Error(Code::Blocked, "the program asks about that cell in a dialog").after_delivery();
    if (!is_sheet_) require_in_place(cell, row, place.place, text);
    in_open_edit_ = plan.edit && sent.committed == false ? address_of(row, place.place) : "";
  }

  /// If the row has moved, the following cells would go into another record.
  void require_in_place(const ResolvedTarget& was, std::int32_t row, std::int32_t column,
                        const std::string& text) {
    std::string held;
    const auto is_there = [&] {
      const ResolvedTarget now = cell_at(session_, grid_, row, column);
      held = text_of_cell(now.snapshot.named, now.node);
      return is_same_value(now.control(), held, text);
    };
    if (poll_until(session_, is_there)) return;
    throw Error(Code::Failed,
                formatted("{} holds {} in place of {}: the program {}", address_of(row, column),
                          quote(elide_middle(held, 60)), quote(elide_middle(text, 60)),
                          held == text_of_cell(was.snapshot.named, was.node)
                              ? "did not take the value"
                              : "changed the value, or sorted the rows"),
                "`read --cells` shows the grid")
        .after_delivery();
  }

  void read_back_block() {
    constexpr std::size_t max_named = 6;
    std::vector<std::string> different;
    std::size_t count = 0;
    for (const Span rows : batches_of_rows(grid_, {rows_, columns_})) {
      const CellTable table = read_cells(session_, grid_, {rows, columns_});
      for (std::int32_t row = rows.begin; row < rows.end; ++row) {
        for (std::int32_t column = columns_.begin; column < columns_.end; ++column) {
          const std::string& wanted = wanted_at(row, column);
          const std::string& held = table.rows[static_cast<std::size_t>(row - rows.begin)]
                                              [static_cast<std::size_t>(column - columns_.begin)];
          const bool is_result = is_sheet_ && wanted.starts_with('=') && !held.starts_with('#') &&
                                 !held.starts_with("Err:");
          if (is_result || holds(held, wanted) || (is_sheet_ && "'" + held == wanted)) continue;
          if (++count <= max_named)
            different.push_back(formatted("{} holds {} for {}", address_of(row, column),
                                          quote(elide_middle(held, 40)),
                                          quote(elide_middle(wanted, 40))));
        }
      }
    }
    const std::string range = to_string(CellRange{rows_, columns_});
    // An open editor shows its text, whether or not the program would take that text.
    if (!in_open_edit_.empty()) {
      session_.notes.push_back(formatted(
          "the edit of {} has not ended, so the program may not have that value", in_open_edit_));
      if (count == 0) return;
    }
    session_.notes.push_back(
        count == 0 ? formatted("{} reads back as written", range)
                   : formatted("in {}, {} cells read back differently: {}{}", range, count,
                               join(different, "; "),
                               is_sheet_ ? "; a leading ' keeps a number or a date as text" : ""));
  }

  Session& session_;
  ResolvedTarget grid_;
  const CellBlock& block_;
  bool is_sheet_;
  Span rows_;
  Span columns_;
  /// This is known once the first fraction has been written.
  std::optional<bool> has_decimal_point_;
  bool is_pasted_ = false;
  std::size_t written_ = 0;
  /// The address of the cell that was written last, if its edit could not be ended.
  std::string in_open_edit_;
  SentAction sent_;
};

}  // namespace

SentAction fill_block(Session& session, const ResolvedTarget& corner, const CellBlock& block) {
  return BlockWriter(session, corner, block).write();
}

}  // namespace deskhand
