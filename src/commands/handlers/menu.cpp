// Declares `menu`, which lists or runs the commands of a menu bar.

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/act/menus.hpp"
#include "view/menus.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

struct ListedMenu {
  MenuListing listing;
};

/// A shortcut is untrusted text from the program. It is quoted unless it cannot be mistaken for
/// another part of the line.
std::string shown_shortcut(const std::string& keys) {
  const bool is_plain =
      std::ranges::all_of(keys, [](char c) { return c > ' ' && c <= '~' && c != '"' && c != '['; });
  return is_plain ? keys : quote(keys);
}

std::string as_text(const ListedMenu& listed) {
  const MenuListing& listing = listed.listing;
  std::string text = formatted("window: {}\n", window_line(listing.window));
  for (const MenuCommand& command : listing.commands) {
    text += std::string(2 * (command.path.size() - listing.given - 1), ' ') +
            quote(command.path.back());
    if (command.opens_menu) text += " >";
    if (!command.shortcut.empty()) text += " " + shown_shortcut(command.shortcut);
    for (const std::string& state : names_of(command.states)) text += " [" + state + "]";
    text += '\n';
  }
  if (listing.omitted > 0)
    text += formatted("… {} more: `menu PATH` lists one menu\n", listing.omitted);
  return text;
}

void write_json(const ListedMenu& listed, Json& json) {
  json["window"] = json_of(listed.listing.window);
  Json& commands = json["commands"] = Json::array();
  for (const MenuCommand& command : listed.listing.commands) {
    commands.push_back({{"path", join(command.path, " > ")},
                        {"name", command.path.back()},
                        {"states", names_of(command.states)},
                        {"submenu", command.opens_menu}});
    if (!command.shortcut.empty()) commands.back()["shortcut"] = command.shortcut;
  }
  json["omitted"] = listed.listing.omitted;
}

Task prepare_menu(const Arguments& arguments, const Table& /*table*/) {
  MenuRequest request{.window = window_in(arguments), .budget = budget_in(arguments)};
  if (const std::optional<std::string> path = arguments.text("path")) {
    request.path = parse_menu_path(*path);
    if (!request.window)
      throw Error(Code::BadArgument, "a menu path needs a window",
                  "add --window; `windows` lists the windows");
  }
  return [request, report = report_in(arguments)](Invocation& invocation) {
    MenuRequest complete = request;
    complete.report = report.value_or(invocation.report);
    auto reply = use_menu(invocation.session, complete);
    if (auto* outcome = std::get_if<Outcome>(&reply)) return Result::of(std::move(*outcome));
    return Result::of(ListedMenu{std::get<MenuListing>(std::move(reply))});
  };
}

}  // namespace

void add_menu_command(Table& table) {
  table.add(
      {.name = "menu",
       .group = Group::Act,
       .tool = "menu",
       .runs_in_daemon = true,
       .subject = Subject::WindowContent,
       .exporting = Exporting::IfItActed,
       .is_core = true,
       .returns = "MenuReply",
       .summary = "Run a command of the menu bar, or list the commands and their shortcuts",
       .details =
           "Without a path, all commands are listed. A path that ends at a menu lists that menu. A "
           "menu is opened only if the item is missing or disabled, because some programs update "
           "their items only then. So the states in a listing can be as old as the last time that "
           "the menu was open. A GTK 3 menu that was opened in vain is closed with Escape.",
       .parameters =
           Parameters{
               {.name = "path",
                .help = "The command, such as File > Save As; leave it out to list the commands",
                .usage = Usage::Optional,
                .tracing = Tracing::Recorded},
               window_parameter()} +
           hidden_from_mcp(action_parameters() + Parameters{budget_parameter()},
                           {"quiet", "budget"}),
       .prepare = prepare_menu});
}

}  // namespace deskhand
