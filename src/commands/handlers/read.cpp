// Declares `read`, `get` and `is`, which report on one control.
#include <limits>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/cells.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/read/control_text.hpp"
#include "engine/refs/refs.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

constexpr std::size_t kept_at_start = 1400;
constexpr std::size_t kept_at_end = 600;

struct Range {
  std::size_t begin = 0;
  std::size_t end = std::string::npos;
};

struct Excerpt {
  /// The text is absent for a password field.
  std::optional<std::string> text;
  std::size_t length = 0;
  bool elided = false;
};

std::string as_text(const Excerpt& excerpt) {
  const std::string text = escape_controls(excerpt.text.value_or("[redacted]"));
  return text.ends_with('\n') ? text : text + "\n";
}

void write_json(const Excerpt& excerpt, Json& json) {
  if (excerpt.text) {
    json["text"] = *excerpt.text;
  } else {
    json["redacted"] = true;
  }
  json["length"] = excerpt.length;
  json["elided"] = excerpt.elided;
}

struct Property {
  ElementRef ref;
  std::string name;
  std::variant<std::monostate, bool, std::string, std::vector<std::string>, Rect> value;
  bool redacted = false;
};

std::string as_text(const Property& property) {
  const auto& value = property.value;
  if (const auto* text = std::get_if<std::string>(&value)) return as_text(Excerpt{*text});
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true\n" : "false\n";
  if (const auto* words = std::get_if<std::vector<std::string>>(&value))
    return join(*words, " ") + "\n";
  if (const auto* rect = std::get_if<Rect>(&value)) return to_string(*rect) + "\n";
  return property.redacted ? "[redacted]\n" : "";
}

void write_json(const Property& property, Json& json) {
  json["ref"] = property.ref.text();
  json["property"] = property.name;
  const auto& value = property.value;
  if (const auto* text = std::get_if<std::string>(&value)) json["value"] = *text;
  if (const auto* truth = std::get_if<bool>(&value)) json["value"] = *truth;
  if (const auto* words = std::get_if<std::vector<std::string>>(&value)) json["value"] = *words;
  if (const auto* rect = std::get_if<Rect>(&value)) json["value"] = json_of(*rect);
  if (property.redacted) json["redacted"] = true;
}

ResolvedTarget look_at(Session& session, const TargetQuery& query,
                       const ReadRequest& request = {}) {
  ResolvedTarget target = resolve(session, query, Purpose::Read, request);
  if (target.rebound) {
    session.notes.push_back(formatted("@{} rebound: its control was rebuilt", target.ref.text()));
  }
  return target;
}

/// Records that the caller has seen the control's current name, so that its ref stays usable.
void saw_name(Session& session, const ResolvedTarget& target) {
  const Element element = target.element();
  mark_printed(session, target.snapshot, {&element, 1});
}

Excerpt excerpt_of(const std::string& text, const std::optional<Range>& range, ElementRef ref) {
  const std::size_t length = character_count(text);
  if (range) return {std::string(slice(text, range->begin, range->end)), length};
  if (length <= kept_at_start + kept_at_end) return {text, length};
  return {formatted("{}…[{} chars elided — read @{} --full or --range {}:{}]…{}",
                    slice(text, 0, kept_at_start), length - kept_at_start - kept_at_end, ref.text(),
                    kept_at_start, length - kept_at_end, slice(text, length - kept_at_end, length)),
          length, true};
}

std::optional<Range> range_in(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("range");
  if (!text) return arguments.flag("full") ? std::optional(Range{}) : std::nullopt;
  const std::vector<std::string_view> parts = split(*text, ':');
  const auto bound = [&](std::size_t index, std::int64_t otherwise) {
    if (parts.size() != 2) return std::int64_t{-1};
    return parts[index].empty() ? otherwise : parse_integer(parts[index]).value_or(-1);
  };
  const std::int64_t begin = bound(0, 0);
  const std::int64_t end = bound(1, std::numeric_limits<std::int64_t>::max());
  if (begin < 0 || end < begin) {
    throw Error(Code::BadArgument, formatted("{} is not a range", quote(elide_middle(*text, 40))),
                "write A:B in characters from 0, as in 0:2000; either end may be left out");
  }
  return Range{static_cast<std::size_t>(begin), static_cast<std::size_t>(end)};
}

TargetQuery required_target(const Arguments& arguments) {
  return target_in(arguments).value_or(TargetQuery{});
}

Task prepare_cells(const Arguments& arguments) {
  if (arguments.has("range"))
    throw Error(Code::BadArgument, "range and cells each say what to read", "give one of them");
  if (!arguments.has("target") && !arguments.has("window"))
    throw Error(Code::BadArgument, "no list or grid is named",
                "give its ref, or a --window that has only one");
  return [target = target_in(arguments), window = window_in(arguments),
          range = parse_cell_range(arguments.text("cells").value_or("")),
          as_csv = arguments.flag("csv")](Invocation& invocation) {
    Session& session = invocation.session;
    return Result::of(
        Cells{read_cells(session, resolve_grid(session, target, window), range), as_csv});
  };
}

