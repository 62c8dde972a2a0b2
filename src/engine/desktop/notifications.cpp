#include "engine/desktop/notifications.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/action.hpp"
#include "engine/refs/refs.hpp"
#include "view/notifications.hpp"

namespace deskhand {
namespace {

bool is_same_text(std::string_view one, std::string_view other) {
  return fold_case(trim(one)) == fold_case(trim(other));
}

void add_from_tree(Session& session, const Window& window, std::vector<Notification>& found) {
  const WindowSnapshot snapshot = session.read(window, {.reach = Reach::ScrolledAway});
  for (const TreeNotification& in_tree : find_tree_notifications(snapshot.named)) {
    std::vector<Entry> entries{{in_tree.node, 0}};
    Notification& notification = found.emplace_back(
        Notification{.app = in_tree.app, .title = in_tree.title, .body = in_tree.body});
    for (const NodeIndex button : in_tree.buttons) {
      entries.push_back({button, 0});
      notification.buttons.push_back(snapshot.named.names[button]);
    }
    if (in_tree.close_button != no_node) entries.push_back({in_tree.close_button, 0});
    const std::vector<Element> elements = issue_refs(session, snapshot, entries);
    mark_printed(session, snapshot, elements);
    notification.ref = elements.front().ref;
    for (std::size_t index = 0; index < in_tree.buttons.size(); ++index)
      notification.button_refs.push_back(elements[index + 1].ref);
    if (in_tree.close_button != no_node) notification.close_ref = elements.back().ref;
  }
}

/// Merges a monitored notification into `found`. Returns true if it was added as a new entry,
/// because no tree shows it.
bool merge_monitored(const MonitoredNotification& heard, std::vector<Notification>& found) {
  for (Notification& shown : found) {
    if (!shown.ref || shown.heard || !is_same_text(shown.title, heard.title)) continue;
    // If two notifications have the same title, it is unknown which of them has this id.
    const auto has_same_title = [&](const Notification& other) {
      return is_same_text(other.title, shown.title);
    };
    if (std::ranges::count_if(found, has_same_title) == 1) shown.heard = heard;
    if (shown.app.empty() && shown.heard) shown.app = heard.app;
    return false;
  }
  Notification& notification = found.emplace_back(
      Notification{.app = heard.app, .title = heard.title, .body = heard.body, .heard = heard});
  for (const auto& choice : heard.choices)
    notification.buttons.push_back(choice.label.empty() ? choice.key : choice.label);
  return true;
}

Notification choose_notification(Session& session, const NotificationChoice& choice) {
  const NotificationList list = list_notifications(session, {});
  std::vector<Notification> fitting;
  std::vector<std::string> labels;
  for (const Notification& notification : list.notifications) {
    labels.push_back(short_label(notification));
    const bool fits = notification.index == choice.index.value_or(notification.index) &&
                      is_same_text(notification.app, choice.app.value_or(notification.app)) &&
                      is_same_text(notification.title, choice.title.value_or(notification.title));
    if (fits) fitting.push_back(notification);
  }
  if (fitting.size() == 1) return fitting.front();
  std::ranges::copy(list.gaps, std::back_inserter(session.notes));
  const std::string there =
      labels.empty() ? "none is listed" : elide_middle("there are: " + join(labels, ", "), 600);
  if (fitting.empty())
    throw Error(Code::NotFound, "no notification is as expected; " + there,
                "see them with `notifications list`");
  throw Error(Code::Ambiguous,
              formatted("{} notifications are as expected; {}", fitting.size(), there),
              "give its index too");
}

void press_in_shell(Session& session, ElementRef ref) {
  act(session,
      {.action = action::Click{}, .target = TargetQuery{.target = ref}, .report = Report::Quiet});
}

void dismiss_listed(Session& session, const Notification& notification) {
  if (notification.heard) {
    session.platform().notifications().dismiss(notification.heard->id, session.deadline);
  } else if (notification.close_ref) {
    press_in_shell(session, notification.close_ref);
  } else {
    throw Error(
        Code::NotInvokable,
        formatted("notification {} has no button that closes it", short_label(notification)),
        formatted("`hover {}` may show one", notification.ref.text()));
  }
  const auto has_gone = [&] {
    return std::ranges::none_of(
        list_notifications(session, {}).notifications, [&](const Notification& now) {
          return notification.ref ? now.ref == notification.ref && now.title == notification.title
                                  : now.heard && now.heard->id == notification.heard->id;
        });
  };
  if (!poll_until(session, has_gone))
    throw Error(Code::Failed,
                formatted("notification {} is still there", short_label(notification)));
}

}  // namespace

NotificationList list_notifications(Session& session, const NotificationFilter& filter) {
  Notifications& system = session.platform().notifications();
  NotificationList list;
  std::vector<Notification>& found = list.notifications;
  for (const Window& window :
       session.windows({.patience = session.timing.bystander * 4, .with_shell = true})) {
    if (window.kind == WindowKind::Main || !system.are_shown_in(window, session.deadline)) continue;
    add_from_tree(session, window, found);
  }
  const NotificationHistory heard = system.heard(session.deadline);
  bool relies_on_monitor = found.empty();
  for (const MonitoredNotification& notification : heard.open)
    relies_on_monitor = merge_monitored(notification, found) || relies_on_monitor;
  list.unheard = heard.unheard;
  if (heard.unheard > 0) {
    list.gaps.push_back(
        formatted("{} more came while deskhand was not listening; `capture --ocr` reads them. It "
                  "listens only during `wait`, as an MCP server, and after `daemon start`",
                  heard.unheard));
  }
  if (relies_on_monitor && !heard.caveat.empty()) list.gaps.push_back(heard.caveat);
  for (std::size_t index = 0; index < found.size(); ++index) found[index].index = index + 1;
  std::erase_if(found, [&](const Notification& notification) {
    return !contains_ignoring_case(notification.app, filter.app) ||
           (!contains_ignoring_case(notification.title, filter.text) &&
            !contains_ignoring_case(notification.body, filter.text));
  });
  return list;
}

Notification act_on_notification(Session& session, const NotificationChoice& choice,
                                 const std::optional<std::string>& button) {
  Notification notification = choose_notification(session, choice);
  const auto label = std::ranges::find_if(notification.buttons, [&](const std::string& name) {
    return button && is_same_text(name, *button);
  });
  const auto place = static_cast<std::size_t>(label - notification.buttons.begin());
  std::vector<std::string> labels;
  labels.reserve(notification.buttons.size());
  for (const std::string& name : notification.buttons)
    labels.push_back(quote(elide_middle(name, 40)));
  const std::string offered =
      labels.empty() ? "it has no buttons" : "its buttons are " + join(labels, ", ");
  if (button && label == notification.buttons.end())
    throw Error(
        Code::NotFound,
        formatted("notification {} has no button {}", short_label(notification), quote(*button)),
        offered);
  if (notification.ref) {
    press_in_shell(session, button ? notification.button_refs.at(place) : notification.ref);
    return notification;
  }
  const auto& choices = notification.heard->choices;
  if (!button &&
      std::ranges::find(choices, "default", &MonitoredNotification::Choice::key) == choices.end()) {
    throw Error(Code::NotInvokable,
                formatted("notification {} has no default action", short_label(notification)),
                offered);
  }
  session.platform().notifications().invoke(
      *notification.heard, button ? choices.at(place).key : "default", session.deadline);
  return notification;
}

Notification dismiss_notification(Session& session, const NotificationChoice& choice) {
  Notification notification = choose_notification(session, choice);
  dismiss_listed(session, notification);
  return notification;
}

std::vector<Notification> dismiss_notifications(Session& session,
                                                const std::optional<std::string>& app) {
  std::vector<Notification> dismissed = list_notifications(session, {}).notifications;
  std::erase_if(dismissed, [&](const Notification& notification) {
    return app && !is_same_text(notification.app, *app);
  });
  for (const Notification& notification : dismissed) dismiss_listed(session, notification);
  if (!app) session.platform().notifications().dismiss(std::nullopt, session.deadline);
  std::ranges::move(list_notifications(session, {}).gaps, std::back_inserter(session.notes));
  return dismissed;
}

std::string short_label(const Notification& notification) {
  return formatted("{} {}{}", notification.index, quote(elide_middle(notification.title, 120)),
                   notification.app.empty()
                       ? ""
                       : formatted(" ({})", quote_if_needed(elide_middle(notification.app, 60))));
}

}  // namespace deskhand
