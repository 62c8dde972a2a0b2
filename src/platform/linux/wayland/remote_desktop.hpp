// The remote desktop sessions of mutter and of the portal, which have nearly the same methods.
#pragma once

#include "platform/linux/wayland/compositor.hpp"
#include "platform/linux/wayland/parts.hpp"

namespace deskhand::wayland {

/// A seat that sends keysyms, for which the compositor finds the keys in the active layout. The
/// compositor silently drops a keysym that this layout lacks, and does not tell which layout is
/// active. So the seat has only the keys that every layout has.
class KeysymSeat : public Seat {
 public:
  bool has_key(const Key& key, bool is_shortcut) override;
  void set_key(const Key& key, bool down) override;
  /// Each event is a call that the compositor has answered.
  void sync() override {}

 protected:
  explicit KeysymSeat(Compositor& compositor) : compositor_(compositor) {}

  /// Makes the compositor add the virtual devices, whose first events it would otherwise lose. A
  /// derived class calls this function once its session has started.
  void prime(Deadline deadline);

  virtual void send_keysym(Keysym keysym, bool down) = 0;
  virtual void send_key_code(std::uint32_t kernel_code, bool down) = 0;
  virtual void nudge_pointer() = 0;
  virtual bool is_caps_lock_on() = 0;

  Compositor& compositor_;

 private:
  bool is_in_every_layout(Keysym keysym);
  /// Returns the key of a letter that only some layouts have.
  std::optional<KeyCode> key_of_latin_letter(Keysym keysym) const;

  std::vector<Keymap> layouts_;
  std::optional<bool> has_caps_lock_;
};

/// The clipboard of a remote desktop session.
class RemoteSelection : public Selection {
 public:
  /// The portal's methods and signals take the `session`'s path first, and mutter's do not.
  RemoteSelection(Service service, std::optional<std::string> session);

  std::vector<std::string> types(Deadline deadline) override;
  Descriptor open(const std::string& type, Deadline deadline) override;
  void take(const std::vector<std::string>& types, Deadline deadline) override;
  bool is_owner() const override { return is_owner_; }
  bool serve(const Offer& offer, Deadline deadline) override;

 private:
  BusMessage new_call(const char* member) const;
  void read_changes();

  Service service_;
  std::optional<std::string> session_;
  Inbox changes_;
  Inbox requests_;
  std::vector<std::string> types_;
  bool is_owner_ = false;
};

}  // namespace deskhand::wayland
