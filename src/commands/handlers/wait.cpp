// Declares `wait`, which waits until a condition holds.

#include <array>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/handlers/notifications.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "commands/table/search_parameters.hpp"
#include "engine/read/waiting.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr Duration usual_wait{10'000};

struct EventReply {
  Event event = Event::WindowOpened;
  Window window;
};

std::string as_text(const EventReply& event_reply) {
  return formatted("{}: {}\n", event_names().at(static_cast<std::size_t>(event_reply.event)),
                   short_label(event_reply.window));
}

void write_json(const EventReply& event_reply, Json& json) {
  write_json(Matches{.windows = {event_reply.window}}, json);
  json["event"] = event_names().at(static_cast<std::size_t>(event_reply.event));
}

struct Notified {
  ListedNotifications listed;
};

std::string as_text(const Notified& notified) { return as_text(notified.listed); }

void write_json(const Notified& notified, Json& json) {
  write_json(Matches{}, json);
  write_json(notified.listed, json);
}

struct Paused {
  Duration time;
};

std::string as_text(Paused paused) { return formatted("waited {:g} s\n", to_seconds(paused.time)); }

void write_json(Paused /*paused*/, Json& json) { write_json(Matches{}, json); }

/// The parameter that selects a kind of wait, and the other parameters that this kind accepts.
/// Every kind also accepts `timeout` and `deadline`.
struct WaitMode {
  std::string_view name;
  std::string_view companions;
};

/// The first mode whose parameter is given is used.
constexpr auto wait_modes = std::to_array<WaitMode>({
    {"seconds", ""},
    {"event", "window"},
    {"notification", "text app gone"},
    {"surface", "window gone"},
    {"target", "window in nth state value gone"},
    {"text", "window type actionable exact state depth bounds budget count gone"},
    {"window", "gone"},
});

std::string_view wait_mode_of(const Arguments& arguments, const Command& command) {
  const auto is_given = [&](const Parameter& parameter) {
    return parameter.type == ValueType::Flag ? arguments.flag(parameter.name)
                                             : arguments.has(parameter.name);
  };
  for (const WaitMode& mode : wait_modes) {
    if (!is_given(*command.find_parameter(mode.name))) continue;
    const std::string allowed = formatted(" {} {} timeout deadline ", mode.name, mode.companions);
    for (const Parameter& parameter : command.parameters) {
      if (!is_given(parameter) ||
          allowed.find(formatted(" {} ", parameter.name)) != std::string::npos)
        continue;
      throw Error(Code::BadArgument,
                  formatted("a wait for {} takes no {}", mode.name, parameter.name),
                  "see `deskhand help wait`");
    }
    return mode.name;
  }
  throw Error(Code::BadArgument, "there is nothing to wait for",
              "give a text, or one of --window, --target, --surface, --notification, --event and "
              "--seconds");
}

Parameter without_script_window(Parameter parameter) {
  parameter.skips_script_window = true;
  return parameter;
}

Task prepare_condition(const Arguments& arguments, const Table& table) {
  const std::string_view mode = wait_mode_of(arguments, table.find("wait"));
  const Until until = arguments.flag("gone") ? Until::Gone : Until::Present;
  const Duration timeout = seconds(arguments, "timeout").value_or(usual_wait);
  const std::optional<WindowTarget> window = window_in(arguments);
  if (const std::optional<Duration> time = seconds(arguments, "seconds")) {
    return [time](Invocation& invocation) {
      invocation.allow(*time);
      invocation.session.deadline.sleep(*time);
      invocation.session.deadline.check();
      return Result::of(Paused{*time});
    };
  }
  if (const std::optional<Event> event = choice_in<Event>(arguments, "event", event_names())) {
    return [=](Invocation& invocation) {
      return Result::of(
          EventReply{*event, wait_for_event(invocation.session, *event, window, timeout)});
    };
  }
  if (mode == "notification") {
    return [=, filter = notification_filter(arguments)](Invocation& invocation) {
      return Result::of(
          Notified{{wait_for_notification(invocation.session, filter, until, timeout)}});
    };
  }
  if (const std::optional<Surface> kind =
          choice_in<Surface>(arguments, "surface", surface_names())) {
    return [=](Invocation& invocation) {
      return Result::of(wait_for_surface(invocation.session, window, *kind, until, timeout));
    };
  }
  if (const std::optional<TargetQuery> target = target_in(arguments)) {
    return [=, condition = TargetCondition{*target, states_in(arguments), arguments.text("value")}](
               Invocation& invocation) {
      return Result::of(wait_for_target(invocation.session, condition, until, timeout));
    };
  }
  if (mode == "window") {
    return [=](Invocation& invocation) {
      return Result::of(wait_for_window(invocation.session, *window, until, timeout));
    };
  }
  SearchRequest request = search_request(arguments);
  request.min_matches = arguments.count("count").value_or(1);
  return [=](Invocation& invocation) {
    return Result::of(wait_for_controls(invocation.session, request, until, timeout));
  };
}

