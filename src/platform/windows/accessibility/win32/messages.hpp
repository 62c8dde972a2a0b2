// Window messages to another program's controls, each with a timeout.
#pragma once

#include <exception>

#include "base/deadline.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

struct Control {
  HWND handle = nullptr;
  Deadline deadline;

  /// 0 if the control has gone. Throws `unresponsive` or `access_denied`.
  LRESULT send(UINT message, WPARAM first = 0, LPARAM second = 0) const;
  /// For answers that are 32 bits wide, which a 32-bit program does not widen as we would.
  int ask(UINT message, WPARAM first = 0, LPARAM second = 0) const {
    return static_cast<int>(send(message, first, second));
  }
  /// For what may run a handler: in a sent message, a program cannot call out through COM.
  void post(UINT message, WPARAM first = 0, LPARAM second = 0) const;
  /// Posts the WM_COMMAND that the control itself would send.
  void notify_parent(WORD code) const;

  /// At most `limit` UTF-16 units.
  std::string text(std::size_t limit = 1U << 24U) const;
  /// A rectangle that the control gave, in pixels on the desktop. A program that ignores the
  /// display's scaling gives smaller ones.
  Rect on_desktop(const RECT& inside) const;
  Rect bounds() const;
  Rect client_area() const;
};

/// Memory in the control's process. Windows copies none of the common controls' structures across.
class RemoteMemory {
 public:
  static constexpr std::size_t max_text_length = 1024;

  explicit RemoteMemory(HWND control);
  RemoteMemory(const RemoteMemory&) = delete;
  RemoteMemory& operator=(const RemoteMemory&) = delete;
  ~RemoteMemory();

  /// Calls `work` with a zero of the type that holds the process's addresses.
  template <typename Work>
  auto with_address_type(Work work) const {
    return is_32_bit_ ? work(std::uint32_t{}) : work(std::uint64_t{});
  }

  /// Returns the address, for a message.
  template <typename Value>
  LPARAM put(const Value& value) const {
    write(&value, sizeof value);
    return as_parameter(memory_);
  }

  template <typename Value>
  Value get() const {
    Value value{};
    read(static_cast<std::uint64_t>(as_parameter(memory_)), &value, sizeof value);
    return value;
  }

  /// Room for `max_text_length` units, which is empty after each `put`.
  std::uint64_t text_address() const {
    return static_cast<std::uint64_t>(as_parameter(memory_)) + room_for_value;
  }
  /// A control may point to a text of its own instead of filling ours.
  std::string text_at(std::uint64_t address) const;

 private:
  static constexpr std::size_t room_for_value = 256;

  void write(const void* value, std::size_t size) const;
  bool read(std::uint64_t address, void* value, std::size_t size) const;

  KernelHandle process_;
  void* memory_ = nullptr;
  bool is_32_bit_ = false;
  int exceptions_ = std::uncaught_exceptions();
};

}  // namespace deskhand::win
