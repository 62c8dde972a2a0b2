// The real keyboard and pointer.
#pragma once

#include <memory>
#include <span>

#include "base/deadline.hpp"
#include "model/key.hpp"
#include "model/pointer.hpp"
#include "model/window.hpp"

namespace deskhand {

/// The exclusive use of the keyboard and pointer, among all of deskhand's processes. The destructor
/// releases every key and button that is still down, newest first. If the process is killed, the
/// next command releases them.
class InputLease {
 public:
  virtual ~InputLease() = default;
  /// Throws unless input can reach the window now, and the keyboard can make these chords.
  virtual void prepare(const Window& window, std::span<const Chord> chords, Deadline deadline) = 0;
  /// Sends the presses and the releases together, so that a kill cannot leave a key down.
  virtual void press_chord(const Chord& chord) = 0;
  virtual void set_key(const Key& key, bool down) = 0;
  virtual void set_button(Button button, bool down) = 0;
  virtual void move(Point point) = 0;
  /// Turns the wheel by one notch.
  virtual void turn_wheel(Direction direction) = 0;
  virtual Point pointer() = 0;
  /// Returns once the program in front has taken in what was sent, as far as the system shows.
  virtual void flush() = 0;
};

class Input {
 public:
  virtual ~Input() = default;
  /// Returns null if another command still holds the lease at the deadline.
  virtual std::unique_ptr<InputLease> acquire(Deadline deadline) = 0;
};

}  // namespace deskhand
