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
  for (const TreeNotification& notice : find_tree_notifications(snapshot.named)) {
    std::vector<Entry> entries{{notice.node, 0}};
    Notification& one = found.emplace_back(
        Notification{.app = notice.app, .title = notice.title, .body = notice.body});
    for (const NodeIndex button : notice.buttons) {
      entries.push_back({button, 0});
      one.buttons.push_back(snapshot.named.names[button]);
    }
    if (notice.close_button != no_node) entries.push_back({notice.close_button, 0});
    const std::vector<Element> elements = issue_refs(session, snapshot, entries);
    mark_printed(session, snapshot, elements);
    one.ref = elements.front().ref;
    for (std::size_t index = 0; index < notice.buttons.size(); ++index)
      one.button_refs.push_back(elements[index + 1].ref);
    if (notice.close_button != no_node) one.close_ref = elements.back().ref;
  }
}

/// Returns whether no tree shows it.
bool add_heard(const MonitoredNotification& heard, std::vector<Notification>& found) {
  for (Notification& shown : found) {
    if (!shown.ref || shown.heard || !is_same_text(shown.title, heard.title)) continue;
    // Which of two that look alike has which id cannot be told.
    if (std::ranges::count(found, shown.title, &Notification::title) == 1) shown.heard = heard;
    if (shown.app.empty() && shown.heard) shown.app = heard.app;
    return false;
  }
  Notification& one = found.emplace_back(
      Notification{.app = heard.app, .title = heard.title, .body = heard.body, .heard = heard});
  for (const auto& choice : heard.choices)
    one.buttons.push_back(choice.label.empty() ? choice.key : choice.label);
  return true;
}

Notification choose_notification(Session& session, const NotificationChoice& choice) {
  const NotificationList list = list_notifications(session, {});
  std::vector<Notification> fitting;
  std::vector<std::string> mentions;
  for (const Notification& one : list.notifications) {
    mentions.push_back(short_label(one));
    const bool fits = one.index == choice.index.value_or(one.index) &&
                      is_same_text(one.app, choice.app.value_or(one.app)) &&
                      is_same_text(one.title, choice.title.value_or(one.title));
    if (fits) fitting.push_back(one);
  }
  if (fitting.size() == 1) return fitting.front();
  std::ranges::copy(list.gaps, std::back_inserter(session.notes));
  const std::string there =
      mentions.empty() ? "none is listed" : elide_middle("there are: " + join(mentions, ", "), 600);
  if (fitting.empty())
    throw Error(Code::NotFound, "no notification is as expected; " + there,
                "see them with `notifications list`");
  throw Error(Code::Ambiguous,
              formatted("{} notifications are as expected; {}", fitting.size(), there),
              "give its index too");
}

void press_in_shell(Session& session, ElementRef ref) {
  act(session, {.target = TargetQuery{.target = ref}, .report = Report::Quiet});
}

void dismiss_listed(Session& session, const Notification& one) {
  if (one.heard) {
    session.platform().notifications().dismiss(one.heard->id, session.deadline);
  } else if (one.close_ref) {
    press_in_shell(session, one.close_ref);
  } else {
    throw Error(Code::NotInvokable,
                formatted("notification {} has no button that closes it", short_label(one)),
                formatted("`hover {}` may show one", one.ref.text()));
  }
  const auto has_gone = [&] {
    return std::ranges::none_of(list_notifications(session, {}).notifications,
                                [&](const Notification& now) {
                                  return one.ref ? now.ref == one.ref && now.title == one.title
                                                 : now.heard && now.heard->id == one.heard->id;
                                });
  };
  if (!poll_until(session, has_gone))
    throw Error(Code::Failed, formatted("notification {} is still there", short_label(one)))
        .after_delivery();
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
  bool rests_on_hearing = found.empty();
  for (const MonitoredNotification& one : heard.open)
    rests_on_hearing = add_heard(one, found) || rests_on_hearing;
  list.unheard = heard.unheard;
  if (heard.unheard > 0) {
    list.gaps.push_back(
        formatted("{} more came while deskhand was not listening; `capture --ocr` reads them. It "
                  "listens only during `wait`, as an MCP server, and after `daemon start`",
                  heard.unheard));
  }
  if (rests_on_hearing && !heard.caveat.empty()) list.gaps.push_back(heard.caveat);
  for (std::size_t index = 0; index < found.size(); ++index) found[index].index = index + 1;
  std::erase_if(found, [&](const Notification& one) {
    return !contains_ignoring_case(one.app, filter.app) ||
           (!contains_ignoring_case(one.title, filter.text) &&
            !contains_ignoring_case(one.body, filter.text));
  });
  return list;
}

Notification act_on_notification(Session& session, const NotificationChoice& choice,
                                 const std::optional<std::string>& button) {
  Notification one = choose_notification(session, choice);
  const auto label = std::ranges::find_if(
      one.buttons, [&](const std::string& name) { return button && is_same_text(name, *button); });
  const auto place = static_cast<std::size_t>(label - one.buttons.begin());
  std::vector<std::string> labels;
  labels.reserve(one.buttons.size());
  for (const std::string& name : one.buttons) labels.push_back(quote(elide_middle(name, 40)));
  const std::string offered =
      labels.empty() ? "it has no buttons" : "its buttons are " + join(labels, ", ");
  if (button && label == one.buttons.end())
    throw Error(Code::NotFound,
                formatted("notification {} has no button {}", short_label(one), quote(*button)),
                offered);
  if (one.ref) {
    press_in_shell(session, button ? one.button_refs.at(place) : one.ref);
    return one;
  }
  const auto& choices = one.heard->choices;
  if (!button &&
      std::ranges::find(choices, "default", &MonitoredNotification::Choice::key) == choices.end()) {
    throw Error(Code::NotInvokable,
                formatted("notification {} has no default action", short_label(one)), offered);
  }
  session.platform().notifications().invoke(*one.heard, button ? choices.at(place).key : "default",
                                            session.deadline);
  return one;
}

Notification dismiss_notification(Session& session, const NotificationChoice& choice) {
  Notification one = choose_notification(session, choice);
  dismiss_listed(session, one);
  return one;
}

std::vector<Notification> dismiss_notifications(Session& session,
                                                const std::optional<std::string>& app) {
  std::vector<Notification> dismissed = list_notifications(session, {}).notifications;
  std::erase_if(dismissed,
                [&](const Notification& one) { return app && !is_same_text(one.app, *app); });
  for (const Notification& one : dismissed) dismiss_listed(session, one);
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
