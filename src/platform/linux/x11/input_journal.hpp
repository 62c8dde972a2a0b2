// Records each change that input makes to the X server and that must be undone, such as a held key.
// A file lists the changes, so that the next command can undo them if this process is killed.
#pragma once

#include <string>
#include <vector>

#include "model/geometry.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

/// The time limit for clean-up, which must run even if the command is cancelled or out of time.
inline constexpr Duration time_to_clean_up{3000};

/// Sends one input event through the XTEST extension.
void fake_input(Connection& x, std::uint8_t type, std::uint8_t detail, Point point = {});

/// The owner of a journal must hold the input lock. The destructor undoes all remaining changes.
class Journal {
 public:
  enum class Change : std::uint8_t { KeyDown, ButtonDown, KeyBorrowed, CapsLockOff };

  /// If a file exists at `path`, first undoes the changes that the file lists.
  Journal(Connection& x, std::string path, Deadline deadline);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  /// Records a change. Call this function before making the change. `code` is the keycode or the
  /// button's number.
  void note(Change change, std::uint8_t code = 0);
  /// Undoes a change. Does nothing unless the change was recorded.
  void undo(Change change, std::uint8_t code = 0);
  bool has(Change change, std::uint8_t code = 0) const;
  /// Returns whether a key or a button is down.
  bool holds_something() const;

 private:
  struct Entry {
    Change change = Change::KeyDown;
    std::uint8_t code = 0;
    bool operator==(const Entry&) const = default;
    bool is_held() const { return change == Change::KeyDown || change == Change::ButtonDown; }
  };

  /// Releases the held keys and buttons, newest first, and then undoes the other changes.
  void undo_all(Deadline deadline);

  Connection& x_;
  std::string path_;
  std::vector<Entry> entries_;
};

}  // namespace deskhand::x11
