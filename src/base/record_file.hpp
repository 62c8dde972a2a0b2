// The text format of stored state. The first line gives the format's name and version. Each further
// line is a record of tab-separated fields, and the last line is a checksum.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace deskhand {

/// Builds the content of a record file, one field at a time.
class RecordWriter {
 public:
  RecordWriter(std::string_view format, std::uint64_t version);

  /// Starts a record, whose first field is `kind`.
  RecordWriter& begin(std::string_view kind);
  RecordWriter& text(std::string_view field);
  RecordWriter& number(std::uint64_t field);
  /// Returns the content of the file, with its checksum.
  std::string finish() &&;

 private:
  std::string content_;
};

/// Reads the records of a file, and the fields of each record, in order.
class RecordReader {
 public:
  /// Returns nothing if `content` is damaged or has another format. Throws `unsupported` if the
  /// content is intact but its version is later than `version`. `content` must outlive the reader.
  static std::optional<RecordReader> open(std::string_view content, std::string_view format,
                                          std::uint64_t version);

  /// Moves to the next record and returns its kind. Returns an empty text after the last record.
  std::string next();
  std::string text();
  std::uint64_t number();
  /// Returns false if any field so far was missing, or was not the number that was expected.
  bool intact() const { return intact_; }

 private:
  explicit RecordReader(std::string_view records) : records_(records) {}
  std::string_view take_field();

  std::string_view records_;
  std::optional<std::string_view> line_;
  bool intact_ = true;
};

}  // namespace deskhand
