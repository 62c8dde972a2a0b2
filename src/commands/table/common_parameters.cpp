#include "commands/table/common_parameters.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

constexpr double a_day = 86'400;

}  // namespace

Parameters operator+(Parameters first, const Parameters& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Parameter outside_core(Parameter parameter) {
  parameter.mcp = McpListing::OutsideCore;
  return parameter;
}

Parameter hidden_from_mcp(Parameter parameter) {
  parameter.mcp = McpListing::Hidden;
  return parameter;
}

Parameters hidden_from_mcp(Parameters parameters, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    if (found == parameters.end())
      throw Error(Code::Internal, formatted("there is no parameter {} to hide", name));
    found->mcp = McpListing::Hidden;
  }
  return parameters;
}

Parameter flag(std::string_view name, std::string_view help) {
  return {.name = name, .type = ValueType::Flag, .help = help};
}

Parameter deadline_parameter() {
  return {.name = "deadline",
          .type = ValueType::Number,
          .help = "Most seconds for the whole command",
          .placeholder = "S",
          .lowest = 0.001,
          .highest = a_day,
          .is_global = true,
          .exported = false};
}

Parameter whole_number(std::string_view name, std::string_view help, double lowest,
                       double highest) {
  return {.name = name,
          .type = ValueType::Integer,
          .help = help,
          .placeholder = "N",
          .lowest = lowest,
          .highest = highest};
}

Parameter seconds_parameter(std::string_view name, std::string_view help) {
  return {
      .name = name, .type = ValueType::Number, .help = help, .placeholder = "S", .highest = a_day};
}

Parameter timeout_parameter(std::string_view help) { return seconds_parameter("timeout", help); }

Parameter overwrite_parameter() {
  return {.name = "overwrite",
          .type = ValueType::Flag,
          .help = "Replace a file that exists",
          .exported = false};
}

Parameter out_parameter() {
  return {.name = "out",
          .help = "The file to write",
          .placeholder = "FILE",
          .tracing = Tracing::Recorded};
}

Parameter surface_parameter(std::string_view help) {
  return {.name = "surface",
          .help = help,
          .placeholder = "KIND",
          .choices = surface_names(),
          .mcp = McpListing::OutsideCore};
}

Existing existing_in(const Arguments& arguments) {
  return arguments.flag("overwrite") ? Existing::Overwrite : Existing::Keep;
}

Parameter window_parameter(Usage usage) {
  return {.name = "window",
          .help = "A window: w3, pid:N, or part of its title or program name",
          .usage = usage,
          .refers_to = Reference::Window,
          .tracing = Tracing::Recorded};
}

Parameter budget_parameter() {
  return {.name = "budget",
          .type = ValueType::Integer,
          .help = "Most bytes in the reply (default 16384)",
          .placeholder = "BYTES",
          .lowest = 1,
          .highest = static_cast<double>(max_request_bytes),
          .exported = false,
          .mcp = McpListing::OutsideCore};
}

Parameter size_parameter() {
  return {.name = "size",
          .help = "The screen size of a new private desktop (default 1920x1200)",
          .placeholder = "WxH"};
}

Parameter target_parameter(Usage usage) {
  return {.name = "target",
          .help = "A ref (e12), or with window a name (Save, button:Save, cell:B2)",
          .usage = usage,
          .refers_to = Reference::Control,
          .tracing = Tracing::Recorded};
}

Parameter point_parameter(Usage usage) {
  return {.name = "target",
          .help = "A ref (e12), a point (img:4@40,20), or with window a name (Save)",
          .usage = usage,
          .refers_to = Reference::Control,
          .tracing = Tracing::Recorded};
}

Parameters selector_parameters() {
  return {window_parameter(),
          {.name = "in",
           .help = "Match the name only inside this target (row:Alice)",
           .placeholder = "TARGET",
           .refers_to = Reference::Control,
           .tracing = Tracing::Recorded,
           .mcp = McpListing::OutsideCore},
          outside_core(whole_number("nth", "Which match of the name, from 1", 1, 1e6)),
          outside_core(timeout_parameter("Seconds to wait for the name (default 5)"))};
}

