#include "engine/act/outcome/read_back.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/edit/numbers.hpp"
#include "engine/read/grids.hpp"
#include "model/moment.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

/// Returns how far the displayed number is from the wanted number, if both texts are numbers. A
/// wanted number has no marks between groups of digits, so its point is a decimal point.
std::optional<double> numeric_distance(std::string_view held, std::string_view wanted) {
  const std::vector<double> meant = readings_of(wanted);
  const std::vector<double> shown = readings_of(held);
  if (meant.empty() || shown.empty() || (meant.size() > 1 && !parse_number(wanted)))
    return std::nullopt;
  return std::min(std::abs(shown.front() - meant.front()), std::abs(shown.back() - meant.front()));
}

/// Returns whether `held` can be the program's own way to write `wanted`. Rounding, a mask and a
/// limit on the length all keep a part of the value.
bool is_rewording(const Node& node, const std::string& held, const std::string& wanted) {
  if (node.role == Role::Slider || node.column || wanted.empty()) return true;
  if (node.role == Role::Spinner) {
    if (const auto distance = numeric_distance(without_unit(held), wanted)) return *distance < 1;
  }
  if (numeric_distance(without_unit(held), wanted).value_or(1) < 1) return true;
  const std::u32string kept = decode_utf8(fold_case(held));
  return trim(wanted).empty() ||
         std::ranges::any_of(decode_utf8(fold_case(wanted)), [&](char32_t character) {
           return character != U' ' && kept.find(character) != std::u32string::npos;
         });
}

}  // namespace

std::string held_value(Session& session, const Window& window, const Node& node) {
  return node.value_length > max_node_value_length
             ? session.accessibility().read_value(window, node, session.deadline)
             : node.value.value_or("");
}

std::string describe_held(const ResolvedTarget& target, const Node& now, const std::string& held) {
  return formatted("{} holds {}", short_label(target.element()),
                   now.traits.has(Trait::MaybeMasked) ? formatted("{} characters", now.value_length)
                                                      : quote(elide_middle(held, 80)));
}

bool is_same_value(const Node& node, std::string held, std::string wanted) {
  // Toolkits store line breaks in their own way.
  std::erase(held, '\r');
  std::erase(wanted, '\r');
  if (held == wanted) return true;
  if (const auto moment =
          node.traits.has(Trait::TakesIsoMoment) ? parse_iso_moment(wanted) : std::nullopt)
    return can_show_moment(held, *moment);
  if (Roles{Role::Slider, Role::Spinner}.has(node.role))
    return numeric_distance(without_unit(held), wanted) == 0.0;
  const bool has_leading_zero =
      wanted.size() > 1 && wanted[0] == '0' && wanted[1] >= '0' && wanted[1] <= '9';
  return node.column && !has_leading_zero &&
         numeric_distance(split(held, ' ').front(), wanted) == 0.0;
}

bool is_password_cut(const Node& now, const SentAction& sent) {
  return now.password_length > 0 && now.password_length < sent.value_length;
}

void require_whole_password(const ResolvedTarget& target, const Node& now, const SentAction& sent) {
  if (!is_password_cut(now, sent)) return;
  throw Error(
      Code::Failed,
      formatted("the program did not take the value: {} holds fewer characters than were set",
                short_label(target.element())),
      "the field may limit its length or refuse some characters, or the focus may have moved and "
      "another control have got the rest: see `snapshot`")
      .after_delivery();
}

bool read_back(Session& session, const ResolvedTarget& target, const Node& now,
               const std::string& wanted, Effect effect) {
  if (now.states.has(State::Password) || !now.value) return true;
  const std::string held = held_value(session, target.snapshot.window, now);
  if (is_same_value(now, held, wanted)) return true;
  if (wanted.starts_with('=') && now.traits.has(Trait::FormulaWithoutText) &&
      effect != Effect::Dialog) {
    session.notes.push_back(textless_formulas_note({now.name}));
    return true;
  }
  if (now.column && wanted.starts_with('=') && !held.empty()) {
    session.notes.push_back(
        formatted("{} shows {}", short_label(target.element()), quote(elide_middle(held, 80))));
    return true;
  }
  const std::string holds = describe_held(target, now, held);
  const bool is_old = now.value == target.control().value && numeric_distance(held, wanted) != 0.0;
  if ((is_old || !is_rewording(now, held, wanted)) && effect != Effect::Dialog) {
    throw Error(Code::Failed, formatted("the program did not take the value: {}", holds),
                "check the value's form and range")
        .or_headed()
        .after_delivery();
  }
  session.notes.push_back(holds + ", which is not exactly what was set");
  return false;
}

}  // namespace deskhand
