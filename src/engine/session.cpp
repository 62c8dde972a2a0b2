#include "engine/session.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "engine/desktop/program_monitor.hpp"
#include "engine/policy/guarded_platform.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/secrets.hpp"
#include "model/trait.hpp"
#include "view/identity/fingerprint_v1.hpp"
#include "view/states.hpp"

namespace deskhand {
namespace {

/// In a long list that has no row numbers, only a read of the whole list reaches a far row.
bool may_have_skipped_target(const Tree& tree, const ReadRequest& request) {
  if (!request.target || request.whole_containers) return false;
  const auto has_uncounted_rows = [](const Node& node) {
    return node.unread > 0 && node.row_count == 0 && !node.traits.has(Trait::RowsOnDemand);
  };
  return std::ranges::any_of(tree.nodes, has_uncounted_rows) &&
         std::ranges::none_of(tree.nodes, [&](const Node& node) {
           return node.native_id.key == request.target->key;
         });
}

}  // namespace

NodeIndex WindowSnapshot::find(const NativeId& native_id) const {
  const auto found = by_key.find(native_id.key);
  return found == by_key.end() ? no_node : found->second;
}

const Fingerprint& WindowSnapshot::fingerprint_like(const Fingerprint& other,
                                                    NodeIndex node) const {
  if (!other.is_version_1) return fingerprints[node];
  if (fingerprints_v1.empty()) fingerprints_v1 = fingerprint_nodes_v1(named, window);
  return fingerprints_v1[node];
}

Session::Session(Context caller, PlatformFactory factory)
    : context(std::move(caller)),
      policy(policy_of(context.environment)),
      factory_(std::move(factory)) {
  set_secrets_aside(context);
}

Platform& Session::platform() {
  if (!platform_ || platform_desktop_ != context.desktop) {
    platform_ = guarded(with_sent_mark(factory_(context, deadline), sent_mark_), context);
    platform_desktop_ = context.desktop;
  }
  return *platform_;
}

std::vector<Window> Session::windows(const WindowQuery& query) {
  deadline.check();
  if (query.process) follow_program(*this, {.process = *query.process});
  const std::int64_t asked_at = wall_time();
  std::vector<Window> listed = platform().windows().list(query, deadline);
  for (Window& window : listed) window.is_caller = platform().processes().is_callers(window);
  number_windows(*this, listed, query.process, asked_at);
  if (filter_windows) filter_windows(listed);
  if (monitor != nullptr) monitor->learn_names(listed);
  return listed;
}

namespace {

/// A window that stays unmeasured gets a tree without bounds.
Window measured_if_possible(Session& session, const Window& window) {
  Windows& windows = session.platform().windows();
  if (!window.needs_measuring || !windows.has_keyboard(window, session.deadline)) return window;
  try {
    return windows.measure(window, session.deadline);
  } catch (const Error& error) {
    if (error.code != Code::Unsupported && error.code != Code::Blocked) throw;
    session.notes.push_back(std::string("there are no bounds, because ") + error.what());
    return window;
  }
}

}  // namespace

WindowSnapshot Session::read(const Window& window, ReadRequest request) {
  if (window.unresponsive) throw unresponsive_error(window);
  WindowSnapshot snapshot;
  snapshot.window = window;
  snapshot.reach = request.reach;
  snapshot.read_number = ++reads_;
  try {
    // A dialog's identity is made from all that it shows, so a dialog is always read whole.
    request.menus_only = request.menus_only && window.kind != WindowKind::Dialog;
    request.keeps_focus = context.input == InputPolicy::Headless || policy.read_only;
    if (monitor != nullptr) monitor->watch(window);
    if (request.exact_bounds) snapshot.window = measured_if_possible(*this, window);
    Tree tree = accessibility().read(snapshot.window, request, deadline);
    if (may_have_skipped_target(tree, request) &&
        accessibility().exist(window, {&*request.target, 1}, deadline).front()) {
      request.whole_containers = true;
      tree = accessibility().read(snapshot.window, request, deadline);
    }
    if (monitor != nullptr) monitor->check_read(window, tree);
    has_scrolled_to_read = has_scrolled_to_read || tree.has_scrolled;
    snapshot.named = name_nodes(with_consistent_states(std::move(tree)));
    snapshot.is_partial =
        request.menus_only || request.texts_only || snapshot.tree().has_only_target;
  } catch (const Error& error) {
    if (error.code == Code::Unresponsive) throw unresponsive_error(window);
    throw;
  }
  snapshot.fingerprints = fingerprint_nodes(snapshot.named, window);
  for (NodeIndex index = 0; index < snapshot.tree().size(); ++index) {
    snapshot.by_key.emplace(snapshot.tree()[index].native_id.key, index);
  }
  snapshot.read_at = Clock::now();
  return snapshot;
}

bool Session::is_fresh(const WindowSnapshot& snapshot) const {
  return snapshot.read_number == reads_ && time_since(snapshot.read_at) <= timing.quiet;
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

bool poll_until(Session& session, const std::function<bool()>& test) {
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
    if (is_done()) {
      // What was awaited to go may have gone with its program.
      if (session.monitor != nullptr) session.monitor->await_endings();
      return true;
    }
    if (session.monitor != nullptr) session.monitor->throw_if_crashed();
    if (out_of_time) return false;
    session.report_progress(
        formatted("waited {:.0f} of {:g} s", to_seconds(time_since(start)), to_seconds(timeout)));
    // A read keeps the programs busy too, so the pause is as long as the read was.
    patience.sleep(std::clamp(time_since(asked), session.timing.poll, Duration{500}));
  }
}

}  // namespace deskhand
