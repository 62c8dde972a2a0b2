#include "commands/table/search_parameters.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {

Parameter depth_parameter() {
  return outside_core(whole_number("depth", "Most levels of the tree to read", 0, 1e6));
}

Parameter type_parameter() {
  return {.name = "type",
          .help = "Only this role, such as Button",
          .placeholder = "ROLE",
          .tracing = Tracing::Recorded};
}

Parameter bounds_parameter() {
  return {.name = "bounds",
          .type = ValueType::Flag,
          .help = "Add each element's rectangle",
          .exported = false,
          .mcp = McpListing::OutsideCore};
}

Roles roles_in(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.text("type");
  if (!name) return {};
  if (const std::optional<Roles> roles = parse_roles(*name)) return *roles;
  const std::optional<std::string> near = closest_word(*name, role_names());
  throw Error(
      Code::BadArgument, formatted("{} is not a role", quote(elide_middle(*name, 40))),
      near ? formatted("did you mean {}?", *near) : "use one of " + join(role_names(), ", "));
}

Parameters search_parameters(Usage text_usage) {
  return {{.name = "text",
           .help = "Part of a name, id or value; an empty text matches all",
           .usage = text_usage,
           .tracing = Tracing::Recorded},
          window_parameter(),
          type_parameter(),
          outside_core(flag("actionable", "Only controls, not text")),
          flag("exact", "Match the whole name, id or value"),
          {.name = "state",
           .help = "Required states, such as checked,not-disabled",
           .tracing = Tracing::Recorded},
          depth_parameter(),
          bounds_parameter(),
          budget_parameter()};
}

SearchRequest search_request(const Arguments& arguments) {
  return {.search = {.text = arguments.text("text").value_or(""),
                     .roles = roles_in(arguments),
                     .actionable = arguments.flag("actionable"),
                     .exact = arguments.flag("exact"),
                     .states = states_in(arguments)},
          .window = window_in(arguments),
          .depth = arguments.count("depth"),
          .with_bounds = arguments.flag("bounds"),
          .budget = budget_in(arguments)};
}

StateTest states_in(const Arguments& arguments) {
  const std::optional<std::string> states = arguments.text("state");
  return states ? parse_state_test(*states) : StateTest{};
}

}  // namespace deskhand
