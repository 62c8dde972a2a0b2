// The stored log of notifications.
#include "os/files.hpp"
#include "platform/linux/notifications/log.hpp"
#include "support/support.hpp"

namespace deskhand::test {
namespace {

TEST(NotificationLogs, VersionOneOpensWhole) {
  const Scratch scratch;
  const Context context{.environment = {{"DESKHAND_STATE", scratch.folder()}}};
  // The sample is dated in the year 2100, because the log drops entries that are a day old.
  write_file(state_folder(context, "notifications") + "/heard",
             content_of(SOURCE_FOLDER "/tests/fixtures/notifications-format-1"));
  NotificationLog::Entries entries;
  NotificationLog(context).update([&](const NotificationLog::Entries& read) { entries = read; });
  ASSERT_EQ(entries.size(), 1U);
  EXPECT_EQ(entries.front().server, "bus:1.5");
  EXPECT_EQ(entries.front().urgency, 2U);
  const MonitoredNotification& stored = entries.front().notification;
  EXPECT_EQ(stored.id, 7U);
  EXPECT_THAT((Words{stored.app, stored.title, stored.body}),
              ElementsAre("Mail", "Café", "Line one\nLine two"));
  ASSERT_EQ(stored.choices.size(), 1U);
  EXPECT_EQ(stored.choices.front().key, "reply");
  EXPECT_EQ(stored.choices.front().label, "Reply");
}

}  // namespace
}  // namespace deskhand::test
