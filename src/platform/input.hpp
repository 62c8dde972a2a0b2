// The real keyboard and pointer.
#pragma once

#include <memory>
#include <span>

#include "base/deadline.hpp"
#include "model/key.hpp"
#include "model/pointer.hpp"
#include "model/window.hpp"

namespace deskhand {

/// The sole use of both, among all of deskhand's processes. Whatever is still down when it is
/// destroyed is released, newest first; after a kill, the next command releases it.
class InputLease {
 public:
  virtual ~InputLease() = default;
  /// Throws unless input can reach the window now, and the keyboard can make these chords.
  virtual void prepare(const Window& window, std::span<const Chord> chords, Deadline deadline) = 0;
  /// Presses and releases at once, so that a kill cannot part the two.
  virtual void press_chord(const Chord& chord) = 0;
  virtual void set_key(const Key& key, bool down) = 0;
  virtual void set_button(Button button, bool down) = 0;
  virtual void move(Point point) = 0;
  /// One notch.
  virtual void turn_wheel(Direction direction) = 0;
  virtual Point pointer() = 0;
  /// Returns once the program in front has taken in what was sent, as far as that can be told.
  virtual void flush() = 0;
};

class Input {
 public:
  virtual ~Input() = default;
  /// Null if another command still has its turn at the deadline.
  virtual std::unique_ptr<InputLease> acquire(Deadline deadline) = 0;
};

}  // namespace deskhand
