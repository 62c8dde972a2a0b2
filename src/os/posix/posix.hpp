// Helpers for file descriptors, and the conversion of errno to an `Error`.
#pragma once

#include <source_location>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.hpp"

namespace deskhand {

/// Owns a file descriptor, and closes it on destruction. A negative number means no descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

/// Returns an error with the message "could not `what`: ", followed by the meaning of
/// `error_number`.
Error system_error(std::string_view what, int error_number, std::string hint = {},
                   std::source_location where = std::source_location::current());

/// Writes all bytes, and waits if necessary. On failure, returns false and sets errno.
bool write_all(int descriptor, std::string_view bytes);
/// Reads once, and appends the data to `bytes`. Returns the number of bytes read, 0 at the end of
/// the file, or -1 on an error.
long read_some(int descriptor, std::string& bytes);
bool path_exists(const std::string& path);

/// Converts the status that `waitpid` gives. For a signal, the code is 128 plus the signal's
/// number.
int exit_code_from(int wait_status);

}  // namespace deskhand