/// A name that was written wrongly is gone from the start, so the wait would succeed in silence.
std::optional<std::string> doubt_about_name(const Arguments& arguments) {
  const std::string target = arguments.text("target").value_or("");
  const std::string name = arguments.text("text").value_or(target);
  const std::optional<std::string> ref = ref_meant_by(name, 'e');
  if (ref &&
      (name != target || (arguments.has("window") && !target.starts_with('@') && target != *ref)))
    return formatted("{} was searched for as a text; for the control, write --target {}",
                     quote(name), *ref);
  if (arguments.flag("gone") && starts_with_typographic_quote(name))
    return "the typographic quotation marks were searched for as a part of the text";
  return std::nullopt;
}

Task prepare_wait(const Arguments& arguments, const Table& table) {
  return [wait = prepare_condition(arguments, table),
          doubt = doubt_about_name(arguments)](Invocation& invocation) {
    if (doubt) invocation.session.notes.push_back(*doubt);
    return wait(invocation);
  };
}

}  // namespace

void add_wait_command(Table& table) {
  const Parameters narrowing = selector_parameters();
  Parameters searching = search_parameters(Usage::Optional);
  searching.front().yields_to_ref = true;
  table.add(
      {.name = "wait",
       .group = Group::See,
       .tool = "wait",
       .read_only = true,
       .runs_in_daemon = true,
       .subject = Subject::Condition,
       .exporting = Exporting::Always,
       .is_core = true,
       .returns = "Matches",
       .mistaken_names = "sleep pause expect assert waitfor wait-for wait_for",
       .needs = "one condition, such as text, target, window or seconds",
       .summary = "Wait for a text, a window, a control's state or value, a menu, a notification "
                  "or an event",
       .details =
           "A text matches as it does in `find`, except that closed menus are not searched. "
           "--window alone waits for that window. --target waits for that control, and can have a "
           "--state or a --value. An event must happen after the wait starts; every other "
           "condition may hold already. If the time runs out, the command fails with `timeout`. "
           "Nothing counts as gone while a window that could hold it does not answer.",
       .parameters =
           searching +
           Parameters{
               outside_core(whole_number("count", "Wait for at least this many matches", 1, 1e6)),
               target_parameter(Usage::Option),
               narrowing.at(1),
               narrowing.at(2),
               {.name = "value",
                .help = "Wait until this is the target's whole text",
                .placeholder = "TEXT",
                .tracing = Tracing::Recorded},
               without_script_window(surface_parameter("Wait until this kind of surface is open")),
               without_script_window(
                   outside_core(flag("notification", "Wait for a notification that has the text"))),
               sender_parameter(),
               {.name = "event",
                .help = "Wait for this event",
                .choices = event_names(),
                .skips_script_window = true,
                .mcp = McpListing::OutsideCore},
               without_script_window(
                   seconds_parameter("seconds", "Only pause, for this many seconds")),
               flag("gone", "Wait until the condition no longer holds"),
               timeout_parameter("Most seconds to wait (default 10)")},
       .prepare = prepare_wait});
}

}  // namespace deskhand
