#include "commands/parsing/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <deque>
#include <iterator>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/mistakes.hpp"
#include "commands/parsing/text_source.hpp"
#include "model/target.hpp"

namespace deskhand {
namespace {

using Words = std::vector<std::string>;

/// "-5", "-" and "-.5" are values.
bool looks_like_flag(std::string_view word) {
  if (word.size() < 2 || word.front() != '-') return false;
  const char first = word[1] == '-' && word.size() > 2 ? word[2] : word[1];
  return (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
}

/// Removes the next word of the command's name from `words`, and returns it. Returns an empty
/// string if there is none. Only the global flags may come before that word.
std::string take_word(Words& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--version" || *word == "-V") *word = "version";
    if (!looks_like_flag(*word)) {
      std::string name = std::move(*word);
      words.erase(word);
      return name;
    }
    if ((*word == "--desktop" || *word == "--deadline") && word + 1 != words.end()) ++word;
  }
  return {};
}

const Command& take_command(const Table& table, Words& words) {
  const std::string first = take_word(words);
  if (first.empty()) return table.find("help");
  Words rest = words;
  const std::string both = first + " " + take_word(rest);
  if (!table.has(both)) return table.find(first);
  words = std::move(rest);
  return table.find(both);
}

Words unmarked(Words words) {
  for (std::string& word : words) {
    if (word.starts_with(literal_mark)) word.erase(0, 1);
  }
  return words;
}

class Parser {
 public:
  explicit Parser(const Command& command) : command_(command) {
    app_.set_help_flag();
    app_.allow_extras();
    app_.allow_windows_style_options(false);
    // agent-win's --then is accepted, and does nothing.
    app_.add_flag("--json,--then");
    help_ = app_.add_flag("-h,--help");
    desktop_ = app_.add_option("--desktop");
    const Parameter* takes_ref =
        command.takes("ref") ? nullptr : parameter_for(command, Reference::Control);
    for (const Parameter& parameter : command.parameters) {
      if (parameter.from_file) file_ = app_.add_option("--file");
      std::string names = option_name(parameter);
      if (&parameter == takes_ref) names += ",--ref";
      if (parameter.short_name != 0) names += formatted(",-{}", parameter.short_name);
      if (parameter.type == ValueType::TextList && parameter.usage != Usage::Option) {
        options_.push_back(nullptr);
      } else if (parameter.type == ValueType::TextList) {
        options_.push_back(
            app_.add_option(names)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
      } else {
        options_.push_back(parameter.type == ValueType::Flag ? app_.add_flag(names)
                                                             : app_.add_option(names));
      }
    }
  }

  void parse(Words words) {
    std::ranges::reverse(words);
    try {
      app_.parse(words);
    } catch (const CLI::ParseError& error) {
      throw Error(Code::BadArgument, quote(elide_middle(error.what(), 200)), see_help());
    }
  }

  bool asks_for_help() const { return help_->count() > 0; }
  std::optional<std::string> desktop() const { return value_of(desktop_); }

  /// `literal` holds the words that followed "--".
  Arguments arguments(const Words& literal, const Context& context) const {
    Arguments arguments;
    for (std::size_t index = 0; index < options_.size(); ++index) {
      const Parameter& parameter = command_.parameters[index];
      const CLI::Option* option = options_[index];
      if (parameter.type == ValueType::TextList) {
        if (option != nullptr && option->count() > 0)
          arguments.set_list(parameter, unmarked(option->results()));
      } else if (const auto value = value_of(option)) {
        arguments.set(parameter, *value);
      } else if (parameter.is_implied) {
        arguments.set(parameter, "true");
      }
    }
    Words loose = app_.remaining();
    for (const std::string& word : loose) {
      if (looks_like_flag(word)) throw unknown_flag(word);
    }
    if (!loose.empty() && take_leading_ref(loose.front(), loose.size() + literal.size(), arguments))
      loose.erase(loose.begin());
    std::deque<std::string> placed;
    std::ranges::move(unmarked(std::move(loose)), std::back_inserter(placed));
    std::ranges::move(unmarked(literal), std::back_inserter(placed));

    const bool has_list = std::ranges::find(options_, nullptr) != options_.end();
    for (const Parameter& parameter : command_.parameters) {
      if (parameter.usage == Usage::Option || arguments.has(parameter.name)) continue;
      // In `desktop run -- COMMAND`, what follows "--" is the list and not the optional name.
      const bool is_left_for_list =
          has_list && parameter.usage == Usage::Optional && placed.size() <= literal.size();
      if (const auto path = parameter.from_file ? value_of(file_) : std::nullopt) {
        arguments.set(parameter, read_text_source(*path, context));
        if (const Parameter* trim = command_.find_parameter("trim")) arguments.set(*trim, "true");
      } else if (parameter.type == ValueType::TextList && !placed.empty()) {
        arguments.set_list(parameter, {std::make_move_iterator(placed.begin()),
                                       std::make_move_iterator(placed.end())});
        placed.clear();
      } else if (!placed.empty() && !is_left_for_list) {
        arguments.set(parameter, placed.front());
        placed.pop_front();
      }
    }
    if (!placed.empty()) {
      throw Error(Code::BadArgument,
                  formatted("{} is one argument too many for {}",
                            quote(elide_middle(placed.front(), 40)), command_.name),
                  hint_for_extra_word(arguments, literal));
    }
    return arguments;
  }

 private:
  std::string see_help() const { return formatted("see `deskhand help {}`", command_.name); }

  /// Understands `type e1 hello` and `snapshot w3`, in which a ref stands where the command takes a
  /// text. `count` is the number of positional words. Returns whether the word was taken as a ref.
  bool take_leading_ref(const std::string& word, std::size_t count, Arguments& arguments) const {
    const std::optional<std::string> control = ref_meant_by(word, 'e');
    const std::optional<std::string> ref = control ? control : ref_meant_by(word, 'w');
    if (!ref) return false;
    const Parameter* wanted =
        parameter_for(command_, control ? Reference::Control : Reference::Window);
    if (wanted == nullptr || wanted->usage != Usage::Option || arguments.has(wanted->name))
      return false;
    std::size_t places = 0;
    for (const Parameter& parameter : command_.parameters) {
      if (parameter.usage == Usage::Option || arguments.has(parameter.name)) continue;
      if (parameter.refers_to != Reference::None) return false;
      const bool yields = parameter.yields_to_ref && !arguments.has("window");
      if (!yields && !(parameter.from_file && value_of(file_))) ++places;
    }
    if (count <= places) return false;
    arguments.set(*wanted, *ref);
    return true;
  }

  std::string hint_for_extra_word(const Arguments& arguments, const Words& literal) const {
    for (const Words& words : {app_.remaining(), literal}) {
      if (std::optional<std::string> hint = hint_for_typography(unmarked(words)))
        return *std::move(hint);
    }
    const Parameter* target = command_.find_parameter("target");
    const bool may_be_target =
        target != nullptr && target->usage == Usage::Option && !arguments.has("target");
    return formatted("{}put text with spaces in quotes; {}",
                     may_be_target ? "name a control with --target, and " : "", see_help());
  }

  static std::optional<std::string> value_of(const CLI::Option* option) {
    if (option == nullptr || option->count() == 0) return std::nullopt;
    const Words& values = option->results();
    if (std::ranges::count(values, values.front()) != std::ssize(values)) {
      throw Error(Code::BadArgument, formatted("{} is given twice", option->get_name()),
                  "give it once");
    }
    return unmarked(values).front();
  }

  Error unknown_flag(const std::string& word) const {
    // The hyphens are left out, because they would make all short flags look alike.
    const std::string_view given = split(word, '=').front();
    const std::string_view name = given.substr(given.find_first_not_of('-'));
    Words known{"json", "desktop", "help"};
    for (const Parameter& parameter : command_.parameters)
      known.push_back(option_name(parameter).substr(2));
    const std::optional<std::string> near = closest_word(name, known);
    return {Code::BadArgument,
            formatted("{} has no flag {}", command_.name, quote(elide_middle(word, 40))),
            hint_for_foreign_parameter(command_, name)
                .value_or(near ? formatted("did you mean --{}?", *near)
                               : "if it is text or a program's argument, put -- before it; " +
                                     see_help())};
  }

  const Command& command_;
  CLI::App app_;
  CLI::Option* help_ = nullptr;
  CLI::Option* desktop_ = nullptr;
  CLI::Option* file_ = nullptr;
  /// There is one entry for each parameter. The entry of a positional list is null.
  std::vector<CLI::Option*> options_;
};

}  // namespace

bool wants_json(const std::vector<std::string>& words) {
  const auto flags_end = std::ranges::find(words, "--");
  return std::find(words.begin(), flags_end, "--json") != flags_end;
}

CommandLine parse_command_line(const Table& table, std::vector<std::string> words,
                               const Context& context) {
  const auto flags_end = std::ranges::find(words, "--");
  const Words literal(flags_end == words.end() ? flags_end : flags_end + 1, words.end());
  words.erase(flags_end, words.end());
  // `clipboard --help` must work, although "clipboard" is only the first word of some commands.
  if (words.size() == 2 && (words[1] == "--help" || words[1] == "-h") && !looks_like_flag(words[0]))
    words = {"help", words[0]};
  const Command& command = take_command(table, words);
  Parser parser(command);
  parser.parse(std::move(words));
  if (parser.asks_for_help() && command.name != "help") {
    return parse_command_line(table, {"help", std::string(command.name)}, context);
  }
  try {
    return {prepare_call(table, command, parser.arguments(literal, context)), parser.desktop()};
  } catch (Error& error) {
    // A target that is blank or missing here has probably been removed by the shell. A shell
    // leaves the targets inside JSON steps alone.
    if (error.code == Code::MissingRef && !command.takes("steps"))
      error.hint =
          "write a ref without its @ (e12, w3), because PowerShell swallows @e12; write id:NAME "
          "for #NAME, which bash swallows";
    throw;
  }
}

}  // namespace deskhand
