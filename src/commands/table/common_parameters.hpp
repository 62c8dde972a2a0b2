// The parameters that several commands share, and the functions that read their values.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <vector>

#include "commands/table/parameter.hpp"
#include "engine/act/action.hpp"
#include "engine/policy/user_files.hpp"
#include "platform/private_desktop.hpp"

namespace deskhand {

using Parameters = std::vector<Parameter>;

Parameters operator+(Parameters first, const Parameters& second);

/// Returns the parameter with `McpListing::OutsideCore`.
Parameter outside_core(Parameter parameter);
/// Returns the parameter with `McpListing::Hidden`.
Parameter hidden_from_mcp(Parameter parameter);
/// Returns all the parameters, of which those in `names` are hidden. Each name must be among them.
Parameters hidden_from_mcp(Parameters parameters, std::initializer_list<std::string_view> names);

Parameter flag(std::string_view name, std::string_view help);
Parameter whole_number(std::string_view name, std::string_view help, double lowest, double highest);
Parameter seconds_parameter(std::string_view name, std::string_view help);
Parameter deadline_parameter();
Parameter timeout_parameter(std::string_view help);
Parameter window_parameter(Usage usage = Usage::Option);
Parameter budget_parameter();
Parameter overwrite_parameter();
Parameter out_parameter();
Parameter surface_parameter(std::string_view help);
Parameter size_parameter();
Parameter target_parameter(Usage usage);
/// Returns a `target` parameter that also accepts a point.
Parameter point_parameter(Usage usage);
Parameter diff_parameter();
Parameter quiet_parameter();
Parameter headed_parameter();
Parameter headless_parameter();
/// Returns `window`, `in`, `nth` and `timeout`.
Parameters selector_parameters();
/// Returns `diff`, `quiet`, `headed` and `headless`.
Parameters action_parameters();

std::optional<Duration> seconds(const Arguments& arguments, std::string_view name);
std::optional<WindowTarget> window_in(const Arguments& arguments);
/// Returns the target in the parameter `name`, narrowed by the selector parameters.
std::optional<TargetQuery> target_in(const Arguments& arguments, std::string_view name = "target",
                                     Points points = Points::Refused);
/// Returns the choice in the parameter `name` as an enum. `names` lists the choices in the order of
/// the enum's values.
template <typename Enum>
std::optional<Enum> choice_in(const Arguments& arguments, std::string_view name,
                              const std::vector<std::string>& names) {
  const std::optional<std::string> word = arguments.text(name);
  return word ? std::optional(static_cast<Enum>(std::ranges::find(names, *word) - names.begin()))
              : std::nullopt;
}

/// Parses a list parameter whose items have the form NAME=VALUE.
Environment variables_in(const Arguments& arguments, std::string_view name);
Existing existing_in(const Arguments& arguments);
std::size_t budget_in(const Arguments& arguments);
/// Returns nothing if the arguments do not choose a report, so that the front end's default
/// applies.
std::optional<Report> report_in(const Arguments& arguments);
ScreenSize size_in(const Arguments& arguments);

}  // namespace deskhand
