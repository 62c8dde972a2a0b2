// Declares `get` and `is`, which report one property of a control.
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/excerpt.hpp"
#include "commands/output/serialize.hpp"
#include "commands/output/text_properties.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/read/control_text.hpp"
#include "engine/read/selection.hpp"
#include "view/text/phrases.hpp"

namespace deskhand {
namespace {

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

Property property_of(Session& session, const ResolvedTarget& target, const std::string& name) {
  const Node& node = target.control();
  Property property{.ref = target.ref, .name = name};
  if (name == "value" || name == "text") {
    property.redacted = node.states.has(State::Password);
    const auto text = name == "text" ? whole_text(session, target) : whole_value(session, target);
    if (text)
      property.value =
          excerpt_of(*text, std::nullopt, "read @" + target.ref.text()).text.value_or("");
  }
  if (name == "name") {
    property.value = target.element().name;
    saw_name(session, target);
  }
  if (name == "role") property.value = std::string(name_of(node.role));
  if (name == "id" && !node.id.empty()) property.value = node.id;
  if (name == "states") property.value = names_of(node.states);
  if (name == "actions") property.value = names_of(node.actions);
  if (name == "native-actions")
    property.value =
        session.accessibility().native_actions(target.snapshot.window, node, session.deadline);
  if (name == "description") {
    // A backend may read a description only for the target of a read.
    const std::string description =
        reread(session, target, {.with_description = true}).control().description;
    if (!description.empty()) property.value = description;
  }
  if (name == "bounds" && node.bounds) property.value = *node.bounds;
  if (std::holds_alternative<std::monostate>(property.value) && !property.redacted) {
    session.notes.push_back(formatted("{} has no {}", short_label(target.element()), name));
  }
  return property;
}

Result selection_of(Session& session, const ResolvedTarget& target) {
  const Node& node = target.control();
  const std::string nothing = formatted("nothing is selected in {}", short_label(target.element()));
  if (collection_roles.has(node.role) || node.role == Role::Tab) {
    SelectedItems selected{target.ref, selected_items(session, target)};
    if (selected.names.empty() && session.notes.empty()) session.notes.push_back(nothing);
    return Result::of(std::move(selected));
  }
  const RichText rich = rich_text_of(session, target, TextDetail::Plain);
  if (rich.hides_selection) {
    throw Error(Code::Failed, "some text is selected, but the program does not tell which",
                "`get TARGET caret` gives one end of it");
  }
  SelectedText selected{.ref = target.ref, .span = rich.selection};
  if (!rich.selection) {
    session.notes.push_back(nothing);
    return Result::of(std::move(selected));
  }
  constexpr std::size_t max_length = 2000;
  const TextSpan span = *rich.selection;
  selected.text = elide_middle(slice(rich.text, span.begin, span.end), max_length);
  if (span.end - span.begin > max_length)
    session.notes.push_back(formatted("`read {} --range {}:{}` gives it whole", target.ref.text(),
                                      span.begin, span.end));
  return Result::of(std::move(selected));
}

Caret caret_of(Session& session, const ResolvedTarget& target) {
  const RichText rich = rich_text_of(session, target, TextDetail::Plain);
  if (rich.caret)
    return {target.ref, rich.caret, in_context(decode_utf8(rich.text), {*rich.caret, *rich.caret})};
  session.notes.push_back(formatted("{} has no caret", short_label(target.element())));
  return {.ref = target.ref};
}

Formats formats_of(Session& session, const ResolvedTarget& target) {
  constexpr std::size_t max_runs = 20;
  const RichText rich = rich_text_of(session, target, TextDetail::SelectionFormat);
  Formats formats{.ref = target.ref};
  for (TextRun run : rich.runs) {
    if (rich.selection)
      run.span = {std::max(run.span.begin, rich.selection->begin),
                  std::min(run.span.end, rich.selection->end)};
    if (formats.runs.size() == max_runs) {
      session.notes.push_back(
          formatted("{} more runs follow; select less", rich.runs.size() - max_runs));
      break;
    }
    formats.runs.push_back(
        {elide_middle(slice(rich.text, run.span.begin, run.span.end), 40), std::move(run)});
  }
  if (formats.runs.empty())
    session.notes.push_back(formatted("{} tells no format there", short_label(target.element())));
  return formats;
}

Task prepare_get(const Arguments& arguments, const Table& /*table*/) {
  return [query = *target_in(arguments),
          name = arguments.text("property").value_or("text")](Invocation& invocation) {
    const ResolvedTarget target =
        look_at(invocation.session, query, {.exact_bounds = name == "bounds"});
    if (name == "selection") return selection_of(invocation.session, target);
    if (name == "caret") return Result::of(caret_of(invocation.session, target));
    if (name == "format") return Result::of(formats_of(invocation.session, target));
    return Result::of(property_of(invocation.session, target, name));
  };
}

Task prepare_is(const Arguments& arguments, const Table& /*table*/) {
  return [query = *target_in(arguments),
          name = arguments.text("property").value_or("")](Invocation& invocation) {
    const ResolvedTarget target = look_at(invocation.session, query);
    return Result::of(
        Property{target.ref, name, parse_state_test(name).passes(target.control().states)});
  };
}

}  // namespace

void add_property_commands(Table& table) {
  table.add(
      {.name = "get",
       .group = Group::See,
       .tool = "read",
       .read_only = true,
       .runs_in_daemon = true,
       .is_core = true,
       .returns = "Property",
       .summary = "Print one property of a control",
       .details =
           "`description` is the tooltip or help text. `selection` is the selected text, or the "
           "selected items or cells of a list or grid. `caret` is an offset that counts as `read "
           "--range` does. `format` is the font, size, style and colour of the selected text, or "
           "else of the text at the caret. `native-actions` lists the actions that `do` can run.",
       .parameters = Parameters{target_parameter(Usage::Required),
                                {.name = "property",
                                 .help = "The property to get (default text)",
                                 .usage = Usage::Optional,
                                 .choices = {"text", "value", "name", "role", "id", "states",
                                             "actions", "bounds", "description", "selection",
                                             "caret", "format", "native-actions"}}} +
                     selector_parameters(),
       .prepare = prepare_get});
  table.add({.name = "is",
             .group = Group::See,
             .tool = "read",
             .read_only = true,
             .runs_in_daemon = true,
             .returns = "StateAnswer",
             .summary = "Print whether a control is in a state, as true or false",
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
