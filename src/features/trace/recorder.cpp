#include "features/trace/recorder.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "engine/capture/camera.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/frames.hpp"
#include "engine/resolve/window_choice.hpp"
#include "imaging/picture.hpp"
#include "model/secrets.hpp"
#include "model/trait.hpp"
#include "os/codecs.hpp"

namespace deskhand {
namespace {

void note_privacy(TraceRecord& trace_record, Privacy privacy) {
  trace_record.privacy =
      trace_record.privacy.value_or(privacy) == privacy ? privacy : Privacy::Unknown;
}

/// Paints over each password field, and each control that shows a password. Returns false if the
/// place of such a control is unknown.
bool cover_passwords(Image& image, const Rect& area, const WindowSnapshot& snapshot,
                     const std::set<std::string>& keys) {
  constexpr Pixel grey = 0x404040;
  for (const std::string& key : keys) {
    const NodeIndex node = snapshot.find({key});
    if (node == no_node || !snapshot.tree()[node].bounds) return false;
    const Rect part = intersection(area, *snapshot.tree()[node].bounds);
    for (int y = 0; !part.empty() && y < part.height; ++y)
      std::fill_n(image.row(part.y - area.y + y) + (part.x - area.x), part.width, grey);
  }
  return true;
}

void collect_password_keys(const PasswordMemory& passwords, const WindowSnapshot& snapshot,
                           std::set<std::string>& keys) {
  for (NodeIndex index = 0; index < snapshot.tree().size(); ++index) {
    const Node& node = snapshot.tree()[index];
    if (node.states.has(State::Offscreen) || node.traits.has(Trait::Hidden)) continue;
    if (passwords.is_password_field(snapshot.window, node, snapshot.named.names[index]) ||
        passwords.is_in(node.name) || passwords.is_in(node.value.value_or("")))
      keys.insert(node.native_id.key);
  }
}

void take_picture(Session& session, const ResolvedTarget& target, const PasswordMemory& passwords,
                  TraceRecord& trace_record) {
  Camera camera(session,
                {.window = target.snapshot.window.ref, .max_width = 1000, .max_height = 1000});
  Image image = camera.shoot();
  const ImageRecord& record = camera.record();
  const Rect& whole = record.rect;
  // The window is read before and after the shot, because a password may show or hide in between.
  std::set<std::string> hidden;
  collect_password_keys(passwords, target.snapshot, hidden);
  ResolvedTarget now = target;
  if (target.ref) {
    now = reread(session, target, {.exact_bounds = true});
  } else if (!target.snapshot.tree().nodes.empty()) {
    now.snapshot = session.read(target.snapshot.window, {.exact_bounds = true});
  }
  collect_password_keys(passwords, now.snapshot, hidden);
  if (!hidden.empty() && !whole.same_size({0, 0, image.width, image.height})) return;
  if (!cover_passwords(image, whole, now.snapshot, hidden)) return;
  trace_record.picture = encode_image(shrunk(std::move(image), record.width, record.height),
                                      {Encoding::Format::Jpeg, 70});
  if (!target.ref && !target.pointer) return;
  const Rect part = intersection(
      whole, target.pointer ? Rect{target.pointer->point.x - 4, target.pointer->point.y - 4, 8, 8}
                            : shown_part(now));
  if (!part.empty())
    trace_record.mark =
        Rect{(part.x - whole.x) * 1000 / whole.width, (part.y - whole.y) * 1000 / whole.height,
             part.width * 1000 / whole.width, part.height * 1000 / whole.height};
}

/// Returns the text that the keys write. Any other key becomes a line break, because it may move
/// the focus.
std::string text_of_keys(const std::vector<Chord>& keys) {
  std::u32string text;
  for (const Chord& key : keys) text += is_character(key) ? std::get<char32_t>(key.key) : U'\n';
  return encode_utf8(text);
}

std::string key_of_target(const ResolvedTarget& target) {
  return target.ref ? target.control().native_id.key : "";
}

/// Withholds the passwords before the elements are compared, because a diff shows parts of values.
std::vector<Element> without_passwords(std::vector<Element> elements, const Window& window,
                                       const PasswordMemory& passwords) {
  for (Element& element : elements) {
    const std::string value = whole_value_of(element);
    if (!value.empty() &&
        (passwords.is_password_field(window, element.node, element.name) || passwords.is_in(value)))
      redact(element);
    element.name = passwords.masked(element.name);
    // A selection can be a part of a password, which cannot be recognised.
    element.node.selected_text.clear();
  }
  return elements;
}

}  // namespace

TraceRecorder::TraceRecorder(Session& session, bool with_picture)
    : session_(session), with_picture_(with_picture), passwords_(session) {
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

void TraceRecorder::note_text(const WindowSnapshot& snapshot, NodeIndex field,
                              const std::vector<Chord>& keys, std::string_view text) {
  const Tree tree = passwords_.with_password_fields(snapshot);
  const Privacy privacy = privacy_of(tree, field, keys);
  note_privacy(record_, privacy);
  // A terminal does not tell what it takes, but it also has no way to reveal a password.
  if (privacy == Privacy::Plain || !has_masked_field(tree)) return;
  // Keys such as Tab take a part of the text to another field.
  const bool is_split = trim(text_of_keys(keys)).find('\n') != std::string_view::npos;
  quietly([&] {
    passwords_.remember_text(snapshot.window, text, is_split ? Privacy::Unknown : privacy);
  });
}

void TraceRecorder::note_text_of(const ActionRequest& request, const ResolvedTarget& target) {
  if (!request.has_text()) return;
  const std::vector<Chord> keys = request.keys();
  std::string text = text_of_keys(keys);
  if (const auto* fill = std::get_if<action::Fill>(&request.action)) text = fill->text;
  // A later command may run without the secret in its environment, and could then not mask it.
  if (const auto* lent = std::get_if<action::FillSecret>(&request.action))
    quietly([&] { text = secret_named(session_.context, lent->name); });
  note_text(target.snapshot, target.ref ? target.node : no_node, keys, text);
}

void TraceRecorder::on_keys(const Window& receiver, const std::vector<Chord>& keys) {
  if (std::ranges::none_of(keys, is_character)) return;
  WindowSnapshot snapshot;
  quietly([&] { snapshot = session_.read(receiver); });
  note_text(snapshot, no_node, keys, text_of_keys(keys));
}

void TraceRecorder::before_action(const ActionRequest& request, const ResolvedTarget& target,
                                  std::optional<Privacy> privacy) {
  const Window& window = target.snapshot.window;
  if (!window.ref) return;
  // An action is announced again if its target had to be found anew.
  const bool is_repeat = announced_ && announced_->verb == request.verb();
  const bool is_first_target =
      record_.targets.empty() || (is_repeat && announced_->is_first_target);
  const bool has_moved =
      is_repeat && (announced_->window != window.ref || announced_->key != key_of_target(target));
  announced_ = AnnouncedAction{request.verb(), window.ref, key_of_target(target), is_first_target};
  if (is_first_target && has_moved) {
    record_.targets.clear();
    record_.picture.clear();
    record_.mark.reset();
  }
  if (record_.targets.empty()) on_target(target, request.purpose());
  if (target.ref) record_.target_name = target.element().name;
  quietly([&] { passwords_.remember_fields(target.snapshot); });
  if (privacy) note_text_of(request, target);
  owner_before_.reset();
  quietly([&] {
    const std::optional<Window> owner = owner_of(window, target.listed);
    if (!owner || !Flags<Verb>{Verb::Click, Verb::Keys, Verb::Type}.has(request.verb())) return;
    WindowSnapshot snapshot = session_.read(*owner);
    std::vector<Element> elements =
        issue_refs(session_, snapshot, choose_entries(snapshot.named, {}));
    owner_before_ = OwnerView{std::move(snapshot), std::move(elements)};
  });
  quietly([&] {
    for (const Element& element :
         issue_refs(session_, target.snapshot, choose_entries(target.snapshot.named, {})))
      refs_before_[element.node.native_id.key] = element.ref;
    // A picture would bring the window forward, which the action may not need.
    if (with_picture_ && record_.picture.empty() && !window.on_other_workspace)
      take_picture(session_, target, passwords_, record_);
  });
}

/// The changes are counted from the target's own snapshot, which may be later than the snapshot
/// that `before_action` saw.
void TraceRecorder::note_changes(const ResolvedTarget& target, const WindowSnapshot& after) {
  const std::vector<Element> now = issue_refs(session_, after, choose_entries(after.named, {}));
  for (const Element& element : now) refs_before_.emplace(element.node.native_id.key, element.ref);
  std::vector<Element> before;
  for (const Entry& entry : choose_entries(target.snapshot.named, {})) {
    Element& element = before.emplace_back(element_of(target.snapshot.named, entry));
    element.ref = refs_before_[element.node.native_id.key];
    element.window = target.snapshot.window.ref;
  }
  record_.changes = diff(without_passwords(std::move(before), after.window, passwords_),
                         without_passwords(now, after.window, passwords_), target.ref);
}

void TraceRecorder::expect(const std::vector<Expectation>& expectations) {
  record_.expectations.insert(record_.expectations.end(), expectations.begin(), expectations.end());
}

void TraceRecorder::expect_changes_in_owner(const ActionRequest& request) {
  if (!owner_before_) return;
  const WindowSnapshot& before = owner_before_->snapshot;
  const WindowSnapshot after = session_.read(choose_window(session_, before.window.ref).window);
  const Changes changes =
      diff(owner_before_->elements, issue_refs(session_, after, choose_entries(after.named, {})));
  expect(expected_changes(session_, request, {before, after, changes}, passwords_));
}

void TraceRecorder::after_action(const ActionRequest& request, const ResolvedTarget& target,
                                 const Outcome& outcome,
                                 const std::optional<WindowSnapshot>& after) {
  // The action may have gone to another control than the announced control, or the field may have
  // become a password field since.
  if (target.snapshot.window.ref) note_text_of(request, target);
  const std::optional<AnnouncedAction> announced = std::exchange(announced_, std::nullopt);
  if (announced && announced->is_first_target && target.ref) {
    const NodeIndex marked = target.snapshot.find({announced->key});
    if (marked == no_node || !target.snapshot.tree().is_within(target.node, marked))
      record_.mark.reset();
  }
  quietly([&] {
    record_.expectations.clear();
    if (after) passwords_.remember_fields(*after);
    if (after) note_changes(target, *after);
    expect(expected_windows(session_, outcome));
    const bool only_moves =
        Flags<Verb>{Verb::Scroll, Verb::ScrollTo, Verb::Hover, Verb::Focus}.has(request.verb());
    if (after && outcome.effect == Effect::Changed && !only_moves)
      expect(expected_changes(
          session_, request,
          {target.snapshot, *after, record_.changes, target.ref ? target.node : no_node},
          passwords_));
    expect_changes_in_owner(request);
  });
}

}  // namespace deskhand
