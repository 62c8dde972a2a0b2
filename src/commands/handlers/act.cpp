// Declares the commands that act on one control or point, and also `type` and `key`.
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"
#include "commands/parsing/action.hpp"
#include "commands/parsing/selection.hpp"
#include "commands/table/common_parameters.hpp"
#include "commands/table/edit_parameters.hpp"

namespace deskhand {
namespace {

constexpr Flags<Verb> pointing_verbs{Verb::Click, Verb::Hover, Verb::Drag, Verb::Scroll};

Parameter occurrence_parameter() {
  return whole_number("occurrence", "Which occurrence of the phrase, from 1", 1, 1e9);
}

Parameter row_parameter() {
  return whole_number("row", "That row of the target's list, from 1", 1, last_row);
}

/// Returns the time that is added to the deadline: what the caller asked the pointer to spend, or
/// the time for a block's cells.
Duration extra_time(const action::Any& wanted) {
  if (const auto* fill = std::get_if<action::FillBlock>(&wanted))
    return Duration{1000} * std::ssize(fill->block) * std::ssize(fill->block.front());
  if (const auto* drag = std::get_if<action::Drag>(&wanted))
    return drag->gesture.duration + drag->gesture.hold;
  const auto* hover = std::get_if<action::Hover>(&wanted);
  return hover != nullptr ? hover->gesture.hold : Duration{0};
}

Task prepare_action(Verb verb, const Arguments& arguments) {
  const ActionRequest request{
      .action = action_in(verb, arguments),
      .target = target_in(verb == Verb::Select ? with_first_cell(arguments) : arguments, "target",
                          pointing_verbs.has(verb) ? Points::Allowed : Points::Refused),
      .window = window_in(arguments),
      .budget = budget_in(arguments)};
  return [request, report = report_in(arguments)](Invocation& invocation) {
    ActionRequest complete = request;
    complete.report = report.value_or(invocation.report);
    invocation.allow(extra_time(request.action));
    return Result::of(act(invocation.session, complete));
  };
}

/// Adds the name, the target and the shared parameters to a declaration, and adds it to the table.
void add_action(Table& table, Verb verb, Command command) {
  const bool takes_keys = verb == Verb::Type || verb == Verb::Keys;
  command.name = name_of(verb);
  const bool is_real_input = takes_keys || verb == Verb::Hover || verb == Verb::Drag;
  command.group = is_real_input ? Group::RealInput : Group::Act;
  command.runs_in_daemon = true;
  // An action seldom needs a budget, real input seldom needs a selector, and keys are always real.
  Parameters shared =
      selector_parameters() + action_parameters() + Parameters{hidden_from_mcp(budget_parameter())};
  if (is_real_input) shared = hidden_from_mcp(shared, {"in", "nth", "timeout", "quiet"});
  if (takes_keys) shared = hidden_from_mcp(shared, {"headed"});
  const Parameters target{pointing_verbs.has(verb)
                              ? point_parameter(Usage::Required)
                              : target_parameter(takes_keys ? Usage::Option : Usage::Required)};
  command.parameters = target + command.parameters + shared;
  command.prepare = [verb](const Arguments& arguments, const Table&) {
    return prepare_action(verb, arguments);
  };
  table.add(std::move(command));
}

Parameter button_parameter() {
  return {.name = "button", .help = "The pointer's button", .choices = button_names()};
}

Parameter modifiers_parameter() {
  return {.name = "modifiers",
          .help = "Keys to hold, as in Ctrl+Shift",
          .placeholder = "KEYS",
          .tracing = Tracing::Recorded};
}

void add_scrolling(Table& table) {
  add_action(table, Verb::Scroll,
             {.tool = "act",
              .summary = "Scroll a control, or what it is in",
              .details = "Through accessibility, by pages. A point, --notches, --modifiers or "
                         "--headed turns the real wheel instead, three notches for a page.",
              .parameters = {{.name = "direction",
                              .help = "For scroll (down)",
                              .usage = Usage::Optional,
                              .choices = direction_names()},
                             self_evident(whole_number("pages", "How far (1)", 1, 300)),
                             whole_number("notches", "How far, with the real wheel", 1, 1000),
                             modifiers_parameter()}});
  add_action(
      table, Verb::ScrollTo,
      {.tool = "act", .summary = "Bring a control into view", .parameters = {row_parameter()}});
}

void add_pointing(Table& table) {
  add_action(table, Verb::Hover,
             {.tool = "input",
              .summary = "Move the real pointer onto a control or point",
              .details = "A tooltip takes a --hold of about a second.",
              .parameters = {seconds_parameter("hold", "Seconds to rest there at the end (0)")}});
  add_action(table, Verb::Drag,
             {.tool = "input",
              .summary = "Drag from one control or point to another",
              .details = "Both ends must be uncovered at once. If it is interrupted, the button is "
                         "released where the pointer is.",
              .parameters = {{.name = "to",
                              .help = "Where the drag ends",
                              .usage = Usage::Required,
                              .refers_to = Reference::Control,
                              .tracing = Tracing::Recorded},
                             button_parameter(),
                             modifiers_parameter(),
                             seconds_parameter("duration", "Seconds on the way (0.3)"),
                             seconds_parameter("hold", "Seconds to rest there at the end (0)")}});
}

}  // namespace

void add_action_commands(Table& table) {
  add_action(
      table, Verb::Click,
      {.alias = "invoke",
       .tool = "click",
       .summary = "Press a control, or click a point",
       .details = "Uses the first that the control offers of invoke, select, toggle and expand, "
                  "and moves neither the pointer nor the focus. "
                  "To invoke a row is to open it, as a double click does; `select` only selects "
                  "it. A point, --button, --count, --modifiers or --headed uses the real pointer.",
       .parameters = {button_parameter(), whole_number("count", "2 for a double click", 1, 100),
                      modifiers_parameter()}});
  add_action(
      table, Verb::Fill,
      {.alias = "settext",
       .tool = "fill",
       .summary = "Replace a field's text, or set a slider's or spinner's number",
       .details =
           "The value is read back. A field that has no value interface is focused and typed into. "
           "The edit is ended by moving the focus out of the field and back to where it was, if "
           "that disturbs nobody. "
           "Otherwise the reply has `committed: false`. A number may have a decimal point or the "
           "program's own decimal comma. With --table, the target is the top left cell of a block "
           "of up to 100,000 cells, which is read back.",
       .parameters = {
           {.name = "text",
            .help = "The new value",
            .usage = Usage::Optional,
            .from_file = true,
            .tracing = Tracing::IfFieldsArePlain},
           {.name = "secret",
            .help = "The name of one of the owner's, in place of text",
            .placeholder = "NAME",
            .tracing = Tracing::Recorded},
           flag("table", "The text is rows of cells (TSV, CSV or JSON), from the target cell on"),
           hidden_from_mcp({.name = "separator",
                            .help = "Of the table's cells, if the text leaves that open",
                            .choices = {"tab", "comma", "semicolon"}}),
           commit_parameter(),
           submit_parameter()}});
  add_action(table, Verb::Replace,
             {.tool = "replace",
              .summary = "Change a phrase in a field or document, and keep all formatting",
              .details = "Only the characters that differ are touched, so `replace e5 \"end.\" "
                         "\"end. More.\"` inserts a sentence. Case matters. "
                         "Several occurrences are `ambiguous`. The text is read back.",
              .parameters = {{.name = "old",
                              .help = "The phrase that is there",
                              .usage = Usage::Required,
                              .tracing = Tracing::IfFieldsArePlain},
                             {.name = "new",
                              .help = "What it becomes",
                              .usage = Usage::Required,
                              .from_file = true,
                              .tracing = Tracing::IfFieldsArePlain},
                             occurrence_parameter(),
                             self_evident(flag("every", "Replace every occurrence"))}});
  add_action(table, Verb::Do,
             {.tool = "act",
              .summary = "Run one of a control's own named actions",
              .details = "`get TARGET native-actions` lists them.",
              .parameters = {{.name = "name",
                              .help = "For do: the action, such as increment",
                              .usage = Usage::Required,
                              .tracing = Tracing::Recorded}}});
  add_action(
      table, Verb::Clear,
      {.tool = "act",
       .tool_description = "Work a control through accessibility. select takes an option's name.",
       .summary = "Empty a field",
       .parameters = {commit_parameter()}});
  add_action(table, Verb::Focus,
             {.tool = "act",
              .summary = "Give a control the keyboard focus",
              .details = "This brings its window to the front."});
  add_action(table, Verb::Toggle, {.tool = "act", .summary = "Flip a check box or switch"});
  add_action(table, Verb::Check,
             {.tool = "act", .summary = "Check a control, unless it is checked"});
  add_action(table, Verb::Uncheck,
             {.tool = "act", .summary = "Uncheck a control, unless it is unchecked"});
  add_action(table, Verb::Expand,
             {.tool = "act",
              .summary = "Open a tree item, menu or drop-down list",
              .parameters = {hidden_from_mcp(flag("toggle", "If it is open, close it"))}});
  add_action(table, Verb::Collapse, {.tool = "act", .summary = "Close what expand opens"});
  add_action(
      table, Verb::Select,
      {.tool = "act",
       .summary = "Select an item, an option, a part of a text, or cells",
       .details =
           "An option is inside a combo box, a list or a set of tabs. Selecting an item deselects "
           "the other items, unless --add is given. The target cell:B2:D9 is a range of cells.",
       .parameters = {{.name = "option",
                       .help = "For select: the name of an option inside the target",
                       .usage = Usage::Optional,
                       .tracing = Tracing::Recorded},
                      row_parameter(),
                      flag("add", "For select: keep the other items selected"),
                      flag("remove", "For select: deselect the item"),
                      {.name = "text",
                       .help = "For select: a phrase in the target's text",
                       .placeholder = "PHRASE",
                       .tracing = Tracing::IfFieldsArePlain},
                      occurrence_parameter(),
                      {.name = "range",
                       .help = "For select: characters A:B, from 0; A:A places the caret",
                       .placeholder = "A:B",
                       .tracing = Tracing::Recorded}}});
  add_scrolling(table);
  add_action(
      table, Verb::Type,
      {.tool = "type",
       .summary = "Type text with the real keyboard",
       .details = "Goes to the target, else the window, else whatever has the focus; never to the "
                  "caller's own terminal. Stops if the window loses the focus, and fails if the "
                  "text does not arrive in a field.",
       .parameters = {
           {.name = "text",
            .help = "Taken literally; a line break is Enter",
            .usage = Usage::Required,
            .from_file = true,
            .tracing = Tracing::IfFieldsArePlain},
           submit_parameter(),
           hidden_from_mcp(flag(
               "trim", "Leave out a final line break in a one-line field; --file implies it"))}});
  add_action(
      table, Verb::Keys,
      {.tool = "key",
       .summary = "Press keys and chords with the real keyboard",
       .details = "Goes where `type` would. A chord joins Ctrl, Alt, Shift or Super to one key. "
                  "Cmd is Super and Option is Alt. Mod is Cmd on macOS, and Ctrl elsewhere. A key "
                  "is any character, F1 to F24, or one of Enter, Tab, Escape, Space, Backspace, "
                  "Delete, Insert, Left, Right, Up, Down, Home, End, PageUp, PageDown, CapsLock, "
                  "NumLock, ScrollLock, PrintScreen, Pause, ContextMenu, Plus, Minus, LeftBrace, "
                  "RightBrace, Media_Next, Media_Prev, Media_Play_Pause, Media_Stop, Volume_Up, "
                  "Volume_Down and Volume_Mute. An argument with a brace is read as in "
                  "`{Ctrl}a{Tab 3}{Shift}(abc)`: a modifier holds for the next key or group.",
       .parameters = {{.name = "keys",
                       .type = ValueType::TextList,
                       .help = "In order, such as Ctrl+A and Enter",
                       .usage = Usage::Required,
                       .tracing = Tracing::IfKeysAreHarmless}}});
  add_pointing(table);
}

}  // namespace deskhand
