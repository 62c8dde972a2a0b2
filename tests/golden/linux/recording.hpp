// A recording of the AT-SPI calls to one program, with their replies.
// docs/internals/golden-tests.md describes the format.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "model/window.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::test {

struct Recording {
  /// The window has only the fields that the backend reads.
  Window window;
  /// This maps the text of each call to the text of its reply.
  std::map<std::string, std::string> replies;
};

Recording parse_recording(std::string_view content);
std::string format_recording(const Recording& recording);

/// Returns the object that a name such as "#12" stands for during a replay.
Object replayed_object(std::string_view name);

/// Gives objects the short names that a recording uses for them. The names do not depend on the
/// program's bus name, or on paths that are random.
class ObjectNames {
 public:
  explicit ObjectNames(std::string bus_name) : bus_name_(std::move(bus_name)) {}

  std::string name_of(const Object& object);
  /// Returns a null object for a name that `name_of` has not returned.
  Object object_named(const std::string& name) const;

 private:
  std::string bus_name_;
  std::map<std::string, std::string> names_by_path_;
  std::map<std::string, std::string> paths_by_name_;
};

/// Returns the text of a call to a replayed object, such as `#12 Component.GetExtents [0]`.
std::string call_text(sd_bus_message* call);

/// Returns the text of a live program's reply, such as `(iiii) [[0,0,80,24]]` or `error NAME`.
std::string reply_text(sd_bus_message* reply, ObjectNames& names);

/// Builds the reply to `call` from the text of a reply.
BusMessage make_reply(sd_bus_message* call, std::string_view reply);

}  // namespace deskhand::test
