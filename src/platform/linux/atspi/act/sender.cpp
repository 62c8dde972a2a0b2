#include "platform/linux/atspi/act/sender.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "model/refusals.hpp"

namespace deskhand::atspi {

void Sender::take_last_look() { require_unchanged(batch_, std::exchange(witnesses_, {})); }

void Sender::require_accepted(std::string_view what) const {
  if (rejected_) throw program_refused(what);
}

DeliveryTiming Sender::send_queued(const Object& object, const Queue& queue) {
  // While a handler runs a modal dialog, the ATK bridge does not serve the connection that
  // carried the call. Each call therefore gets a direct connection of its own, if the program
  // offers that.
  Bus own = object.bus == program_.bus_name ? program_.sockets.take() : nullptr;
  const Object root{object.bus, root_path};
  std::vector<Object> windows;
  if (own) {
    // This call also completes the handshake of a new connection, which would delay the action.
    Pipeline first;
    first.call(own.get(), root, accessible, "GetChildren",
               [&](Reply& reply) { windows = reply.objects(); });
    if (!first.wait(batch_.deadline, unresponsive_after))
      throw Error(Code::Unresponsive, "the program is not responding", "try again later");
  }
  try {
    take_last_look();
  } catch (const Error& error) {
    if (error.code == Code::StaleRef) program_.sockets.release(std::move(own));
    throw;
  }
  bool replied = false;
  bool rejected = false;
  bool alive = false;
  bool has_new_window = false;
  Pipeline calls;
  const auto ping = [&] {
    calls.call(program_.shared, root, accessible, own ? "GetChildren" : "GetRole",
               [&](Reply& reply) {
                 alive = true;
                 if (own)
                   has_new_window = std::ranges::any_of(reply.objects(), [&](const Object& now) {
                     return std::ranges::find(windows, now) == windows.end();
                   });
               });
  };
  const auto on_reply = [&](Reply& reply) {
    replied = true;
    rejected = reply.failed() ? !reply.callee_left() : !reply.at_end() && !reply.boolean();
    // The ATK bridge replies before it acts, so only a later reply proves that it has acted.
    if (own) ping();
  };
  batch_.deadline.check();
  const bool had_sent_change = std::exchange(batch_.has_sent_change, true);
  queue(calls, own ? own.get() : program_.shared, on_reply);
  // Other toolkits reply after they have acted, so a modal dialog withholds the reply. They still
  // answer later calls.
  if (!own) ping();
  calls.wait(batch_.deadline, unresponsive_after, [&] { return alive; });
  // A program that is still busy may be about to open a dialog.
  if (own && quirks_.runs_dialogs_inside_calls && (has_new_window || !alive)) {
    program_.sockets.park(own);
  } else if (own && alive && is_served(own, root)) {
    program_.sockets.release(std::move(own));
  }
  rejected_ = replied && rejected;
  if (rejected_) batch_.has_sent_change = had_sent_change;
  return {.answered = alive};
}

bool Sender::is_served(const Bus& connection, const Object& root) {
  bool is_answered = false;
  Pipeline calls;
  calls.call(connection.get(), root, accessible, "GetRole",
             [&](Reply& role) { is_answered = !role.failed(); });
  calls.wait(batch_.deadline, Deadline::max_block_time);
  return is_answered;
}

void require_sendable(const Quirks& quirks, std::string_view new_text) {
  const std::u32string characters = decode_utf8(new_text);
  // D-Bus cannot carry a NUL, and sd-bus also refuses Unicode's noncharacters.
  const bool can_be_sent = std::ranges::none_of(characters, [](char32_t c) {
    return c == 0 || (c >= 0xFDD0 && c <= 0xFDEF) || (c & 0xFFFEU) == 0xFFFE;
  });
  if (!can_be_sent) {
    throw Error(Code::BadArgument, "the text has a NUL or a Unicode noncharacter in it",
                "leave that character out");
  }
  const auto is_astral = [](char32_t character) { return character > 0xFFFF; };
  if (quirks.garbles_astral_characters && std::ranges::any_of(characters, is_astral)) {
    throw Error(Code::NotInvokable, "this program garbles an emoji or a rare character that is set",
                "paste the text: `clipboard set`, then `key Ctrl+V`");
  }
}

}  // namespace deskhand::atspi
