#include "platform/windows/accessibility/win32/date_picker.hpp"

#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/moment.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"

namespace deskhand::win {
namespace {

/// The result sorts as the moments do.
std::string iso_form_of(const SYSTEMTIME& time) {
  return formatted("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", time.wYear, time.wMonth, time.wDay,
                   time.wHour, time.wMinute, time.wSecond);
}

SYSTEMTIME with_moment(SYSTEMTIME time, const Moment& moment) {
  if (moment.date) {
    time.wYear = static_cast<WORD>(moment.date->year);
    time.wMonth = static_cast<WORD>(moment.date->month);
    time.wDay = static_cast<WORD>(moment.date->day);
  }
  if (moment.time) {
    time.wHour = static_cast<WORD>(moment.time->hour);
    time.wMinute = static_cast<WORD>(moment.time->minute);
    time.wSecond = static_cast<WORD>(moment.time->second);
    time.wMilliseconds = 0;
  }
  // The round trip sets the day of the week.
  FILETIME ticks{};
  if (SystemTimeToFileTime(&time, &ticks) == FALSE || FileTimeToSystemTime(&ticks, &time) == FALSE)
    throw Error(Code::BadArgument, "a date picker holds no year before 1601");
  return time;
}

class DatePicker {
 public:
  DatePicker(Sender& sender, const Control& control)
      : sender_(sender), control_(control), memory_(control.handle) {}

  void fill(const Moment& moment) {
    const std::optional<SYSTEMTIME> old = value();
    if (old) require_parts(moment, *old);
    SYSTEMTIME now{};
    GetLocalTime(&now);
    const SYSTEMTIME wanted = with_moment(old.value_or(now), moment);
    require_in_range(wanted);
    if (holds(wanted)) return;
    set(wanted);
    if (!holds(wanted))
      throw Error(Code::Failed, "the program did not take the date", "see `snapshot`");
    if (is_winforms(control_.handle)) {
      notify_winforms(wanted);
    } else {
      notify_by_keys(wanted);
    }
  }

 private:
  /// Returns nothing while the picker's check box is off.
  std::optional<SYSTEMTIME> value() const {
    if (control_.ask(DTM_GETSYSTEMTIME, 0, memory_.put(SYSTEMTIME{})) != GDT_VALID)
      return std::nullopt;
    return memory_.get<SYSTEMTIME>();
  }

  bool holds(const SYSTEMTIME& wanted) const {
    const std::optional<SYSTEMTIME> held = value();
    return held && iso_form_of(*held) == iso_form_of(wanted);
  }

  void set(const SYSTEMTIME& time) {
    sender_.send(control_, DTM_SETSYSTEMTIME, GDT_VALID, memory_.put(time));
  }

  /// A picker stores both a date and a time, but a person can change only the parts that it shows.
  void require_parts(const Moment& moment, const SYSTEMTIME& held) const {
    const std::string shown = control_.text();
    const bool lacks_time =
        !can_show_moment(shown, {.time = Moment::Time{held.wHour, held.wMinute}});
    // A picker without a time is for dates, even if it shows only a month and a year.
    const bool lacks_date =
        !lacks_time &&
        !can_show_moment(shown, {.date = Moment::Date{held.wYear, held.wMonth, held.wDay}});
    if ((moment.time && lacks_time) || (moment.date && lacks_date)) {
      throw Error(
          Code::BadArgument,
          formatted("the field shows {}, which has no {}", quote(shown),
                    lacks_time ? "time" : "date"),
          lacks_time ? "give only a date, as in 2027-03-09" : "give only a time, as in 14:30");
    }
  }

  void require_in_range(const SYSTEMTIME& wanted) const {
    using Limits = std::array<SYSTEMTIME, 2>;
    const int which = control_.ask(DTM_GETRANGE, 0, memory_.put(Limits{}));
    const auto [first, last] = memory_.get<Limits>();
    const bool is_early = (which & GDTR_MIN) != 0 && iso_form_of(wanted) < iso_form_of(first);
    if (is_early || ((which & GDTR_MAX) != 0 && iso_form_of(wanted) > iso_form_of(last))) {
      throw Error(Code::BadArgument,
                  formatted("the field takes nothing {} {}", is_early ? "before" : "after",
                            iso_form_of(is_early ? first : last)),
                  "give a value within its range");
    }
  }

  /// Setting the value notifies nobody, and WM_NOTIFY cannot cross processes. WinForms also takes
  /// the notification in the form in which a parent passes it back to its control.
  void notify_winforms(const SYSTEMTIME& time) {
    constexpr UINT reflected_notification = WM_USER + 0x1C00 + WM_NOTIFY;
    const auto id = static_cast<UINT>(GetDlgCtrlID(control_.handle));
    const LPARAM notification = memory_.with_address_type([&]<typename Address>(Address) {
      return memory_.put(DateChange<Address>{
          .header = {static_cast<Address>(as_parameter(control_.handle)), id, DTN_DATETIMECHANGE},
          .flags = GDT_VALID,
          .time = time});
    });
    sender_.send(control_, reflected_notification, id, notification);
  }

  /// Any other picker notifies its program only of a key. One part of the value is therefore moved
  /// a step away and back. A month may not come back, because it can shorten the day, and then the
  /// next part is tried.
  void notify_by_keys(const SYSTEMTIME& wanted) {
    constexpr int max_parts = 8;
    for (int part = 0; part < max_parts; ++part) {
      for (const auto& [away, back] : {std::pair(VK_UP, VK_DOWN), std::pair(VK_DOWN, VK_UP)}) {
        sender_.send(control_, WM_KEYDOWN, static_cast<WPARAM>(away));
        if (holds(wanted)) continue;
        sender_.send(control_, WM_KEYDOWN, static_cast<WPARAM>(back));
        if (holds(wanted)) return;
        set(wanted);
      }
      sender_.send(control_, WM_KEYDOWN, VK_RIGHT);
    }
    throw Error(Code::Failed, "the field shows the date, but its program may not have heard of it",
                "move a part of the date up and down with `key`");
  }

  Sender& sender_;
  const Control& control_;
  RemoteMemory memory_;
};

}  // namespace

bool is_date_picker(HWND window) {
  // WinForms puts the standard class inside a longer name.
  return window != nullptr &&
         lower_case(class_of(window)).find("sysdatetimepick32") != std::string::npos;
}

void shape_date_pickers(RawNode& raw, Deadline deadline) {
  for (RawNode& inner : raw.children) shape_date_pickers(inner, deadline);
  if (!is_date_picker(raw.handle)) return;
  Node& node = raw.node;
  const std::string shown = Control{raw.handle, deadline}.text();
  if (node.name == shown) node.name.clear();
  node.role = Role::ComboBox;
  node.actions.set(Action::Fill);
  node.traits.set(Trait::TakesIsoMoment);
  node.states.set(State::Focused, has_focus(raw.handle));
  if (IsWindowEnabled(raw.handle) == FALSE) node.states.set(State::Disabled);
  set_value(node, shown);
}

void set_date(Sender& sender, const Control& picker, std::string_view text) {
  const std::optional<Moment> moment = parse_iso_moment(text);
  if (!moment) {
    throw Error(Code::BadArgument, "this field takes a date or a time in ISO form",
                "write 2027-03-09, 14:30 or 2027-03-09T14:30");
  }
  DatePicker(sender, picker).fill(*moment);
}

}  // namespace deskhand::win
