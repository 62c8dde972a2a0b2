// A date, a time of day or both, and how a field that shows another such value would write it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace deskhand {

struct Moment {
  struct Date {
    int year = 0;
    int month = 0;
    int day = 0;
  };
  struct Time {
    int hour = 0;
    int minute = 0;
    int second = 0;
  };

  std::optional<Date> date;
  std::optional<Time> time;
};

/// Parses 2027-03-09, 14:30, 14:30:05, or a date and a time with "T" or a space between them.
/// Returns nothing for a text of another form, and throws `bad_argument` for a day that does not
/// exist.
std::optional<Moment> parse_iso_moment(std::string_view text);

enum class DateOrder : std::uint8_t { YearFirst, DayFirst, MonthFirst };

/// Returns whether a text has three numbers that can be a date, or a time with a colon.
bool shows_moment(std::string_view shown);
/// Returns the order of the date in the text, or nothing if the text allows several orders.
std::optional<DateOrder> evident_order(std::string_view shown);
/// Returns whether the date in the text has a year of only two digits.
bool has_short_year(std::string_view shown);

/// Returns `shown` with the numbers of `moment` in place of its own. Throws `bad_argument` if
/// `shown` has no place for a part of the moment.
std::string written_like(std::string_view shown, const Moment& moment, DateOrder order);

/// Returns whether `shown` has the numbers of `moment` in any order. A month may be a word, and
/// seconds may be left out.
bool can_show_moment(std::string_view shown, const Moment& moment);

/// Returns whether two texts differ only in zeros at the start of their numbers, and in case.
bool is_same_moment(std::string_view one, std::string_view other);

}  // namespace deskhand
