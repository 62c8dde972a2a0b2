#include "base/record_file.hpp"

#include <charconv>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/hash.hpp"

namespace deskhand {
namespace {

std::string trailer_for(std::string_view content) {
  return formatted("\nend\t{:016x}\n", Hasher().add(content).digest());
}

}  // namespace

RecordWriter::RecordWriter(std::string_view format, std::uint64_t version) : content_(format) {
  number(version);
}

RecordWriter& RecordWriter::begin(std::string_view kind) {
  content_ += '\n';
  content_ += kind;
  return *this;
}

RecordWriter& RecordWriter::text(std::string_view field) {
  content_ += '\t';
  for (const char byte : field) {
    switch (byte) {
      case '\t': content_ += "\\t"; break;
      case '\n': content_ += "\\n"; break;
      case '\\': content_ += "\\\\"; break;
      default: content_ += byte;
    }
  }
  return *this;
}

RecordWriter& RecordWriter::number(std::uint64_t field) {
  content_ += '\t';
  content_ += std::to_string(field);
  return *this;
}

std::string RecordWriter::finish() && {
  content_ += trailer_for(content_);
  return std::move(content_);
}

std::optional<RecordReader> RecordReader::open(std::string_view content, std::string_view format,
                                               std::uint64_t version) {
  const std::size_t end = content.rfind("\nend\t");
  if (end == std::string_view::npos || content.substr(end) != trailer_for(content.substr(0, end))) {
    return std::nullopt;
  }
  RecordReader reader(content.substr(0, end));
  if (reader.next() != format) return std::nullopt;
  const std::uint64_t found = reader.number();
  if (found > version) {
    throw Error(Code::Unsupported,
                formatted("the stored {} has format {}, and this deskhand reads up to {}", format,
                          found, version),
                "use the later deskhand that wrote it, or set DESKHAND_STATE to another folder");
  }
  return reader.intact() ? std::optional(reader) : std::nullopt;
}

std::string RecordReader::next() {
  if (records_.empty()) return {};
  const std::size_t end = records_.find('\n');
  line_ = records_.substr(0, end);
  records_.remove_prefix(end == std::string_view::npos ? records_.size() : end + 1);
  return text();
}

std::string_view RecordReader::take_field() {
  if (!line_) {
    intact_ = false;
    return {};
  }
  const std::size_t end = line_->find('\t');
  const std::string_view field = line_->substr(0, end);
  line_ = end == std::string_view::npos ? std::nullopt : std::optional(line_->substr(end + 1));
  return field;
}

std::string RecordReader::text() {
  const std::string_view field = take_field();
  if (field.find('\\') == std::string_view::npos) return std::string(field);
  std::string result;
  bool escaped = false;
  for (char byte : field) {
    if (!escaped && byte == '\\') {
      escaped = true;
      continue;
    }
    if (escaped && byte == 't') byte = '\t';
    if (escaped && byte == 'n') byte = '\n';
    result += byte;
    escaped = false;
  }
  return result;
}

std::uint64_t RecordReader::number() {
  const std::string_view field = take_field();
  const char* begin = std::to_address(field.begin());
  const char* end = std::to_address(field.end());
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(begin, end, value);
  if (error != std::errc{} || stop != end) intact_ = false;
  return value;
}

}  // namespace deskhand
