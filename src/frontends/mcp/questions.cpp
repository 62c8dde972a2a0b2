#include "frontends/mcp/questions.hpp"

#include <algorithm>
#include <random>

#include "base/format.hpp"
#include "frontends/mcp/result.hpp"

namespace deskhand {

std::string OpenQuestions::add(OpenQuestion question) {
  constexpr std::size_t max_open = 32;
  std::random_device random;
  question.token = formatted("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
  const std::scoped_lock lock(mutex_);
  if (open_.size() == max_open) {
    const OpenQuestion& oldest = open_.front();
    if (!oldest.pending.is_modern) oldest.pending.respond(tool_result(oldest.declined));
    open_.pop_front();
  }
  return open_.emplace_back(std::move(question)).token;
}

std::optional<OpenQuestion> OpenQuestions::take(
    const std::function<bool(const OpenQuestion&)>& is_wanted) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(open_, is_wanted);
  if (found == open_.end()) return std::nullopt;
  OpenQuestion question = std::move(*found);
  open_.erase(found);
  return question;
}

bool can_show_forms(const Json& client_capabilities) {
  const auto modes = client_capabilities.find("elicitation");
  return modes != client_capabilities.end() && modes->is_object() &&
         (modes->empty() || modes->contains("form"));
}

Json elicitation_of(const std::string& message) {
  const Json schema = {
      {"type", "object"},
      {"properties", {{"approve", {{"type", "boolean"}, {"title", "Take this step"}}}}},
      {"required", Json::array({"approve"})}};
  return {{"method", "elicitation/create"},
          {"params", {{"mode", "form"}, {"message", message}, {"requestedSchema", schema}}}};
}

bool is_agreement(const Json& answer) {
  const Json::json_pointer box("/content/approve");
  return answer.contains(box) && answer[box] == true && answer.value("action", Json()) == "accept";
}

}  // namespace deskhand
