// The seam between the engine and a desktop. Each operating system implements it in its own folder.
//
// - Calls are coarse, take and return plain data, and end by their deadline.
// - A failure is an `Error`. A program that does not answer gives `Code::Unresponsive`.
// - A method that changes something uses a refusal's code only if it has sent nothing. Those codes
//   are NotInvokable, BadArgument, StaleRef, NotFound, Disabled, Unsupported, TooLarge,
//   AccessDenied and PolicyDenied. Any other failure counts as possibly delivered (see
//   engine/sent_mark.hpp).
// - A new method needs a rule in engine/policy/guarded_platform.cpp and in engine/sent_mark.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/error.hpp"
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
  /// Returns whether `launch` takes this name as a program. A system that has no `installed_apps`
  /// and no `opening_of` takes every name as a program.
  virtual bool is_program(const std::string& /*name*/) { return true; }
  /// Returns the applications of the system's menu, sorted by name.
  virtual std::vector<App> installed_apps(Deadline /*deadline*/) {
    throw Error(Code::Unsupported, "deskhand cannot list the installed applications on this system",
                "`launch` takes a program's name or path");
  }
  /// Returns how the system opens a document, given by its absolute path, or a URI. Throws
  /// `not_found` if no application opens it.
  virtual Opening opening_of(Opening::Kind /*kind*/, const std::string& /*target*/,
                             Deadline /*deadline*/) {
    throw Error(Code::Unsupported, "deskhand cannot open a document or a URI on this system",
                "launch a program, with the document or the URI as its argument");
  }
  /// Returns whether the system knows the window's process by the application's id.
  virtual bool has_app_id(const Window& /*window*/, const App& /*app*/) { return false; }
  /// Returns the program that `doctor --self-test` operates. It shows a text field and an OK
  /// button, and on OK it prints the text and ends.
  virtual LaunchRequest test_dialog(const std::string& title) = 0;
  virtual bool is_running(const ProcessId& process) = 0;
  /// Returns null if the process has ended already, or cannot be watched.
  virtual std::unique_ptr<ExitWatch> watch_exit(const ProcessId& /*process*/) { return nullptr; }
  /// Returns the command that started the process, or nothing if the system does not tell.
  virtual CommandWords command_of(const ProcessId& /*process*/) { return {}; }
  /// Ends the window's program without asking it.
  virtual void kill(const Window& window, Deadline deadline) = 0;
  /// Returns whether the window is the terminal or the client that runs this command.
  virtual bool is_callers(const Window& window) = 0;
};

/// One line of the report of `doctor`.
struct Check {
  enum class Outcome : std::uint8_t { Ok, Warning, Failed, NotRun };

  std::string name;
  Outcome outcome = Outcome::Ok;
  std::string detail;
  std::string remedy;
};

/// Keeps the screen on and unlocked until it is destroyed. It may outlive its platform.
class AwakeHold {
 public:
  virtual ~AwakeHold() = default;
};

inline constexpr const char* awake_reason = "deskhand is working this desktop's programs";

// Each of these parts of the seam has its own header, which only its users include.
class Input;
class Screen;
class Clipboard;
class Notifications;

/// A connection to one desktop. It is used by one thread, and usually for one command.
class Platform {
 public:
  virtual ~Platform() = default;
  /// Returns an id that no other desktop has, now or in the past.
  virtual std::string desktop_id(Deadline deadline) = 0;
  virtual Windows& windows() = 0;
  virtual Accessibility& accessibility() = 0;
  virtual Input& input() = 0;
  virtual Screen& screen() = 0;
  virtual Clipboard& clipboard() = 0;
  virtual Notifications& notifications() = 0;
  virtual Processes& processes() = 0;
  /// Returns whether several programs are read faster by several threads, each with its own
  /// platform.
  virtual bool supports_parallel_reads() const { return false; }
  /// Returns whether this is a private desktop, on which no person works.
  virtual bool is_private() const { return false; }

  /// Returns null if the desktop cannot be kept awake.
  virtual std::unique_ptr<AwakeHold> keep_awake(Deadline deadline) = 0;

  /// Runs the desktop's checks for `doctor`. The checks name only the programs that `listed` lists,
  /// and they change no setting unless `fix` is set.
  virtual std::vector<Check> diagnose(Windows& listed, bool fix, Deadline deadline) = 0;
};

/// Opens this system's backend on the desktop that `context` names. Throws `Code::NoDesktop`.
std::unique_ptr<Platform> open_platform(const Context& context, Deadline deadline);

/// Runs those checks of `doctor` that need no desktop.
std::vector<Check> diagnose_system(const Context& context);

}  // namespace deskhand
