#include "features/replay/script.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/command_line.hpp"
#include "commands/parsing/mistakes.hpp"
#include "features/trace/script_words.hpp"
#include "model/secrets.hpp"

namespace deskhand {
namespace {

class ScriptReader {
 public:
  ScriptReader(const Table& table, const Context& context, Duration patience)
      : table_(table), context_(context), patience_(patience) {}

  /// Returns nothing for a line that is not a command.
  std::optional<Call> read(std::vector<ScriptWord> given) {
    if (given.empty()) return std::nullopt;
    given.front().text = lower_case(given.front().text);
    if (is_setting(given)) return std::nullopt;
    std::vector<std::string> words;
    for (ScriptWord& word : given) {
      // A script has no refs, so a word such as e5 is always a text.
      const bool is_text = (word.is_literal && word.text.starts_with('-')) ||
                           ref_meant_by(word.text, 'e') || ref_meant_by(word.text, 'w');
      words.push_back(is_text ? literal_mark + word.text : std::move(word.text));
      if (words.back().starts_with("--file") || words.back().starts_with("--desktop")) {
        if (!words.back().starts_with("--files"))
          throw Error(Code::BadArgument, "a script's lines take neither --file nor --desktop",
                      "use --set, or give --desktop to replay");
      }
    }
    const bool expects = words.front() == "expect";
    if (expects) words.front() = "wait";
    const auto has = [&](std::string_view flag) {
      return std::ranges::any_of(
          words, [&](const std::string& word) { return split(word, '=').front() == flag; });
    };
    const auto add = [&](const std::vector<std::string>& more) {
      words.insert(std::ranges::find(words, "--"), more.begin(), more.end());
    };
    const Command& command = command_of(words);
    const bool is_of_control =
        std::ranges::none_of(command.parameters, [&](const Parameter& parameter) {
          return parameter.skips_script_window && has(option_name(parameter));
        });
    if (!window_.empty() && command.takes("window") && command.subject != Subject::Window &&
        is_of_control && !has("--window"))
      add({"--window", literal_mark + window_});
    if (command.takes("timeout") && !has("--timeout") && command.retried_by_replay)
      add({"--timeout", formatted("{}", to_seconds(patience_))});
    Call call = parse_command_line(table_, words, context_).call;
    if (expects && is_of_control && call.arguments.has("text") && !has("--exact")) {
      add({"--exact"});
      call = parse_command_line(table_, words, context_).call;
    }
    check(call);
    return call;
  }

 private:
  bool is_setting(const std::vector<ScriptWord>& words) {
    const std::string& first = words.front().text;
    if (first != script_heading && first != "window") return false;
    if (words.size() > 2)
      throw Error(
          Code::BadArgument, first + " takes one word",
          hint_for_typography({&words[1].text, 1}).value_or("put a name with spaces in quotes"));
    const std::string value = words.size() == 2 ? words.back().text : "";
    if (first == "window") window_ = value;
    if (first == script_heading && parse_integer(value) != script_version)
      throw Error(Code::Unsupported,
                  formatted("the script is of version {}, and this deskhand reads {}",
                            quote(elide_middle(value, 20)), script_version),
                  "upgrade deskhand");
    return true;
  }

  const Command& command_of(const std::vector<std::string>& words) const {
    const std::string both = words.size() > 1 ? words[0] + " " + words[1] : "";
    return table_.find(table_.has(both) ? both : words.front());
  }

  void check(const Call& call) const {
    const Command& command = *call.command;
    if (command.is_command_line_only())
      throw Error(Code::BadArgument, formatted("{} cannot be a line of a script", command.name),
                  "run it by itself");
    if (!command.read_only) policy_of(context_.environment).require_writable(command.name);
    if (const std::optional<std::string> name = call.arguments.text("secret"))
      secret_named(context_, *name);
    for (const Parameter& parameter : command.parameters) {
      if (parameter.refers_to == Reference::None) continue;
      const std::optional<std::string> text = call.arguments.text(parameter.name);
      const bool is_window = parameter.refers_to == Reference::Window;
      if (text && (is_window ? std::holds_alternative<WindowRef>(parse_window_target(*text))
                             : std::holds_alternative<ElementRef>(parse_target(*text))))
        throw Error(Code::BadArgument,
                    formatted("{} is a ref, which means nothing in another run", *text),
                    "name it, or let `trace export` do that");
    }
  }

  const Table& table_;
  const Context& context_;
  Duration patience_;
  std::string window_;
};

}  // namespace

std::vector<ScriptStep> parse_script(std::string_view text, const Table& table,
                                     const Context& context, const Environment& variables,
                                     Duration patience) {
  constexpr std::size_t max_steps = 10'000;
  ScriptReader reader(table, context, patience);
  std::vector<ScriptStep> steps;
  std::size_t number = 0;
  for (const auto piece :
       std::views::split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n')) {
    ++number;
    const std::string_view line = trim({piece.begin(), piece.end()});
    try {
      std::vector<ScriptWord> words = split_script_line(line, variables);
      const bool has_marks = std::ranges::any_of(words, [](const ScriptWord& word) {
        return !word.is_literal && starts_with_typographic_quote(word.text);
      });
      if (std::optional<Call> call = reader.read(std::move(words)))
        steps.push_back({number, std::string(line), *std::move(call), has_marks});
      if (steps.size() > max_steps)
        throw Error(Code::TooLarge, formatted("a script has at most {} commands", max_steps),
                    "split it");
    } catch (const Error& error) {
      throw Error(error.code, formatted("line {}: {}; nothing was run", number, error.what()),
                  error.hint);
    }
  }
  if (steps.empty())
    throw Error(Code::BadArgument, "the script has no commands",
                "`trace export` writes one from a trace");
  return steps;
}

}  // namespace deskhand