Parameter diff_parameter() {
  return {.name = "diff",
          .type = ValueType::Flag,
          .help = "Show only what changed, not the whole window",
          .exported = false,
          .mcp_help = "Set false to get the whole window, not only the changes"};
}

Parameter quiet_parameter() {
  return {.name = "quiet",
          .type = ValueType::Flag,
          .help = "Show only the effect",
          .short_name = 'q',
          .exported = false,
          .mcp = McpListing::OutsideCore};
}

Parameter headed_parameter() { return flag("headed", "Use the real pointer and keyboard"); }

Parameter headless_parameter() {
  // The owner of an MCP server chooses this for all calls, with `mcp --headless`.
  return hidden_from_mcp(flag("headless", "Refuse real input"));
}

Parameters action_parameters() {
  return {diff_parameter(), quiet_parameter(), headed_parameter(), headless_parameter()};
}

std::optional<Duration> seconds(const Arguments& arguments, std::string_view name) {
  const std::optional<double> number = arguments.number(name);
  return number ? std::optional(Duration{std::llround(*number * 1000)}) : std::nullopt;
}

std::optional<WindowTarget> window_in(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("window");
  return text ? std::optional(parse_window_target(*text)) : std::nullopt;
}

std::optional<TargetQuery> target_in(const Arguments& arguments, std::string_view name,
                                     Points points) {
  const std::optional<std::string> text = arguments.text(name);
  if (!text) {
    if (!arguments.has("in") && !arguments.has("nth")) return std::nullopt;
    throw Error(Code::BadArgument,
                formatted("in and nth narrow a selector, and no {} is given", name));
  }
  // Where a name could be searched for, "[e12]" stays a name.
  const auto parsed = [](const std::string& given, bool may_be_name) {
    return parse_target(may_be_name ? given : ref_meant_by(given, 'e').value_or(given));
  };
  TargetQuery query{.target = parsed(*text, arguments.has("window") || arguments.has("in")),
                    .window = window_in(arguments),
                    .nth = arguments.count("nth")};
  if (const std::optional<std::string> in = arguments.text("in"))
    query.in = parsed(*in, arguments.has("window"));
  query.timeout = seconds(arguments, "timeout").value_or(query.timeout);
  validate(query, points);
  return query;
}

std::size_t budget_in(const Arguments& arguments) {
  return arguments.count("budget").value_or(default_budget);
}

std::optional<Report> report_in(const Arguments& arguments) {
  if (arguments.flag("quiet")) return Report::Quiet;
  if (!arguments.has("diff")) return std::nullopt;
  return arguments.flag("diff") ? Report::Diff : Report::View;
}

ScreenSize size_in(const Arguments& arguments) {
  constexpr std::int64_t smallest = 200;
  constexpr std::int64_t largest = 8192;
  const std::optional<std::string> text = arguments.text("size");
  if (!text) return {};
  const std::vector<std::string_view> parts = split(*text, 'x');
  const auto side = [&](std::size_t index) {
    const std::int64_t pixels = parts.size() == 2 ? parse_integer(parts[index]).value_or(0) : 0;
    if (pixels >= smallest && pixels <= largest) return static_cast<int>(pixels);
    throw Error(Code::BadArgument,
                formatted("{} is not a screen size", quote(elide_middle(*text, 40))),
                formatted("write it as 1280x800, with each side from {} to {}", smallest, largest));
  };
  return {side(0), side(1)};
}

Environment variables_in(const Arguments& arguments, std::string_view name) {
  Environment variables;
  for (const std::string& entry : arguments.list(name)) {
    const std::size_t equals = entry.find('=');
    if (equals == 0 || equals == std::string::npos || entry.find('\0') != std::string::npos) {
      throw Error(Code::BadArgument,
                  formatted("{} is not a variable with its value", quote(elide_middle(entry, 40))),
                  "write NAME=VALUE");
    }
    variables[entry.substr(0, equals)] = entry.substr(equals + 1);
  }
  return variables;
}

}  // namespace deskhand
