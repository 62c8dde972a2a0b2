// Notices that a program has ended during a command, so that the reply names that as the cause.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "engine/session.hpp"

namespace deskhand {

/// A monitor lives for one command. It knows two kinds of program:
/// - A *followed* program is one that the command is about. Its crash fails the command.
/// - A program that is only *watched* was read in passing, as by a search of all windows. Its crash
///   gets a note.
///
/// A crash is an end by a signal or an unhandled exception. An exit code other than 0 is no crash,
/// because many dialogs report Cancel in that way.
class ProgramMonitor {
 public:
  /// Becomes the session's monitor. The monitor of an outer command, such as a batch, is put back
  /// by the destructor.
  explicit ProgramMonitor(Session& session);
  ProgramMonitor(const ProgramMonitor&) = delete;
  ProgramMonitor& operator=(const ProgramMonitor&) = delete;
  ~ProgramMonitor();

  void follow(const Window& window);
  void watch(const Window& window);
  /// Takes the names of the programs from a listing.
  void learn_names(const std::vector<Window>& listed);
  /// The caller has asked for the end of this process, so no command fails because of that end.
  void expect_end(const ProcessId& process);
  void forget_programs() { programs_.clear(); }

  /// Empties a tree that was read while its program ended, because any part of the tree may be
  /// missing. Throws `stale_ref` instead if the program is followed and the command has sent
  /// nothing, so that the command itself cannot have ended the program.
  void check_read(const Window& window, Tree& tree);

  /// Returns the error for a crash of a program that this command or an outer command follows.
  std::optional<Error> crash();
  void throw_if_crashed();
  /// A crashing program can lose its windows shortly before its process ends. This waits a moment
  /// for the end of each followed program that has no window left.
  void await_endings();
  /// Returns the real cause of the command's failure, if the cause is the end of a followed program
  /// or of the desktop.
  std::optional<Error> cause_of(const Error& failure);
  /// Adds a note for each bad end that has not failed the command.
  void note_bad_ends();

 private:
  struct Program {
    ProcessId process;
    std::string name;
    /// This is null if the process cannot be watched.
    std::unique_ptr<ExitWatch> exit_watch;
    bool is_followed = false;
    bool is_end_expected = false;

    std::optional<ProcessEnd> end() const;
    /// Returns a phrase such as "mousepad (pid 7) crashed with SIGSEGV".
    std::string describe(const ProcessEnd& how) const;
  };

  Program& entry_for(const Window& window);
  bool has_sent() const { return session_.sent_mark().count != sent_before_; }
  Error end_error(Code code, const Program& program, const ProcessEnd& how) const;

  Session& session_;
  ProgramMonitor* outer_;
  std::size_t sent_before_;
  std::vector<Program> programs_;
};

/// Makes the running command follow the window's program.
void follow_program(Session& session, const Window& window);

}  // namespace deskhand