Task prepare_read(const Arguments& arguments, const Table& /*table*/) {
  if (arguments.has("cells")) return prepare_cells(arguments);
  if (arguments.flag("csv"))
    throw Error(Code::BadArgument, "csv is a form of cells", "add --cells A1:D20");
  arguments.require({target_parameter(Usage::Required)});
  return [query = required_target(arguments), range = range_in(arguments)](Invocation& invocation) {
    Session& session = invocation.session;
    const ResolvedTarget target = look_at(session, query, {.reach = Reach::ScrolledAway});
    saw_name(session, target);
    const Tree& tree = target.snapshot.tree();
    for (NodeIndex node = target.node; tree.is_within(node, target.node); ++node) {
      if (tree[node].unread == 0 || target.control().traits.has(Trait::Hypertext)) continue;
      session.notes.push_back(formatted(
          "{} rows that are not on screen were not read; --cells reaches them", tree[node].unread));
    }
    const std::optional<std::string> text = whole_text(session, target);
    return Result::of(text ? excerpt_of(*text, range, target.ref) : Excerpt{});
  };
}

Property property_of(Session& session, const ResolvedTarget& target, const std::string& name) {
  const Node& node = target.control();
  Property property{.ref = target.ref, .name = name};
  if (name == "value" || name == "text") {
    property.redacted = node.states.has(State::Password);
    const auto text = name == "text" ? whole_text(session, target) : whole_value(session, target);
    if (text) property.value = excerpt_of(*text, std::nullopt, target.ref).text.value_or("");
  }
  if (name == "name") {
    property.value = target.element().name;
    saw_name(session, target);
  }
  if (name == "role") property.value = std::string(name_of(node.role));
  if (name == "id" && !node.id.empty()) property.value = node.id;
  if (name == "states") property.value = names_of(node.states);
  if (name == "actions") property.value = names_of(node.actions);
  if (name == "bounds" && node.bounds) property.value = *node.bounds;
  if (std::holds_alternative<std::monostate>(property.value) && !property.redacted) {
    session.notes.push_back(formatted("{} has no {}", short_label(target.element()), name));
  }
  return property;
}

Task prepare_get(const Arguments& arguments, const Table& /*table*/) {
  return [query = required_target(arguments),
          name = arguments.text("property").value_or("text")](Invocation& invocation) {
    const ResolvedTarget target =
        look_at(invocation.session, query, {.exact_bounds = name == "bounds"});
    return Result::of(property_of(invocation.session, target, name));
  };
}

Task prepare_is(const Arguments& arguments, const Table& /*table*/) {
  return [query = required_target(arguments),
          name = arguments.text("property").value_or("")](Invocation& invocation) {
    const ResolvedTarget target = look_at(invocation.session, query);
    return Result::of(
        Property{target.ref, name, parse_state_test(name).passes(target.control().states)});
  };
}

}  // namespace

void add_read_commands(Table& table) {
  table.add(
      {.name = "read",
       .group = Group::See,
       .tool = "read",
       .tool_description =
           "read gives a control's text or a grid's cells, get one property, and is tests a state.",
       .read_only = true,
       .runs_in_daemon = true,
       .summary = "Print a control's text; the middle of a long one is left out",
       .details = "Gives the value, else the text inside the control, else its name. A password is "
                  "never given. A document is given in reading order, through its links, tables "
                  "and fields. With --cells, the target may be left out where the window has one "
                  "list or grid.",
       .parameters = Parameters{target_parameter(Usage::Optional),
                                {.name = "cells",
                                 .help = "Of a list or grid: A1:D20, or rows 10:20",
                                 .placeholder = "RANGE",
                                 .tracing = Tracing::Recorded},
                                self_evident(flag("csv", "Give the cells as CSV")),
                                self_evident(flag("full", "The whole text")),
                                {.name = "range",
                                 .help = "Characters A:B, from 0",
                                 .placeholder = "A:B",
                                 .tracing = Tracing::Recorded}} +
                     selector_parameters(),
       .prepare = prepare_read});
  table.add({.name = "get",
             .group = Group::See,
             .tool = "read",
             .read_only = true,
             .runs_in_daemon = true,
             .summary = "Print one property of a control",
             .parameters = Parameters{target_parameter(Usage::Required),
                                      {.name = "property",
                                       .help = "What to get (text), or the state to test",
                                       .usage = Usage::Optional,
                                       .choices = {"text", "value", "name", "role", "id", "states",
                                                   "actions", "bounds"}}} +
                           selector_parameters(),
             .prepare = prepare_get});
  table.add({.name = "is",
             .group = Group::See,
             .tool = "read",
             .read_only = true,
             .runs_in_daemon = true,
             .summary = "Print whether a control is in a state: true or false",
             .details = "The exit code is 0 for either answer.",
             .parameters = Parameters{target_parameter(Usage::Required),
                                      {.name = "property",
                                       .help = "The state to test",
                                       .usage = Usage::Required,
                                       .choices = state_test_names()}} +
                           selector_parameters(),
             .prepare = prepare_is});
}

}  // namespace deskhand
