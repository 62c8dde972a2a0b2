#include "engine/act/outcome/change_filter.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "view/identity/numbers_in_text.hpp"

namespace deskhand {
namespace {

ViewLine line_at(const ViewLines& lines, Digest place) {
  const auto line = lines.find(place);
  return line == lines.end() ? ViewLine{} : line->second;
}

Duration time_between(Clock::time_point start, Clock::time_point end) {
  return std::chrono::duration_cast<Duration>(end - start);
}

/// Returns whether the line has the form of a clock, a countdown or a measure of progress.
bool looks_like_gauge(const Node& node, const std::string& text) {
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == ':' && is_digit(text[at - 1]) && is_digit(text[at + 1])) return true;
  }
  return node.role == Role::ProgressBar || node.role == Role::Slider ||
         mask_numbers(text, Masking::Quantities) != mask_numbers(text, Masking::Nothing);
}

}  // namespace

ChangeFilter::ChangeFilter(const WindowSnapshot& before, NodeIndex target, ViewPart part,
                           const MotionLog& log, const Timing& timing)
    : before_(before),
      target_(target),
      part_(part),
      log_(log),
      tick_(timing.tick),
      earlier_(lines_of(before.named, before.window, part)),
      latest_(earlier_),
      latest_at_(before.read_at) {}

ChangeFilter::ChangedLine ChangeFilter::first_look(Digest place,
                                                   const WindowSnapshot& after) const {
  const NodeIndex was = line_at(earlier_, place).node;
  const NodeIndex now = line_at(latest_, place).node;
  const LineHistory* history = part_ == ViewPart::OnScreen ? log_.find(place) : nullptr;
  ChangedLine line;
  const bool has_moved_itself = history != nullptr && history->cause == ChangeCause::Itself;
  if (history != nullptr) line.rest = time_between(history->since, before_.read_at);
  line.longest_pause = tick_;
  line.was_moving = has_moved_itself && line.rest < line.longest_pause;
  line.is_certain = !line.was_moving;
  if (was == no_node || now == no_node) return line;

  // A window has a title even if it has no tree.
  const Node window_node;
  const Node& node = was == 0 ? window_node : before_.tree()[was];
  const std::string old_text = text_of_line(before_.named, before_.window, was);
  line.text = text_of_line(after.named, after.window, now);
  line.is_numeric =
      old_text != line.text && mask_all_digits(old_text) == mask_all_digits(line.text);
  if (line.is_numeric && has_moved_itself) {
    // The tree of a busy program skips a tick of its clock now and then.
    line.longest_pause = tick_ * 2;
    line.was_moving = line.rest < line.longest_pause;
    line.is_certain = !line.was_moving;
  }
  line.has_progressed =
      line.was_moving && node.role == Role::ProgressBar && line.is_numeric &&
      parse_number(after.tree()[now].value.value_or("")) > parse_number(node.value.value_or(""));
  if (was == target_ && (!line.is_numeric || node.value != after.tree()[now].value)) {
    line.is_certain = true;
  } else if (line.is_numeric && !line.was_moving) {
    // A display that actions change, as in a calculator, need not be watched after every key.
    const bool follows_actions = history != nullptr && history->cause == ChangeCause::Action;
    const bool was_at_zero = old_text.find_first_of("123456789") == std::string::npos;
    line.is_certain = line.rest >= tick_ ||
                      ((follows_actions || was_at_zero) && !looks_like_gauge(node, old_text)) ||
                      (node.role == Role::Edit && node.actions.has(Action::Fill));
  }
  return line;
}

void ChangeFilter::observe(const WindowSnapshot& after) {
  latest_ = lines_of(after.named, after.window, part_);
  latest_at_ = after.read_at;
  is_cut_short_ = after.tree().cut_short && !before_.tree().cut_short;
  const auto look_at = [&](Digest place) {
    const ViewLine was = line_at(earlier_, place);
    const ViewLine now = line_at(latest_, place);
    // The count of its siblings stands for a line that has come or gone.
    if ((was.node == no_node) != (now.node == no_node)) return;
    const auto known = changed_.find(place);
    if (now.content == (known == changed_.end() ? was.content : known->second.content)) return;
    ChangedLine line = first_look(place, after);
    if (known != changed_.end()) {
      line.changes = known->second.changes;
      line.changes_while_watched = known->second.changes_while_watched + (is_watching_ ? 1 : 0);
      if (now.content == was.content) line.is_certain = known->second.is_certain;
    }
    line.content = now.content;
    line.changes.push_back(after.read_at);
    changed_[place] = std::move(line);
  };
  for (const auto& [place, line] : earlier_) look_at(place);
  for (const auto& [place, line] : latest_) look_at(place);
}

void ChangeFilter::start_watching() { is_watching_ = true; }

ChangeFilter::Verdict ChangeFilter::verdict_on(Digest place, const ChangedLine& line) const {
  if (line.content == line_at(earlier_, place).content) return Verdict::Moving;
  if (line.is_certain) return Verdict::Effect;
  if (line.has_progressed) return Verdict::Moving;
  // A status may go through two or three texts after an action, so other texts must change longer.
  if (line.changes_while_watched < (line.is_numeric ? 1U : 2U))
    return time_between(line.changes.back(), latest_at_) < line.longest_pause ? Verdict::Undecided
                                                                              : Verdict::Effect;
  // A line that was at rest for much longer than its period was started by the action.
  const Duration period = time_between(line.changes[line.changes.size() - 2], line.changes.back());
  return !line.was_moving && line.rest > period * 3 ? Verdict::Effect : Verdict::Moving;
}

std::set<Digest> ChangeFilter::places_with(Verdict verdict) const {
  std::set<Digest> places;
  for (const auto& [place, line] : changed_) {
    if (verdict_on(place, line) == verdict) places.insert(place);
  }
  return places;
}

bool ChangeFilter::is_undecided() const { return !places_with(Verdict::Undecided).empty(); }
std::set<Digest> ChangeFilter::effects() const { return places_with(Verdict::Effect); }
std::set<Digest> ChangeFilter::moving() const { return places_with(Verdict::Moving); }

std::optional<std::string> ChangeFilter::doubt() const {
  if (is_cut_short_)
    return "the window could not be read whole after the action, so the outcome is uncertain";
  const std::set<Digest> caused = effects();
  const bool is_proven = std::ranges::any_of(caused, [&](Digest place) {
    return changed_.at(place).is_certain || !changed_.at(place).was_moving;
  });
  if (is_proven) return std::nullopt;
  if (!caused.empty()) return "what has changed had also changed by itself before the action";
  for (const auto& [place, line] : changed_) {
    if (!line.was_moving && line.content != line_at(earlier_, place).content) {
      return formatted("{} keeps changing, and is taken to have done so before the action",
                       elide_middle(trim(line.text), 120));
    }
  }
  return std::nullopt;
}

}  // namespace deskhand
