#include "model/moment.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <vector>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

struct WrittenNumber {
  std::size_t begin = 0;
  std::size_t digits = 0;
  int value = 0;
  /// The number touches a colon.
  bool is_time = false;
};

std::vector<WrittenNumber> numbers_of(std::string_view text) {
  constexpr std::string_view digits = "0123456789";
  std::vector<WrittenNumber> numbers;
  for (std::size_t at = 0; (at = text.find_first_of(digits, at)) != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(digits, at), text.size());
    numbers.push_back(
        {at, end - at,
         static_cast<int>(
             parse_integer(text.substr(at, std::min<std::size_t>(end - at, 6))).value_or(0)),
         text.substr(0, at).ends_with(':') || text.substr(end).starts_with(':')});
    at = end;
  }
  return numbers;
}

std::vector<WrittenNumber> numbers_of(std::string_view text, bool of_time) {
  std::vector<WrittenNumber> numbers = numbers_of(text);
  std::erase_if(numbers, [&](const WrittenNumber& number) { return number.is_time != of_time; });
  return numbers;
}

/// Returns the text with each digit as "0".
std::string shape_of(std::string_view text) {
  std::string shape(text);
  std::ranges::replace_if(shape, [](char each) { return each >= '0' && each <= '9'; }, '0');
  return shape;
}

/// Returns where "am" or "pm" stands in the text.
std::size_t meridiem_in(std::string_view text) {
  for (std::size_t at = 0; at + 2 <= text.size(); ++at) {
    const std::string_view word = text.substr(at, 2);
    if (word == "AM" || word == "PM" || word == "am" || word == "pm") return at;
  }
  return std::string_view::npos;
}

Error no_place_for(std::string_view part, std::string_view shown) {
  return {Code::BadArgument,
          formatted("the field shows {}, which has no {} in numbers", quote(shown), part),
          "give the value in the field's own form"};
}

std::array<int, 3> in_order(const Moment::Date& date, DateOrder order) {
  if (order == DateOrder::YearFirst) return {date.year, date.month, date.day};
  if (order == DateOrder::DayFirst) return {date.day, date.month, date.year};
  return {date.month, date.day, date.year};
}

}  // namespace

std::optional<Moment> parse_iso_moment(std::string_view text) {
  const std::string whole = shape_of(trim(text));
  const bool has_date = whole.starts_with("0000-00-00");
  std::string_view rest = std::string_view(whole).substr(has_date ? 10 : 0);
  if (has_date && rest.size() > 1 && (rest.front() == 'T' || rest.front() == ' '))
    rest.remove_prefix(1);
  const bool has_time = rest == "00:00" || rest == "00:00:00";
  if (!has_time && !(has_date && rest.empty())) return std::nullopt;
  std::vector<int> values;
  for (const WrittenNumber& number : numbers_of(text)) values.push_back(number.value);
  values.push_back(0);
  Moment moment;
  bool exists = true;
  if (has_date) {
    moment.date = {values[0], values[1], values[2]};
    exists = std::chrono::year_month_day(std::chrono::year(values[0]),
                                         std::chrono::month(static_cast<unsigned>(values[1])),
                                         std::chrono::day(static_cast<unsigned>(values[2])))
                 .ok();
    values.erase(values.begin(), values.begin() + 3);
  }
  if (has_time) {
    moment.time = {values[0], values[1], values[2]};
    exists = exists && values[0] < 24 && values[1] < 60 && values[2] < 60;
  }
  if (exists) return moment;
  throw Error(Code::BadArgument, formatted("there is no such date or time as {}", quote(text)),
              "write the year, the month and the day, as in 2027-03-09 or 2027-03-09T14:30");
}

bool shows_moment(std::string_view shown) {
  return numbers_of(shown, false).size() >= 2 || numbers_of(shown, true).size() >= 2;
}

std::optional<DateOrder> evident_order(std::string_view shown) {
  const std::vector<WrittenNumber> date = numbers_of(shown, false);
  if (date.size() != 3 || date[0].digits > 2) return DateOrder::YearFirst;
  const bool ends_with_year = date[2].digits > 2 || date[2].value > 31 || date[2].value == 0;
  if (date[1].value > 12) return DateOrder::MonthFirst;
  if (date[0].value > 12 && ends_with_year) return DateOrder::DayFirst;
  return std::nullopt;
}

bool has_short_year(std::string_view shown) {
  const std::vector<WrittenNumber> date = numbers_of(shown, false);
  return date.size() == 3 && date.front().digits <= 2 && date.back().digits <= 2;
}

std::string written_like(std::string_view shown, const Moment& moment, DateOrder order) {
  std::string text(shown);
  std::vector<WrittenNumber> changed;
  if (moment.date) {
    changed = numbers_of(shown, false);
    if (changed.size() != 3) throw no_place_for("year, month and day", shown);
    const std::array<int, 3> values = in_order(*moment.date, order);
    for (std::size_t index = 0; index < 3; ++index)
      changed[index].value = changed[index].digits <= 2 ? values.at(index) % 100 : values.at(index);
  }
  if (moment.time) {
    std::vector<WrittenNumber> time = numbers_of(shown, true);
    if (time.size() < 2) throw no_place_for("time", shown);
    if (time.size() < 3 && moment.time->second != 0) throw no_place_for("seconds", shown);
    const std::size_t meridiem = meridiem_in(shown);
    const int hour = moment.time->hour;
    time[0].value = meridiem == std::string_view::npos ? hour : ((hour + 11) % 12) + 1;
    time[1].value = moment.time->minute;
    if (time.size() > 2) time[2].value = moment.time->second;
    if (meridiem != std::string_view::npos)
      text[meridiem] = std::string_view(text[meridiem + 1] == 'M' ? "AP" : "ap")[hour < 12 ? 0 : 1];
    changed.insert(changed.end(), time.begin(), time.end());
  }
  std::ranges::sort(changed, std::ranges::greater(), &WrittenNumber::begin);
  for (const WrittenNumber& number : changed)
    text.replace(number.begin, number.digits, formatted("{:0{}}", number.value, number.digits));
  return text;
}

bool can_show_moment(std::string_view shown, const Moment& moment) {
  std::vector<WrittenNumber> numbers = numbers_of(shown);
  const auto take = [&](int value) {
    const auto found = std::ranges::find(numbers, value, &WrittenNumber::value);
    if (found == numbers.end()) return false;
    numbers.erase(found);
    return true;
  };
  if (moment.date) {
    const bool may_name_month = numbers_of(shown, false).size() < 3;
    if (!(take(moment.date->year) || take(moment.date->year % 100)) || !take(moment.date->day) ||
        !(may_name_month || take(moment.date->month)))
      return false;
  }
  if (!moment.time) return true;
  const int hour = moment.time->hour;
  const std::size_t meridiem = meridiem_in(shown);
  const bool is_other_half = meridiem != std::string_view::npos &&
                             numbers_of(shown.substr(meridiem), true).empty() &&
                             (shown[meridiem] == 'P' || shown[meridiem] == 'p') != (hour >= 12);
  return !is_other_half && take(moment.time->minute) &&
         (take(hour) || take(((hour + 11) % 12) + 1));
}

bool is_same_moment(std::string_view one, std::string_view other) {
  const auto meridiem = [](std::string_view text) {
    return lower_case(text.substr(std::min(meridiem_in(text), text.size()), 2));
  };
  return meridiem(one) == meridiem(other) &&
         std::ranges::equal(numbers_of(one), numbers_of(other), {}, &WrittenNumber::value,
                            &WrittenNumber::value);
}

}  // namespace deskhand
