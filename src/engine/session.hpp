// One caller's use of one desktop: what every part of the engine works through.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/context.hpp"
#include "model/policy.hpp"
#include "platform/platform.hpp"
#include "view/fingerprint.hpp"

namespace deskhand {

/// One read of one window. `fingerprints` has an entry for each node.
struct WindowSnapshot {
  Window window;
  NamedTree named;
  std::vector<Fingerprint> fingerprints;
  std::unordered_map<std::string, NodeIndex> by_key;
  /// The request let the backend leave out some of what is on screen.
  bool is_partial = false;

  const Tree& tree() const { return named.tree; }
  NodeIndex find(const NativeId& native_id) const;
};

struct Timing {
  /// A program has settled when it has sent no event for this long.
  Duration quiet{15};
  /// How long an action that has changed nothing yet is given to do so.
  Duration first_change{250};
  /// A program that keeps changing is reported as it is after this long.
  Duration max_settle_time{1000};
  /// How long programs get to list their windows when the one that is wanted has answered.
  Duration bystander{60};
  Duration poll{50};
  Duration activation{2000};
};

using PlatformFactory = std::function<std::unique_ptr<Platform>(const Context&, Deadline)>;

class InputLease;
class ActionObserver;

class Session {
 public:
  /// Sets the caller's secrets aside.
  Session(Context caller, PlatformFactory factory);

  /// Behind the guard. Opened on first use, so that commands which need no desktop work without
  /// one.
  Platform& platform();
  Accessibility& accessibility() { return platform().accessibility(); }

  /// With their refs.
  std::vector<Window> windows(const WindowQuery& query = {});
  /// Throws `unresponsive` for a window that was listed so.
  WindowSnapshot read(const Window& window, ReadRequest request = {});

  void report_progress(const std::string& message) const;
  /// The same caller's session for another thread.
  Session twin() const;

  Context context;
  Policy policy;
  Deadline deadline{Duration{0}};
  Timing timing;
  /// Things that the caller should know, gathered for the reply.
  std::vector<std::string> notes;
  /// Set while this session has the keyboard and pointer.
  std::weak_ptr<InputLease> input_lease;
  /// Is told of each action. Null while nobody watches.
  ActionObserver* observer = nullptr;

 private:
  PlatformFactory factory_;
  std::unique_ptr<Platform> platform_;
  std::string platform_desktop_;
};

/// Polls `test` for as long as a window manager or a program may take to carry out a request.
bool poll_until(Session& session, const std::function<bool()>& test);

/// For a wait that the caller asked for. `is_done` is asked once more after the time is up.
bool poll_for(Session& session, Duration timeout, const std::function<bool()>& is_done);

}  // namespace deskhand
