#include "golden/windows/raw_nodes.hpp"

#include <array>

#include "model/trait.hpp"

namespace deskhand::test {
namespace {

/// These are the traits that the message reader sets.
constexpr auto recorded_traits =
    std::to_array<std::pair<Trait, const char*>>({{Trait::Hidden, "hidden"},
                                                  {Trait::InClosedMenu, "in_closed_menu"},
                                                  {Trait::Markup, "markup"},
                                                  {Trait::Multiline, "multiline"}});

template <typename Enum>
Flags<Enum> flags_named(const Json& fields, const char* field) {
  Flags<Enum> flags;
  for (const std::string& name : fields.value(field, Words())) {
    // `name_of` throws after the last value, which ends the search for an unknown name.
    std::uint8_t bit = 0;
    while (name_of(static_cast<Enum>(bit)) != name) ++bit;
    flags.set(static_cast<Enum>(bit));
  }
  return flags;
}

}  // namespace

RecordedNode record_raw_node(const win::RawNode& raw) {
  const Node& node = raw.node;
  RecordedNode recorded{node.role};
  Json& fields = recorded.fields;
  const auto add_unless_empty = [&]<typename Value>(const char* name, const Value& value) {
    if (value != Value{}) fields[name] = value;
  };
  add_unless_empty("name", node.name);
  if (node.value) fields["value"] = *node.value;
  add_unless_empty("key", node.native_id.key);
  add_unless_empty("route", node.native_id.route);
  add_unless_empty("id", node.id);
  add_unless_empty("shortcut", node.shortcut);
  add_unless_empty("states", names_of(node.states));
  add_unless_empty("actions", names_of(node.actions));
  Traits other_traits = node.traits;
  for (const auto& [trait, name] : recorded_traits) {
    add_unless_empty(name, node.traits.has(trait));
    other_traits.set(trait, false);
  }
  if (!other_traits.empty()) throw std::runtime_error("a trait is missing from recorded_traits");
  if (node.row) fields["row"] = *node.row;
  if (node.column) fields["column"] = *node.column;
  add_unless_empty("row_count", node.row_count);
  add_unless_empty("column_count", node.column_count);
  add_unless_empty("unread", node.unread);
  if (const auto& rect = node.bounds)
    fields["bounds"] = {rect->x, rect->y, rect->width, rect->height};
  for (const win::RawNode& child : raw.children)
    recorded.children.push_back(record_raw_node(child));
  return recorded;
}

win::RawNode replay_raw_node(const RecordedNode& recorded) {
  const Json& fields = recorded.fields;
  win::RawNode raw{{.native_id = {fields.value("key", ""), fields.value("route", "")},
                    .role = recorded.role,
                    .name = fields.value("name", ""),
                    .id = fields.value("id", ""),
                    .states = flags_named<State>(fields, "states"),
                    .actions = flags_named<Action>(fields, "actions"),
                    .unread = fields.value("unread", std::size_t{0}),
                    .row_count = fields.value("row_count", 0),
                    .column_count = fields.value("column_count", 0),
                    .shortcut = fields.value("shortcut", "")}};
  Node& node = raw.node;
  if (fields.contains("value")) win::set_value(node, fields["value"].get<std::string>());
  for (const auto& [trait, name] : recorded_traits)
    node.traits.set(trait, fields.value(name, false));
  if (fields.contains("row")) node.row = fields["row"].get<int>();
  if (fields.contains("column")) node.column = fields["column"].get<int>();
  if (fields.contains("bounds")) {
    const auto sides = fields["bounds"].get<std::array<int, 4>>();
    node.bounds = Rect{sides[0], sides[1], sides[2], sides[3]};
  }
  for (const RecordedNode& child : recorded.children)
    raw.children.push_back(replay_raw_node(child));
  return raw;
}

}  // namespace deskhand::test
