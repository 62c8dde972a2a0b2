// The connection to one Java program's Access Bridge: a block of shared memory that holds a
// package, and a window message that makes the program answer the package in place.
//
// The JDK's client library, windowsaccessbridge-64.dll, is not used. It waits for a program without
// a limit, and under one lock for all programs, so one frozen program would stop the reading of all
// others. Most machines also have it only in a folder that another program chooses.
#pragma once

#include <span>

#include "base/deadline.hpp"
#include "platform/windows/accessibility/java/packages.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::win::java {

/// Returns whether the window is drawn by Java's AWT, which Swing builds on.
bool is_java_window(HWND window);
/// Returns whether the window is a Java window whose program has its bridge switched on.
bool has_bridge(HWND window);

/// A control that has been given a key. identities.hpp maintains these.
struct KnownObject {
  Reference reference = 0;
  std::uint64_t serial = 0;
  std::uint64_t window = 0;
  /// Digests of what never changes about the control, and of where it was last seen.
  std::uint64_t kind = 0;
  std::uint64_t place = 0;
};

/// What all deskhand processes know about the program. The program holds the memory open, so this
/// lasts exactly as long as the program. New memory is filled with zeros.
struct SharedState {
  /// The number by which the bridge knows us, or 0 before the first connection.
  std::int32_t client;
  /// Is not 0 from a timeout until the bridge answers again. The program may still write its late
  /// answer, so no package may be sent.
  std::uint32_t has_timed_out;
  /// Is not 0 from the start of an action until the bridge answers again.
  std::uint32_t is_acting;
  std::uint64_t last_serial;
  /// A slot is free if its reference is 0.
  std::array<KnownObject, 16384> known;
  /// References that could not be released, because the program had stopped answering.
  std::array<Reference, 1024> unreleased;
};

/// Has the exclusive use of the program's bridge while it exists. Use it on one thread only.
class Channel {
 public:
  /// Throws `unresponsive` if the bridge is still busy with an earlier package, and `blocked` if
  /// that package is an action that a modal dialog holds up.
  Channel(const Window& window, Deadline deadline);

  /// Returns the package as the program has filled it in. Throws `unresponsive` if no answer comes.
  template <typename Package>
  Package exchange(PackageType type, Package package) {
    deadline_.check();
    if (!send(type, std::as_writable_bytes(std::span(&package, 1)))) throw unanswered();
    return package;
  }
  void release(Reference reference) noexcept;

  SharedState& state() { return memory_->state; }
  Deadline deadline() const { return deadline_; }

 private:
  struct Memory {
    /// The bridge needs room for the type before the package, and for a receipt after it.
    std::array<std::byte, sizeof(ActionsPackage) + 16> transfer;
    SharedState state;
  };

  static void unlock(HANDLE mutex) { ReleaseMutex(mutex); }
  static void unmap(Memory* memory) { UnmapViewOfFile(memory); }
  static Error unanswered();

  void lock();
  void introduce(const std::string& memory_name);
  bool send_message(UINT message, LPARAM argument) noexcept;
  bool send(PackageType type, std::span<std::byte> package) noexcept;

  HWND bridge_;
  Deadline deadline_;
  KernelHandle mutex_;
  Handle<void, unlock> lock_;
  KernelHandle mapping_;
  Handle<Memory, unmap> memory_;
};

}  // namespace deskhand::win::java
