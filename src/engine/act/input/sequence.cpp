#include "engine/act/input/sequence.hpp"

#include <algorithm>
#include <list>
#include <set>
#include <thread>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/locks.hpp"
#include "engine/act/observer.hpp"
#include "engine/act/target.hpp"
#include "engine/read/waiting.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "os/threads.hpp"

namespace deskhand {
namespace {

Error at_step(const Step& step, const Error& cause, const std::string& consequence) {
  Error error(cause.code, formatted("step {}: {}; {}", step.number, cause.what(), consequence),
              cause.hint, cause.where);
  error.retry_safe = cause.retry_safe;
  error.headed_may_help = cause.headed_may_help;
  error.candidates = cause.candidates;
  return error;
}

/// Finds the faults in the steps before any step runs. Selectors are not checked, because an
/// earlier step may make a selector match.
class StepValidator {
 public:
  explicit StepValidator(Session& session) : session_(session) {}

  void operator()(const step::Hold& hold) {
    if (const auto* key = std::get_if<Key>(&hold.what)) chords.push_back({{}, *key});
    sends_input = true;
  }
  void operator()(const step::Press& press) {
    if (const auto* chord = std::get_if<Chord>(&press.what)) chords.push_back(*chord);
    sends_input = true;
  }
  void operator()(const step::Move& move) {
    check(move.to);
    sends_input = true;
  }
  void operator()(const step::Wheel& /*wheel*/) { sends_input = true; }
  void operator()(const step::Text& /*text*/) { sends_input = true; }
  void operator()(const step::WaitFor& wait) { check(wait.target); }
  void operator()(const ActionRequest& action) { check(*action.target); }
  void operator()(Duration /*pause*/) {}

  void operator()(const step::Record& record) {
    if (record.request.framing.target) check(*record.request.framing.target);
    for (const std::string& path : frame_paths(session_.context, record.request)) claim(path);
  }

  void operator()(const CaptureRequest& request) {
    if (request.framing.target) check(*request.framing.target);
    if (request.path.empty()) return;
    const std::string path = path_to_write(session_.context, request.path);
    require_savable(path, request.existing);
    claim(path);
  }

  std::vector<Chord> chords;
  bool sends_input = false;

 private:
  void check(const TargetQuery& query) {
    const auto* point = std::get_if<FramePoint>(&query.target);
    const Target target = point != nullptr && point->frame.starts_with('e')
                              ? parse_target(point->frame)
                              : query.target;
    if (const auto* ref = std::get_if<ElementRef>(&target)) {
      look_up(session_, *ref);
      if (session_.observer != nullptr) session_.observer->on_ref(*ref);
    } else if (point != nullptr) {
      const Frame frame = find_frame(session_, query, Purpose::Read);
      if (point->offset) frame.on_desktop({point->offset->x, point->offset->y, 1, 1});
    }
  }

  void claim(const std::string& path) {
    if (!paths_.insert(path).second)
      throw Error(Code::BadArgument, formatted("an earlier step writes {} too", quote(path)));
  }

  Session& session_;
  std::set<std::string> paths_;
};

/// Records frames on its own thread, with its own session.
class BackgroundRecording {
 public:
  BackgroundRecording(const Session& parent, const RecordRequest& request)
      : session_(parent.twin()), recorder_(session_, request), thread_([this] { run(); }) {}
  BackgroundRecording(const BackgroundRecording&) = delete;
  BackgroundRecording& operator=(const BackgroundRecording&) = delete;
  /// The recording is finished even after a failure, because its frames are most useful then.
  ~BackgroundRecording() {
    if (thread_.joinable()) thread_.join();
  }

  Recording finish(Session& parent) {
    thread_.join();
    std::ranges::move(session_.notes, std::back_inserter(parent.notes));
    if (failure_) std::rethrow_exception(failure_);
    return recording_;
  }

 private:
  void run() {
    prepare_thread();
    try {
      recording_ = recorder_.finish();
    } catch (const std::exception&) {
      failure_ = std::current_exception();
    }
  }

  Session session_;
  Recorder recorder_;
  Recording recording_;
  std::exception_ptr failure_;
  std::thread thread_;
};

class SequencePlayer {
 public:
  SequencePlayer(Session& session, const SequenceRequest& request, SequenceOutcome& outcome)
      : session_(session), request_(request), outcome_(outcome) {}

  /// `home` is where keys go at first.
  void play(const std::optional<Window>& home) {
    receiver_ = home;
    for (const Step& step : request_.steps) {
      try {
        session_.deadline.check();
        session_.report_progress(formatted("step {} of {}", step.number, outcome_.steps));
        std::visit(*this, step.what);
      } catch (const Error& cause) {
        release_all();
        const std::string released =
            outcome_.released.empty() ? "" : ", and released " + join(outcome_.released, ", ");
        throw at_step(step, cause,
                      has_sent_ ? "what came before it was sent" + released : "nothing was sent");
      }
    }
    release_all();
    if (has_sent_) flush();
    for (BackgroundRecording& each : background_)
      outcome_.recordings.push_back(each.finish(session_));
  }

