// Declares FlaUI-MCP's twelve tools, and the form of their refusals.

#include <memory>

#include "base/format.hpp"
#include "compat/dialects.hpp"
#include "compat/flaui/call.hpp"

namespace deskhand {
namespace {

std::string flaui_refusal(const Error& error) {
  constexpr std::string_view missing = " is missing";
  const std::string_view message = error.what();
  if (message.ends_with(missing))
    return formatted("Missing required argument: {}",
                     message.substr(0, message.size() - missing.size()));
  return error.code == Code::NotFound ? std::string(message) : "Error: " + translate_message(error);
}

}  // namespace

void add_flaui_tools(Table& table) {
  table.dialect = {"flaui", flaui_refusal};
  const auto refs = std::make_shared<FlauiRefs>();
  const auto add = [&](FlauiCall::Tool tool, std::string_view failure, const Command& command) {
    add_tool(table, command,
             [=, name = command.tool](Invocation& invocation, const Arguments& arguments) {
               return FlauiCall(*refs, invocation, arguments).run(tool, name, failure);
             });
  };
  const Parameter handle{.name = "handle", .help = "A window's handle, such as w1"};
  const Parameter ref{.name = "ref", .help = "A ref from the latest snapshot, such as w1e5"};
  add(&FlauiCall::launch, "Failed to launch {}: ",
      {.tool = "windows_launch",
       .summary = "Start a program, and get its window's handle",
       .parameters = {required({.name = "app", .help = "Its name or path"}),
                      {.name = "args", .type = ValueType::TextList}}});
  add(&FlauiCall::snapshot, "Failed to capture snapshot: ",
      {.tool = "windows_snapshot",
       .read_only = true,
       .summary = "Get a window's accessibility tree, with refs",
       .details = "With no handle, the focused window's.",
       .parameters = {handle}});
  add(&FlauiCall::click, "Failed to click {}: ",
      {.tool = "windows_click",
       .summary = "Click an element",
       .parameters = {required(ref),
                      {.name = "button", .choices = {"left", "right", "middle"}},
                      flag("doubleClick", "")}});
  add(&FlauiCall::type, "Failed to type: ",
      {.tool = "windows_type",
       .summary = "Type into an element, or into what has the focus",
       .parameters = {ref, required({.name = "text"}), flag("submit", "Press Enter afterwards")}});
  add(&FlauiCall::fill, "Failed to fill {}: ",
      {.tool = "windows_fill",
       .summary = "Replace a field's text",
       .parameters = {required(ref), required({.name = "value"})}});
  add(&FlauiCall::get_text, "Failed to get text from {}: ",
      {.tool = "windows_get_text",
       .read_only = true,
       .summary = "Get an element's text",
       .parameters = {required(ref)}});
  add(&FlauiCall::send_keys, "Failed to send keys: ",
      {.tool = "windows_send_keys",
       .summary = "Press one chord, or several keys in turn",
       .parameters = {ref,
                      {.name = "chord", .help = "Such as Ctrl+A"},
                      {.name = "keys",
                       .type = ValueType::TextList,
                       .help = "Keys or chords, in place of chord"}}});
  add(&FlauiCall::screenshot, "Failed to capture screenshot: ",
      {.tool = "windows_screenshot",
       .read_only = true,
       .summary = "Take a picture of a window, an element or the screen",
       .parameters = {handle,
                      ref,
                      flag("fullScreen", ""),
                      flag("background", "A covered window is never raised, with or without this"),
                      {.name = "savePath", .help = "An absolute path that ends in .png"},
                      overwrite_parameter()}});
  add(&FlauiCall::list_windows, "Failed to list windows: ",
      {.tool = "windows_list_windows",
       .read_only = true,
       .summary = "List the windows, with handles"});
  add(&FlauiCall::focus, "Failed to focus window: ",
      {.tool = "windows_focus",
       .summary = "Bring a window to the front",
       .parameters = {handle, {.name = "title", .help = "Part of its title, in place of handle"}}});
  add(&FlauiCall::close, "Failed to close window: ",
      {.tool = "windows_close", .summary = "Close a window", .parameters = {required(handle)}});
  add(&FlauiCall::batch, "Error: ",
      {.tool = "windows_batch",
       .summary = "Run several actions in one call",
       .parameters = {
           required({.name = "actions",
                     .type = ValueType::JsonArray,
                     .help = "Each has an action: click with ref; type with text and perhaps ref; "
                             "fill with ref and value; wait with ms; snapshot with handle",
                     .item_properties = R"({"action": {"type": "string"}})"}),
           flag("stopOnError", "Stop at the first failure (true)")}});
}

}  // namespace deskhand
