#include "platform/windows/accessibility/java/identities.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand::win::java {

ControlKey ControlKey::inner(int index) const {
  ControlKey key = *this;
  key.position.push_back(index);
  return key;
}

NativeId native_id_of(const ControlKey& key) {
  std::string text = formatted("j{}", key.serial);
  for (const int index : key.position) text += formatted("/{}", index);
  return {text, std::string(java_route)};
}

ControlKey control_key_of(const NativeId& native_id) {
  if (!native_id.key.starts_with('j')) return {};
  const auto numbers = split(std::string_view(native_id.key).substr(1), '/');
  ControlKey key{static_cast<std::uint64_t>(parse_integer(numbers.front()).value_or(0))};
  for (const std::string_view number : std::span(numbers).subspan(1))
    key.position.push_back(static_cast<int>(parse_integer(number).value_or(0)));
  return key;
}

Object control_with(Channel& channel, std::uint64_t serial) {
  const std::span<const KnownObject> known = channel.state().known;
  const auto found = std::ranges::find(known, serial, &KnownObject::serial);
  return Object::borrowed(channel, found == known.end() ? 0 : found->reference);
}

bool is_attached(const Object& control) {
  const std::string role = control.top_level().info().role;
  return role == "frame" || role == "dialog" || role == "window";
}

Identities::Identities(Channel& channel, HWND window) : channel_(channel), window_(id_of(window)) {
  for (KnownObject& known : channel.state().known) {
    if (known.reference == 0) {
      free_slots_.push_back(&known);
    } else if (known.window == window_) {
      unseen_.push_back(&known);
    } else if (IsWindow(window_of(known.window)) == FALSE) {
      forget(known);
    }
  }
  std::ranges::reverse(free_slots_);
}

std::uint64_t Identities::serial_of(Object& control, Digest kind, Digest place) {
  for (const bool is_at_place : {true, false}) {
    const auto found = std::ranges::find_if(unseen_, [&](const KnownObject* known) {
      return known->kind == kind && (known->place == place) == is_at_place &&
             control.is_same(known->reference);
    });
    if (found == unseen_.end()) continue;
    KnownObject& known = **found;
    unseen_.erase(found);
    known.place = place;
    return known.serial;
  }
  if (free_slots_.empty() && !unseen_.empty()) {
    forget(*unseen_.back());
    unseen_.pop_back();
  }
  if (free_slots_.empty()) {
    throw Error(Code::TooLarge, "the Java program's windows have too many controls",
                "close some of its windows");
  }
  has_new_controls_ = true;
  const std::uint64_t serial = ++channel_.state().last_serial;
  *free_slots_.back() = {control.disown(), serial, window_, kind, place};
  free_slots_.pop_back();
  return serial;
}

void Identities::release_removed() {
  // The check costs several calls for each hidden control, so it runs only when the table grows.
  if (!has_new_controls_) return;
  for (KnownObject* known : std::exchange(unseen_, {})) {
    if (!is_attached(Object::borrowed(channel_, known->reference))) forget(*known);
  }
}

void Identities::forget(KnownObject& known) {
  // The slot is emptied first, so that a process that is killed here leaves no released reference.
  channel_.release(std::exchange(known, {}).reference);
  free_slots_.push_back(&known);
}

}  // namespace deskhand::win::java
