#include "golden/linux/recording.hpp"

#include <stdexcept>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/protocol.hpp"
#include "support/support.hpp"

namespace deskhand::test {
namespace {

constexpr const char* replayed_bus_name = ":1.1";
constexpr std::string_view path_prefix = "/org/a11y/atspi/accessible/";
constexpr std::string_view cache_path = "/org/a11y/atspi/cache";
constexpr std::string_view interface_prefix = "org.a11y.atspi.";
constexpr std::string_view short_interface_prefix = "§";
constexpr std::string_view object_signature = "(so)";

void require(int result) {
  if (result < 0) throw std::runtime_error(formatted("sd-bus failed with error {}", -result));
}

/// Returns the first complete type of a signature, such as "a{ss}" for "a{ss}u".
std::string_view first_type(std::string_view signature) {
  int depth = 0;
  for (std::size_t index = 0; index < signature.size(); ++index) {
    const char code = signature[index];
    if (code == '(' || code == '{') ++depth;
    if (code == ')' || code == '}') --depth;
    if (depth == 0 && code != 'a') return signature.substr(0, index + 1);
  }
  throw std::runtime_error(formatted("{} is not a D-Bus signature", quote(signature)));
}

template <typename Value>
Value read_basic(sd_bus_message* message, char type) {
  Value result{};
  require(sd_bus_message_read_basic(message, type, static_cast<void*>(&result)));
  return result;
}

Json read_basic_value(sd_bus_message* message, char type) {
  switch (type) {
    case 'b': return read_basic<int>(message, type) != 0;
    case 'i': return read_basic<std::int32_t>(message, type);
    case 'u': return read_basic<std::uint32_t>(message, type);
    case 'd': return read_basic<double>(message, type);
    case 's':
    case 'o': break;
    default: throw std::runtime_error(formatted("a recording cannot hold the type {}", type));
  }
  std::string content = read_basic<const char*>(message, type);
  if (content.starts_with(interface_prefix))
    content.replace(0, interface_prefix.size(), short_interface_prefix);
  return content;
}

/// Reads to the end of the current container. A variant becomes its signature and its value.
Json read_values(sd_bus_message* message, ObjectNames& names) {
  Json values = Json::array();
  char type = 0;
  const char* contents = nullptr;
  while (sd_bus_message_peek_type(message, &type, &contents) > 0) {
    if (contents == nullptr) {
      values.push_back(read_basic_value(message, type));
      continue;
    }
    const std::string signature = contents;
    require(sd_bus_message_enter_container(message, type, contents));
    Json inner = read_values(message, names);
    require(sd_bus_message_exit_container(message));
    if (type == 'v') inner.insert(inner.begin(), signature);
    if (type == 'r' && signature == "so")
      inner = names.name_of({inner[0].get<std::string>(), inner[1].get<std::string>()});
    values.push_back(std::move(inner));
  }
  return values;
}

void append_values(sd_bus_message* message, std::string_view signature, const Json& values);

void append_container(sd_bus_message* message, std::string_view type, const Json& content) {
  if (type == "v") {
    const std::string inner = content.at(0);
    require(sd_bus_message_open_container(message, 'v', inner.c_str()));
    append_values(message, inner, Json::array({content.at(1)}));
  } else if (type.starts_with('a')) {
    const std::string element(type.substr(1));
    require(sd_bus_message_open_container(message, 'a', element.c_str()));
    append_values(message, element, content);
  } else {
    const std::string fields(type.substr(1, type.size() - 2));
    require(
        sd_bus_message_open_container(message, type.starts_with('(') ? 'r' : 'e', fields.c_str()));
    append_values(message, fields, content);
  }
  require(sd_bus_message_close_container(message));
}

void append_value(sd_bus_message* message, std::string_view type, const Json& content) {
  if (type == object_signature) {
    const Object object = replayed_object(content.get_ref<const std::string&>());
    require(sd_bus_message_append(message, "(so)", object.bus.c_str(), object.path.c_str()));
  } else if (type == "s" || type == "o") {
    std::string whole = content;
    if (whole.starts_with(short_interface_prefix))
      whole.replace(0, short_interface_prefix.size(), interface_prefix);
    require(sd_bus_message_append_basic(message, type.front(), whole.c_str()));
  } else if (type == "b") {
    require(sd_bus_message_append(message, "b", static_cast<int>(content.get<bool>())));
  } else if (type == "i") {
    require(sd_bus_message_append(message, "i", content.get<std::int32_t>()));
  } else if (type == "u") {
    require(sd_bus_message_append(message, "u", content.get<std::uint32_t>()));
  } else if (type == "d") {
    require(sd_bus_message_append(message, "d", content.get<double>()));
  } else {
    append_container(message, type, content);
  }
}

/// Repeats the signature for as long as there are values, as the elements of an array need.
void append_values(sd_bus_message* message, std::string_view signature, const Json& values) {
  std::string_view rest;
  for (const Json& content : values) {
    if (rest.empty()) rest = signature;
    const std::string_view type = first_type(rest);
    append_value(message, type, content);
    rest.remove_prefix(type.size());
  }
}

Json rect_to_json(const Rect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }
Rect rect_from_json(const Json& rect) { return {rect.at(0), rect.at(1), rect.at(2), rect.at(3)}; }

}  // namespace

Recording parse_recording(std::string_view content) {
  const std::vector<std::string_view> lines = split(trim(content), '\n');
  const Json header = Json::parse(lines.at(0));
  Recording recording;
  Window& window = recording.window;
  window.native_id.key = replayed_object(header.at("window").get<std::string>()).key();
  window.title = header.at("title");
  window.kind = header.at("dialog").get<bool>() ? WindowKind::Dialog : WindowKind::Main;
  window.rect = rect_from_json(header.at("rect"));
  for (const Json& popup : header.at("popups")) window.popups.push_back(rect_from_json(popup));
  std::string* reply = nullptr;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    constexpr std::string_view arrow = " -> ";
    if (line.starts_with(' ') && reply != nullptr) {
      *reply += formatted("\n{}", line);
      continue;
    }
    const std::size_t end = line.find(arrow);
    if (end == std::string_view::npos)
      throw std::runtime_error(formatted("the line {} has no reply", quote(line)));
    reply = &recording.replies[std::string(line.substr(0, end))];
    *reply = line.substr(end + arrow.size());
  }
  return recording;
}

