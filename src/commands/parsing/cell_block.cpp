#include "commands/parsing/cell_block.hpp"

#include <csv.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

Error too_many_cells() {
  return {Code::TooLarge, formatted("the block has more than {} cells", max_cells_per_block),
          "write it in parts, or open the file in the program"};
}

/// The result of reading the text with one separator.
struct Reading {
  CellBlock rows{{}};
  std::size_t cells = 0;
  /// The row, from 1, in which a quotation mark breaks the rules of CSV, or 0.
  std::size_t bad_row = 0;

  std::size_t width() const {
    return std::ranges::max(rows, {}, &CellBlock::value_type::size).size();
  }
  bool is_table() const { return bad_row == 0 && width() > 1; }
  /// Returns the first row, from 1, that is not blank and has too few cells, or 0.
  std::size_t short_row() const {
    const std::size_t whole = width();
    const auto found = std::ranges::find_if(
        rows, [&](const auto& row) { return !row.empty() && row.size() < whole; });
    return found == rows.end() ? 0 : static_cast<std::size_t>(found - rows.begin()) + 1;
  }
};

bool has_quoted_cell(std::string_view text, char separator) {
  for (std::size_t at = text.find('"'); at != std::string_view::npos; at = text.find('"', at + 1)) {
    if (at == 0 || text[at - 1] == '\n' || text[at - 1] == separator) return true;
  }
  return false;
}

/// Stops soon after the limit on the number of cells. `text` has only "\n" for a line break.
Reading read_with(std::string_view text, char separator) {
  constexpr std::size_t chunk = 1U << 16U;
  // If no cell starts with a quotation mark, the marks are text, as in `5" pipe`.
  const bool is_quoted = has_quoted_cell(text, separator);
  Reading reading;
  const auto on_cell = [](void* bytes, std::size_t size, void* result) {
    auto& into = *static_cast<Reading*>(result);
    into.rows.back().emplace_back(size == 0 ? "" : static_cast<const char*>(bytes), size);
    ++into.cells;
  };
  const auto on_row = [](int /*terminator*/, void* result) {
    auto& into = *static_cast<Reading*>(result);
    if (into.rows.back().empty()) ++into.cells;
    into.rows.emplace_back();
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | (is_quoted ? CSV_STRICT | CSV_STRICT_FINI : 0));
  // The parser grows its buffer by this much at a time, which would be slow for a long cell.
  csv_set_blk_size(&parser, chunk * 16);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char /*byte*/) { return 0; });
  bool is_valid = true;
  for (; is_valid && !text.empty() && reading.cells <= max_cells_per_block;
       text.remove_prefix(std::min(chunk, text.size()))) {
    const std::size_t size = std::min(chunk, text.size());
    is_valid = csv_parse(&parser, text.data(), size, on_cell, on_row, &reading) == size;
  }
  is_valid = is_valid && (!text.empty() || csv_fini(&parser, on_cell, on_row, &reading) == 0);
  csv_free(&parser);
  if (!is_valid) reading.bad_row = reading.rows.size();
  while (reading.rows.size() > 1 && reading.rows.back().empty()) reading.rows.pop_back();
  return reading;
}

CellBlock rows_of(Reading reading) {
  if (reading.cells > max_cells_per_block) throw too_many_cells();
  if (reading.bad_row == 0) return std::move(reading.rows);
  throw Error(
      Code::BadArgument,
      formatted("row {} of the block has a stray or an unclosed quotation mark", reading.bad_row),
      "put such a cell in quotation marks, and double each mark inside it");
}

/// Returns whether each line reads like "Smith, John" or like the number "1,5".
bool may_be_one_column(const CellBlock& rows) {
  const auto is_digits = [](std::string_view cell) {
    return !cell.empty() &&
           cell.substr(cell.front() == '-' ? 1 : 0).find_first_not_of("0123456789") ==
               std::string_view::npos;
  };
  return std::ranges::all_of(rows, [&](const std::vector<std::string>& row) {
    return row.empty() || row[1].starts_with(' ') ||
           (row.size() == 2 && is_digits(row[0]) && is_digits(row[1]));
  });
}

