#include "view/identity/numbers_in_text.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace deskhand {
namespace {

// Each list holds lower-case words between spaces.
constexpr std::string_view second_units =
    " s ms sec secs second seconds sek sekunde sekunden seconde secondes segundo segundos secondi "
    "сек секунд секунды 秒 ";
constexpr std::string_view long_time_units =
    " m min mins minute minutes minuten minutos h hr hrs hour hours d day days мин 分 ";
constexpr std::string_view running_time_words = " in left remaining ago elapsed eta noch ";
constexpr std::string_view quantity_units =
    " % b byte bytes kb mb gb tb kib mib gib tib ko mo go кб мб гб bps kbps mbps gbps kbit mbit "
    "fps "
    "unread new left remaining peers seeds ";
/// A number after any other word names something.
constexpr std::string_view words_before_counts =
    " in after for of at to about and or has have sent found left eta ";
/// A number after one of these words names something, even if a colon stands between them.
constexpr std::string_view words_before_names =
    " id no nr number order invoice ticket case account record ref reference code page slide step ";
constexpr std::string_view page_words = " page slide step record sheet question card seite folie ";

bool is_listed(std::string_view list, std::string_view word) {
  return !word.empty() && list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

bool is_ascii_digit(char byte) { return byte >= '0' && byte <= '9'; }

bool is_word_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         static_cast<unsigned char>(byte) >= 0x80;
}

/// A number, a word, or one punctuation mark.
struct TextToken {
  std::string_view text;
  std::string lower;
  bool follows_space = false;

  bool is_number() const { return !text.empty() && is_ascii_digit(text.front()); }
  bool is_word() const { return !text.empty() && is_word_byte(text.front()); }
};

std::size_t token_length(std::string_view text) {
  const auto is_digit_at = [&](std::size_t at) {
    return at < text.size() && is_ascii_digit(text[at]);
  };
  std::size_t length = 1;
  if (is_ascii_digit(text.front())) {
    while (is_digit_at(length) ||
           (is_digit_at(length + 1) &&
            std::string_view(".,:").find(text[length]) != std::string_view::npos))
      ++length;
  } else if (is_word_byte(text.front())) {
    while (length < text.size() && is_word_byte(text[length])) ++length;
  }
  return length;
}

class TokenizedText {
 public:
  explicit TokenizedText(std::string_view text) {
    for (bool follows_space = true; !text.empty();) {
      const std::string_view token = text.substr(0, token_length(text));
      text.remove_prefix(token.size());
      if (token != " ") tokens_.push_back({token, lower_case(token), follows_space});
      follows_space = token == " ";
    }
    tells_running_time_ = std::ranges::any_of(
        tokens_, [](const TextToken& token) { return is_listed(running_time_words, token.lower); });
  }

  std::size_t size() const { return tokens_.size(); }
  /// A place before the first token or after the last token gives an empty token.
  const TextToken& operator[](std::size_t place) const {
    return place < tokens_.size() ? tokens_[place] : outside_;
  }

  /// Returns how many tokens from `place` on are masked.
  std::size_t masked_length(std::size_t place, Masking masking) const {
    const TokenizedText& self = *this;
    if (!self[place].is_number() || is_part_of_name(place)) return 0;
    if (is_countdown(place, masking)) return 2;
    if (masking < Masking::Quantities) return 0;
    if (is_listed(quantity_units, self[place + 1].lower)) return ends_word(place + 1) ? 2 : 0;
    if (is_share_of_total(place) && masked_length(place + 2, Masking::Quantities) == 2) return 1;
    if (self[place - 1].text == "(" && self[place + 1].text == ")" && place + 2 == size()) return 1;
    if (masking < Masking::SmallCounts || !ends_word(place)) return 0;
    const auto colons = std::ranges::count(self[place].text, ':');
    if (colons > 0) return colons > 1 || masking == Masking::Counts ? 1 : 0;
    const bool is_small = self[place].text.size() <= 2;
    return (is_small || masking == Masking::Counts) && !follows_noun(place) ? 1 : 0;
  }

