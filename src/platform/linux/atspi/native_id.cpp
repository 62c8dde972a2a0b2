#include "platform/linux/atspi/native_id.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand::atspi {

Object object_of(const NativeId& native_id) {
  return Object::from_key(native_id.route.empty() ? native_id.key
                                                  : split(native_id.route, ' ').front());
}

std::optional<TableRow> table_row_of(const NativeId& native_id) {
  const std::vector<std::string_view> parts = split(native_id.route, ' ');
  if (parts.size() != 4) return std::nullopt;
  return TableRow{Object::from_key(parts[1]),
                  static_cast<std::int32_t>(parse_integer(parts[2]).value_or(0)),
                  Object::from_key(parts[3])};
}

std::string CellPosition::key() const { return formatted("{}#{},{}", table.key(), row, column); }

std::optional<CellPosition> cell_position_of(const NativeId& native_id) {
  const std::vector<std::string_view> parts = split(native_id.key, '#');
  const std::vector<std::string_view> numbers = split(parts.size() > 1 ? parts[1] : "", ',');
  if (numbers.size() != 2) return std::nullopt;
  const auto number = [&](std::size_t index) {
    return static_cast<std::int32_t>(parse_integer(numbers[index]).value_or(-1));
  };
  return CellPosition{Object::from_key(parts.front()), number(0), number(1)};
}

}  // namespace deskhand::atspi
