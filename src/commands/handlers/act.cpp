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
  return whole_number("row", "A row of the target list, from 1", 1, last_row);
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
  command.returns = "Outcome";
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
  return {
      .name = "button", .help = "The pointer's button (default left)", .choices = button_names()};
}

Parameter modifiers_parameter() {
  return {.name = "modifiers",
          .help = "Keys to hold, as in Ctrl+Shift",
          .placeholder = "KEYS",
          .tracing = Tracing::Recorded,
          .mcp = McpListing::OutsideCore};
}

void add_scrolling(Table& table) {
  add_action(
      table, Verb::Scroll,
      {.tool = "act",
       .is_core = true,
       .summary = "Scroll a control, or the pane that holds it",
       .details =
           "By default this scrolls by pages, through accessibility. With a point, --notches, "
           "--modifiers or --headed it turns the real wheel, and a page is three notches.",
       .parameters = {
           {.name = "direction",
            .help = "The direction (default down)",
            .usage = Usage::Optional,
            .choices = direction_names()},
           whole_number("pages", "How many pages (default 1)", 1, 300),
           outside_core(whole_number("notches", "How many notches of the real wheel", 1, 1000)),
           modifiers_parameter()}});
  add_action(table, Verb::ScrollTo,
             {.tool = "act",
              .is_core = true,
              .summary = "Bring a control into view",
              .parameters = {row_parameter()}});
}

void add_pointing(Table& table) {
  add_action(
      table, Verb::Hover,
      {.tool = "input",
       .mistaken_names = "move mouse",
       .summary = "Move the real pointer onto a control or point",
       .details = "To see a tooltip, add a --hold of about a second.",
       .parameters = {seconds_parameter("hold", "Seconds to rest at the end point (default 0)")}});
  add_action(table, Verb::Drag,
             {.tool = "input",
              .summary = "Drag from one control or point to another",
              .details = "Both ends must be uncovered at the same time. If the drag is "
                         "interrupted, the button is released where the pointer is.",
              .parameters = {
                  {.name = "to",
                   .help = "The control or point where the drag ends",
                   .usage = Usage::Required,
                   .refers_to = Reference::Control,
                   .tracing = Tracing::Recorded},
                  button_parameter(),
                  modifiers_parameter(),
                  seconds_parameter("duration", "Seconds that the movement takes (default 0.3)"),
                  seconds_parameter("hold", "Seconds to rest at the end point (default 0)")}});
}

}  // namespace

