// Remembers the objects of a sheet's blank cells for a while, also between commands.
//
// Calc makes a new object with a text engine each time that it is asked for a cell, and a screen
// shows over a thousand cells. The ATK bridge keeps each object for 15 seconds. An old object tells
// when its cell has got a text, so a single cheap call shows that a cell is still blank.
//
// Only that answer is trusted, because an old object keeps its text when its cell is emptied. A
// cell with a formula does not count as blank, because Calc does not tell old objects when a link
// brings a new result. The question for a formula is slow, so its answer is kept for five minutes.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <tuple>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// Returns whether the reply to a cell's `GetAttributes` names a formula.
bool has_formula(Reply& attributes);

class BlankCells {
 public:
  /// Loads what earlier reads of the program have remembered.
  BlankCells(CallBatch& batch, const Object& sheet);

  /// Queues `read_cell`, unless an old object shows that the cell is still blank.
  void unless_blank(std::int32_t row, std::int32_t column, std::function<void()> read_cell);
  /// Records the new object of a cell that has no text.
  void remember(std::int32_t row, std::int32_t column, const Object& cell);
  void forget(std::int32_t row, std::int32_t column);
  void save() const;

 private:
  /// The path of a sheet, a row and a column.
  using Place = std::tuple<std::string, std::int32_t, std::int32_t>;

  struct Cell {
    std::string path;
    /// The time at which the program gave out the object, as in `wall_time`.
    std::int64_t given_at = 0;
    /// The time at which the cell had no formula, or 0.
    std::int64_t checked_at = 0;
  };

  bool is_recent(std::int64_t time, Duration max_age) const;

  CallBatch& batch_;
  const Object& sheet_;
  /// This is empty if the program's old objects cannot be used.
  std::string file_;
  std::int64_t now_;
  std::map<Place, Cell> cells_;
  bool has_changed_ = false;
};

}  // namespace deskhand::atspi
