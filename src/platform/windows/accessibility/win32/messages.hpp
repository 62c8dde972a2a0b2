// Sends window messages to another program's controls. Every message has a timeout.
#pragma once

#include <exception>

#include "base/deadline.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::win {

struct Control {
  HWND handle = nullptr;
  Deadline deadline;

  /// Returns the control's answer, or 0 if the control has gone. Throws `unresponsive` or
  /// `access_denied`, and throws at the deadline.
  LRESULT send(UINT message, WPARAM first = 0, LPARAM second = 0) const;
  /// Sends a message whose answer has 32 bits. The upper bits are dropped, because a 32-bit program
  /// may not extend the answer's sign.
  int ask(UINT message, WPARAM first = 0, LPARAM second = 0) const {
    return static_cast<int>(send(message, first, second));
  }
  /// Posts a message. Use this for any message that may run a handler of the program, because a
  /// program cannot make outgoing COM calls while it handles a sent message.
  void post(UINT message, WPARAM first = 0, LPARAM second = 0) const;

  std::wstring units() const;
  std::string text() const { return narrow(units()); }
  /// Converts a rectangle that the control reported to physical pixels on the desktop. A program
  /// that is not DPI-aware reports smaller, unscaled coordinates.
  Rect on_desktop(const RECT& inside) const;
  Rect bounds() const;
  Rect client_area() const;
};

/// A buffer in the control's process. It is needed because Windows does not copy the structures of
/// the common controls between processes.
class RemoteMemory {
 public:
  static constexpr std::size_t max_text_length = 32000;

  explicit RemoteMemory(HWND control);
  RemoteMemory(const RemoteMemory&) = delete;
  RemoteMemory& operator=(const RemoteMemory&) = delete;
  ~RemoteMemory();

  /// Calls `work` with a zero of the integer type that has the size of the process's pointers.
  template <typename Work>
  auto with_address_type(Work work) const {
    return is_32_bit_ ? work(std::uint32_t{}) : work(std::uint64_t{});
  }

  /// Copies `value` into the buffer, and returns the buffer's address for use in a message.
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

  /// Returns the address of space for `max_text_length` UTF-16 units. Each `put` sets the text
  /// there to the empty string.
  std::uint64_t text_address() const {
    return static_cast<std::uint64_t>(as_parameter(memory_)) + max_value_bytes;
  }
  /// Reads the text at `address`. A control may return a pointer to its own text instead of filling
  /// our buffer.
  std::string text_at(std::uint64_t address) const;

 private:
  static constexpr std::size_t max_value_bytes = 256;

  void write(const void* value, std::size_t size) const;
  bool read(std::uint64_t address, void* value, std::size_t size) const;

  KernelHandle process_;
  void* memory_ = nullptr;
  bool is_32_bit_ = false;
  int exceptions_ = std::uncaught_exceptions();
};

}  // namespace deskhand::win
