// Converts a trace into a replay script.
#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "features/trace/entries.hpp"
#include "features/trace/script_words.hpp"

namespace deskhand {
namespace {

std::string first_of(const ArgumentTexts& spelled, const std::string& name) {
  const auto found = spelled.find(name);
  return found == spelled.end() || found->second.empty() ? "" : found->second.front();
}

/// Whether the text is valid in another run. Selectors, window names and points on the screen are
/// valid. Refs and process or window ids are not.
bool is_durable_name(Reference kind, const std::string& text) {
  try {
    if (kind == Reference::Window)
      return std::holds_alternative<TitleOrProgram>(parse_window_target(text));
    const Target target = parse_target(text);
    const auto* point = std::get_if<FramePoint>(&target);
    return std::holds_alternative<Selector>(target) ||
           (point != nullptr &&
            (point->frame == "virtual" || point->frame.starts_with("monitor:")));
  } catch (const Error&) {
    return false;
  }
}

/// Returns the steps of `input` with selectors in place of refs. Returns nothing if a ref needs
/// --in, --nth or another window, or if a step has a point in a window or a picture.
std::optional<std::string> durable_steps(const TraceEntry& entry, const std::string& window) {
  try {
    Json kept = Json::array();
    for (Json step : parse_json(first_of(entry.arguments, "steps"))) {
      if (step.contains("capture") || step.contains("record")) continue;
      for (Json& body : step) {
        for (const char* name : {"target", "to", "at"}) {
          if (!body.contains(name) || is_durable_name(Reference::Control, body[name])) continue;
          const Target target = parse_target(body[name].get<std::string>());
          const ArgumentTexts& durable = entry.refs.at(std::get<ElementRef>(target).text());
          if (durable.size() != 2 || first_of(durable, "window") != window) return std::nullopt;
          body[name] = durable.at("target").at(0);
        }
      }
      kept.push_back(std::move(step));
    }
    return serialize(kept);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

bool is_exported(const Command& command, const TraceEntry& entry) {
  switch (command.exporting) {
    case Exporting::UnlessReadOnly: return !command.read_only;
    // The writer puts "done" where the reply has no effect.
    case Exporting::IfItActed: return entry.effect != "done";
    case Exporting::Always: return true;
    case Exporting::Never: break;
  }
  return false;
}

/// Whether the withheld text went into a password field that `fill --secret` can name.
bool can_become_secret(const TraceEntry& entry, const Command& command,
                       const ArgumentTexts& arguments) {
  const Parameter* withheld = command.find_parameter(entry.withheld);
  return entry.is_password && withheld != nullptr &&
         withheld->tracing == Tracing::IfFieldsArePlain &&
         (command.takes("secret") || arguments.contains("target"));
}

/// A private-use character that holds a variable's place until the line has been quoted.
constexpr std::string_view variable_mark = "\uE000";

class ScriptWriter {
 public:
  ScriptWriter(const Table& table, std::vector<std::string>& notes)
      : table_(table), notes_(notes) {}

  void add(const TraceEntry& entry) {
    const Command* command = table_.has(entry.command) ? &table_.find(entry.command) : nullptr;
    if (!entry.code.empty() && !entry.retry_safe)
      leave_out(entry, "it failed, and may have had an effect");
    if (!entry.code.empty() || (command != nullptr && !is_exported(*command, entry))) return;
    if (command == nullptr || command->is_command_line_only()) {
      leave_out(entry, "a script cannot hold it");
      return;
    }
    ArgumentTexts arguments = durable_arguments(entry, *command);
    if (const std::string_view why = reason_to_leave_out(entry, *command, arguments);
        !why.empty()) {
      leave_out(entry, why);
      return;
    }
    if (first_of(arguments, "steps") == "[]") return;
    const bool is_secret = can_become_secret(entry, *command, arguments);
    const std::string name = entry.withheld.empty() ? "" : name_for(entry, is_secret);
    const bool submits = is_secret && arguments.erase("submit") > 0;
    if (!name.empty())
      arguments[is_secret ? "secret" : entry.withheld] = {is_secret ? name
                                                                    : std::string(variable_mark)};
    std::string line = line_for(is_secret ? "fill" : entry.command, arguments);
    if (const std::size_t at = line.rfind(variable_mark); !name.empty() && at != std::string::npos)
      line.replace(at, variable_mark.size(), "${" + name + "}");
    body_ += line;
    if (submits) body_ += "key Enter\n";
    for (const ArgumentTexts& expected : entry.expectations) {
      const std::string wait = line_for("wait", expected);
      // An expectation with a type is a part of a long text, and `expect` matches only whole texts.
      body_ += expected.contains("type") ? wait
                                         : "expect" + wait.substr(std::string_view("wait").size());
    }
  }

  std::string script() const {
    return formatted("{} {}\n{}\n{}", script_heading, script_version, needs_, body_);
  }

 private:
  static ArgumentTexts durable_arguments(const TraceEntry& entry, const Command& command) {
    ArgumentTexts arguments = entry.arguments;
    for (const Parameter& parameter : command.parameters) {
      if (!parameter.exported) arguments.erase(std::string(parameter.name));
    }
    const ArgumentTexts own = entry.targets.empty() ? ArgumentTexts() : entry.targets.front();
    // A target that the caller gave by name is kept, because it may be broader on purpose. A point
    // is kept too, so that it does not become the centre of its window.
    const bool is_by_name = is_durable_name(Reference::Control, first_of(arguments, "target")) &&
                            (!arguments.contains("in") ||
                             is_durable_name(Reference::Control, first_of(arguments, "in")));
    if (arguments.contains("target") && own.contains("target")) {
      for (const char* name : {"target", "in", "nth"}) {
        if (!is_by_name) arguments.erase(name);
        if (!is_by_name && own.contains(name)) arguments[name] = own.at(name);
      }
    }
    const bool names_window = arguments.contains("window") &&
                              (is_durable_name(Reference::Window, first_of(arguments, "window")) &&
                               (is_by_name || !arguments.contains("target")));
    if (command.takes("window") && own.contains("window") && !names_window)
      arguments["window"] = own.at("window");
    if (entry.targets.size() > 1 && entry.targets[1].size() == 2 &&
        entry.targets[1].contains("target") &&
        first_of(entry.targets[1], "window") == first_of(arguments, "window"))
      arguments["to"] = entry.targets[1].at("target");
    if (arguments.contains("steps")) {
      const std::optional<std::string> steps = durable_steps(entry, first_of(arguments, "window"));
      arguments["steps"] = steps ? std::vector{*steps} : std::vector<std::string>();
    }
    return arguments;
  }

  /// Returns why the entry cannot become a script line, or an empty string if it can.
  static std::string_view reason_to_leave_out(const TraceEntry& entry, const Command& command,
                                              const ArgumentTexts& arguments) {
    if (entry.withheld == "steps") return "its steps may hold a password";
    if (!entry.also_withheld.empty()) return "several of its texts may be passwords";
    const bool is_durable =
        std::ranges::all_of(command.parameters, [&](const Parameter& parameter) {
          const std::string name(parameter.name);
          return parameter.refers_to == Reference::None || !arguments.contains(name) ||
                 is_durable_name(parameter.refers_to, first_of(arguments, name));
        });
    if (!is_durable || (command.takes("steps") && first_of(arguments, "steps").empty()))
      return "nothing but a ref or a point names its target";
    // Without a window or a target, the line would act on the window of the previous line.
    const bool lacks_window = !entry.targets.empty() && !arguments.contains("window") &&
                              !arguments.contains("target") &&
                              command.subject != Subject::Condition;
    return lacks_window ? "no name tells its window from another" : "";
  }

  void leave_out(const TraceEntry& entry, std::string_view why) {
    const std::string text =
        formatted("{} is left out: {}", quote_if_needed(elide_middle(entry.command, 40)), why);
    body_ += formatted("# {}\n", text);
    notes_.push_back(text);
  }

  std::string name_for(const TraceEntry& entry, bool is_secret) {
    std::string stem;
    for (const char letter : lower_case(entry.field)) {
      if (letter >= 'a' && letter <= 'z' && stem.size() < 24)
        stem += static_cast<char>(letter - 'a' + 'A');
    }
    if (stem.empty()) stem = is_secret ? "PASSWORD" : "TEXT";
    // A stem has no underscore, so the names of two stems cannot be equal.
    const int uses = ++uses_of_stem_[stem];
    std::string name = uses == 1 ? stem : formatted("{}_{}", stem, uses);
    needs_ += is_secret ? formatted("# Needs DESKHAND_SECRET_{} in the environment.\n", name)
                        : formatted("# Needs --set {}=...\n", name);
    return name;
  }

  /// Returns the command's line. If its window differs from the current window, a `window` line is
  /// written first.
  std::string line_for(const std::string& command, ArgumentTexts arguments) {
    const Subject subject = table_.find(command).subject;
    const bool is_about_window = subject == Subject::Window ||
                                 (subject == Subject::Condition && !arguments.contains("text") &&
                                  !arguments.contains("target"));
    if (arguments.contains("window") && !is_about_window) {
      const std::string window = first_of(arguments, "window");
      if (std::exchange(window_, window) != window)
        body_ += formatted("{}window {}\n", body_.empty() ? "" : "\n", spell_script_word(window));
      arguments.erase("window");
    } else if (subject == Subject::Condition && !is_about_window &&
               !std::exchange(window_, {}).empty()) {
      body_ += "\nwindow\n";
    }
    return command_line_of(table_, command, arguments) + "\n";
  }

  const Table& table_;
  std::vector<std::string>& notes_;
  std::string needs_;
  std::string body_;
  std::string window_;
  std::map<std::string, int> uses_of_stem_;
};

}  // namespace

std::string command_line_of(const Table& table, const std::string& command,
                            const ArgumentTexts& arguments) {
  if (!table.has(command)) return quote(command);
  std::string line = command;
  std::string options;
  bool is_in_place = true;
  for (const Parameter& parameter : table.find(command).parameters) {
    const auto given = arguments.find(std::string(parameter.name));
    const bool is_list = parameter.type == ValueType::TextList;
    // After an omitted positional parameter, the later ones must be given by name.
    if (parameter.usage != Usage::Option && given == arguments.end()) is_in_place = false;
    if (given == arguments.end()) continue;
    if (parameter.type == ValueType::Flag) options += " " + option_name(parameter);
    for (const std::string& text :
         parameter.type == ValueType::Flag ? std::vector<std::string>() : given->second) {
      const bool is_placed = parameter.usage != Usage::Option && (is_in_place || is_list);
      (is_placed ? line : options) += formatted(
          "{} {}", is_placed ? "" : " " + option_name(parameter), spell_script_word(text));
    }
  }
  return line + options;
}

std::string script_of(const std::vector<TraceEntry>& entries, const Table& table,
                      std::vector<std::string>& notes) {
  ScriptWriter writer(table, notes);
  for (const TraceEntry& entry : entries) writer.add(entry);
  return writer.script();
}

}  // namespace deskhand
