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

Task prepare_wait(const Arguments& arguments, const Table& table) {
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

}  // namespace

void add_wait_command(Table& table) {
  const Parameters narrowing = selector_parameters();
  table.add(
      {.name = "wait",
       .group = Group::See,
       .tool = "wait",
       .read_only = true,
       .runs_in_daemon = true,
       .subject = Subject::Condition,
       .exporting = Exporting::Always,
       .summary = "Wait for a text, window, state, value, menu, notification or event",
       .details = "A text matches as in `find`, closed menus aside. --window alone waits for that "
                  "window, and --target for that control, perhaps with a --state or --value. "
                  "Only an event must be new; all else may hold already. Fails with `timeout`. "
                  "While a window in its scope does not answer, nothing in it counts as gone.",
       .parameters =
           search_parameters(Usage::Optional) +
           Parameters{whole_number("count", "At least this many matches", 1, 1e6),
                      target_parameter(Usage::Option),
                      narrowing.at(1),
                      narrowing.at(2),
                      {.name = "value",
                       .help = "The target's whole text",
                       .placeholder = "TEXT",
                       .tracing = Tracing::Recorded},
                      without_script_window(surface_parameter("Until one is open")),
                      without_script_window(flag("notification", "Until one with the text comes")),
                      sender_parameter(),
                      {.name = "event",
                       .help = "Until this happens",
                       .choices = event_names(),
                       .skips_script_window = true},
                      without_script_window(seconds_parameter("seconds", "Just pause")),
                      flag("gone", "Wait for the opposite"),
                      timeout_parameter("Seconds to wait (10)")},
       .prepare = prepare_wait});
}

}  // namespace deskhand
