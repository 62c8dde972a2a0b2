#include "features/trace/recorder.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/capture/camera.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/frames.hpp"
#include "engine/resolve/window_choice.hpp"
#include "imaging/picture.hpp"
#include "model/trait.hpp"
#include "os/codecs.hpp"

namespace deskhand {
namespace {

void note_privacy(TraceRecord& trace_record, Privacy privacy) {
  trace_record.privacy =
      trace_record.privacy.value_or(privacy) == privacy ? privacy : Privacy::Unknown;
}

void take_picture(Session& session, const ResolvedTarget& target, TraceRecord& trace_record) {
  Camera camera(session,
                {.window = target.snapshot.window.ref, .max_width = 1000, .max_height = 1000});
  Image image = camera.shoot();
  const ImageRecord& record = camera.record();
  trace_record.picture = encode_image(shrunk(std::move(image), record.width, record.height),
                                      {Encoding::Format::Jpeg, 70});
  if (!target.ref && !target.pointer) return;
  const Rect& whole = record.rect;
  const Rect part = intersection(
      whole, target.pointer ? Rect{target.pointer->point.x - 4, target.pointer->point.y - 4, 8, 8}
                            : shown_part(reread(session, target, {.exact_bounds = true})));
  if (!part.empty())
    trace_record.mark =
        Rect{(part.x - whole.x) * 1000 / whole.width, (part.y - whole.y) * 1000 / whole.height,
             part.width * 1000 / whole.width, part.height * 1000 / whole.height};
}

bool is_worth_expecting(const std::string& text) {
  return character_count(text) <= 200 && !looks_volatile(text) &&
         text.find("[secret ") == std::string::npos;
}

/// `was` is the node before the action, or null if the node has just appeared.
std::optional<Expectation> expectation_for(Session& session, const WindowSnapshot& snapshot,
                                           NodeIndex index, const Node* was) {
  const Node& node = snapshot.tree()[index];
  const std::string& name = snapshot.named.names[index];
  Expectation expected;
  if (node.states.has(State::Password) || node.traits.has(Trait::MaybeMasked)) return std::nullopt;
  if (was != nullptr && node.value && node.value != was->value && is_control(node)) {
    if (!is_worth_expecting(*node.value)) return std::nullopt;
    expected.value = node.value;
  } else if (was != nullptr && node.states.has(State::Checked) != was->states.has(State::Checked)) {
    expected.state = node.states.has(State::Checked) ? "checked" : "not-checked";
  } else if (!is_control(node) && !name.empty() && is_worth_expecting(name) &&
             (was == nullptr ? node.role == Role::Text : node.name != was->name)) {
    return Expectation{{durable_window(session, snapshot.window)}, name};
  } else {
    return std::nullopt;
  }
  expected.target = durable_target(session, snapshot, index, Purpose::Read);
  return expected.target.selector.empty() ? std::nullopt : std::optional(expected);
}

void expect_changes(Session& session, const ActionRequest& request, const ResolvedTarget& target,
                    const WindowSnapshot& after, TraceRecord& trace_record) {
  constexpr std::size_t max_expected = 3;
  std::vector<NativeId> native_ids;
  if (target.ref) native_ids.push_back(target.control().native_id);
  for (const Element& element : trace_record.changes.changed)
    native_ids.push_back(element.node.native_id);
  // Many new elements are a new page or rows that scrolled in, and those depend on the window size.
  for (const Element& element : trace_record.changes.added.size() <= max_expected
                                    ? trace_record.changes.added
                                    : std::vector<Element>())
    native_ids.push_back(element.node.native_id);
  for (std::size_t index = 0;
       index < native_ids.size() && trace_record.expectations.size() < max_expected; ++index) {
    const NodeIndex now = after.find(native_ids[index]);
    const NodeIndex was = target.snapshot.find(native_ids[index]);
    const bool is_target = target.ref && was == target.node;
    if (now == no_node || (is_target && index > 0)) continue;
    // The action itself reads back what it was told to set.
    const auto* fill = std::get_if<action::Fill>(&request.action);
    const bool is_as_told =
        Flags<Verb>{Verb::Check, Verb::Uncheck, Verb::Select}.has(request.verb()) ||
        (fill != nullptr && after.tree()[now].value == fill->text);
    if (is_target && is_as_told) continue;
    const std::optional<Expectation> expected = expectation_for(
        session, after, now, was == no_node ? nullptr : &target.snapshot.tree()[was]);
    if (expected && !expected->target.window.empty())
      trace_record.expectations.push_back(*expected);
  }
}

}  // namespace

TraceRecorder::TraceRecorder(Session& session, bool with_picture)
    : session_(session), with_picture_(with_picture) {
  session_.observer = this;
}

TraceRecorder::~TraceRecorder() {
  if (session_.observer == this) session_.observer = nullptr;
}

void TraceRecorder::quietly(const std::function<void()>& work) {
  const std::size_t notes = session_.notes.size();
  try {
    work();
  } catch (const Error&) {
    session_.deadline.throw_if_cancelled();
  }
  session_.notes.resize(notes);
}

void TraceRecorder::on_target(const ResolvedTarget& target, Purpose purpose) {
  quietly([&] {
    DurableTarget& noted = record_.targets.emplace_back();
    noted = durable_target(session_, target.snapshot,
                           target.ref && !target.pointer ? target.node : no_node, purpose);
  });
}

void TraceRecorder::on_window(const Window& window) {
  if (record_.targets.empty()) on_target({.snapshot = {.window = window}}, Purpose::Read);
}

void TraceRecorder::on_ref(ElementRef ref) {
  quietly([&] {
    if (record_.refs.contains(ref.text())) return;
    const ResolvedTarget target = resolve(session_, {.target = ref}, Purpose::Read);
    record_.refs[ref.text()] =
        durable_target(session_, target.snapshot, target.node, Purpose::Read);
  });
}

void TraceRecorder::on_keys(const Window& receiver, const std::vector<Chord>& keys) {
  if (std::ranges::none_of(keys, is_character)) return;
  Privacy privacy = Privacy::Unknown;
  quietly([&] {
    if (record_.privacy != Privacy::Unknown)
      privacy = privacy_of(session_.read(receiver).tree(), no_node, keys);
  });
  note_privacy(record_, privacy);
}

void TraceRecorder::before_action(const ActionRequest& request, const ResolvedTarget& target,
                                  std::optional<Privacy> privacy) {
  if (!target.snapshot.window.ref) return;
  if (record_.targets.empty()) on_target(target, request.purpose());
  quietly([&] {
    if (privacy) note_privacy(record_, *privacy);
    if (target.ref) record_.target_name = target.element().name;
    record_.before =
        issue_refs(session_, target.snapshot, choose_entries(target.snapshot.named, {}));
    if (with_picture_ && record_.picture.empty()) take_picture(session_, target, record_);
  });
}

void TraceRecorder::after_action(const ActionRequest& request, const ResolvedTarget& target,
                                 const Outcome& outcome,
                                 const std::optional<WindowSnapshot>& after) {
  quietly([&] {
    record_.expectations.clear();
    if (after)
      record_.changes =
          diff(record_.before, issue_refs(session_, *after, choose_entries(after->named, {})),
               target.ref);
    for (const bool is_gone : {true, false}) {
      for (const Window& window : is_gone ? outcome.closed : outcome.opened) {
        // A replay would never see this title go, if it is also a part of another window's title.
        const bool is_distinct =
            !is_gone || windows_matching(session_.windows(), TitleOrProgram{window.title}).empty();
        if (window.kind != WindowKind::Popup && !trim(window.title).empty() && is_distinct &&
            is_worth_expecting(window.title))
          record_.expectations.push_back({.target = {window.title}, .is_gone = is_gone});
      }
    }
    const bool only_moves =
        Flags<Verb>{Verb::Scroll, Verb::ScrollTo, Verb::Hover, Verb::Focus}.has(request.verb());
    if (after && outcome.effect == Effect::Changed && !only_moves)
      expect_changes(session_, request, target, *after, record_);
  });
}

bool looks_volatile(std::string_view text) {
  // The shape is the text with each run of digits as one 0, and with no spaces after the digits.
  std::string shape;
  for (const char letter : fold_case(text)) {
    const bool is_digit = letter >= '0' && letter <= '9';
    if (!shape.ends_with('0') || (!is_digit && letter != ' ')) shape += is_digit ? '0' : letter;
  }
  const auto has = [&](std::string_view part) { return shape.find(part) != std::string::npos; };
  return std::ranges::any_of(split("0:0 0-0-0 0/0/0 0.0.0 0% 0ms 0sec 0min 0kb 0mb 0gb 0kib 0mib "
                                   "0bytes :\\ :// /home/ /tmp/",
                                   ' '),
                             has) ||
         has(" ago") || shape.ends_with("0s");
}

}  // namespace deskhand
