// The seam between the engine and a desktop. Calls are coarse, and each ends by its deadline.
// Failures are `Error`s; a program that does not answer is `Code::Unresponsive`.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"
#include "model/key.hpp"
#include "model/window.hpp"
#include "os/process.hpp"
#include "platform/accessibility.hpp"
#include "platform/windows.hpp"

namespace deskhand {

class Processes {
 public:
  virtual ~Processes() = default;
  /// Starts a program on this desktop, with its accessibility switched on.
  virtual std::unique_ptr<Child> launch(const LaunchRequest& request, Deadline deadline) = 0;
  /// A program with a text field and an OK button, which prints the text and ends on OK.
  virtual LaunchRequest test_dialog(const std::string& title) = 0;
  virtual bool is_running(const ProcessId& process) = 0;
  /// Ends the window's program without asking it.
  virtual void kill(const Window& window, Deadline deadline) = 0;
  /// Whether the window is the terminal or the client that runs this command.
  virtual bool is_callers(const Window& window) = 0;
};

struct Check {
  enum class Outcome : std::uint8_t { Ok, Warning, Failed };

  std::string name;
  Outcome outcome = Outcome::Ok;
  std::string detail;
  std::string remedy;
};

/// Keeps the screen on and unlocked for as long as it lives. It may outlive its platform.
class AwakeHold {
 public:
  virtual ~AwakeHold() = default;
};

inline constexpr const char* awake_reason = "deskhand is working this desktop's programs";

// Each of these has a header of its own.
class Input;
class Screen;
class Clipboard;
class Notifications;

/// One desktop, for one thread.
class Platform {
 public:
  virtual ~Platform() = default;
  /// Differs between any two desktops, past or present.
  virtual std::string desktop_id(Deadline deadline) = 0;
  virtual Windows& windows() = 0;
  virtual Accessibility& accessibility() = 0;
  virtual Input& input() = 0;
  virtual Screen& screen() = 0;
  virtual Clipboard& clipboard() = 0;
  virtual Notifications& notifications() = 0;
  virtual Processes& processes() = 0;
  /// Whether other threads gain by opening platforms of their own to read other programs.
  virtual bool reads_side_by_side() const { return false; }

  /// Null where the desktop offers no way.
  virtual std::unique_ptr<AwakeHold> keep_awake(Deadline deadline) = 0;

  /// Names only programs that `listed` lists, and changes no setting unless `fix` is set.
  virtual std::vector<Check> diagnose(Windows& listed, bool fix, Deadline deadline) = 0;
};

/// This system's backend, on the desktop that `context` names. Throws `Code::NoDesktop`.
std::unique_ptr<Platform> open_platform(const Context& context, Deadline deadline);

/// The checks that need no desktop.
std::vector<Check> diagnose_system(const Context& context);

}  // namespace deskhand
