// The text form of stored state: a line that names the format and its version, lines of
// tab-separated fields, and a checksum.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace deskhand {

class RecordWriter {
 public:
  RecordWriter(std::string_view format, std::uint64_t version);

  /// Starts a record, whose first field is `kind`.
  RecordWriter& begin(std::string_view kind);
  RecordWriter& text(std::string_view field);
  RecordWriter& number(std::uint64_t field);
  std::string finish() &&;

 private:
  std::string content_;
};

/// Hands out the fields of a file's records in order.
class RecordReader {
 public:
  /// Nothing if the content is damaged. Throws if it is whole and of a later version.
  static std::optional<RecordReader> open(std::string_view content, std::string_view format,
                                          std::uint64_t version);

  /// Moves to the next record and returns its kind; empty at the end.
  std::string next();
  std::string text();
  std::uint64_t number();
  /// False once a field was missing or was not what was asked for.
  bool intact() const { return intact_; }

 private:
  explicit RecordReader(std::string_view records) : records_(records) {}
  std::string_view take_field();

  std::string_view records_;
  std::optional<std::string_view> line_;
  bool intact_ = true;
};

}  // namespace deskhand
