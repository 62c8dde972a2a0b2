// Sends a call that may run one of the program's handlers, which may open a modal dialog.
#pragma once

#include <functional>
#include <span>

#include "platform/linux/atspi/act/last_look.hpp"
#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

class Sender {
 public:
  explicit Sender(CallBatch& batch, std::span<const SeenObject> witnesses = {})
      : batch_(batch), program_(batch.program), quirks_(batch.quirks), witnesses_(witnesses) {}

  /// Sends the call, and finds out whether the program has handled it.
  template <typename... Arguments>
  DeliveryTiming send(const Object& object, const char* interface, const char* member,
                      Arguments... arguments) {
    return send_queued(object, [&](Pipeline& calls, sd_bus* bus, Pipeline::Handler on_reply) {
      calls.call(bus, object, interface, member, std::move(on_reply), arguments...);
    });
  }

  /// Checks the witnesses. This happens once, and `send` does it directly before the first change.
  void take_last_look();
  /// Returns whether the program answered the last call with an error or with false.
  bool was_rejected() const { return rejected_; }
  /// Throws `program_refused(what)` if the last call was rejected.
  void require_accepted(std::string_view what) const;

 private:
  using Queue = std::function<void(Pipeline&, sd_bus*, Pipeline::Handler)>;
  DeliveryTiming send_queued(const Object& object, const Queue& queue);
  bool is_served(const Bus& connection, const Object& root);

  CallBatch& batch_;
  const Program& program_;
  const Quirks& quirks_;
  std::span<const SeenObject> witnesses_;
  bool rejected_ = false;
};

/// Throws unless the text can go through D-Bus and the toolkit unharmed.
void require_sendable(const Quirks& quirks, std::string_view new_text);

}  // namespace deskhand::atspi
