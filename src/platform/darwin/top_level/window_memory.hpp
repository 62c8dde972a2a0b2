// What one command remembers about windows for the next command.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "base/deadline.hpp"
#include "model/context.hpp"
#include "model/geometry.hpp"

namespace deskhand::mac {

struct RememberedWindow {
  /// A program lists only its windows on the current Space. The token reaches the others.
  std::string token;
  /// macOS has no maximized state. A window counts as maximized while it has the rectangle that it
  /// got from `windows maximize`. Both rectangles are empty otherwise.
  Rect maximized;
  Rect restored;
};

class WindowMemory {
 public:
  using ById = std::map<std::uint32_t, RememberedWindow>;

  WindowMemory(const Context& context, const std::string& desktop_id);

  ById load() const;
  void change(Deadline deadline, const std::function<void(ById&)>& edit) const;

 private:
  std::string path_;
  /// A file of another login is ignored, because its ids may have been given out again.
  const std::string& desktop_id_;
};

}  // namespace deskhand::mac
