#include "commands/handlers/notifications.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/table/common_parameters.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

struct HandledNotifications {
  std::string action;
  ListedNotifications listed;
};

std::string as_text(const HandledNotifications& handled) {
  std::string text;
  for (const Notification& one : handled.listed.notifications)
    text += formatted("{} notification {}\n", handled.action == "act" ? "invoked" : "dismissed",
                      short_label(one));
  return text.empty() ? "asked for all to be dismissed; none had been listed\n" : text;
}

void write_json(const HandledNotifications& handled, Json& json) {
  json["action"] = handled.action;
  write_json(handled.listed, json);
}

NotificationChoice notification_choice(const Arguments& arguments) {
  if (!arguments.has("app") && !arguments.has("title")) {
    if (!arguments.has("index"))
      throw Error(Code::BadArgument, "no notification is named",
                  "give its --title or its --app; `notifications dismiss --all` closes every one");
    throw Error(Code::BadArgument, "an index alone may have come to mean another notification",
                "add the --title or the --app that you expect");
  }
  return {arguments.count("index"), arguments.text("app"), arguments.text("title")};
}

Task prepare_notification_list(const Arguments& arguments, const Table& /*table*/) {
  return [filter = notification_filter(arguments),
          limit = arguments.count("limit").value_or(20)](Invocation& invocation) {
    NotificationList list = list_notifications(invocation.session, filter);
    if (const std::size_t count = list.notifications.size(); count > limit) {
      list.gaps.push_back(formatted("{} more: add --limit {}", count - limit, count));
      list.notifications.resize(limit);
    }
    std::ranges::move(list.gaps, std::back_inserter(invocation.session.notes));
    return Result::of(ListedNotifications{std::move(list.notifications)});
  };
}

Task prepare_notification_act(const Arguments& arguments, const Table& /*table*/) {
  return [choice = notification_choice(arguments),
          button = arguments.text("button")](Invocation& invocation) {
    return Result::of(
        HandledNotifications{"act", {{act_on_notification(invocation.session, choice, button)}}});
  };
}

Task prepare_dismiss(const Arguments& arguments, const Table& /*table*/) {
  if (!arguments.flag("all")) {
    return [choice = notification_choice(arguments)](Invocation& invocation) {
      return Result::of(
          HandledNotifications{"dismiss", {{dismiss_notification(invocation.session, choice)}}});
    };
  }
  if (arguments.has("index") || arguments.has("title"))
    throw Error(Code::BadArgument, "all takes no index and no title", "leave out one or the other");
  return [app = arguments.text("app")](Invocation& invocation) {
    return Result::of(
        HandledNotifications{"dismiss", {dismiss_notifications(invocation.session, app)}});
  };
}

}  // namespace

std::string as_text(const ListedNotifications& listed) {
  constexpr std::size_t max_body_length = 400;
  std::string text;
  for (const Notification& one : listed.notifications) {
    text += short_label(one);
    if (!one.body.empty()) text += " = " + quote(elide_middle(one.body, max_body_length));
    for (const std::string& button : one.buttons)
      text += " [Button] " + quote(elide_middle(button, 60));
    text += '\n';
  }
  return text.empty() ? "no notifications\n" : text;
}

void write_json(const ListedNotifications& listed, Json& json) {
  Json& all = json["notifications"] = Json::array();
  for (const Notification& one : listed.notifications) {
    all.push_back(
        {{"index", one.index}, {"title", one.title}, {"body", one.body}, {"buttons", one.buttons}});
    if (!one.app.empty()) all.back()["app"] = one.app;
    if (one.ref) all.back()["ref"] = one.ref.text();
  }
}

Parameter sender_parameter() {
  return {.name = "app",
          .help = "Only notifications from this program",
          .placeholder = "NAME",
          .tracing = Tracing::Recorded,
          .mcp = McpListing::OutsideCore};
}

NotificationFilter notification_filter(const Arguments& arguments) {
  return {arguments.text("app").value_or(""), arguments.text("text").value_or("")};
}

void add_notification_commands(Table& table) {
  Parameter index = whole_number("index", "The notification's place in the list", 1, 1e6);
  index.usage = Usage::Optional;
  index.placeholder = {};
  const Parameters guards{index,
                          {.name = "app",
                           .help = "The whole name of the program that sent the notification",
                           .placeholder = "NAME",
                           .tracing = Tracing::Recorded},
                          {.name = "title",
                           .help = "The notification's whole title",
                           .placeholder = "TEXT",
                           .tracing = Tracing::Recorded}};
  const Parameter headed = headed_parameter();
  table.add(
      {.name = "notifications list",
       .group = Group::Programs,
       .tool = "status",
       .read_only = true,
       .runs_in_daemon = true,
       .returns = "NotificationList",
       .summary = "List the desktop's notifications",
       .details = "If some notifications cannot be listed, a note says so.",
       .parameters = {{.name = "text",
                       .help = "Only notifications with this text in their title or body",
                       .usage = Usage::Optional,
                       .tracing = Tracing::Recorded},
                      sender_parameter(),
                      whole_number("limit", "Most notifications to list (default 20)", 1, 1e6)},
       .prepare = prepare_notification_list});
  table.add(
      {.name = "notifications act",
       .group = Group::Programs,
       .tool = "system",
       .runs_in_daemon = true,
       .returns = "NotificationList",
       .needs = "app or title",
       .summary = "Open a notification, or press its button",
       .details = "Give --app or --title. The command acts only if exactly one notification fits "
                  "everything that you give.",
       .parameters =
           guards + Parameters{{.name = "button",
                                .help = "The button to press (default: open the notification)",
                                .placeholder = "NAME",
                                .tracing = Tracing::Recorded},
                               headed},
       .prepare = prepare_notification_act});
  table.add(
      {.name = "notifications dismiss",
       .group = Group::Programs,
       .tool = "system",
       .runs_in_daemon = true,
       .returns = "NotificationList",
       .needs = "app, title or all",
       .summary = "Close one notification, or all notifications",
       .details = "The notification is chosen as it is for `notifications act`.",
       .parameters =
           guards + Parameters{flag("all", "Close all notifications, or all from app"), headed},
       .prepare = prepare_dismiss});
}

}  // namespace deskhand
