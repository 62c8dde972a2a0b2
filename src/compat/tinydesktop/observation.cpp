// Implements tinydesktop's members Snapshot, Find, Get, Is and Screenshot.
#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/output/serialize.hpp"
#include "compat/tinydesktop/call.hpp"
#include "engine/read/surfaces.hpp"
#include "model/trait.hpp"
#include "os/codecs.hpp"
#include "platform/screen.hpp"
#include "view/match.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_contract_nodes = 5000;

/// Numbers the refs of one reply.
struct RefIssuer {
  std::string issue(const Element& element) {
    refs.emplace_back(element);
    return formatted("@{}:e{}", id, refs.size());
  }
  std::string id = Snapshots::new_id();
  std::vector<ShownControl> refs;
};

/// Reads the tree that the request selects. `root` and `snapshot` are this member's names for those
/// two fields.
WholeTree tree_asked_for(const MemberCall& call, const char* root, const char* snapshot,
                         std::size_t max_levels) {
  const std::string surface = MemberCall::choice(
      call.request.value("surface", "window"), "surface",
      "window focused:window menu menubar sheet:alert popover:popup alert desktop taskbar "
      "system_tray:tray quick_settings:quick-settings "
      "notification_center:notifications action_center:notifications start_menu:start toolbar: "
      "dock: spotlight: menu_bar_extras: system_tray_overflow:");
  if (surface.empty())
    throw Error(Code::Unsupported, "there is no such surface here",
                "Status lists those that there are");
  Json parameters = {{"bounds", call.flag("include_bounds")}};
  if (call.has(root)) {
    parameters["target"] = call.own_ref(call.text(root), snapshot);
  } else if (surface == "window") {
    parameters["window"] = call.window().ref.text();
  } else {
    const std::vector<std::string> names = surface_names();
    const auto kind = static_cast<Surface>(std::ranges::find(names, surface) - names.begin());
    const bool is_owned = kind < Surface::Taskbar && (call.has("app") || call.has("window_id"));
    const ResolvedTarget found = front_surface(
        call.session, is_owned ? std::optional<WindowTarget>(call.window().ref) : std::nullopt,
        kind);
    parameters[found.ref ? "target" : "window"] =
        found.ref ? found.ref.text() : found.snapshot.window.ref.text();
  }
  WholeTree tree = read_whole_tree(call.invocation, parameters, max_levels, max_contract_nodes);
  // Without this check, a program that cannot be read would look like a program with no controls.
  if (!call.has(root) && tree.root.children.empty() && tree.root.cut == 0) {
    if (const std::optional<std::string> denial = accessibility_denial(call.session))
      throw Error(Code::AccessDenied, "no program's controls can be read", *denial);
    if (!tree.root.element.ref)
      throw Error(Code::AccessDenied, "this window shows its controls to nobody",
                  explain_empty(call.session, tree.window));
  }
  return tree;
}

std::vector<std::string> contract_actions(const Node& node) {
  constexpr auto members = std::to_array<std::pair<Action, std::string_view>>(
      {{Action::Invoke, "Click"},
       {Action::Fill, "SetValue TypeText SetFocus"},
       {Action::Toggle, "Click Toggle Check Uncheck"},
       {Action::Expand, "Expand Collapse"},
       {Action::Select, "Click Select"},
       {Action::Scroll, "Scroll"}});
  std::set<std::string> names;
  for (const auto& [action, words] : members) {
    for (const std::string_view word :
         node.actions.has(action) ? split(words, ' ') : std::vector<std::string_view>())
      names.emplace(word);
  }
  return {names.begin(), names.end()};
}

bool has_control(const Branch& branch) {
  return is_control(branch.element.node) || branch.cut > 0 ||
         std::ranges::any_of(branch.children, has_control);
}

Json contract_node(const MemberCall& call, const Branch& branch, RefIssuer& issuer) {
  const Element& element = branch.element;
  const Node& node = element.node;
  const bool gets_ref = is_control(node) || branch.cut > 0 || node.actions.has(Action::Scroll);
  if (call.flag("compact") && element.depth > 0 && !gets_ref && element.name.empty() &&
      !node.value && branch.children.size() == 1)
    return contract_node(call, branch.children.front(), issuer);
  Json json = {{"role", contract_role(node)}};
  if (gets_ref) json["ref_id"] = issuer.issue(element);
  if (!element.name.empty()) json["name"] = elide_middle(element.name, 1000);
  if (node.value) json["value"] = *node.value;
  if (!node.description.empty()) json["description"] = elide_middle(node.description, 1000);
  if (!node.id.empty()) json["native_id"] = {{"kind", "automation_id"}, {"value", node.id}};
  if (!contract_states(node).empty()) json["states"] = contract_states(node);
  if (!contract_actions(node).empty()) json["available_actions"] = contract_actions(node);
  if (call.flag("include_bounds") && node.bounds) json["bounds"] = json_of(*node.bounds);
  if (branch.cut + node.unread > 0)
    json.update({{"children_count", branch.cut + node.unread + branch.children.size()},
                 {"subtree_truncated", true}});
  for (const Branch& child : branch.children) {
    if (!call.flag("interactive_only") || has_control(child))
      json["children"].push_back(contract_node(call, child, issuer));
  }
  return json;
}

