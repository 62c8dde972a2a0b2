// Makes and posts single input events, and makes sure that no key or button stays down.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "model/geometry.hpp"
#include "model/key.hpp"
#include "model/pointer.hpp"
#include "os/darwin/frameworks/carbon.hpp"
#include "os/darwin/value.hpp"

namespace deskhand::mac {

/// Each press that outlasts a call is first written to a journal. The file remains only if the
/// process is killed, and the next poster then releases what the file lists.
class EventPoster {
 public:
  explicit EventPoster(std::string journal);
  EventPoster(const EventPoster&) = delete;
  EventPoster& operator=(const EventPoster&) = delete;
  ~EventPoster();

  void set_key(KeyCode code, bool down);
  /// Presses and releases a key. Unless `text` is empty, the key writes it, whatever the layout.
  void tap_key(KeyCode code, std::u16string_view text);
  void set_button(Button button, bool down);
  void move(Point point);
  void turn_wheel(Direction direction);

  bool is_down(NamedKey modifier) const;
  bool holds_nothing() const { return held_.empty(); }

  static Point pointer();
  /// Returns whether any modifier is down, on the person's keyboard too.
  static bool has_modifier_down();

 private:
  struct Press {
    bool is_key = false;
    /// A key's code, or a button's number.
    std::uint16_t code = 0;
    bool operator==(const Press&) const = default;
  };

  void set(Press press, bool down);
  void release_all();
  void post(const Value& event, std::uint64_t flags = 0) const;
  Value button_event(std::uint16_t number, bool down);

  std::string journal_;
  std::vector<Press> held_;
  /// Presses go to the point of the last move, even if a person has moved the mouse since.
  std::optional<Point> aim_;
  /// A program knows a double click only by the count that the events carry.
  int clicks_ = 0;
  Press clicked_;
  Clock::time_point clicked_at_;
};

}  // namespace deskhand::mac
