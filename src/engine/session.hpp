// One caller's use of one desktop. Every part of the engine reaches the desktop through a session.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/sent_mark.hpp"
#include "model/context.hpp"
#include "model/policy.hpp"
#include "platform/platform.hpp"
#include "view/identity/fingerprint.hpp"

namespace deskhand {

/// The result of reading one window once.
struct WindowSnapshot {
  Window window;
  NamedTree named;
  /// Has one entry for each node of the tree.
  std::vector<Fingerprint> fingerprints;
  /// Maps the key of each native id to its node.
  std::unordered_map<std::string, NodeIndex> by_key;
  /// The request allowed the backend to leave out some of what is on screen.
  bool is_partial = false;
  Reach reach = Reach::OnScreen;
  /// When the read ended.
  Clock::time_point read_at;
  /// Counts the session's reads. See `Session::is_fresh`.
  std::size_t read_number = 0;
  /// This is filled when a ref from version 1 of the ref store is first compared.
  mutable std::vector<Fingerprint> fingerprints_v1;

  const Tree& tree() const { return named.tree; }
  /// Returns `no_node` if the snapshot does not have this control.
  NodeIndex find(const NativeId& native_id) const;
  /// Returns the node's fingerprint in the same version as `other`.
  const Fingerprint& fingerprint_like(const Fingerprint& other, NodeIndex node) const;
};

/// How long the engine waits for programs.
struct Timing {
  /// A program has settled when it has sent no event for this long.
  Duration quiet{15};
  /// An action that has changed nothing yet gets this long to change something.
  Duration first_change{250};
  /// A program that keeps changing is reported as it is after this long.
  Duration max_settle_time{1000};
  /// Programs that a command is not about get only this long to list their windows.
  Duration bystander{60};
  /// The pause between two reads of a wait.
  Duration poll{50};
  /// A window manager or a program gets this long to carry out a request.
  Duration activation{2000};
  /// A clock or a counter that runs by itself is expected to change again within this time.
  Duration tick{1250};
};

using PlatformFactory = std::function<std::unique_ptr<Platform>(const Context&, Deadline)>;

class InputLease;
class ActionObserver;
class ProgramMonitor;

/// A session belongs to one thread. It lives for one command, or for all the steps of a batch.
class Session {
 public:
  /// Moves the caller's secrets out of the environment, so that no launched program inherits them.
  Session(Context caller, PlatformFactory factory);

  /// Returns the platform, behind the guard and the sent mark. The first call opens the platform,
  /// so a command that needs no desktop works without one.
  Platform& platform();
  Accessibility& accessibility() { return platform().accessibility(); }
  SentMark& sent_mark() const { return *sent_mark_; }

  /// Lists the windows, and gives each window its ref.
  std::vector<Window> windows(const WindowQuery& query = {});
  /// Reads a window's tree. Throws `unresponsive` if the window was listed as unresponsive.
  /// See `ProgramMonitor::check_read` for a program that ends during the read.
  WindowSnapshot read(const Window& window, ReadRequest request = {});
  /// Returns whether the snapshot is the session's latest read, and was made a moment ago.
  bool is_fresh(const WindowSnapshot& snapshot) const;

  void report_progress(const std::string& message) const;
  /// Returns a new session of the same caller, for use on another thread.
  Session twin() const;

  Context context;
  Policy policy;
  Deadline deadline{Duration{0}};
  Timing timing;
  /// Things that the caller should know. They are added to the reply.
  std::vector<std::string> notes;
  /// Each read with `Tree::has_scrolled` sets this.
  bool has_scrolled_to_read = false;
  /// Points to the lease while this session holds the keyboard and pointer.
  std::weak_ptr<InputLease> input_lease;
  /// An action of this session holds its program's lock. See engine/act/locks.hpp.
  bool holds_program_lock = false;
  /// The observer is told of each action. It is null while nobody watches.
  ActionObserver* observer = nullptr;
  /// Watches the programs that the running command uses. It is null outside a command.
  ProgramMonitor* monitor = nullptr;
  /// If this is set, it removes from each listing the windows that the caller must not reach.
  std::function<void(std::vector<Window>&)> filter_windows;

 private:
  PlatformFactory factory_;
  std::shared_ptr<SentMark> sent_mark_ = std::make_shared<SentMark>();
  std::unique_ptr<Platform> platform_;
  std::string platform_desktop_;
  std::size_t reads_ = 0;
};

/// Polls `test` for at most `Timing::activation`. Returns whether the test became true.
bool poll_until(Session& session, const std::function<bool()>& test);

/// Polls `is_done` for a wait that the caller asked for, and reports progress meanwhile. `is_done`
/// is asked once more after the time is up. Returns whether the wait ended in time.
bool poll_for(Session& session, Duration timeout, const std::function<bool()>& is_done);

}  // namespace deskhand
