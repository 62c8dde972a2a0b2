#include "platform/darwin/top_level/window_memory.hpp"

#include "base/record_file.hpp"
#include "os/files.hpp"

namespace deskhand::mac {
namespace {

constexpr std::string_view memory_format = "deskhand-windows";

}  // namespace

WindowMemory::WindowMemory(const Context& context, const std::string& desktop_id)
    : path_(state_folder(context, "windows") + "/known"), desktop_id_(desktop_id) {}

WindowMemory::ById WindowMemory::load() const {
  const std::string content = read_file(path_, std::size_t{1} << 24U).value_or("");
  std::optional<RecordReader> reader = RecordReader::open(content, memory_format, 1);
  if (!reader || reader->next().empty() || reader->text() != desktop_id_) return {};
  const auto number = [&] { return static_cast<int>(reader->number()); };
  ById windows;
  while (!reader->next().empty()) {
    RememberedWindow& window = windows[static_cast<std::uint32_t>(reader->number())];
    window = {reader->text(),
              {number(), number(), number(), number()},
              {number(), number(), number(), number()}};
  }
  return windows;
}

void WindowMemory::change(Deadline deadline, const std::function<void(ById&)>& edit) const {
  const std::unique_ptr<FileLock> lock = lock_file(path_ + ".lock", deadline);
  if (!lock) deadline.check();
  ById windows = load();
  edit(windows);
  RecordWriter writer(memory_format, 1);
  writer.begin("desktop").text(desktop_id_);
  for (const auto& [id, window] : windows) {
    writer.begin("window").number(id).text(window.token);
    for (const Rect& rect : {window.maximized, window.restored}) {
      for (const int number : {rect.x, rect.y, rect.width, rect.height})
        writer.number(static_cast<std::uint32_t>(number));
    }
  }
  replace_file(path_, std::move(writer).finish(), Durability::SurvivesKill);
}

}  // namespace deskhand::mac
