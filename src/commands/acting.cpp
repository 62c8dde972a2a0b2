// The commands that act on a control, and type and key.
#include "commands/common_parameters.hpp"
#include "commands/groups.hpp"
#include "commands/shapes.hpp"

namespace deskhand {
namespace {

std::vector<Chord> keys_in(Verb verb, const Arguments& arguments) {
  if (verb == Verb::Keys) return parse_keys(arguments.list("keys"));
  if (verb != Verb::Type) return {};
  std::vector<Chord> keys = keystrokes_for(arguments.text("text").value_or(""));
  if (arguments.flag("submit")) keys.push_back({{}, NamedKey::Enter});
  if (keys.empty())
    throw Error(Code::BadArgument, "there is no text to type", "`clear` empties a field");
  return keys;
}

Task prepare_action(Verb verb, const Arguments& arguments) {
  const ActionRequest request{.verb = verb,
                              .target = target_in(arguments),
                              .window = window_in(arguments),
                              .text = arguments.text(verb == Verb::Select ? "option" : "text"),
                              .keys = keys_in(verb, arguments),
                              .budget = budget_in(arguments)};
  return [request, report = report_in(arguments)](Invocation& invocation) {
    ActionRequest complete = request;
    complete.report = report.value_or(invocation.report);
    return Result::of(act(invocation.session, complete));
  };
}

/// Completes a command whose own parameters are declared.
void add_action(Table& table, Verb verb, Command command) {
  const bool takes_keys = verb == Verb::Type || verb == Verb::Keys;
  command.name = name_of(verb);
  command.group = takes_keys ? "Real input" : "Act";
  const Parameters target{target_parameter(takes_keys ? Usage::Option : Usage::Required)};
  command.parameters = target + command.parameters + selector_parameters() + manner_parameters() +
                       Parameters{budget_parameter()};
  command.prepare = [verb](const Arguments& arguments, const Table&) {
    return prepare_action(verb, arguments);
  };
  table.add(std::move(command));
}

}  // namespace

void add_acting_commands(Table& table) {
  add_action(
      table, Verb::Click,
      {.alias = "invoke",
       .tool = "click",
       .summary = "Press a control, without moving the pointer or the focus",
       .details =
           "Uses the first that the control offers of invoke, select, toggle and expand. "
           "To invoke a row is to open it, as a double click does; `select` only selects it."});
  add_action(
      table, Verb::Fill,
      {.alias = "settext",
       .tool = "fill",
       .summary = "Replace a field's text, or set a slider's or spinner's number",
       .details =
           "The value is read back. A field that has no value interface is focused and typed into.",
       .parameters = {{.name = "text",
                       .help = "The new value",
                       .usage = Usage::Required,
                       .from_file = true}}});
  add_action(table, Verb::Clear, {.tool = "act", .summary = "Empty a field"});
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
             {.tool = "act", .summary = "Open a tree item, menu or drop-down list"});
  add_action(table, Verb::Collapse, {.tool = "act", .summary = "Close what expand opens"});
  add_action(table, Verb::Select,
             {.tool = "act",
              .summary = "Select an item, or an option of a combo box, list or set of tabs",
              .parameters = {{.name = "option",
                              .help = "For select: the name of an option inside the target",
                              .usage = Usage::Optional}}});
  add_action(
      table, Verb::Type,
      {.tool = "type",
       .summary = "Type text with the real keyboard",
       .details = "Goes to the target, else the window, else whatever has the focus; never to the "
                  "caller's own terminal. Stops if the window loses the focus.",
       .parameters = {{.name = "text",
                       .help = "Taken literally; a line break is Enter",
                       .usage = Usage::Required,
                       .from_file = true},
                      flag("submit", "Press Enter afterwards")}});
  add_action(
      table, Verb::Keys,
      {.tool = "key",
       .summary = "Press keys and chords with the real keyboard",
       .details =
           "Goes where `type` would. A chord joins Ctrl, Alt, Shift or Super to one key. A key "
           "is any character, F1 to F24, or one of Enter, Tab, Escape, Space, Backspace, "
           "Delete, Insert, Left, Right, Up, Down, Home, End, PageUp, PageDown, CapsLock, "
           "NumLock, ScrollLock, PrintScreen, Pause, ContextMenu, Plus, Minus, LeftBrace, "
           "RightBrace, Media_Next, Media_Prev, Media_Play_Pause, Media_Stop, Volume_Up, "
           "Volume_Down and Volume_Mute. An argument with a brace is read as in "
           "`{Ctrl}a{Tab 3}{Shift}(abc)`: a modifier holds for the next key or group.",
       .parameters = {{.name = "keys",
                       .type = ValueType::TextList,
                       .help = "In order, such as Ctrl+A and Enter",
                       .usage = Usage::Required}}});
}

}  // namespace deskhand
