#include "features/replay/private_texts.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/text.hpp"
#include "features/trace/entries.hpp"
#include "features/trace/password_memory.hpp"
#include "features/trace/writer.hpp"
#include "model/candidates.hpp"

namespace deskhand {

void PrivateTexts::add_passwords(const ScriptStep& step, const Result& result) {
  const auto* outcome = result.as<Outcome>();
  const auto* error = result.as<Error>();
  const bool may_mean_password =
      error != nullptr &&
      std::ranges::any_of(candidates_of(*error).elements, [](const Element& element) {
        return element.node.states.has(State::Password);
      });
  if ((outcome != nullptr && outcome->is_private) || may_mean_password)
    add(step, withheld_parameters(step.call, Privacy::Unknown, false));
}

void PrivateTexts::add_unproven(const ScriptStep& step, const Result* result) {
  const auto* outcome = result != nullptr ? result->as<Outcome>() : nullptr;
  const bool is_plain = outcome != nullptr && !outcome->is_private;
  add(step, withheld_parameters(step.call, is_plain ? Privacy::Plain : Privacy::Unknown, false));
}

void PrivateTexts::add(const ScriptStep& step, const std::vector<std::string>& parameters) {
  for (const std::string& name : parameters) {
    parameters_.emplace(step.number, name);
    for (const std::string& text :
         step.call.arguments.spelling(*step.call.command->find_parameter(name))) {
      for (const std::string& part : password_candidates(text)) texts_.push_back(part);
    }
  }
  std::ranges::sort(texts_, std::greater(), &std::string::size);
}

std::string PrivateTexts::masked(std::string text) const {
  for (const std::string& secret : texts_) {
    for (std::size_t at = text.find(secret); at != std::string::npos;
         at = text.find(secret, at + withheld_mark.size()))
      text.replace(at, secret.size(), withheld_mark);
  }
  return text;
}

bool PrivateTexts::are_shown_in(const Tree& tree) const {
  const auto shows = [&](const std::string& text) { return masked(text) != text; };
  return std::ranges::any_of(tree.nodes, [&](const Node& node) {
    return shows(node.name) || shows(node.value.value_or(""));
  });
}

std::string PrivateTexts::masked_line(const ScriptStep& step, const Table& table) const {
  ArgumentTexts arguments;
  bool is_written_out = false;
  for (const Parameter& parameter : step.call.command->parameters) {
    const std::string name(parameter.name);
    if (!step.call.arguments.has(name)) continue;
    if (parameters_.contains({step.number, name})) {
      arguments[name] = {std::string(withheld_mark)};
      is_written_out = step.line.find("${") == std::string::npos;
    } else if (parameter.usage != Usage::Option || parameter.refers_to == Reference::Control) {
      arguments[name] = step.call.arguments.spelling(parameter);
    }
  }
  // The line may spell a text with quotes and escapes, so such a line is written anew.
  return masked(is_written_out
                    ? command_line_of(table, std::string(step.call.command->name), arguments)
                    : step.line);
}

void PrivateTexts::mask(ReplayReport& report, const Table& table) const {
  for (ScriptStep& step : report.steps) step.line = masked_line(step, table);
  if (!report.failure) return;
  report.failure->expected = masked(report.failure->expected);
  Error& error = report.failure->error;
  Candidates candidates = candidates_of(error);
  for (Window& window : candidates.windows) window.title = masked(window.title);
  for (Element& element : candidates.elements) {
    element.name = masked(element.name);
    const std::string value = element.node.value.value_or(element.value.value_or(""));
    if (masked(value) != value) redact(element);
  }
  Error clean(error.code, masked(error.what()), masked(error.hint));
  clean.retry_safe = error.retry_safe;
  error = candidates.windows.empty() ? with_candidates(clean, std::move(candidates.elements))
                                     : with_candidates(clean, std::move(candidates.windows));
}

}  // namespace deskhand