Json member_snapshot(const MemberCall& call) {
  if (call.flag("skeleton") && call.has("root_ref"))
    throw Error(Code::BadArgument, "a skeleton takes no root_ref");
  const auto levels = static_cast<std::size_t>(
      std::clamp(call.number("max_depth", 10), 0.0, call.flag("skeleton") ? 3.0 : 255.0));
  const WholeTree tree = tree_asked_for(call, "root_ref", "snapshot_id", levels);
  RefIssuer issuer;
  Json root = contract_node(call, tree.root, issuer);
  Json data = {
      {"app", bare_name(tree.window)},
      {"window", {{"id", contract_window(tree.window)["id"]}, {"title", tree.window.title}}},
      {"ref_count", issuer.refs.size()},
      {"snapshot_id", issuer.id},
      {"complete", tree.is_complete}};
  if (!tree.is_complete) data.update({{"truncated", true}, {"nodes_observed", tree.count}});
  data["tree"] = std::move(root);
  call.module.snapshots.add(issuer.id, issuer.refs);
  return data;
}

bool has_states(const Node& node, const Json& predicates) {
  std::vector<std::string> states = contract_states(node);
  if (!node.states.has(State::Disabled)) states.emplace_back("enabled");
  return std::ranges::all_of(predicates, [&](const Json& predicate) {
    if (!predicate.is_object() || !predicate.value("token", Json()).is_string())
      throw Undecodable("a state has no token");
    return (std::ranges::find(states, predicate["token"].get<std::string>()) != states.end()) ==
           (predicate.value("expected", Json()) != false);
  });
}

class Finder {
 public:
  explicit Finder(const MemberCall& call) : call_(call), role_(lower_case(call.text("role"))) {
    constexpr std::string_view aliases =
        "textbox:textfield textarea:textfield searchbox:textfield searchfield:textfield "
        "radio:radiobutton "
        "spinbutton:incrementor tree:outline img:image gridcell:cell togglebutton:button";
    for (const std::string_view pair : split(aliases, ' ')) {
      if (split(pair, ':').front() == role_) role_ = split(pair, ':').back();
    }
  }

  void visit(const Branch& branch) {
    const Element& element = branch.element;
    const Node& node = element.node;
    const std::string role = *roles.insert(contract_role(node)).first;
    const std::string value = whole_value(element);
    is_partial = is_partial || node.unread > 0 || node.traits.has(Trait::TextBeyondChildren);
    const bool has_text =
        fits("text", element.name) || fits("text", value) || fits("text", node.description);
    if ((role_.empty() || role == role_) && fits("name", element.name) &&
        fits("description", node.description) && fits("value", value) && has_text &&
        call_.request.value("native_id", node.id) == node.id &&
        has_states(node, call_.request.value("states", Json::array())))
      found.emplace_back(&element, path_);
    if (!element.name.empty())
      path_.push_back(formatted("{}:{}", role, elide_middle(element.name, 80)));
    for (const Branch& child : branch.children) visit(child);
    if (!element.name.empty()) path_.pop_back();
  }

  bool lacks_role() const { return !role_.empty() && !roles.contains(role_); }

  /// Each match, with the path of its named ancestors.
  std::vector<std::pair<const Element*, std::vector<std::string>>> found;
  std::set<std::string> roles;
  /// A list or a document has more content than its nodes.
  bool is_partial = false;

 private:
  std::string whole_value(const Element& element) const {
    const Node& node = element.node;
    if (!node.value || node.value_length <= max_node_value_length ||
        (!call_.has("text") && !call_.has("value")))
      return node.value.value_or("");
    return run_own(call_.invocation, "read", {{"target", element.ref.text()}, {"full", true}})
        .json()
        .value("text", "");
  }

  bool fits(const char* field, const std::string& text) const {
    return !call_.has(field) ||
           text_matches(text, {.text = call_.text(field), .exact = call_.flag("exact")});
  }

  const MemberCall& call_;
  std::string role_;
  std::vector<std::string> path_;
};

