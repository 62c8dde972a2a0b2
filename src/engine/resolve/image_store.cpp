#include "engine/resolve/image_store.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/record_file.hpp"
#include "base/text.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

constexpr std::string_view image_record_format = "deskhand-image";
constexpr std::uint64_t image_version = 1;
constexpr std::size_t max_images = 500;

/// Returns the stored numbers, highest first. Each file is named by its number, so the highest name
/// also serves as the counter.
std::vector<std::uint64_t> image_numbers(const std::string& folder) {
  std::vector<std::uint64_t> numbers;
  for (const std::string& name : file_names(folder)) {
    if (const auto number = parse_integer(name))
      numbers.push_back(static_cast<std::uint64_t>(*number));
  }
  std::ranges::sort(numbers, std::greater{});
  return numbers;
}

void write_rect(RecordWriter& writer, const Rect& rect) {
  for (const int side : {rect.x, rect.y, rect.width, rect.height})
    writer.text(std::to_string(side));
}

Rect read_rect(RecordReader& reader) {
  const auto side = [&] { return static_cast<int>(parse_integer(reader.text()).value_or(0)); };
  return {.x = side(), .y = side(), .width = side(), .height = side()};
}

std::optional<ImageRecord> parse_image(std::string_view content) {
  std::optional<RecordReader> reader =
      RecordReader::open(content, image_record_format, image_version);
  if (!reader || reader->next() != "picture") return std::nullopt;
  ImageRecord record{.desktop = reader->text(),
                     .rect = read_rect(*reader),
                     .width = static_cast<int>(reader->number()),
                     .height = static_cast<int>(reader->number()),
                     .subject = reader->number()};
  while (reader->next() == "layer") {
    record.stack.push_back({.window_handle = reader->number(),
                            .pid = static_cast<std::int64_t>(reader->number()),
                            .rect = read_rect(*reader)});
  }
  return reader->intact() ? std::optional(record) : std::nullopt;
}

}  // namespace

std::uint64_t store_image(Session& session, const ImageRecord& record) {
  RecordWriter writer(image_record_format, image_version);
  write_rect(writer.begin("picture").text(record.desktop), record.rect);
  writer.number(static_cast<std::uint64_t>(record.width))
      .number(static_cast<std::uint64_t>(record.height))
      .number(record.subject);
  for (const StackedWindow& stacked : record.stack)
    write_rect(writer.begin("layer")
                   .number(stacked.window_handle)
                   .number(static_cast<std::uint64_t>(stacked.pid)),
               stacked.rect);
  const std::string content = std::move(writer).finish();

  const std::string folder = state_folder(session.context, "images");
  const std::vector<std::uint64_t> numbers = image_numbers(folder);
  // Only one command can create a given file, so concurrent commands get different numbers.
  std::uint64_t number = numbers.empty() ? 1 : numbers.front() + 1;
  while (!create_file(formatted("{}/{}", folder, number), content)) ++number;
  for (std::size_t old = max_images; old < numbers.size(); ++old)
    remove_file(formatted("{}/{}", folder, numbers[old]));
  return number;
}

ImageRecord look_up_image(Session& session, std::uint64_t number) {
  constexpr std::size_t max_record_bytes = 1U << 20U;
  const std::string folder = state_folder(session.context, "images");
  const std::string hint = "take a fresh picture with `capture`";
  const std::optional<ImageRecord> record =
      parse_image(read_file(formatted("{}/{}", folder, number), max_record_bytes).value_or(""));
  if (record && record->desktop == session.platform().desktop_id(session.deadline)) return *record;
  if (record)
    throw Error(Code::StaleRef, formatted("img:{} was taken on another desktop", number), hint);
  const std::vector<std::uint64_t> numbers = image_numbers(folder);
  if (number == 0 || numbers.empty() || number > numbers.front())
    throw Error(Code::MissingRef, formatted("img:{} has not been issued", number), hint);
  throw Error(Code::StaleRef,
              formatted("img:{} is too old to be kept, or its record is damaged", number), hint);
}

void reset_images(Session& session) {
  const std::string folder = state_folder(session.context, "images");
  for (const std::uint64_t number : image_numbers(folder))
    remove_file(formatted("{}/{}", folder, number));
}

}  // namespace deskhand
