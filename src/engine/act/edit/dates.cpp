#include "engine/act/edit/dates.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/edit/focus.hpp"
#include "engine/act/edit/value_plan.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/act/send.hpp"
#include "engine/refs/refs.hpp"

namespace deskhand {
namespace {

std::vector<NodeIndex> date_parts_of(const ResolvedTarget& field) {
  const Tree& tree = field.snapshot.tree();
  std::vector<NodeIndex> parts;
  for (NodeIndex node = field.node + 1; tree.is_within(node, field.node); ++node) {
    if (tree[node].date_part != DatePart::None) parts.push_back(node);
  }
  return parts;
}

/// Returns the number for a part, or nothing if the moment leaves that part as it is.
std::optional<int> number_for(DatePart part, const Moment& moment, bool has_minute,
                              bool has_halves) {
  if (moment.date && part == DatePart::Year) return moment.date->year;
  if (moment.date && part == DatePart::Month) return moment.date->month;
  if (moment.date && part == DatePart::Day) return moment.date->day;
  if (!moment.time) return std::nullopt;
  if (part == DatePart::Hour)
    return has_halves ? ((moment.time->hour + 11) % 12) + 1 : moment.time->hour;
  if (part == DatePart::HalfOfDay) return moment.time->hour < 12 ? 1 : 2;
  if (part == DatePart::MinuteOrSecond)
    return has_minute ? moment.time->second : moment.time->minute;
  return std::nullopt;
}

bool shows_number(const Node& part, int number) {
  const std::string shown = lower_case(part.value.value_or(""));
  if (part.date_part == DatePart::HalfOfDay && shown.starts_with(number == 1 ? 'a' : 'p'))
    return true;
  return parse_integer(shown) == number;
}

std::ptrdiff_t count_of(const ResolvedTarget& field, DatePart wanted) {
  return std::ranges::count(date_parts_of(field), wanted,
                            [&](NodeIndex node) { return field.snapshot.tree()[node].date_part; });
}

void require_parts(const ResolvedTarget& field, const Moment& moment) {
  const auto count = [&](DatePart wanted) { return count_of(field, wanted); };

  const char* missing = nullptr;
  if (moment.date && (count(DatePart::Day) == 0 || count(DatePart::Month) == 0)) missing = "date";
  if (moment.time && count(DatePart::MinuteOrSecond) == 0) missing = "time";
  if (moment.time && moment.time->second != 0 && count(DatePart::MinuteOrSecond) == 1)
    missing = "seconds";
  if (missing != nullptr) {
    throw Error(Code::BadArgument,
                formatted("{} has no parts for the {}", short_label(field.element()), missing),
                "`snapshot` shows its parts");
  }
}

/// A browser's field has a spin box for each number, which only keys change.
SentAction fill_parts(Session& session, const ResolvedTarget& field, const Moment& moment) {
  std::vector<std::pair<ResolvedTarget, int>> typed;
  bool has_minute = false;
  for (const NodeIndex node : date_parts_of(field)) {
    ResolvedTarget part = field;
    part.node = node;
    const DatePart kind = part.control().date_part;
    const std::optional<int> number =
        number_for(kind, moment, has_minute, count_of(field, DatePart::HalfOfDay) > 0);
    has_minute = has_minute || kind == DatePart::MinuteOrSecond;
    if (!number) continue;
    part.ref = issue_ref(session, part.snapshot, node).ref;
    give_focus(session, part);
    std::vector<Chord> keys =
        keystrokes_for(formatted("{:0{}}", *number, kind == DatePart::Year ? 4 : 2));
    if (kind == DatePart::HalfOfDay) keys = keystrokes_for(*number == 1 ? "A" : "P");
    press_keys(session, field.snapshot.window, keys);
    // The keys must have arrived before the focus moves on.
    watch_control(session, part, session.timing.activation,
                  [&](const ResolvedTarget& now) { return shows_number(now.control(), *number); });
    typed.emplace_back(std::move(part), *number);
  }
  for (const auto& [part, number] : typed) {
    const ResolvedTarget now = reread(session, part, {});
    if (shows_number(now.control(), number)) continue;
    throw Error(Code::Failed,
                formatted("the program did not take the value: {} holds {}",
                          short_label(now.element()), quote(now.control().value.value_or(""))),
                "the field may limit its range; `fill` also takes each part by itself")
        .after_delivery();
  }
  return {.via = Via::Keyboard, .has_changed = true, .committed = true};
}

/// Fills a field that shows the whole moment as one text.
class MomentWriter {
 public:
  MomentWriter(Session& session, const ResolvedTarget& field, const route::FillMoment& step)
      : session_(session), field_(field), step_(step), shown_(field.control().value.value_or("")) {}

