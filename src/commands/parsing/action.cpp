#include "commands/parsing/action.hpp"

#include "base/text.hpp"
#include "commands/parsing/cell_block.hpp"
#include "commands/parsing/selection.hpp"
#include "commands/table/common_parameters.hpp"
#include "commands/table/edit_parameters.hpp"
#include "platform/conventions.hpp"

namespace deskhand {
namespace {

action::Type typing_in(const Arguments& arguments) {
  action::Type type{keystrokes_for(arguments.text("text").value_or(""))};
  const Chord enter{{}, NamedKey::Enter};
  const bool has_file_break =
      arguments.flag("trim") && !type.keys.empty() && type.keys.back() == enter;
  if (!arguments.flag("submit")) {
    type.ends_with_file_break = has_file_break;
  } else if (!has_file_break) {
    type.keys.push_back(enter);
  }
  if (type.keys.empty())
    throw Error(Code::BadArgument, "there is no text to type", "`clear` empties a field");
  return type;
}

constexpr int usual_notches = 3;

Gesture gesture_in(const Arguments& arguments) {
  Gesture gesture{
      .button = choice_in<Button>(arguments, "button", button_names()).value_or(Button::Left),
      .count = arguments.integer("count").value_or(1)};
  if (const std::optional<std::string> held = arguments.text("modifiers"))
    gesture.modifiers = parse_modifiers(*held, shortcut_modifier());
  gesture.duration = seconds(arguments, "duration").value_or(gesture.duration);
  gesture.hold = seconds(arguments, "hold").value_or(gesture.hold);
  return gesture;
}

ScrollBy scroll_amount_in(const Arguments& arguments) {
  if (arguments.has("pages") && arguments.has("notches"))
    throw Error(Code::BadArgument, "pages and notches each say how far", "give one of them");
  const std::string direction = arguments.text("direction").value_or("down");
  if (direction == "top" || direction == "bottom")
    return {direction == "top" ? Direction::Up : Direction::Down, 0};
  return {choice_in<Direction>(arguments, "direction", direction_names()).value_or(Direction::Down),
          arguments.integer("pages").value_or(1)};
}

action::Scroll scroll_in(const Arguments& arguments) {
  Gesture wheel = gesture_in(arguments);
  wheel.count =
      arguments.integer("notches").value_or(usual_notches * arguments.integer("pages").value_or(1));
  return {.amount = scroll_amount_in(arguments),
          .wheel = wheel,
          .by_wheel = arguments.has("notches") || arguments.has("modifiers")};
}

TargetQuery end_of_drag(const Arguments& arguments) {
  TargetQuery query{.target = parse_target(*arguments.text("to"))};
  if (std::holds_alternative<Selector>(query.target)) query.window = window_in(arguments);
  validate(query, Points::Allowed);
  return query;
}

action::FillBlock block_in(const Arguments& arguments) {
  if (arguments.has("secret") || arguments.flag("submit"))
    throw Error(Code::BadArgument, "secret and submit are for one field, and not for a table",
                "leave them out");
  std::optional<char> separator;
  for (const auto& [name, character] :
       {std::pair{"tab", '\t'}, {"comma", ','}, {"semicolon", ';'}}) {
    if (arguments.text("separator") == name) separator = character;
  }
  return {parse_cell_block(*arguments.text("text"), separator)};
}

action::Any fill_in(const Arguments& arguments) {
  if (arguments.has("text") == arguments.has("secret")) {
    throw Error(
        Code::BadArgument,
        arguments.has("text") ? "text and secret each say what to fill in" : "text is missing",
        "give the new value, or the name of a secret");
  }
  if (arguments.has("separator") && !arguments.flag("table"))
    throw Error(Code::BadArgument, "separator describes a table", "add --table");
  if (arguments.flag("table")) return block_in(arguments);
  if (arguments.has("secret"))
    return action::FillSecret{*arguments.text("secret"), edit_end_in(arguments)};
  return action::Fill{*arguments.text("text"), edit_end_in(arguments)};
}

action::Replace replacement_in(const Arguments& arguments) {
  return {phrase_in(arguments, "old"), *arguments.text("new")};
}

}  // namespace

std::vector<std::string> direction_names() {
  return {"up", "down", "left", "right", "top", "bottom"};
}

action::Any action_in(Verb verb, const Arguments& arguments) {
  switch (verb) {
    case Verb::Click: return action::Click{gesture_in(arguments)};
    case Verb::Hover: return action::Hover{gesture_in(arguments)};
    case Verb::Drag: return action::Drag{end_of_drag(arguments), gesture_in(arguments)};
    case Verb::Fill: return fill_in(arguments);
    case Verb::Clear: return action::Clear{edit_end_in(arguments)};
    case Verb::Focus: return action::Focus{};
    case Verb::Toggle: return action::Toggle{};
    case Verb::Check: return action::Check{};
    case Verb::Uncheck: return action::Uncheck{};
    case Verb::Expand: return action::Expand{arguments.flag("toggle")};
    case Verb::Collapse: return action::Collapse{};
    case Verb::Select: return selection_in(arguments);
    case Verb::Scroll: return scroll_in(arguments);
    case Verb::ScrollTo:
      if (const std::optional<std::int32_t> row = row_in(arguments))
        return action::ScrollToRow{*row};
      return action::ScrollTo{};
    case Verb::Type: return typing_in(arguments);
    case Verb::Keys: return action::Keys{parse_keys(arguments.list("keys"), shortcut_modifier())};
    case Verb::Replace: return replacement_in(arguments);
    case Verb::Do: return action::Do{lower_case(*arguments.text("name"))};
    case Verb::Close:
    case Verb::Input: break;
  }
  throw Error(Code::Internal, "this action is declared with another command");
}

}  // namespace deskhand
