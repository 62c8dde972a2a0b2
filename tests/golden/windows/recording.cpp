#include "golden/windows/recording.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "base/format.hpp"
#include "os/files.hpp"

namespace deskhand::test {
namespace {

constexpr const char* recordings_folder = SOURCE_FOLDER "/tests/golden/windows/recordings";

/// Counts how often each field is true, false or an empty string. Returns the number of nodes.
int count_plain_values(const RecordedNode& node,
                       std::map<std::pair<std::string, Json>, int>& counts) {
  for (const auto& [name, value] : node.fields.items()) {
    if (value.is_boolean() || (value.is_string() && value.get<std::string>().empty()))
      ++counts[{name, value}];
  }
  int nodes = 1;
  for (const RecordedNode& child : node.children) nodes += count_plain_values(child, counts);
  return nodes;
}

std::string fields_text(const Json& fields) {
  std::string text;
  for (const auto& [name, value] : fields.items()) text += formatted(" {}={}", name, value.dump());
  return text;
}

std::string subtree_text(const RecordedNode& node, const Json& defaults, std::size_t depth) {
  Json fields = node.fields;
  for (const auto& [name, value] : defaults.items()) {
    // Indexing adds a null for a field that the node lacks.
    if (fields[name] == value) fields.erase(name);
  }
  std::string text =
      formatted("{}{}{}\n", std::string(2 * depth, ' '), name_of(node.role), fields_text(fields));
  for (const RecordedNode& child : node.children) text += subtree_text(child, defaults, depth + 1);
  return text;
}

Json parse_fields(std::istream& line, Json fields) {
  for (std::string name; std::getline(line >> std::ws, name, '=');) {
    line >> fields[name];
    if (fields[name].is_null()) fields.erase(name);
  }
  return fields;
}

Role role_named(const std::string& name) {
  const Words names = role_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::runtime_error("a recording has the unknown role " + name);
  return static_cast<Role>(found - names.begin());
}

}  // namespace

std::string recording_text(const RecordedNode& root) {
  std::map<std::pair<std::string, Json>, int> counts;
  const int nodes = count_plain_values(root, counts);
  Json defaults = Json::object();
  for (const auto& [field, count] : counts) {
    if (2 * count > nodes) defaults[field.first] = field.second;
  }
  return (defaults.empty() ? "" : formatted("defaults{}\n", fields_text(defaults))) +
         subtree_text(root, defaults, 0);
}

RecordedNode parse_recording(const std::string& text) {
  Json defaults = Json::object();
  RecordedNode top;
  for (const std::string& whole_line : lines_of(text)) {
    std::istringstream line(whole_line);
    std::string word;
    if (!(line >> word) || word == "#") continue;
    if (word == "defaults") {
      defaults = parse_fields(line, defaults);
      continue;
    }
    RecordedNode* parent = &top;
    for (std::size_t depth = whole_line.find_first_not_of(' ') / 2; depth > 0; --depth)
      parent = &parent->children.at(parent->children.size() - 1);
    parent->children.push_back({role_named(word), parse_fields(line, defaults)});
  }
  return top.children.at(0);
}

Words recording_names(std::string_view extension) {
  Words names;
  for (const std::string& file : file_names(recordings_folder)) {
    if (file.ends_with(extension)) names.push_back(file.substr(0, file.size() - extension.size()));
  }
  std::ranges::sort(names);
  return names;
}

RecordedNode load_recording(const std::string& file_name) {
  return parse_recording(content_of(formatted("{}/{}", recordings_folder, file_name)));
}

}  // namespace deskhand::test
