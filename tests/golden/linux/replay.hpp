// Runs the AT-SPI backend against a recording, with no desktop and no bus daemon.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "golden/linux/recording.hpp"
#include "platform/accessibility.hpp"
#include "support/support.hpp"

namespace deskhand::test {

/// A thread answers the backend's calls over a socket pair. A call that the recording lacks gets an
/// error as its reply, and fails the test.
class Replay {
 public:
  /// Returns the text of the reply to a call that the recording lacks.
  using Source = std::function<std::string(sd_bus_message* call, const std::string& call_text)>;

  /// If there is a `source`, it supplies the missing replies, and they are added to the recording.
  explicit Replay(Recording recording, Source source = {});
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay();

  Accessibility& backend() { return *backend_; }
  const Window& window() const { return recording_.window; }
  Recording recording();

 private:
  void serve(sd_bus* connection);
  BusMessage answer(sd_bus_message* call);

  std::mutex mutex_;
  Recording recording_;
  Source source_;
  /// These calls could not be answered.
  Words failures_;
  Scratch state_;
  Bus client_;
  std::unique_ptr<Accessibility> backend_;
  std::thread server_;
};

/// Returns a replay that starts empty and asks a live program. That program's window has `title` in
/// its title, and is on the desktop of this process.
std::unique_ptr<Replay> record_window(const std::string& title);

}  // namespace deskhand::test