Json member_find(const MemberCall& call) {
  const std::array modes{call.flag("count"), call.flag("first"), call.flag("last"),
                         call.has("nth")};
  if (std::ranges::count(modes, true) > 1)
    throw Error(Code::BadArgument, "give only one of count, first, last and nth");
  const WholeTree tree = tree_asked_for(call, "root", "snapshot", max_contract_nodes);
  if (!tree.is_complete && call.flag("last"))
    throw Error(Code::TooLarge, "the tree is too large to tell which match is the last",
                "give a root");
  Finder finder(call);
  finder.visit(tree.root);
  const std::size_t total = finder.found.size();
  RefIssuer issuer;
  const auto match = [&](std::size_t index) -> Json {
    if (index >= total) return nullptr;
    const auto& [element, path] = finder.found[index];
    return {{"ref_id", issuer.issue(*element)},
            {"role", contract_role(element->node)},
            {"name", element->name},
            {"value", element->node.value ? Json(*element->node.value) : Json()},
            {"states", contract_states(element->node)},
            {"interactive", is_control(element->node)},
            {"path", path}};
  };
  const auto whole = [&](const char* field, double otherwise) {
    return static_cast<std::size_t>(std::clamp(call.number(field, otherwise), 0.0, 1e9));
  };
  Json data;
  if (call.flag("count")) {
    data["count"] = total;
  } else if (std::ranges::count(modes, true) == 1) {
    data["match"] = match(call.flag("last") ? total - 1 : whole("nth", 0));
  } else {
    const std::size_t shown = whole("limit", 50) == 0 ? total : std::min(total, whole("limit", 50));
    data = {{"matches", Json::array()}, {"total_matches", total}, {"truncated", shown < total}};
    for (std::size_t index = 0; index < shown; ++index) data["matches"].push_back(match(index));
  }
  if (!tree.is_complete || finder.is_partial) data["truncated"] = true;
  if (finder.lacks_role()) data["roles_present"] = finder.roles;
  if (issuer.refs.empty()) return data;
  data["snapshot_id"] = issuer.id;
  call.module.snapshots.add(issuer.id, issuer.refs);
  return data;
}

Node node_now(const MemberCall& call, const std::string& ref) {
  return resolve(call.session, {.target = parse_target(ref)}, Purpose::Read).element().node;
}

Json member_get(const MemberCall& call) {
  const std::string property = MemberCall::choice(call.text("property"), "property",
                                                  "text value title:name bounds role states");
  const std::string ref = call.own_ref(call.text("ref_id"));
  Json value;
  if (property == "role" || property == "states") {
    const Node node = node_now(call, ref);
    value = property == "role" ? Json(contract_role(node)) : Json(contract_states(node));
  } else {
    value = run_own(call.invocation, "get", {{"target", ref}, {"property", property}})
                .json()
                .value("value", Json());
    if (value.is_string() && property != "name")
      value = run_own(call.invocation, "read", {{"target", ref}, {"full", true}})
                  .json()
                  .value("text", Json());
  }
  return {{"property", call.text("property")}, {"ref", call.text("ref_id")}, {"value", value}};
}

Json member_is(const MemberCall& call) {
  const std::string property = MemberCall::choice(
      call.text("property"), "property", "visible enabled checked focused expanded selected");
  const Node node = node_now(call, call.own_ref(call.text("ref_id")));
  const bool result = parse_state_test(property).passes(node.states);
  bool applies = true;
  if (property == "checked")
    applies =
        node.actions.has(Action::Toggle) || Roles{Role::CheckBox, Role::RadioButton}.has(node.role);
  if (property == "expanded")
    applies = node.actions.has(Action::Expand) || node.states.has(State::Collapsed);
  if (property == "selected") applies = node.actions.has(Action::Select);
  return {{"property", property},
          {"ref", call.text("ref_id")},
          {"result", result},
          {"applicable", applies || result}};
}

Json member_screenshot(const MemberCall& call) {
  constexpr std::size_t max_inline_bytes = 12'000'000;
  constexpr int uncapped = 32'767;
  Json parameters = {{"max_width", uncapped}, {"max_height", uncapped}};
  if (call.has("app") || call.has("window_id")) {
    parameters["target"] = call.window().ref.text();
  } else {
    const std::vector<Display> displays =
        call.session.platform().screen().displays(call.session.deadline);
    const double screen = call.number("screen");
    if (screen < 0 || screen >= static_cast<double>(displays.size()))
      throw Error(Code::BadArgument, "there is no such screen", "ListDisplays has them, from 0");
    parameters["target"] = formatted("monitor:{}", displays[static_cast<std::size_t>(screen)].id);
  }
  const std::string path = call.text("output_path");
  if (call.has("output_path"))
    parameters.update({{"out", path}, {"overwrite", names_picture(path)}});
  const Result shot = run_own(call.invocation, "capture", parameters);
  const Json own = shot.json();
  const std::string& file = shot.pictures.front();
  if (path.empty() && file.size() > max_inline_bytes)
    throw Error(Code::TooLarge, "the picture does not fit in a message", "give an output_path");
  return {{"format", is_png(file) ? "png" : "jpeg"},
          {"width", own["width"]},
          {"height", own["height"]},
          {"scale_factor", 1.0},
          {path.empty() ? "data" : "path", path.empty() ? base64(file) : own.value("path", "")}};
}

}  // namespace

std::vector<Member> observation_members() {
  return {{"Snapshot",
           "app window_id max_depth# surface root_ref snapshot_id include_bounds? "
           "interactive_only? compact? skeleton?",
           member_snapshot},
          {"Find",
           "app window_id root snapshot surface role name description native_id value text states[ "
           "nth# limit# exact? count? first? last?",
           member_find},
          {"Get", "!ref_id !property snapshot_id", member_get},
          {"Is", "!ref_id !property snapshot_id", member_is},
          {"Screenshot", "app window_id screen# output_path", member_screenshot}};
}

}  // namespace deskhand
