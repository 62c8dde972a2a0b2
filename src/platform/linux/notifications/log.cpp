#include "platform/linux/notifications/log.hpp"

#include "base/error.hpp"
#include "base/record_file.hpp"
#include "os/files.hpp"
#include "platform/platform.hpp"

namespace deskhand {
namespace {

constexpr std::string_view log_format = "deskhand-notifications";
constexpr std::uint64_t log_version = 1;
constexpr std::size_t max_logged_count = 100;
constexpr std::int64_t max_logged_age =
    std::chrono::duration_cast<Duration>(std::chrono::hours{24}).count();

NotificationLog::Entries parse_log(std::string_view content) {
  std::optional<RecordReader> reader = RecordReader::open(content, log_format, log_version);
  NotificationLog::Entries entries;
  for (std::string kind = reader ? reader->next() : ""; !kind.empty(); kind = reader->next()) {
    if (kind == "choice" && !entries.empty()) {
      entries.back().notification.choices.push_back(
          {.key = reader->text(), .label = reader->text()});
    } else {
      entries.push_back({.server = reader->text(),
                         .notification = {.id = reader->number(),
                                          .app = reader->text(),
                                          .title = reader->text(),
                                          .body = reader->text()},
                         .urgency = reader->number(),
                         .received_at = static_cast<std::int64_t>(reader->number())});
    }
  }
  return entries;
}

std::string log_content(const NotificationLog::Entries& entries) {
  RecordWriter writer(log_format, log_version);
  for (const LoggedNotification& entry : entries) {
    const MonitoredNotification& notification = entry.notification;
    writer.begin("notification")
        .text(entry.server)
        .number(notification.id)
        .text(notification.app)
        .text(notification.title)
        .text(notification.body);
    writer.number(entry.urgency).number(static_cast<std::uint64_t>(entry.received_at));
    for (const auto& choice : notification.choices)
      writer.begin("choice").text(choice.key).text(choice.label);
  }
  return std::move(writer).finish();
}

}  // namespace

NotificationLog::NotificationLog(const Context& context)
    : folder_(state_folder(context, "notifications")) {}

void NotificationLog::update(const std::function<void(Entries&)>& edit) const {
  constexpr std::size_t max_log_bytes = std::size_t{64} << 20U;
  const std::unique_ptr<FileLock> lock = lock_file(folder_ + "/lock", Deadline(unresponsive_after));
  if (!lock)
    throw Error(Code::Timeout, "another deskhand process keeps the notifications locked",
                "resume or end that process");
  const std::string stored = read_file(folder_ + "/heard", max_log_bytes).value_or("");
  Entries entries = parse_log(stored);
  std::erase_if(entries, [now = wall_time()](const LoggedNotification& entry) {
    return now - entry.received_at > max_logged_age;
  });
  edit(entries);
  if (entries.size() > max_logged_count)
    entries.erase(entries.begin(), entries.end() - max_logged_count);
  const std::string content = log_content(entries);
  if (content != stored) replace_file(folder_ + "/heard", content, Durability::SurvivesKill);
}

void NotificationLog::forget(const std::string& server, std::uint64_t id) const {
  update([&](Entries& entries) {
    std::erase_if(entries, [&](const LoggedNotification& entry) {
      return entry.server == server && entry.notification.id == id;
    });
  });
}

}  // namespace deskhand