std::string format_recording(const Recording& recording) {
  const Window& window = recording.window;
  Json header{
      {"window", ObjectNames(replayed_bus_name).name_of(Object::from_key(window.native_id.key))},
      {"title", window.title},
      {"dialog", window.kind == WindowKind::Dialog},
      {"rect", rect_to_json(window.rect.value())},
      {"popups", Json::array()}};
  for (const Rect& popup : window.popups) header["popups"].push_back(rect_to_json(popup));
  std::string content = header.dump() + '\n';
  for (const auto& [call, reply] : recording.replies)
    content += formatted("{} -> {}\n", call, reply);
  return content;
}

Object replayed_object(std::string_view name) {
  if (name == "#null") return {"", "/org/a11y/atspi/null"};
  if (name == "#outside") return {":1.2", atspi::root_path};
  if (name == "#cache") return {replayed_bus_name, std::string(cache_path)};
  return {replayed_bus_name, formatted("{}{}", path_prefix, name.substr(1))};
}

std::string ObjectNames::name_of(const Object& object) {
  if (object.is_null()) return "#null";
  if (object.bus != bus_name_) return "#outside";
  const auto [found, is_new] = names_by_path_.try_emplace(object.path);
  std::string& name = found->second;
  if (!is_new) return name;
  if (object.path == cache_path) {
    name = "#cache";
  } else if (object.path.starts_with(path_prefix)) {
    // These paths are kept, because their order shows which object is the newest.
    name = '#' + object.path.substr(path_prefix.size());
  } else {
    name = formatted("#n{}", names_by_path_.size());
  }
  paths_by_name_[name] = object.path;
  return name;
}

Object ObjectNames::object_named(const std::string& name) const {
  if (name == "#root" || name == "#cache") return {bus_name_, replayed_object(name).path};
  const auto found = paths_by_name_.find(name);
  return found == paths_by_name_.end() ? Object{} : Object{bus_name_, found->second};
}

std::string call_text(sd_bus_message* call) {
  ObjectNames names(replayed_bus_name);
  const std::string_view interface = sd_bus_message_get_interface(call);
  const Json arguments = read_values(call, names);
  return formatted(
      "{} {}.{}{}",
      names.name_of({sd_bus_message_get_destination(call), sd_bus_message_get_path(call)}),
      interface.substr(interface.rfind('.') + 1), sd_bus_message_get_member(call),
      arguments.empty() ? "" : ' ' + arguments.dump());
}

std::string reply_text(sd_bus_message* reply, ObjectNames& names) {
  const std::string signature = sd_bus_message_get_signature(reply, 1);
  const Json values = read_values(reply, names);
  if (!signature.starts_with("a((so)")) return formatted("{} {}", signature, values.dump());
  // Each item of the cache gets a line of its own.
  Words items;
  for (const Json& item : values.at(0)) items.push_back("\n " + item.dump());
  return formatted("{} [[{}]]", signature, join(items, ","));
}

BusMessage make_reply(sd_bus_message* call, std::string_view reply) {
  const std::size_t space = reply.find(' ');
  const std::string_view signature = reply.substr(0, space);
  const std::string rest(reply.substr(space + 1));
  BusMessage message;
  if (signature == "error") {
    const sd_bus_error error{rest.c_str(), nullptr, 0};
    require(sd_bus_message_new_method_error(call, out(message), &error));
  } else {
    require(sd_bus_message_new_method_return(call, out(message)));
    append_values(message.get(), signature, Json::parse(rest));
  }
  return message;
}

}  // namespace deskhand::test