  SentAction write() {
    const std::optional<DateOrder> evident =
        step_.moment.date ? evident_order(shown_) : DateOrder::YearFirst;
    const std::string text = written_like(shown_, step_.moment, evident ? *evident : probe_order());
    const bool is_taken = takes(text, step_.end);
    if (!is_taken) {
      throw Error(Code::Failed,
                  formatted("the program did not take {}: {} holds {}", quote(text),
                            short_label(field_.element()), quote(held_)),
                  "check the field's range")
          .after_delivery();
    }
    session_.notes.push_back(formatted(
        "the field shows {}{}", quote(held_),
        step_.moment.date && has_short_year(shown_) ? ", and chooses the century itself" : ""));
    return {.via = sent_.via, .has_changed = held_ != shown_, .committed = sent_.committed};
  }

 private:
  /// A date on the 13th fits only one order, and a year of 98 cannot be a day.
  DateOrder probe_order() {
    Moment probe{.date = step_.moment.date};
    if (probe.date->day <= 12) probe.date->day = 13;
    if (has_short_year(shown_)) probe.date->year = 96;
    for (const DateOrder order : {DateOrder::DayFirst, DateOrder::MonthFirst}) {
      if (takes(written_like(shown_, probe, order), EditEnd::Commit)) return order;
    }
    takes(shown_, EditEnd::Commit);
    throw Error(
        Code::Failed,
        formatted("{} shows {}, and the order of its day, month and year could not be found",
                  short_label(field_.element()), quote(shown_)),
        "give the date in the field's own form")
        .after_delivery();
  }

  bool takes(const std::string& text, EditEnd end) {
    ResolvedTarget now = reread(session_, field_, {});
    Plan plan = plan_value(now, text, end, session_.context, is_real_input_automatic(session_));
    sent_ = send_plan(session_, plan, now);
    session_.deadline.sleep(sent_.delivery.hold + sent_.delivery.lag);
    held_ = reread(session_, field_, {}).control().value.value_or("");
    return is_same_moment(held_, text);
  }

  Session& session_;
  const ResolvedTarget& field_;
  const route::FillMoment& step_;
  std::string shown_;
  std::string held_;
  SentAction sent_;
};

}  // namespace

std::optional<Plan> plan_moment(const ResolvedTarget& target, const action::Fill& fill,
                                const Context& context, bool is_automatic) {
  const Tree& tree = target.snapshot.tree();
  const bool has_parts = target.control().role == Role::Calendar && !date_parts_of(target).empty();
  const std::string shown = target.control().value.value_or("");
  const bool is_spin_box = tree[whole_field(tree, target.node)].role == Role::Spinner &&
                           shows_moment(shown) && !parse_number(shown);
  if (!has_parts && !is_spin_box) return std::nullopt;
  const std::optional<Moment> moment = parse_iso_moment(fill.text);
  if (!moment && has_parts) {
    throw Error(Code::BadArgument,
                formatted("{} takes a date or a time in ISO form", short_label(target.element())),
                "write 2027-03-09, 14:30 or 2027-03-09T14:30");
  }
  if (!moment) return std::nullopt;
  if (has_parts) {
    require_parts(target, *moment);
    return Plan{.steps = {route::FillMoment{*moment, fill.end}}, .via = Via::Keyboard};
  }
  const Plan trial = plan_value(target, written_like(shown, *moment, DateOrder::DayFirst), fill.end,
                                context, is_automatic);
  if (moment->date && !evident_order(shown) && !trial.edit) {
    throw Error(
        Code::NotInvokable,
        formatted(
            "{} shows {}, and only an ended edit can tell whether its day or its month comes first",
            short_label(target.element()), quote(shown)),
        "add --commit, or give the date in the field's own form");
  }
  return Plan{.steps = {route::FillMoment{*moment, fill.end}},
              .via = trial.via,
              .may_need_input = trial.edit.has_value()};
}

SentAction fill_moment(Session& session, const ResolvedTarget& target,
                       const route::FillMoment& step) {
  if (target.control().role == Role::Calendar) return fill_parts(session, target, step.moment);
  return MomentWriter(session, target, step).write();
}

}  // namespace deskhand
