// Parameters that several commands share, and their readers.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "commands/table/parameter.hpp"
#include "engine/act/action.hpp"
#include "engine/policy/user_files.hpp"
#include "platform/private_desktop.hpp"

namespace deskhand {

using Parameters = std::vector<Parameter>;

Parameters operator+(Parameters first, const Parameters& second);

Parameter flag(std::string_view name, std::string_view help);
Parameter whole_number(std::string_view name, std::string_view help, double lowest, double highest);
Parameter seconds_parameter(std::string_view name, std::string_view help);
Parameter deadline_parameter();
Parameter timeout_parameter(std::string_view help);
Parameter window_parameter(Usage usage = Usage::Option);
Parameter budget_parameter();
Parameter overwrite_parameter();
Parameter surface_parameter(std::string_view help);
Parameter size_parameter();
Parameter target_parameter(Usage usage);
/// A `target` that may be a point too.
Parameter point_parameter(Usage usage);
/// `window`, `in`, `nth` and `timeout`.
Parameters selector_parameters();
/// `diff`, `quiet`, `headed` and `headless`.
Parameters action_parameters();

std::optional<Duration> seconds(const Arguments& arguments, std::string_view name);
std::optional<WindowTarget> window_in(const Arguments& arguments);
/// The target that the parameter `name` holds, narrowed by the selector parameters.
std::optional<TargetQuery> target_in(const Arguments& arguments, std::string_view name = "target",
                                     Points points = Points::Refused);
/// The value of an enum whose names, in order, are the choices of the parameter `name`.
template <typename Enum>
std::optional<Enum> choice_in(const Arguments& arguments, std::string_view name,
                              const std::vector<std::string>& names) {
  const std::optional<std::string> word = arguments.text(name);
  return word ? std::optional(static_cast<Enum>(std::ranges::find(names, *word) - names.begin()))
              : std::nullopt;
}

/// From a list of NAME=VALUE.
Environment variables_in(const Arguments& arguments, std::string_view name);
Existing existing_in(const Arguments& arguments);
std::size_t budget_in(const Arguments& arguments);
/// Nothing where the arguments leave it to the front end.
std::optional<Report> report_in(const Arguments& arguments);
ScreenSize size_in(const Arguments& arguments);

}  // namespace deskhand
