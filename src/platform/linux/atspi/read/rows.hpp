// The part of a walk that reads a table or a long list: what is on screen, and what was asked for.
#pragma once

#include <map>
#include <vector>

#include "platform/linux/atspi/read/visible_range.hpp"
#include "platform/linux/atspi/read/walk.hpp"

namespace deskhand::atspi {

class RowReader {
 public:
  static bool is_needed(const RawNode& raw, Toolkit toolkit, const ReadRequest& request);

  RowReader(Walk& walk, RawNode& container)
      : walk_(walk), batch_(walk.batch_), request_(walk.request_), container_(container) {}

  void read();

 private:
  /// The rows that `ReadRequest::cells` asks of this container.
  Span asked_rows() const;

  // For a table that has only cells.
  void read_table();
  std::vector<std::int32_t> columns_to_read(Span shown, std::int32_t wanted) const;
  void read_headers(const std::vector<std::int32_t>& columns);
  void read_cell(RawNode& row, std::int32_t column);
  void read_sheet_cell(RawNode& row, std::int32_t column, bool is_shown, bool is_wanted);
  RawNode* add_text_cell(RawNode& row, const Object& object, std::int32_t column);

  // For a container whose children are its rows.
  void read_children();
  void visit_indexes(Span indexes);
  void spread_over_screen(std::int32_t seed);
  /// What is added to a child's index to give its row, and for which children that is sure.
  struct Numbering {
    std::int32_t shift = 0;
    Span indexes;
  };
  Numbering number_rows();
  Numbering number_recycled_rows();

  Walk& walk_;
  CallBatch& batch_;
  const ReadRequest& request_;
  RawNode& container_;
  /// By index. Null for one that gave nothing.
  std::map<std::int32_t, RawNode*> children_;
};

}  // namespace deskhand::atspi
