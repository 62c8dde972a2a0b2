// The part of the walk that reads a table or a long list: the rows on screen, and the rows asked
// for.
#pragma once

#include <optional>
#include <vector>

#include "platform/linux/atspi/read/blank_cells.hpp"
#include "platform/linux/atspi/read/merged_cells.hpp"
#include "platform/linux/atspi/read/visible_range.hpp"
#include "platform/linux/atspi/read/walk.hpp"

namespace deskhand::atspi {

class RowReader {
 public:
  /// Returns whether this class must read the children of `raw`, in place of the ordinary walk.
  static bool is_needed(const RawNode& raw, const Quirks& quirks, const ReadRequest& request);

  RowReader(Walk& walk, RawNode& container)
      : walk_(walk), batch_(walk.batch_), request_(walk.request_), container_(container) {}

  /// Reads the rows, and waits for all replies.
  void read();

 private:
  /// Returns the rows that `ReadRequest::cells` asks of this container.
  Span asked_rows() const;

  // These read a table that has only cells.
  void prepare_sheet(const CellBlock& shown);
  void read_table();
  std::vector<std::int32_t> columns_to_read(Span shown, std::int32_t wanted) const;
  void read_headers(const std::vector<std::int32_t>& columns);
  void read_cell(RawNode& row, std::int32_t column);
  void read_sheet_cell(RawNode& row, std::int32_t column, bool is_shown, bool is_wanted);
  RawNode* add_text_cell(RawNode& row, const Object& object, std::int32_t column);

  // These read a container whose children are its rows.
  void read_children();
  void visit_indexes(Span indexes);
  /// Visits the children around index `seed`, outwards until they leave the screen.
  void spread_over_screen(std::int32_t seed);
  RowNumbering number_rows();
  /// Visits the far children that may hold `ReadRequest::sought_name`, or else all children.
  void visit_sought_rows();

  Walk& walk_;
  CallBatch& batch_;
  const ReadRequest& request_;
  RawNode& container_;
  ChildrenByIndex children_;
  CellPlaces covered_;
  /// This is set for a sheet, unless the read asks for certain cells.
  std::optional<BlankCells> blank_cells_;
};

}  // namespace deskhand::atspi
