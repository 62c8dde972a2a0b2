#include "engine/act/input/automatic.hpp"

#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

/// Makes a session headed until the end of the scope.
class HeadedScope {
 public:
  explicit HeadedScope(Context& context) : context_(context) {
    context_.input = InputPolicy::Headed;
  }
  HeadedScope(const HeadedScope&) = delete;
  HeadedScope& operator=(const HeadedScope&) = delete;
  ~HeadedScope() { context_.input = InputPolicy::WhereNeeded; }

 private:
  Context& context_;
};

}  // namespace

bool is_real_input_automatic(Session& session) {
  const std::string setting = variable(session.context.environment, "DESKHAND_REAL_INPUT");
  const std::string word = lower_case(trim(setting));
  if (!word.empty() && word != "auto" && word != "ask") {
    throw Error(Code::BadArgument,
                formatted("DESKHAND_REAL_INPUT is {}", quote(elide_middle(setting, 40))),
                "set it to auto or ask");
  }
  if (session.context.input == InputPolicy::Headless) return false;
  return word.empty() ? session.platform().is_private() : word == "auto";
}

void with_automatic_real_input(Session& session, const std::function<void()>& attempt) {
  const bool may_retry =
      is_real_input_automatic(session) && session.context.input == InputPolicy::WhereNeeded;
  const std::size_t sent_before = session.sent_mark().count;
  auto earlier_notes = session.notes;
  try {
    attempt();
    return;
  } catch (const Error& error) {
    if (!may_retry || !error.headed_may_help || !error.retry_safe ||
        session.sent_mark().count != sent_before)
      throw;
  }
  session.notes = std::move(earlier_notes);
  const HeadedScope headed(session.context);
  try {
    attempt();
  } catch (Error& error) {
    // Real input has been tried, so the hint must not suggest it.
    error.headed_may_help = false;
    if (error.hint.empty()) error.hint = "reach the control with `key` (Tab, then the arrow keys)";
    throw;
  }
}

}  // namespace deskhand