  bool is_share_of_total(std::size_t place) const {
    const TokenizedText& self = *this;
    return self[place].is_number() && is_listed(" of / von ", self[place + 1].lower) &&
           self[place + 2].is_number();
  }

 private:
  bool is_part_of_name(std::size_t place) const {
    const TokenizedText& self = *this;
    const TextToken& before = self[place - 1];
    // "1m30s" is two durations, and "192.168.0.1" is an address.
    const bool follows_unit =
        is_listed(long_time_units, before.lower) && self[place - 2].is_number();
    return std::ranges::count(self[place].text, '.') > 1 ||
           (!self[place].follows_space && !follows_unit &&
            !is_listed(" ( [ ~ / : \" ", before.text));
  }

  bool ends_word(std::size_t place) const {
    const TextToken& next = (*this)[place + 1];
    if (next.follows_space || is_listed(" ) ] / , ; \" ", next.text)) return true;
    return !next.is_word() && next.text != "-" && next.text != "_" &&
           ((*this)[place + 2].follows_space || (*this)[place + 2].text == ".");
  }

  bool is_countdown(std::size_t place, Masking masking) const {
    const TokenizedText& self = *this;
    const std::string& unit = self[place + 1].lower;
    // "Wait 30 seconds?" and "Wait 60 seconds?" are different questions.
    const bool asks = masking == Masking::Countdowns && self[size() - 1].text == "?";
    if (is_listed(second_units, unit)) return tells_running_time_ || !asks;
    return is_listed(long_time_units, unit) &&
           (tells_running_time_ ||
            (self[place + 2].is_number() && is_countdown(place + 2, masking)));
  }

  bool follows_noun(std::size_t place) const {
    const TextToken& before = (*this)[place - 1];
    if (before.text == ":" || before.text == ".")
      return is_listed(words_before_names, (*this)[place - 2].lower);
    return before.is_word() && !is_listed(words_before_counts, before.lower) &&
           !before.lower.ends_with("ed") && !before.lower.ends_with("ing");
  }

  std::vector<TextToken> tokens_;
  TextToken outside_{.follows_space = true};
  bool tells_running_time_ = false;
};

/// A control character stands for the masked numbers, because no name holds such a character.
constexpr char number_mark = '\x01';

}  // namespace

std::string mask_numbers(std::string_view text, Masking masking) {
  if (masking == Masking::Nothing || std::ranges::none_of(text, is_ascii_digit))
    return std::string(text);
  const TokenizedText tokens(text);
  std::string masked;
  for (std::size_t place = 0; place < tokens.size();) {
    const std::size_t length = tokens.masked_length(place, masking);
    const bool continues_run = length > 0 && masked.ends_with(number_mark);
    if (place > 0 && tokens[place].follows_space && !continues_run) masked += ' ';
    if (length == 0) {
      masked += tokens[place].text;
    } else if (!continues_run) {
      masked += number_mark;
    }
    place += std::max<std::size_t>(length, 1);
  }
  return masked;
}

std::string mask_all_digits(std::string_view text) {
  const std::string without_quantities = mask_numbers(text, Masking::Quantities);
  std::string masked;
  for (std::string_view rest = without_quantities; !rest.empty();) {
    const std::string_view token = rest.substr(0, token_length(rest));
    masked += is_ascii_digit(token.front()) ? std::string_view(&number_mark, 1) : token;
    rest.remove_prefix(token.size());
  }
  return masked;
}

std::optional<std::string> page_number_in(std::string_view text) {
  constexpr std::size_t max_length = 80;
  if (text.size() > max_length || std::ranges::none_of(text, is_ascii_digit)) return std::nullopt;
  const TokenizedText tokens(text);
  if (is_listed(page_words, tokens[0].lower) && tokens[1].is_number())
    return tokens[0].lower + " " + tokens[1].lower;
  // The count of a field's characters has the same form, with a larger total.
  constexpr std::size_t max_total_digits = 2;
  if (tokens.size() == 3 && tokens.is_share_of_total(0) &&
      tokens[2].text.size() <= max_total_digits)
    return "page " + tokens[0].lower;
  return std::nullopt;
}

}  // namespace deskhand
