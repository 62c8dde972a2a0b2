// Declares `read`, which gives the text of a control or the cells of a grid.
#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/cells.hpp"
#include "commands/output/excerpt.hpp"
#include "commands/parsing/cell_block.hpp"
#include "commands/table/common_parameters.hpp"
#include "commands/table/edit_parameters.hpp"
#include "engine/act/cells/copied_cells.hpp"
#include "engine/read/control_text.hpp"
#include "model/trait.hpp"
#include "view/text/markdown.hpp"

namespace deskhand {
namespace {

/// Calc's copy has no quoting. In a copy of several cells, a cell's own tabs and line breaks are
/// spaces.
CellBlock cells_of_copy(std::string_view copy, int count) {
  if (copy.ends_with('\n')) copy.remove_suffix(1);
  if (count == 1) return {{std::string(copy)}};
  CellBlock rows;
  for (const std::string_view line : split(copy, '\n')) {
    const std::vector<std::string_view> cells = split(line, '\t');
    rows.emplace_back(cells.begin(), cells.end());
  }
  return rows;
}

/// Replaces each text of the table by the text that the sheet displays.
void show_as_displayed(Session& session, const ResolvedTarget& sheet, CellTable& table) {
  const auto has_digit = [](const std::vector<std::string>& row) {
    return std::ranges::any_of(row, [](const std::string& text) {
      return text.find_first_of("0123456789") != std::string::npos;
    });
  };
  if (std::ranges::none_of(table.rows, has_digit) && table.textless_formulas.empty()) return;
  const auto has_content = [&](int row, int column) {
    return !table.rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)].empty() ||
           std::ranges::count(table.textless_formulas,
                              address_of(table.first_row + row, table.first_column + column)) > 0;
  };
  // Calc leaves the blank rows and columns around the content out of a copy.
  Rect used;
  for (int row = 0; row < std::ssize(table.rows); ++row) {
    for (int column = 0; column < std::ssize(table.rows.front()); ++column) {
      if (has_content(row, column)) used = enclosure(used, {column, row, 1, 1});
    }
  }
  const CellRange range{
      {table.first_row + used.y, table.first_row + used.y + used.height},
      Span{table.first_column + used.x, table.first_column + used.x + used.width}};
  CellBlock shown = cells_of_copy(copy_cells(session, sheet, range), used.width * used.height);
  shown.resize(static_cast<std::size_t>(used.height));
  for (int row = used.y; std::vector<std::string> & texts : shown) {
    texts.resize(static_cast<std::size_t>(used.width));
    for (int column = used.x; std::string & text : texts) {
      std::string& cell =
          table.rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
      if (text.empty() ? !cell.empty() : !has_content(row, column)) {
        throw Error(Code::Failed,
                    formatted("the copy of {} does not line up with its cells", to_string(range)),
                    "a filter or a format may hide some cells; read a range without them");
      }
      if (cell.find_first_of("\t\n") == std::string::npos) cell = std::move(text);
      ++column;
    }
    ++row;
  }
}

Task prepare_cells(const Arguments& arguments) {
  if (arguments.has("range"))
    throw Error(Code::BadArgument, "range and cells each say what to read", "give one of them");
  if (arguments.flag("markdown"))
    throw Error(Code::BadArgument, "markdown is a form of a document", "leave out --cells");
  if (!arguments.has("target") && !arguments.has("window"))
    throw Error(Code::BadArgument, "no list or grid is named",
                "give its ref, or a --window that has only one");
  return [target = target_in(arguments), window = window_in(arguments),
          range = parse_cell_range(arguments.text("cells").value_or("")),
          form = arguments.text("as"), as_csv = arguments.flag("csv")](Invocation& invocation) {
    Session& session = invocation.session;
    const ResolvedTarget grid = resolve_grid(session, target, window);
    CellTable table =
        read_cells(session, grid, range, form == "formula" ? CellText::Formula : CellText::Value);
    if (form == "shown" && grid.control().traits.has(Trait::TellsUnformattedNumbers))
      show_as_displayed(session, grid, table);
    else if (!table.textless_formulas.empty())
      session.notes.push_back(textless_formulas_note(table.textless_formulas));
    return Result::of(Cells{std::move(table), as_csv});
  };
}

Task prepare_read(const Arguments& arguments, const Table& /*table*/) {
  if (arguments.has("cells")) return prepare_cells(arguments);
  if (arguments.flag("csv") || arguments.has("as"))
    throw Error(Code::BadArgument,
                formatted("{} is a form of cells", arguments.has("as") ? "as" : "csv"),
                "add --cells A1:D20");
  arguments.require({target_parameter(Usage::Required)});
  std::optional<TextSpan> range = text_range_in(arguments);
  if (!range && arguments.flag("full")) range = {0, std::string::npos};
  return [query = *target_in(arguments), range,
          as_markdown = arguments.flag("markdown")](Invocation& invocation) {
    Session& session = invocation.session;
    const ResolvedTarget target = look_at(session, query, {.reach = Reach::ScrolledAway});
    saw_name(session, target);
    const std::string command = "read @" + target.ref.text();
    if (as_markdown) {
      return Result::of(
          excerpt_of(markdown_of(rich_text_of(session, target, TextDetail::Structure)), range,
                     command + " --markdown"));
    }
    const Tree& tree = target.snapshot.tree();
    for (NodeIndex node = target.node; tree.is_within(node, target.node); ++node) {
      if (tree[node].unread == 0 || target.control().traits.has(Trait::Hypertext)) continue;
      session.notes.push_back(formatted(
          "{} rows that are not on screen were not read; --cells reaches them", tree[node].unread));
    }
    const std::optional<std::string> text = whole_text(session, target);
    if (text == "" && target.control().traits.has(Trait::FormulaWithoutText))
      session.notes.push_back(textless_formulas_note({target.control().name}));
    return Result::of(text ? excerpt_of(*text, range, command) : Excerpt{});
  };
}

}  // namespace

void add_read_commands(Table& table) {
  table.add(
      {.name = "read",
       .group = Group::See,
       .tool = "read",
       .read_only = true,
       .runs_in_daemon = true,
       .is_core = true,
       .returns = "Text",
       .mistaken_names = "text gettext get-text get_text cat",
       .needs = "target, or cells with window",
       .summary = "Print the text of a control or a document, or the cells of a grid",
       .details =
           "The text is the control's value, or else the text inside the control, or else its "
           "name. The middle of a long text is left out, and a password is never given. A document "
           "is given in reading order, through its links, tables and fields. With --cells, you can "
           "leave the target out if the window has one list or grid. Calc reveals a displayed "
           "number only when the cell is copied, so `--as shown` uses real input there.",
       .parameters = Parameters{target_parameter(Usage::Optional),
                                {.name = "cells",
                                 .help = "Cells of a list or grid (A1:D20), or rows (10:20)",
                                 .placeholder = "RANGE",
                                 .tracing = Tracing::Recorded},
                                flag("csv", "Give the cells as CSV"),
                                {.name = "as",
                                 .help = "Give each cell's displayed text, or its formula",
                                 .choices = {"shown", "formula"}},
                                flag("markdown", "Give a document as Markdown"),
                                flag("full", "Give a long text whole"),
                                {.name = "range",
                                 .help = "Only the characters A:B, from 0",
                                 .placeholder = "A:B",
                                 .tracing = Tracing::Recorded}} +
                     selector_parameters() + Parameters{hidden_from_mcp(headed_parameter())},
       .prepare = prepare_read});
}

}  // namespace deskhand
