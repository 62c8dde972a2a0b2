#include "platform/linux/wayland/remote_desktop.hpp"

#include <linux/input-event-codes.h>

#include <algorithm>

#include "platform/linux/wayland/client/socket.hpp"
#include "platform/linux/wayland/seat_use.hpp"

namespace deskhand::wayland {

void KeysymSeat::prime(Deadline deadline) {
  constexpr Duration time_to_add_devices{100};
  // The code of a key that no keyboard has, so that a program takes no notice of it.
  send_key_code(KEY_UNKNOWN, true);
  send_key_code(KEY_UNKNOWN, false);
  nudge_pointer();
  deadline.sleep(time_to_add_devices);
}

bool KeysymSeat::is_in_every_layout(Keysym keysym) {
  if (layouts_.empty())
    layouts_ = read_layouts(compositor_.connection(event_deadline()), event_deadline());
  return std::ranges::all_of(
      layouts_, [&](const Keymap& layout) { return layout.is_found_by_keysym(keysym); });
}

std::optional<KeyCode> KeysymSeat::key_of_latin_letter(Keysym keysym) const {
  for (const Keymap& layout : layouts_) {
    if (const std::optional<KeyCode> key = layout.key_in_other_layout(keysym)) return key;
  }
  return std::nullopt;
}

bool KeysymSeat::has_key(const Key& key, bool is_shortcut) {
  const Keysym keysym = keysym_of(key);
  if (!is_in_every_layout(keysym)) return is_shortcut && key_of_latin_letter(keysym);
  if (is_shortcut || !is_cased(key)) return true;
  if (!has_caps_lock_) has_caps_lock_ = is_caps_lock_on();
  return !*has_caps_lock_;
}

void KeysymSeat::set_key(const Key& key, bool down) {
  if (key == Key(NamedKey::CapsLock)) has_caps_lock_.reset();
  const Keysym keysym = keysym_of(key);
  if (is_in_every_layout(keysym)) {
    send_keysym(keysym, down);
  } else if (const std::optional<KeyCode> code = key_of_latin_letter(keysym)) {
    send_key_code(*code - first_key_code, down);
  }
}

RemoteSelection::RemoteSelection(Service service, std::optional<std::string> session)
    : service_(std::move(service)),
      session_(std::move(session)),
      changes_(service_, "SelectionOwnerChanged"),
      requests_(service_, "SelectionTransfer") {}

BusMessage RemoteSelection::new_call(const char* member) const {
  BusMessage call = service_.new_call(member);
  if (session_) sd_bus_message_append(call.get(), "o", session_->c_str());
  return call;
}

void RemoteSelection::read_changes() {
  while (std::optional<Received> change = changes_.take(Deadline(Duration{0}))) {
    if (session_ && change->text() != *session_) continue;
    types_.clear();
    is_owner_ = false;
    change->entries([&](const std::string& key) {
      if (key == "session-is-owner" || key == "session_is_owner") is_owner_ = change->boolean();
      if (key != "mime-types" && key != "mime_types") return;
      // mutter wraps the list in a struct.
      const bool is_wrapped = change->enter('r');
      types_ = change->texts();
      if (is_wrapped) change->leave();
    });
  }
  if (sd_bus_is_open(service_.bus) <= 0) is_owner_ = false;
}

std::vector<std::string> RemoteSelection::types(Deadline deadline) {
  // The reply comes after every signal that the service has sent so far.
  service_.property("version", deadline);
  read_changes();
  return types_;
}

Descriptor RemoteSelection::open(const std::string& type, Deadline deadline) {
  // mutter refuses a read until it has noticed that the previous read has ended.
  for (const Deadline patience = deadline.within(Duration{250});; deadline.sleep(Duration{5})) {
    const BusMessage call = new_call("SelectionRead");
    sd_bus_message_append(call.get(), "s", type.c_str());
    Received reply = service_.try_send(call, deadline);
    if (!reply.failed() || patience.passed())
      return service_.checked("SelectionRead", std::move(reply)).descriptor();
  }
}

void RemoteSelection::take(const std::vector<std::string>& types, Deadline deadline) {
  // A session can give up only its own content, and mutter then puts back the last text or picture
  // that it has seen. Content of an unknown type makes mutter forget those.
  if (types.empty()) take({"application/x-empty"}, deadline);
  const BusMessage call = new_call("SetSelection");
  sd_bus_message* message = call.get();
  sd_bus_message_open_container(message, 'a', "{sv}");
  if (!types.empty()) {
    sd_bus_message_open_container(message, 'e', "sv");
    sd_bus_message_append(message, "s", session_ ? "mime_types" : "mime-types");
    sd_bus_message_open_container(message, 'v', "as");
    sd_bus_message_open_container(message, 'a', "s");
    for (const std::string& type : types) sd_bus_message_append(message, "s", type.c_str());
    for (int level = 0; level < 3; ++level) sd_bus_message_close_container(message);
  }
  sd_bus_message_close_container(message);
  service_.checked("SetSelection", service_.try_send(call, deadline));
  read_changes();
  is_owner_ = !types.empty();
}

bool RemoteSelection::serve(const Offer& offer, Deadline deadline) {
  for (; is_owner_ && !deadline.passed(); read_changes()) {
    std::optional<Received> request = requests_.take(deadline.within(Duration{250}));
    if (!request || (session_ && request->text() != *session_)) continue;
    const auto form = offer.find(request->text());
    const std::uint32_t serial = request->natural();
    if (form != offer.end()) {
      const BusMessage write = new_call("SelectionWrite");
      sd_bus_message_append(write.get(), "u", serial);
      write_patiently(service_.try_send(write, event_deadline()).descriptor(), form->second);
    }
    const BusMessage done = new_call("SelectionWriteDone");
    sd_bus_message_append(done.get(), "ub", serial, form != offer.end() ? 1 : 0);
    service_.try_send(done, event_deadline());
    return true;
  }
  return false;
}

}  // namespace deskhand::wayland