void add_action_commands(Table& table) {
  add_action(
      table, Verb::Click,
      {.alias = "invoke",
       .tool = "click",
       .is_core = true,
       .mistaken_names = "press tap push doubleclick double-click dblclick rightclick right-click",
       .summary = "Press a control, or click a point",
       .details = "The first of invoke, select, toggle and expand that the control offers is used, "
                  "and neither the pointer nor the focus moves. Invoking a row opens it, as a "
                  "double click does; `select` only selects the row. With a point, --button, "
                  "--count, --modifiers or --headed, the real pointer is used.",
       .parameters = {button_parameter(),
                      whole_number("count", "How many clicks; 2 is a double click", 1, 100),
                      modifiers_parameter()}});
  add_action(
      table, Verb::Fill,
      {.alias = "settext",
       .tool = "fill",
       .is_core = true,
       .mistaken_names = "set write enter setvalue set-value set_value",
       .needs = "target, and text or secret",
       .summary = "Replace a field's text, or set a slider's or spinner's number",
       .details = "The value is read back. If the field cannot be set through accessibility, "
                  "deskhand focuses it and types. To end the edit, deskhand moves the focus out of "
                  "the field and back to where it was, if that disturbs nobody. Otherwise the "
                  "reply has `committed: false`. A number may have a decimal point, or the "
                  "program's own decimal comma. With --table, the target is the top left cell of a "
                  "block of up to 100,000 cells, and the block is read back.",
       .parameters = {
           {.name = "text",
            .help = "The new value",
            .usage = Usage::Optional,
            .from_file = true,
            .tracing = Tracing::IfFieldsArePlain},
           {.name = "secret",
            .help = "In place of text: the NAME of a DESKHAND_SECRET_NAME variable",
            .placeholder = "NAME",
            .tracing = Tracing::Recorded},
           flag("table",
                "The text is a block of cells (TSV, CSV or JSON) that starts at the target"),
           hidden_from_mcp(
               {.name = "separator",
                .help = "What separates the cells, if the text could be read in several ways",
                .choices = {"tab", "comma", "semicolon"}}),
           commit_parameter(),
           submit_parameter()}});
  add_action(table, Verb::Replace,
             {.tool = "replace",
              .summary = "Change a phrase in a field or document, and keep the formatting",
              .details = "Only the characters that differ are touched, so `replace e5 \"end.\" "
                         "\"end. More.\"` inserts a sentence. Case matters. Several occurrences "
                         "are `ambiguous`. The text is read back.",
              .parameters = {{.name = "old",
                              .help = "The phrase that is there now",
                              .usage = Usage::Required,
                              .tracing = Tracing::IfFieldsArePlain},
                             {.name = "new",
                              .help = "The phrase to put in its place",
                              .usage = Usage::Required,
                              .from_file = true,
                              .tracing = Tracing::IfFieldsArePlain},
                             occurrence_parameter(),
                             flag("every", "Replace every occurrence")}});
  add_action(table, Verb::Do,
             {.tool = "act",
              .summary = "Run one of a control's own named actions",
              .details = "`get TARGET native-actions` lists a control's actions.",
              .parameters = {{.name = "name",
                              .help = "The control's action, such as increment",
                              .usage = Usage::Required,
                              .tracing = Tracing::Recorded}}});
  add_action(table, Verb::Clear,
             {.tool = "act",
              .is_core = true,
              .summary = "Empty a field",
              .parameters = {commit_parameter()}});
  add_action(table, Verb::Focus,
             {.tool = "act",
              .is_core = true,
              .summary = "Give a control the keyboard focus",
              .details = "This brings its window to the front."});
  add_action(table, Verb::Toggle, {.tool = "act", .summary = "Flip a check box or switch"});
  add_action(table, Verb::Check,
             {.tool = "act",
              .is_core = true,
              .summary = "Switch a check box, switch or radio button on",
              .details = "A control that is already checked is left alone."});
  add_action(table, Verb::Uncheck,
             {.tool = "act",
              .is_core = true,
              .summary = "Switch a check box or switch off",
              .details = "A control that is already unchecked is left alone."});
  add_action(
      table, Verb::Expand,
      {.tool = "act",
       .is_core = true,
       .summary = "Open a tree item, menu or drop-down list",
       .parameters = {hidden_from_mcp(flag("toggle", "Close the control if it is already open"))}});
  add_action(
      table, Verb::Collapse,
      {.tool = "act", .is_core = true, .summary = "Close a tree item, menu or drop-down list"});
  add_action(
      table, Verb::Select,
      {.tool = "act",
       .is_core = true,
       .summary = "Select an item, an option, a part of a text, or cells",
       .details =
           "An option is inside a combo box, a list or a set of tabs. Selecting an item deselects "
           "the other items, unless --add is given. The target cell:B2:D9 is a range of cells.",
       .parameters = {{.name = "option",
                       .help = "The name of an option or item inside the target",
                       .usage = Usage::Optional,
                       .tracing = Tracing::Recorded},
                      row_parameter(),
                      flag("add", "Keep the other items selected"),
                      flag("remove", "Deselect the item"),
                      {.name = "text",
                       .help = "A phrase in the target's text",
                       .placeholder = "PHRASE",
                       .tracing = Tracing::IfFieldsArePlain},
                      occurrence_parameter(),
                      {.name = "range",
                       .help = "Characters A:B, from 0; A:A places the caret",
                       .placeholder = "A:B",
                       .tracing = Tracing::Recorded,
                       .mcp = McpListing::OutsideCore}}});
  add_scrolling(table);
  add_action(
      table, Verb::Type,
      {.tool = "type",
       .is_core = true,
       .mistaken_names = "write",
       .summary = "Type text with the real keyboard, into the target or else where the focus is",
       .details = "The text goes to the target, or else to the window, or else to whatever has the "
                  "focus. It never goes to the caller's own terminal. Typing stops if the window "
                  "loses the focus, and the command fails if the text does not arrive in a field.",
       .parameters = {
           {.name = "text",
            .help = "The text, taken literally; a line break presses Enter",
            .usage = Usage::Required,
            .from_file = true,
            .tracing = Tracing::IfFieldsArePlain},
           submit_parameter(),
           hidden_from_mcp(flag(
               "trim", "Leave out a final line break in a one-line field; --file implies it"))}});
  add_action(
      table, Verb::Keys,
      {.tool = "key",
       .is_core = true,
       .mistaken_names = "press keypress hotkey shortcut sendkeys send-keys send_keys",
       .summary = "Press keys and shortcuts, in the target or else where the focus is",
       .details =
           "The keys go where `type` sends its text. A shortcut joins Ctrl, Alt, Shift or Super to "
           "one key. Cmd is Super and Option is Alt. Mod is Cmd on macOS, and Ctrl elsewhere. A "
           "key is any character, F1 to F24, or one of Enter, Tab, Escape, Space, Backspace, "
           "Delete, Insert, Left, Right, Up, Down, Home, End, PageUp, PageDown, CapsLock, NumLock, "
           "ScrollLock, PrintScreen, Pause, ContextMenu, Plus, Minus, LeftBrace, RightBrace, "
           "Media_Next, Media_Prev, Media_Play_Pause, Media_Stop, Volume_Up, Volume_Down and "
           "Volume_Mute. An argument with a brace is read as in `{Ctrl}a{Tab 3}{Shift}(abc)`: a "
           "modifier holds for the next key or group.",
       .parameters = {{.name = "keys",
                       .type = ValueType::TextList,
                       .help = "The keys in order, such as Ctrl+A, Enter, Tab, F5 or Down",
                       .usage = Usage::Required,
                       .tracing = Tracing::IfKeysAreHarmless}}});
  add_pointing(table);
}

}  // namespace deskhand
