// Every change that input makes to the X server and must take back. A file lists them, and is left
// behind only by a kill.
#pragma once

#include <string>
#include <vector>

#include "model/geometry.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

/// For clean-up, which must run even when the command is cancelled or out of time.
inline constexpr Duration time_to_clean_up{3000};

/// One event of the XTEST extension.
void fake_input(Connection& x, std::uint8_t type, std::uint8_t detail, Point point = {});

/// Its owner holds the input lock.
class Journal {
 public:
  enum class Change : std::uint8_t { KeyDown, ButtonDown, KeyBorrowed, CapsLockOff };

  /// Starts by undoing what a file at `path` lists.
  Journal(Connection& x, std::string path, Deadline deadline);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  /// Before the change is made. `code` is the key's or the button's.
  void note(Change change, std::uint8_t code = 0);
  /// Does nothing unless that change was noted.
  void undo(Change change, std::uint8_t code = 0);
  bool has(Change change, std::uint8_t code = 0) const;
  bool holds_something() const;

 private:
  struct Entry {
    Change change = Change::KeyDown;
    std::uint8_t code = 0;
    bool operator==(const Entry&) const = default;
    bool is_held() const { return change == Change::KeyDown || change == Change::ButtonDown; }
  };

  /// What is held goes first, and of that the newest.
  void undo_all(Deadline deadline);

  Connection& x_;
  std::string path_;
  std::vector<Entry> entries_;
};

}  // namespace deskhand::x11
