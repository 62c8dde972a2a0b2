#include "platform/linux/atspi/read/blank_cells.hpp"

#include <utility>

#include "base/record_file.hpp"
#include "os/files.hpp"

namespace deskhand::atspi {
namespace {

constexpr std::string_view blank_cells_format = "deskhand-blank-cells";
constexpr std::chrono::seconds life_of_object{15};
constexpr std::chrono::minutes life_of_check{5};
constexpr std::size_t max_blank_cells = 20'000;
constexpr std::size_t max_blank_cells_bytes = max_blank_cells * 1000;

}  // namespace

bool has_formula(Reply& attributes) {
  return !read_attribute(attributes, "Formula").value_or("").empty();
}

BlankCells::BlankCells(CallBatch& batch, const Object& sheet)
    : batch_(batch), sheet_(sheet), now_(wall_time()) {
  if (!batch.quirks.old_cells_show_new_text || !batch.program.sockets) return;
  file_ = batch.program.sockets.state_file(".cells");
  const std::string content = read_file(file_, max_blank_cells_bytes).value_or("");
  std::optional<RecordReader> reader = RecordReader::open(content, blank_cells_format, 1);
  while (reader && !reader->next().empty()) {
    Place place{reader->text(), static_cast<std::int32_t>(reader->number()),
                static_cast<std::int32_t>(reader->number())};
    Cell cell{reader->text(), static_cast<std::int64_t>(reader->number()),
              static_cast<std::int64_t>(reader->number())};
    if (!is_recent(cell.checked_at, life_of_check)) cell.checked_at = 0;
    if (cell.checked_at != 0 || is_recent(cell.given_at, life_of_object))
      cells_.emplace_hint(cells_.end(), std::move(place), std::move(cell));
  }
}

bool BlankCells::is_recent(std::int64_t time, Duration max_age) const {
  return time <= now_ && now_ - time < max_age.count();
}

void BlankCells::unless_blank(std::int32_t row, std::int32_t column,
                              std::function<void()> read_cell) {
  const auto found = cells_.find({sheet_.path, row, column});
  if (found == cells_.end() || !is_recent(found->second.given_at, life_of_object)) {
    read_cell();
    return;
  }
  Cell& cell = found->second;
  const Object object{sheet_.bus, cell.path};
  // A window that is read only once does not pay for this call.
  if (cell.checked_at == 0) {
    batch_.call(object, accessible, "GetAttributes", [this, &cell](Reply& reply) {
      if (reply.failed() || has_formula(reply)) return;
      cell.checked_at = now_;
      has_changed_ = true;
    });
  }
  batch_.call(
      object, text, "GetText",
      [&cell, read_cell = std::move(read_cell)](Reply& reply) {
        if (reply.failed() || !reply.text().empty() || cell.checked_at == 0) read_cell();
      },
      "ii", 0, -1);
}

void BlankCells::remember(std::int32_t row, std::int32_t column, const Object& cell) {
  if (file_.empty() || cells_.size() >= max_blank_cells) return;
  Cell& known = cells_[{sheet_.path, row, column}];
  known.path = cell.path;
  known.given_at = now_;
  has_changed_ = true;
}

void BlankCells::forget(std::int32_t row, std::int32_t column) {
  if (cells_.erase({sheet_.path, row, column}) > 0) has_changed_ = true;
}

void BlankCells::save() const {
  if (!has_changed_) return;
  // If another command is saving its cells, those cells serve as well.
  const std::unique_ptr<FileLock> lock = lock_file(file_ + ".lock", Deadline(Duration{0}));
  if (!lock) return;
  RecordWriter writer(blank_cells_format, 1);
  for (const auto& [place, cell] : cells_) {
    const auto& [sheet, row, column] = place;
    writer.begin("cell")
        .text(sheet)
        .number(static_cast<std::uint64_t>(row))
        .number(static_cast<std::uint64_t>(column))
        .text(cell.path)
        .number(static_cast<std::uint64_t>(cell.given_at))
        .number(static_cast<std::uint64_t>(cell.checked_at));
  }
  replace_file(file_, std::move(writer).finish(), Durability::SurvivesKill);
}

}  // namespace deskhand::atspi