CellBlock with_evident_separator(std::string_view text) {
  Reading tabs = read_with(text, '\t');
  if (tabs.width() > 1 && (tabs.bad_row != 0 || tabs.short_row() == 0))
    return rows_of(std::move(tabs));
  Reading commas = read_with(text, ',');
  Reading semicolons = read_with(text, ';');
  const auto is_even = [](const Reading& each) { return each.is_table() && each.short_row() == 0; };
  constexpr const char* hint = "add --separator comma, semicolon or tab; tab keeps each line whole";
  if (tabs.width() > 1) {
    if (!is_even(commas) && !is_even(semicolons)) return rows_of(std::move(tabs));
    throw Error(Code::BadArgument,
                "only some rows have a tab, so the tabs could separate the block's cells or be a "
                "part of its texts",
                hint);
  }
  if (std::min(commas.cells, semicolons.cells) > max_cells_per_block) throw too_many_cells();
  if (is_even(commas) && is_even(semicolons))
    throw Error(Code::BadArgument, "commas or semicolons could separate the block's cells", hint);
  if (is_even(commas) && may_be_one_column(commas.rows))
    throw Error(Code::BadArgument,
                "the commas could separate the block's cells, or be a part of its texts or numbers",
                hint);
  if (is_even(semicolons)) return rows_of(std::move(semicolons));
  if (is_even(commas) || commas.cells > max_cells_per_block) return rows_of(std::move(commas));
  if (semicolons.cells > max_cells_per_block) throw too_many_cells();
  if (!commas.is_table() && !semicolons.is_table()) {
    // The reading that came furthest names the row that is at fault.
    for (Reading* other : {&commas, &semicolons}) {
      if (other->bad_row != 0 && other->cells > tabs.cells) tabs = std::move(*other);
    }
    return rows_of(std::move(tabs));
  }
  const bool by_commas = commas.is_table();
  throw Error(
      Code::BadArgument,
      formatted("if {} separate the block's cells, row {} has fewer cells than another row",
                by_commas ? "commas" : "semicolons", (by_commas ? commas : semicolons).short_row()),
      hint);
}

/// Builds the rows from the parser's events, which keep a number as it was written.
class JsonRows : public nlohmann::json_sax<nlohmann::json> {
 public:
  bool null() override { return add(""); }
  bool boolean(bool truth) override { return add(truth ? "TRUE" : "FALSE"); }
  bool number_integer(number_integer_t number) override { return add(std::to_string(number)); }
  bool number_unsigned(number_unsigned_t number) override { return add(std::to_string(number)); }
  bool number_float(number_float_t /*number*/, const string_t& written) override {
    return add(written);
  }
  bool string(string_t& text) override { return add(text); }
  bool start_array(std::size_t /*size*/) override {
    if (++depth_ == 2) rows.emplace_back();
    if (rows.size() > max_cells_per_block) throw too_many_cells();
    return depth_ <= 2;
  }
  bool end_array() override { return --depth_ >= 0; }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return false; }
  bool key(string_t& /*name*/) override { return false; }
  bool end_object() override { return false; }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

  CellBlock rows;

 private:
  bool add(std::string text) {
    if (++cells_ > max_cells_per_block) throw too_many_cells();
    if (depth_ == 2) rows.back().push_back(std::move(text));
    return depth_ == 2;
  }

  int depth_ = 0;
  std::size_t cells_ = 0;
};

/// A first cell such as "[draft]" is no JSON.
bool looks_like_json(std::string_view text) {
  const std::string_view whole = trim(text);
  if (!whole.starts_with('[')) return false;
  const std::string_view inner = trim(whole.substr(1));
  return inner.starts_with('[') || inner.starts_with('{') || inner.starts_with('"') ||
         (whole.find(',') != std::string_view::npos && nlohmann::json::accept(whole));
}

CellBlock rows_of_json(std::string_view text) {
  JsonRows reader;
  if (nlohmann::json::sax_parse(text, &reader)) return std::move(reader.rows);
  throw Error(Code::BadArgument,
              formatted("the block starts as JSON, and is no array of rows from row {} on",
                        std::max<std::size_t>(1, reader.rows.size())),
              R"(write rows of texts and numbers, as in [["a", 1], ["b", 2]], or add --separator)");
}

CellBlock rows_of_lines(std::string_view text, std::optional<char> separator) {
  std::string lines;
  for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r')) {
    lines += text.substr(0, at);
    text.remove_prefix(at + 1);
    if (!text.starts_with('\n')) lines += '\n';
  }
  lines += text;
  // Windows PowerShell starts a file with the type of its rows, and Excel with its separator.
  const std::string_view first = std::string_view(lines).substr(0, lines.find('\n'));
  const bool names_separator = first.size() == 5 && first.starts_with("sep=");
  if (names_separator && !separator) separator = first.back();
  if (names_separator || first.starts_with("#TYPE ")) lines.erase(0, first.size() + 1);
  return separator ? rows_of(read_with(lines, *separator)) : with_evident_separator(lines);
}

}  // namespace

CellBlock parse_cell_block(std::string_view text, std::optional<char> separator) {
  CellBlock rows =
      !separator && looks_like_json(text) ? rows_of_json(text) : rows_of_lines(text, separator);
  std::size_t width = 0;
  for (const std::vector<std::string>& row : rows) width = std::max(width, row.size());
  if (width == 0) throw Error(Code::BadArgument, "the block has no cells", "give rows of cells");
  if (width * rows.size() > max_cells_per_block) throw too_many_cells();
  for (std::vector<std::string>& row : rows) row.resize(width);
  return rows;
}

}  // namespace deskhand
