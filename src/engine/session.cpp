#include "engine/session.hpp"

#include <algorithm>

#include "engine/policy/guarded_platform.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "model/secrets.hpp"

namespace deskhand {

NodeIndex Reading::find(const Locator& locator) const {
  const auto found = by_key.find(locator.key);
  return found == by_key.end() ? no_node : found->second;
}

Session::Session(Context caller, PlatformFactory factory)
    : context(std::move(caller)),
      policy(policy_of(context.environment)),
      factory_(std::move(factory)) {
  set_secrets_aside(context);
}

Platform& Session::platform() {
  if (!platform_ || platform_desktop_ != context.desktop) {
    platform_ = guarded(factory_(context, deadline), context);
    platform_desktop_ = context.desktop;
  }
  return *platform_;
}

std::vector<Window> Session::windows(const WindowQuery& query) {
  deadline.check();
  const std::int64_t asked_at = wall_time();
  std::vector<Window> listed = platform().windows().list(query, deadline);
  for (Window& window : listed) window.is_caller = platform().processes().is_callers(window);
  number_windows(*this, listed, query.process, asked_at);
  return listed;
}

Reading Session::read(const Window& window, ReadRequest request) {
  if (window.unresponsive) throw unresponsive_error(window);
  Reading reading;
  reading.window = window;
  try {
    // A dialog is known by all that it shows.
    request.menus_only = request.menus_only && window.kind != WindowKind::Dialog;
    reading.named = name_nodes(accessibility().read(window, request, deadline));
    reading.is_partial = request.menus_only || request.texts_only;
  } catch (const Error& error) {
    if (error.code == Code::Unresponsive) throw unresponsive_error(window);
    throw;
  }
  reading.prints = fingerprint_nodes(reading.named, window);
  for (NodeIndex index = 0; index < reading.tree().size(); ++index) {
    reading.by_key.emplace(reading.tree()[index].locator.key, index);
  }
  return reading;
}

void Session::report_progress(const std::string& message) const {
  if (context.progress) context.progress(message);
}

Session Session::twin() const {
  Session other(context, factory_);
  other.context.progress = nullptr;
  other.deadline = deadline;
  other.timing = timing;
  return other;
}

bool comes_true(Session& session, const std::function<bool()>& test) {
  const Deadline patience = session.deadline.within(session.timing.activation);
  while (!test()) {
    if (patience.passed()) return false;
    patience.sleep(session.timing.quiet / 3);
  }
  return true;
}

bool poll_for(Session& session, Duration timeout, const std::function<bool()>& is_done) {
  const Deadline patience = session.deadline.within(timeout);
  const Clock::time_point start = Clock::now();
  for (;;) {
    const bool out_of_time = patience.passed();
    const Clock::time_point asked = Clock::now();
    if (is_done()) return true;
    if (out_of_time) return false;
    session.report_progress(
        formatted("waited {:.0f} of {:g} s", to_seconds(time_since(start)), to_seconds(timeout)));
    // Reading costs the programs too, so they get at least as long to themselves.
    patience.sleep(std::clamp(time_since(asked), session.timing.poll, Duration{500}));
  }
}

}  // namespace deskhand
