// What each kind of compositor provides in its own way. Wayland has no standard for these parts.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/image.hpp"
#include "model/pointer.hpp"
#include "model/screen.hpp"
#include "platform/linux/display/clipboard_offer.hpp"
#include "platform/linux/display/keymap.hpp"
#include "platform/linux/display/server.hpp"
#include "platform/linux/wayland/client/devices.hpp"

namespace deskhand::wayland {

/// The time limit for one input event, which must be sent even if the command is out of time.
inline Deadline event_deadline() { return Deadline(unresponsive_after * 2); }

/// A virtual keyboard and pointer. The compositor removes both if this process is killed.
class Seat {
 public:
  virtual ~Seat() = default;
  /// Returns whether `set_key` is sure to give the program this key. For a shortcut, the key of a
  /// letter in another of the user's layouts is good enough.
  virtual bool has_key(const Key& key, bool is_shortcut) = 0;
  /// Announces the next chords, for a seat that makes its layout to fit them.
  virtual void expect(std::span<const Chord> /*chords*/) {}
  /// Also presses any Shift or AltGr that the key needs.
  virtual void set_key(const Key& key, bool down) = 0;
  /// `code` is the kernel's number for the button.
  virtual void set_button(std::uint32_t code, bool down) = 0;
  /// The position is in the compositor's coordinates, and lies on the monitor.
  virtual void move(const Output& monitor, double x, double y) = 0;
  virtual void turn_wheel(Direction direction) = 0;
  /// Returns once the compositor has taken in what was sent.
  virtual void sync() = 0;
};

/// The clipboard, as a list of types and a pipe for each type.
class Selection {
 public:
  virtual ~Selection() = default;
  virtual std::vector<std::string> types(Deadline deadline) = 0;
  /// Returns the pipe from which the content can be read. This object must not own the clipboard.
  virtual Descriptor open(const std::string& type, Deadline deadline) = 0;
  /// Takes the clipboard. An empty list of types clears the clipboard.
  virtual void take(const std::vector<std::string>& types, Deadline deadline) = 0;
  virtual bool is_owner() const = 0;
  /// Answers the next request for the content. Returns false if no request came by the deadline.
  virtual bool serve(const Offer& offer, Deadline deadline) = 0;
};

class PixelSource {
 public:
  virtual ~PixelSource() = default;
  /// Returns what the monitor shows, upright and at any resolution.
  virtual Image grab(const Display& monitor, Deadline deadline) = 0;
  /// Works like `Screen::grab_window`.
  virtual std::optional<Image> grab_window(const Window& /*window*/, Deadline /*deadline*/) {
    return std::nullopt;
  }
};

/// The window manager of a compositor also knows what lies on the screen.
class StackingManager : public WindowManager {
 public:
  /// Works like `Screen::stack`. `listed` is the merged list of windows.
  virtual std::vector<StackedWindow> stack(Windows& listed, Deadline deadline) = 0;
  virtual bool stacks_popups() const { return false; }
  /// Returns whether `stack` has everything that shows, with its true rectangle and process.
  virtual bool is_stack_exact() const { return false; }
  virtual std::optional<StackedWindow> window_at(Windows& listed, Point point, Deadline deadline);
  /// Returns nothing if the compositor does not tell where the pointer is.
  virtual std::optional<Point> pointer(Deadline /*deadline*/) { return std::nullopt; }
};

/// One way to get a part. The part is made at its first use, and is then kept.
template <typename Part>
class Route {
 public:
  using Open = std::function<std::unique_ptr<Part>(Deadline)>;

  Route(std::string name, Open open) : name_(std::move(name)), open_(std::move(open)) {}
  /// A route that does not exist, with the `unsupported` error that says why.
  explicit Route(Error refusal) : refusal_(std::move(refusal)) {}

  const std::string& name() const { return name_; }
  const std::optional<Error>& refusal() const { return refusal_; }

  Part& get(Deadline deadline) {
    if (refusal_) throw Error(*refusal_);
    if (!part_) part_ = open_(deadline);
    return *part_;
  }

 private:
  std::string name_;
  Open open_;
  std::optional<Error> refusal_;
  std::unique_ptr<Part> part_;
};

}  // namespace deskhand::wayland
