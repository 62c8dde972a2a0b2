#include "engine/read/motion_log.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/record_file.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

constexpr std::string_view motion_format = "deskhand-motion";
constexpr std::uint64_t motion_format_version = 1;
constexpr std::size_t max_motion_bytes = std::size_t{16} << 20U;
/// Windows share this many files, so that the files do not pile up.
constexpr std::uint64_t motion_files = 64;

Clock::time_point time_from(std::uint64_t number) {
  return Clock::time_point(Duration(static_cast<Duration::rep>(number)));
}

std::uint64_t number_from(Clock::time_point time) {
  return static_cast<std::uint64_t>(
      std::chrono::duration_cast<Duration>(time.time_since_epoch()).count());
}

}  // namespace

Digest order_of_records(const WindowSnapshot& snapshot) {
  Hasher hasher;
  for (NodeIndex node = 1; node < snapshot.tree().size(); ++node) {
    const TextDigests& record = snapshot.fingerprints[node].record;
    if (!record.empty() && is_control(snapshot.tree()[node]))
      hasher.add(snapshot.tree()[node].native_id.key).add(record.wording);
  }
  return hasher.digest();
}

MotionLog::MotionLog(const Session& session, const Window& window)
    : path_(formatted("{}/{}", state_folder(session.context, "motion"),
                      window.ref.number % motion_files)),
      window_id_(Hasher()
                     .add(window.ref.number)
                     .add(static_cast<std::uint64_t>(window.process.pid))
                     .add(window.process.start)
                     .digest()),
      stored_(read_file(path_, max_motion_bytes).value_or("")) {
  std::optional<RecordReader> reader =
      RecordReader::open(stored_, motion_format, motion_format_version);
  if (!reader || reader->next() != "window" || reader->number() != window_id_) return;
  has_restless_rows = reader->number() != 0;
  order_ = reader->number();
  order_since_ = time_from(reader->number());
  while (reader->next() == "line") {
    LineHistory& line = lines_[reader->number()];
    line.content = reader->number();
    line.since = time_from(reader->number());
    line.cause = static_cast<ChangeCause>(
        std::min(reader->number(), static_cast<std::uint64_t>(ChangeCause::Action)));
  }
}

void MotionLog::add_idle(const WindowSnapshot& snapshot) {
  std::set<Digest> known;
  for (const auto& [place, line] : lines_) known.insert(known.end(), place);
  const Digest order_before = order_;
  add_after_action(snapshot, {}, known);
  if (order_ != order_before) order_since_ = snapshot.read_at;
}

void MotionLog::add_after_action(const WindowSnapshot& snapshot, const std::set<Digest>& effects,
                                 const std::set<Digest>& moving) {
  order_ = order_of_records(snapshot);
  std::map<Digest, LineHistory> next;
  for (const auto& [place, line] : lines_of(snapshot.named, snapshot.window, ViewPart::OnScreen)) {
    const LineHistory* earlier = find(place);
    LineHistory history{.content = line.content, .since = snapshot.read_at};
    if (earlier != nullptr && earlier->content == line.content) {
      history = *earlier;
    } else if (moving.contains(place)) {
      history.cause = ChangeCause::Itself;
    } else if (effects.contains(place)) {
      history.cause = ChangeCause::Action;
    } else if (earlier != nullptr) {
      history.cause = earlier->cause;
    }
    next.emplace_hint(next.end(), place, history);
  }
  lines_ = std::move(next);
}

const LineHistory* MotionLog::find(Digest place) const {
  const auto line = lines_.find(place);
  return line == lines_.end() ? nullptr : &line->second;
}

void MotionLog::save() const {
  RecordWriter writer(motion_format, motion_format_version);
  writer.begin("window").number(window_id_).number(has_restless_rows ? 1 : 0);
  writer.number(order_).number(number_from(order_since_));
  for (const auto& [place, line] : lines_) {
    writer.begin("line").number(place).number(line.content).number(number_from(line.since));
    writer.number(static_cast<std::uint64_t>(line.cause));
  }
  const std::string content = std::move(writer).finish();
  if (content != stored_) replace_file(path_, content, Durability::SurvivesKill);
}

void log_idle_read(const Session& session, const WindowSnapshot& snapshot) {
  if (snapshot.reach != Reach::OnScreen || snapshot.is_partial) return;
  MotionLog log(session, snapshot.window);
  log.add_idle(snapshot);
  log.save();
}

}  // namespace deskhand
