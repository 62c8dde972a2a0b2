#include "features/trace/entries.hpp"

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "features/trace/writer.hpp"

namespace deskhand {
namespace {

ArgumentTexts argument_texts_from(const Json& object) {
  ArgumentTexts spelled;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (value == false) continue;
    std::vector<std::string>& texts = spelled[name];
    if (value.is_array()) texts = value;
    if (value.is_string() || value.is_number())
      texts = {value.is_string() ? value.get<std::string>() : value.dump()};
  }
  return spelled;
}

TraceEntry entry_from(const Json& json) {
  const Json withheld = json.value("withheld", Json::object());
  // The web page calculates with these numbers, so they are checked and limited here.
  const auto bounded = [](const Json& number, double highest) {
    return static_cast<std::int64_t>(std::clamp(number.get<double>(), 0.0, highest));
  };
  TraceEntry entry{.time = bounded(json.at("time"), 1e15),
                   .milliseconds = bounded(json.at("ms"), 1e12),
                   .command = json.at("command"),
                   .arguments = argument_texts_from(json.at("arguments")),
                   .withheld = withheld.value("parameter", ""),
                   .field = withheld.value("field", ""),
                   .is_password = withheld.value("password", false),
                   .also_withheld = withheld.value("others", std::vector<std::string>()),
                   .effect = json.value("effect", ""),
                   .code = json.value("code", ""),
                   .error = json.value("error", ""),
                   .retry_safe = json.value("retry_safe", true),
                   .diff = json.value("diff", std::vector<std::string>()),
                   .picture = json.value("picture", "")};
  for (const Json& side : json.value("mark", Json::array()))
    entry.mark.push_back(static_cast<int>(bounded(side, 1000)));
  for (const Json& target : json.value("targets", Json::array()))
    entry.targets.push_back(argument_texts_from(target));
  const Json refs = json.value("refs", Json::object());
  for (const auto& [ref, target] : refs.items()) entry.refs[ref] = argument_texts_from(target);
  for (const Json& expected : json.value("expect", Json::array()))
    entry.expectations.push_back(argument_texts_from(expected));
  return entry;
}

}  // namespace

std::vector<TraceEntry> parse_trace(std::string_view content, std::vector<std::string>& notes) {
  if (!trace_opening.starts_with(trim(content).substr(0, trace_opening.size())))
    throw Error(Code::BadArgument, "the file is not a trace",
                "give the one that `trace start` or DESKHAND_TRACE named");
  std::vector<TraceEntry> entries;
  std::size_t damaged = 0;
  for (const std::string_view line : split(content, '\n')) {
    if (trim(line).empty()) continue;
    // After a crash, the next entry is on the same line as the incomplete entry.
    const std::size_t start = std::min(line.rfind(trace_opening), line.size());
    const std::size_t known = entries.size();
    bool is_later = false;
    try {
      const Json json = parse_json(line.substr(start));
      is_later = json.at("deskhand_trace") != trace_version;
      if (!is_later) entries.push_back(entry_from(json));
    } catch (const std::exception&) {
      is_later = false;
    }
    if (is_later)
      throw Error(Code::Unsupported, "the trace is of a later version of deskhand",
                  "upgrade deskhand");
    if (entries.size() == known || !trim(line.substr(0, start)).empty()) ++damaged;
  }
  if (damaged > 0)
    notes.push_back(
        formatted("{} of the trace's entries are damaged, and were passed over", damaged));
  return entries;
}

}  // namespace deskhand