  void operator()(const step::Hold& hold) {
    const auto* key = std::get_if<Key>(&hold.what);
    if (hold.down && key == nullptr) require_pointer_on_target(Purpose::Act);
    // A modifier does nothing by itself, and may be meant for a window that is yet to be clicked.
    if (hold.down && key != nullptr && !as_modifier(*key)) require_keyboard({{{}, *key}});
    if (!hold.down) std::erase(held_, hold.what);
    // A repeated `down` keeps its first place, so Ctrl is still released after a later button.
    if (hold.down && std::ranges::find(held_, hold.what) == held_.end()) held_.push_back(hold.what);
    set(hold.what, hold.down);
  }

  void operator()(const step::Press& press) {
    if (const auto* chord = std::get_if<Chord>(&press.what)) {
      (*this)(step::Text{{*chord}});
      return;
    }
    for (const bool down : {true, false}) (*this)(step::Hold{std::get<Button>(press.what), down});
  }

  void operator()(const step::Move& move) {
    aimed_at_ = &move.to;
    aimed_for_ = Purpose::Read;
    pointed_ = resolve_any(session_, move.to, Purpose::Read);
    pointed_->pointer = expose(session_, *pointed_, raise(Raise::IfCovered));
    if (pointed_->snapshot.window.ref) receiver_ = pointed_->snapshot.window;
    has_sent_ = true;
    // A program may ask where the pointer is now, so it must have seen each end of a drag.
    const bool drags = std::ranges::any_of(
        held_, [](const step::Held& held) { return std::holds_alternative<Button>(held); });
    if (drags) flush();
    glide(*acquire_input(session_), pointed_->pointer->point, move.over, move.ease,
          session_.deadline);
    if (drags) flush();
    aimed_when_ = Clock::now();
  }

  void operator()(const step::Wheel& wheel) {
    require_pointer_on_target(Purpose::Read);
    has_sent_ = true;
    for (int notch = 0; notch < wheel.notches; ++notch)
      acquire_input(session_)->turn_wheel(wheel.direction);
  }

  void operator()(const step::Text& text) {
    require_keyboard(text.keys);
    press_keys(session_, *receiver_, text.keys, FocusMay::NotBeTaken);
    has_sent_ = true;
  }

  void operator()(const step::WaitFor& wait) {
    flush();
    wait_for_target(session_, {.target = wait.target, .states = parse_state_test("visible")},
                    Until::Present, wait.target.timeout);
  }

  void operator()(const step::Record& record) {
    flush();
    if (record.in_background) {
      background_.emplace_back(session_, record.request);
    } else {
      outcome_.recordings.push_back(Recorder(session_, record.request).finish());
    }
  }

  void operator()(const ActionRequest& action) {
    flush();
    act(session_, action);
    has_sent_ = true;
  }

  void operator()(const CaptureRequest& request) {
    flush();
    outcome_.captures.push_back(capture(session_, request));
  }

  void operator()(Duration pause) const {
    session_.deadline.sleep(pause);
    session_.deadline.check();
  }

 private:
  Raise raise(Raise wanted) const { return request_.may_raise ? wanted : Raise::Never; }

  void flush() const {
    if (const std::shared_ptr<InputLease> lease = session_.input_lease.lock(); lease && has_sent_)
      lease->flush();
  }

  void set(const step::Held& what, bool down) {
    has_sent_ = true;
    if (const auto* key = std::get_if<Key>(&what)) {
      acquire_input(session_)->set_key(*key, down);
    } else {
      acquire_input(session_)->set_button(std::get<Button>(what), down);
    }
  }

  void release_all() {
    for (; !held_.empty(); held_.pop_back()) {
      const auto* key = std::get_if<Key>(&held_.back());
      outcome_.released.push_back(key != nullptr ? lower_case(to_string(Chord{{}, *key}))
                                                 : button_names().at(static_cast<std::size_t>(
                                                       std::get<Button>(held_.back()))));
      set(held_.back(), false);
    }
  }

  /// If no move came before, a button is pressed on whatever the pointer is over.
  void require_pointer_on_target(Purpose purpose) {
    const std::shared_ptr<InputLease> lease = acquire_input(session_);
    // The target may have moved during a pause. Looking again would slow a double click.
    if (aimed_at_ != nullptr && (time_since(aimed_when_) > session_.timing.first_change ||
                                 (pointed_->ref && aimed_for_ != purpose)))
      pointed_ = resolve_any(session_, *aimed_at_, aimed_for_ = purpose);
    if (!pointed_) {
      pointed_ = resolve_pixel(session_, lease->pointer());
      if (request_.window && pointed_->snapshot.window.process != receiver_->process) {
        throw Error(Code::Blocked, "the pointer is not over that window",
                    "give the step a point, or put a move before it");
      }
    }
    pointed_->pointer = expose(session_, *pointed_,
                               raise(purpose == Purpose::Act ? Raise::Always : Raise::IfCovered));
    aimed_when_ = Clock::now();
    lease->move(pointed_->pointer->point);
  }

