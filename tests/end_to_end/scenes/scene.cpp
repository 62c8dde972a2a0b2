#include "end_to_end/scenes/scene.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "os/files.hpp"

namespace deskhand::test {
namespace {

constexpr auto scene_widget_kinds = std::to_array<std::string_view>(
    {"column",   "row",     "grid",    "group",    "list",   "item",     "scroll",
     "expander", "tabs",    "stack",   "page",     "dialog", "label",    "button",
     "check",    "radio",   "toolbar", "tool",     "field",  "password", "area",
     "spinner",  "choices", "date",    "progress", "table",  "editor",   "frame"});

/// A quote opens at the start of a word or after "=", and closes at the end of a word. Any other
/// quote is an apostrophe.
Words words_of_scene_line(std::string_view line) {
  Words words;
  bool quoted = false;
  char previous = ' ';
  for (std::size_t at = 0; at < line.size(); previous = line[at++]) {
    const char letter = line[at];
    if (!quoted && letter == ' ') continue;
    if (!quoted && previous == ' ') words.emplace_back();
    const bool ends_word = at + 1 == line.size() || line[at + 1] == ' ';
    if (letter == '\'' && (quoted ? ends_word : previous == ' ' || previous == '='))
      quoted = !quoted;
    else
      words.back() += letter;
  }
  if (quoted) throw std::runtime_error("a quote is not closed in " + quote(line));
  return words;
}

std::string unescape_scene_text(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    char letter = text[at];
    if (letter == '\\' && at + 1 < text.size()) {
      letter = text[++at];
      if (letter == 'n') letter = '\n';
      if (letter == 't') letter = '\t';
    }
    plain += letter;
  }
  return plain;
}

}  // namespace

void Scenes::SetUp() {
  OnDesktop::SetUp();
  prepare_desktop();
  // Windows has no private desktops, on which this is the default.
  environment["DESKHAND_REAL_INPUT"] = "auto";
  const Json opened = launch(scene_command());
  window = opened.at("ref");
  pid = opened.at("pid");
}

std::string Scenes::lines_for(const std::string& script) {
  struct Ancestor {
    std::size_t indent;
    std::string id;
  };
  std::vector<Ancestor> ancestors;
  std::string lines;
  for (const std::string_view line : split(script, '\n')) {
    Words words = words_of_scene_line(line);
    if (words.empty()) continue;
    if (std::ranges::count(scene_widget_kinds, words[0]) != 0) {
      const std::size_t indent = line.find_first_not_of(' ');
      while (!ancestors.empty() && ancestors.back().indent >= indent) ancestors.pop_back();
      if (words.at(1) == "-") words[1] = "unnamed" + std::to_string(++last_number_);
      words = Words{"add", ancestors.empty() ? "window" : ancestors.back().id} + words;
      ancestors.push_back({indent, words[3]});
    }
    lines += join(words, "\t") + "\n";
  }
  return lines;
}

Words Scenes::run_lines(const std::string& lines) {
  const std::string token = std::to_string(++last_number_);
  append_to_file(scratch / "log.script", lines + "sync\t" + token + "\n", "");
  Words log;
  const bool synced = eventually([&] {
    log = lines_of(content_of(scratch / "log"));
    return std::ranges::count(log, "synced " + token) != 0;
  });
  if (!synced) throw std::runtime_error("the scene's program did not run its script");
  for (const std::string& line : log) {
    if (line.starts_with("error ")) throw std::runtime_error("the scene logged: " + line);
  }
  return log;
}

void Scenes::play(const std::string& script) { run_lines(lines_for(script)); }

void Scenes::play_without_waiting(const std::string& script) {
  append_to_file(scratch / "log.script", lines_for(script), "");
}

void Scenes::show(const std::string& script) {
  const std::string mark = "synced cleared " + std::to_string(++last_number_);
  const Words log = run_lines(lines_for("clear ; log " + mark + "\n" + script));
  lines_read_ = static_cast<std::size_t>(std::ranges::find(log, mark) - log.begin());
}

Words Scenes::logged() {
  run_lines("");
  return logged_without_waiting();
}

Words Scenes::logged_without_waiting() {
  Words log = lines_of(content_of(scratch / "log"));
  const auto first = static_cast<std::ptrdiff_t>(std::exchange(lines_read_, log.size()));
  log.erase(log.begin(), log.begin() + first);
  std::erase_if(log, [](const std::string& line) { return line.starts_with("synced "); });
  return log;
}

std::string Scenes::expanded(const std::string& text) {
  const std::string prefix = "synced text " + std::to_string(++last_number_) + ":";
  const Words lines = run_lines("log\t" + prefix + text + "\n");
  for (const std::string& line : lines) {
    if (line.starts_with(prefix)) return unescape_scene_text(line.substr(prefix.size()));
  }
  throw std::runtime_error("the scene did not log " + quote(text));
}

bool Scenes::has(const std::string& feature) {
  return std::ranges::count(GetParam().lacking, feature) == 0;
}

bool Scenes::is(const Words& prefixes) {
  return std::ranges::any_of(
      prefixes, [](const std::string& prefix) { return GetParam().name.starts_with(prefix); });
}

Words Scenes::refs(const std::string& name, const std::string& role) {
  const Json snapshot = act({"snapshot"});
  Words found;
  for (const Json& element : snapshot.at("elements")) {
    if (element.value("name", "") == name && (role.empty() || element.at("role") == role))
      found.push_back(element.at("ref"));
  }
  return found;
}

std::string Scenes::ref(const std::string& name, const std::string& role) {
  const Words found = refs(name, role);
  if (found.empty()) throw std::runtime_error("no control has the name " + quote(name));
  return found.front();
}

}  // namespace deskhand::test
