// File descriptors, and errno as an `Error`.
#pragma once

#include <source_location>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.hpp"

namespace deskhand {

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

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;
};
Pipe make_pipe();

/// "could not `what`: " and what `error_number` means.
Error system_error(std::string_view what, int error_number, std::string hint = {},
                   std::source_location where = std::source_location::current());

bool write_all(int descriptor, std::string_view bytes);
/// Appends what one read gives, and returns its result: 0 at the end, and -1 on an error.
long read_some(int descriptor, std::string& bytes);
bool path_exists(const std::string& path);

}  // namespace deskhand