  void require_keyboard(const std::vector<Chord>& keys) {
    find_keyboard();
    if (session_.observer != nullptr) session_.observer->on_keys(*receiver_, keys);
  }

  /// Earlier steps may have opened or closed a dialog, which keys then follow.
  void find_keyboard() {
    flush();
    const bool had_it = std::exchange(typed_into_, receiver_->process) == receiver_->process;
    Windows& windows = session_.platform().windows();
    if (windows.has_keyboard(*receiver_, session_.deadline)) return;
    const auto follow = [&] {
      for (const Window& window : session_.windows({.process = receiver_->process})) {
        if (!windows.has_keyboard(window, session_.deadline)) continue;
        receiver_ = window;
        return true;
      }
      return false;
    };
    if (has_sent_ && follow()) return;
    // Once keys were sent, a focus that has gone elsewhere was taken by someone else.
    if (request_.may_raise && !had_it && receiver_->kind != WindowKind::Popup) {
      bring_to_front(session_, *receiver_);
    } else if (!poll_until(session_, follow)) {
      throw Error(Code::Blocked,
                  formatted("{} does not have the keyboard focus", short_label(*receiver_)),
                  "see what has with `windows`");
    }
  }

  Session& session_;
  const SequenceRequest& request_;
  SequenceOutcome& outcome_;
  std::optional<Window> receiver_;
  const TargetQuery* aimed_at_ = nullptr;
  Purpose aimed_for_ = Purpose::Read;
  Clock::time_point aimed_when_;
  std::optional<ResolvedTarget> pointed_;
  std::vector<step::Held> held_;
  std::list<BackgroundRecording> background_;
  bool has_sent_ = false;
  std::optional<ProcessId> typed_into_;
};

/// Returns the window whose changes are reported. This is the window of the first pointer step,
/// unless keys come before that step.
ResolvedTarget reported_window(Session& session, const SequenceRequest& request) {
  for (const Step& step : request.window ? std::vector<Step>() : request.steps) {
    const auto* press = std::get_if<step::Press>(&step.what);
    const auto* hold = std::get_if<step::Hold>(&step.what);
    const Key* held_key = hold != nullptr ? std::get_if<Key>(&hold->what) : nullptr;
    if (std::holds_alternative<step::Text>(step.what) ||
        (press != nullptr && std::holds_alternative<Chord>(press->what)) ||
        (held_key != nullptr && !as_modifier(*held_key)))
      break;
    if (const auto* move = std::get_if<step::Move>(&step.what)) {
      ResolvedTarget first = resolve_any(session, move->to, Purpose::Read);
      return {.snapshot = {.window = first.snapshot.window},
              .node = 0,
              .listed = std::move(first.listed)};
    }
  }
  return receiver_of_keys(session, request.window);
}

}  // namespace

SequenceOutcome run_sequence(Session& session, const SequenceRequest& request) {
  StepValidator validator(session);
  for (const Step& step : request.steps) {
    try {
      std::visit(validator, step.what);
    } catch (const Error& cause) {
      throw at_step(step, cause, "nothing was sent");
    }
  }
  SequenceOutcome outcome{.steps = request.steps.empty() ? 0 : request.steps.back().number};
  SequencePlayer player(session, request, outcome);
  if (!validator.sends_input) {
    player.play(std::nullopt);
    return outcome;
  }
  require_real_input(session.context.input, {});
  const std::shared_ptr<InputLease> lease = acquire_input(session);
  ResolvedTarget home = reported_window(session, request);
  const Window window = home.snapshot.window;
  require_real_input(session.context.input, window);
  lease->prepare(window, validator.chords, session.deadline);
  if (request.may_raise && window.kind != WindowKind::Popup) bring_to_front(session, window);
  outcome.outcome = send_and_settle(
      session, {.action = action::Sequence{}, .report = request.report, .budget = request.budget},
      home, [&](MotionLog& /*log*/) {
        const std::optional<Digest> pixels = pixels_of(session, window);
        player.play(window);
        const bool points = std::ranges::any_of(request.steps, [](const Step& step) {
          return std::holds_alternative<step::Move>(step.what) ||
                 std::holds_alternative<step::Wheel>(step.what);
        });
        return SentAction{
            .via = points ? Via::Pointer : Via::Keyboard,
            .pixels = points || home.snapshot.tree().size() <= 1 ? pixels : std::nullopt};
      });
  return outcome;
}

Duration length_of(const SequenceRequest& request) {
  Duration length{0};
  for (const Step& step : request.steps) {
    if (const auto* pause = std::get_if<Duration>(&step.what)) length += *pause;
    if (const auto* move = std::get_if<step::Move>(&step.what)) length += move->over;
    if (const auto* wait = std::get_if<step::WaitFor>(&step.what)) length += wait->target.timeout;
    if (const auto* record = std::get_if<step::Record>(&step.what))
      length += record->request.length();
  }
  return length;
}

}  // namespace deskhand
