#include "view/name_match.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"
#include "view/naming.hpp"

namespace deskhand {
namespace {

/// Removes a final ellipsis or colon, unless the name has nothing else.
std::string_view without_ending(std::string_view name) {
  for (const std::string_view ending : {"…", "...", ":", "："}) {
    if (name.size() > ending.size() && name.ends_with(ending))
      name = trim(name.substr(0, name.size() - ending.size()));
  }
  return name;
}

/// Removes the mark of an access key. A mark inside a word stays, because "R&D" and "report_v2" are
/// names of their own.
std::string without_access_key(std::string_view text) {
  std::string name(text);
  const std::size_t mark = name.find_first_of("&_");
  if (mark != std::string::npos && mark + 1 < name.size() && name[mark + 1] != ' ' &&
      mark == name.find_last_of("&_") &&
      (mark == 0 || name[mark - 1] == ' ' || name[mark - 1] == '('))
    name.erase(mark, 1);
  constexpr std::size_t suffix = std::string_view("(s)").size();
  const bool has_suffix = name.size() > suffix && name.ends_with(')') &&
                          name[name.size() - suffix] == '(' &&
                          static_cast<unsigned char>(name[name.size() - suffix - 1]) >= 0x80;
  if (has_suffix) name.resize(name.size() - suffix);
  return name;
}

/// Returns 0 for equal texts, 1 if they differ in spelling, 2 if they differ in case too, and
/// nothing for any greater difference.
std::optional<int> small_difference(std::string_view one, std::string_view other) {
  if (one == other) return 0;
  const std::string first = fold_spelling(one);
  const std::string second = fold_spelling(other);
  if (first == second) return 1;
  return lower_case(first) == lower_case(second) ? std::optional(2) : std::nullopt;
}

}  // namespace

WantedName::WantedName(std::string_view text)
    : text_(one_line(text)), folded_(comparable_name(text_)) {}

std::optional<int> WantedName::distance(std::string_view name, bool has_access_key) const {
  constexpr int step = 3;
  constexpr int only_folds_alike = 100;
  const std::string_view stem = without_ending(name);
  const std::string bare = has_access_key ? without_access_key(stem) : std::string(stem);
  if (comparable_name(stem) != folded_ && (bare == stem || comparable_name(bare) != folded_))
    return std::nullopt;
  const std::string_view wanted_stem = without_ending(text_);
  const std::array<std::pair<std::string_view, std::string_view>, 5> forms{
      {{name, text_}, {stem, text_}, {bare, text_}, {stem, wanted_stem}, {bare, wanted_stem}}};
  int distance = 0;
  for (const auto& [form, wanted] : forms) {
    if (const std::optional<int> difference = small_difference(form, wanted))
      return distance + *difference;
    distance += step;
  }
  return only_folds_alike + (fold_case(name) == fold_case(text_) ? 0 : 1);
}

bool WantedName::may_be_made_from(std::string_view text) const {
  const std::string start = one_line(text.substr(0, text.find('\n')));
  if (start.empty()) return !trim(text).empty();
  const std::string folded = comparable_name(start);
  // A view leaves out the bullet before a text.
  return folded_.starts_with(folded) || folded.ends_with(" " + folded_) ||
         folded_.starts_with(comparable_name(without_access_key(without_ending(start))));
}

std::string comparable_name(std::string_view name) {
  return std::string(without_ending(fold_case(trim(name))));
}

bool contains_phrase(std::string_view text, std::string_view part) {
  if (contains_ignoring_case(text, part)) return true;
  // A space at either end of the part is meant to tell "Record 1 " from "Record 10".
  const bool has_words = part.find_first_of(" \t\r\n") != std::string_view::npos;
  return has_words && trim(part) == part && contains_ignoring_case(one_line(text), one_line(part));
}

std::optional<std::size_t> end_of_phrase(std::string_view text, std::string_view part) {
  // Folding changes the offsets, so the place is narrowed down by testing pieces of the text.
  const std::size_t overlap = (4 * part.size()) + 64;
  const std::size_t stride = 16 * overlap;
  for (std::size_t skipped = 0; !text.empty(); skipped += stride) {
    const std::string_view piece = slice(text, 0, stride + overlap);
    if (contains_phrase(piece, part)) {
      std::size_t too_short = 0;
      std::size_t enough = character_count(piece);
      while (enough - too_short > 1) {
        const std::size_t middle = (too_short + enough) / 2;
        (contains_phrase(slice(piece, 0, middle), part) ? enough : too_short) = middle;
      }
      return skipped + enough;
    }
    text.remove_prefix(slice(text, 0, stride).size());
  }
  return std::nullopt;
}

}  // namespace deskhand
