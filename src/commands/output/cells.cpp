#include "commands/output/cells.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace deskhand {
namespace {

/// Escapes tabs and line breaks, because the output uses them to separate cells and rows.
std::string plain_field(const std::string& text) {
  std::string field;
  for (const char character : escape_controls(text)) {
    if (character == '\t' || character == '\n') {
      field += character == '\t' ? "\\t" : "\\n";
    } else {
      field += character;
    }
  }
  return field;
}

std::string csv_field(const std::string& text) {
  std::string field = escape_controls(text);
  // A spreadsheet that opens the file would run such a text as a formula.
  const std::string_view start = trim(field).substr(0, 1);
  if (start.find_first_of("=+-@") == 0 && !parse_number(field)) field.insert(0, "'");
  if (field.find_first_of(",\"\n\t;") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char character : field) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

}  // namespace

std::string as_text(const Cells& cells) {
  std::string text;
  for (const std::vector<std::string>& row : cells.table.rows) {
    std::vector<std::string> fields;
    fields.reserve(row.size());
    for (const std::string& cell : row)
      fields.push_back(cells.as_csv ? csv_field(cell) : plain_field(cell));
    text += join(fields, cells.as_csv ? "," : "\t") + "\n";
  }
  return text;
}

void write_json(const Cells& cells, Json& json) {
  json["rows"] = cells.table.rows;
  json["headers"] = cells.table.headers;
  json["first"] = address_of(cells.table.first_row, cells.table.first_column);
  if (cells.as_csv) json["text"] = as_text(cells);
}

}  // namespace deskhand
