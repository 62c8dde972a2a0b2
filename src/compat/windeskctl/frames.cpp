#include "compat/windeskctl/frames.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

std::vector<std::string> patterns_of(const Node& node) {
  std::vector<std::string> patterns = names_of(node.actions.without({Action::Scroll}));
  std::ranges::replace(patterns, "fill", "value");
  return patterns;
}

void write_node_lines(const Json& node, std::size_t depth, std::string& text) {
  const std::vector<std::string> patterns = node["patterns"];
  text += formatted("{:{}}{} '{}'  elem:{}  {}{}{}\n", "", depth * 2, node.value("controlType", ""),
                    escaped(node.value("name", "")), node.value("handle", ""),
                    geometry_of(node["rect"]),
                    patterns.empty() ? "" : "  [" + join(patterns, ",") + "]",
                    node["isEnabled"] ? "" : "  (disabled)");
  for (const Json& child : node["children"]) write_node_lines(child, depth + 1, text);
}

}  // namespace

Json frame_rect(std::string_view frame, const Rect& rect) {
  return {{"frame", frame},  {"originX", rect.x}, {"originY", rect.y},
          {"w", rect.width}, {"h", rect.height},  {"scale", 1}};
}

std::string geometry_of(const Json& rect) {
  return formatted("{},{} {}x{}", rect.value("originX", 0), rect.value("originY", 0),
                   rect.value("w", 0), rect.value("h", 0));
}

Json WindeskctlFrames::issue_handles(const Branch& branch, bool is_kept, bool keeps_all) {
  constexpr std::string_view prefixes =
      "Button:btn Edit:txt Document:doc CheckBox:chk RadioButton:rad ComboBox:cmb List:lst "
      "ListItem:item TabItem:tab "
      "Hyperlink:link Text:lbl Image:img TreeItem:node Window:win Group:grp Table:tbl Slider:sld";
  const Node& node = branch.element.node;
  Json children = Json::array();
  for (const Branch& child : branch.children) {
    if (Json kept = issue_handles(child, keeps_all, keeps_all); !kept.is_null())
      children.push_back(std::move(kept));
  }
  const std::vector<std::string> patterns = patterns_of(node);
  if (!is_kept && children.empty() && patterns.empty() &&
      (!is_control(node) || node.role == Role::HeaderItem))
    return nullptr;
  const std::string type = lower_case(name_of(branch.own_role()));
  const std::string prefix = word_for(branch.own_role(), prefixes).value_or(type);
  std::string slug = slug_of(branch.own_name());
  if (slug.empty()) slug = slug_of(node.id);
  if (slug.empty()) slug = std::to_string(++counters_[prefix]);
  std::string handle = formatted("{}-{}", prefix, slug);
  for (int repeat = 2; !issued_.insert(handle).second; ++repeat)
    handle = formatted("{}-{}-{}", prefix, slug, repeat);
  elements_.insert_or_assign(handle, ShownControl(branch.element));
  Json json = {
      {"handle", handle},
      {"controlType", type},
      {"name",
       elide_middle(branch.own_name().empty() ? branch.element.name : branch.own_name(), 1000)}};
  if (!node.id.empty()) json["automationId"] = node.id;
  json.update({{"rect", frame_rect("elem:" + handle, node.bounds.value_or(Rect{}))},
               {"isEnabled", !node.states.has(State::Disabled)},
               {"isOffscreen", node.states.has(State::Offscreen)},
               {"patterns", patterns}});
  json["children"] = std::move(children);
  return json;
}

DialectReply WindeskctlFrames::snapshot(Invocation& invocation, const std::string& target,
                                        std::size_t max_levels, bool keeps_all) {
  constexpr std::size_t max_elements = 1500;
  const bool is_window = target.starts_with("win:");
  if (!is_window && !target.starts_with("elem:"))
    throw Error(Code::BadArgument,
                formatted("a snapshot is of win:<hwnd> or elem:<handle>, not of {}",
                          quote(elide_middle(target, 40))));
  const WholeTree tree = read_whole_tree(
      invocation, {{is_window ? "window" : "target", own_target(target)}, {"bounds", true}},
      max_levels, max_elements);
  issued_.clear();
  counters_.clear();
  const Json root = issue_handles(tree.root, true, keeps_all);
  const Rect rect = (is_window ? tree.window.rect : tree.root.element.node.bounds).value_or(Rect{});
  DialectReply reply{.json = {{"rect", frame_rect(target, rect)},
                              {"root", root},
                              {"elementCount", issued_.size()},
                              {"truncated", !tree.is_complete}}};
  write_node_lines(root, 0, reply.text);
  reply.text +=
      formatted("\n{} element(s){}\n", issued_.size(), tree.is_complete ? "" : ", TRUNCATED");
  return reply;
}

std::string WindeskctlFrames::name_picture(const std::string& own) {
  pictures_.push_back(own);
  return formatted("img:{}", pictures_.size());
}

std::string WindeskctlFrames::own_target(const std::string& target) const {
  const std::size_t at = std::min(target.find('@'), target.size());
  const std::string frame = target.substr(0, at);
  const std::string name = frame.substr(frame.find(':') + 1);
  const std::string shown = quote(elide_middle(frame, 60));
  if (frame == "virtual" || frame.starts_with("win:") || frame.starts_with("monitor:"))
    return target;
  if (frame.starts_with("elem:")) {
    if (const auto found = elements_.find(name); found != elements_.end() && found->second.ref)
      return found->second.ref.text() + target.substr(at);
    throw Error(Code::MissingRef, formatted("no snapshot in this process has the handle {}", shown),
                "take one first; on the command line, give input its \"--snapshot\"");
  }
  if (!frame.starts_with("img:"))
    throw Error(Code::BadArgument, formatted("{} is not a frame", shown),
                "write virtual, monitor:<id>, win:<hwnd>, elem:<handle> or img:<n>");
  const std::int64_t number = parse_integer(name).value_or(0);
  if (number >= 1 && number <= std::ssize(pictures_))
    return pictures_[static_cast<std::size_t>(number - 1)] + target.substr(at);
  throw Error(Code::MissingRef,
              formatted("no earlier call in this process gave the picture {}", shown),
              "capture one first");
}

std::string WindeskctlFrames::rename(const std::string& own_ref) const {
  for (const auto& [handle, control] : elements_) {
    if (control.ref.text() == own_ref) return "elem:" + handle;
  }
  return {};
}

}  // namespace deskhand
