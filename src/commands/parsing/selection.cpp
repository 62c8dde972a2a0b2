#include "commands/parsing/selection.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/table/common_parameters.hpp"
#include "commands/table/edit_parameters.hpp"

namespace deskhand {
namespace {

std::optional<CellRange> range_of_target(const Arguments& arguments) {
  const Target target = parse_target(*arguments.text("target"));
  const auto* selector = std::get_if<Selector>(&target);
  if (selector == nullptr || selector->kind != Selector::Kind::Cell || parse_cell(selector->text))
    return std::nullopt;
  return parse_cell_range(selector->text);
}

SelectMode mode_in(const Arguments& arguments) {
  if (arguments.flag("add") && arguments.flag("remove"))
    throw Error(Code::BadArgument, "add and remove contradict each other", "give one of them");
  if (arguments.flag("add")) return SelectMode::Add;
  return arguments.flag("remove") ? SelectMode::Remove : SelectMode::Only;
}

}  // namespace

std::optional<std::int32_t> row_in(const Arguments& arguments) {
  const std::optional<int> number = arguments.integer("row");
  return number ? std::optional(*number - 1) : std::nullopt;
}

action::Phrase phrase_in(const Arguments& arguments, std::string_view name) {
  action::Phrase phrase{.text = *arguments.text(name), .every = arguments.flag("every")};
  if (const std::optional<std::size_t> number = arguments.count("occurrence"))
    phrase.occurrence = *number - 1;
  if (phrase.text.empty()) {
    throw Error(Code::BadArgument, formatted("{} is empty", name),
                "give words that the text has; `fill` writes into an empty field");
  }
  if (phrase.every && phrase.occurrence)
    throw Error(Code::BadArgument, "occurrence and every contradict each other",
                "give one of them");
  return phrase;
}

action::Any selection_in(const Arguments& arguments) {
  const std::optional<CellRange> cells = range_of_target(arguments);
  std::vector<std::string> given;
  for (const char* name : {"option", "row", "text", "range"}) {
    if (arguments.has(name)) given.emplace_back(name);
  }
  if (cells) given.emplace_back("a range of cells");
  if (given.size() > 1)
    throw Error(Code::BadArgument, join(given, " and ") + " each say what to select",
                "give one of them");
  if (arguments.has("occurrence") && !arguments.has("text"))
    throw Error(Code::BadArgument, "occurrence counts the occurrences of a phrase", "add --text");
  const SelectMode mode = mode_in(arguments);
  if (const std::optional<std::int32_t> row = row_in(arguments))
    return action::SelectRow{*row, mode};
  if (arguments.has("option")) return action::SelectOption{*arguments.text("option"), mode};
  if (given.empty()) return action::Select{mode};
  if (mode != SelectMode::Only)
    throw Error(Code::BadArgument, "add and remove take one item, and no text or range",
                "leave them out");
  if (cells) return action::SelectCells{*cells};
  if (const std::optional<TextSpan> span = text_range_in(arguments))
    return action::SelectText{*span};
  return action::SelectText{phrase_in(arguments, "text")};
}

Arguments with_first_cell(Arguments arguments) {
  if (const std::optional<CellRange> range = range_of_target(arguments)) {
    arguments.set(target_parameter(Usage::Required),
                  "cell:" + address_of(range->rows.begin, range->columns.value_or(Span{}).begin));
  }
  return arguments;
}

}  // namespace deskhand
