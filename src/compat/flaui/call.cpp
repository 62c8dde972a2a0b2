#include "compat/flaui/call.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/resolve/window_choice.hpp"
#include "os/files.hpp"
#include "view/privacy.hpp"

namespace deskhand {

Result FlauiCall::run(Tool tool, std::string_view name, std::string_view failure) {
  DialectReply reply;
  int exit_code = 0;
  try {
    reply.text = (this->*tool)();
  } catch (const Error& error) {
    const std::string subject =
        escaped(arguments_.text(arguments_.has("app") ? "app" : "ref").value_or(""));
    reply.text =
        failure_text(error, name, format_arguments(failure, fmt::make_format_args(subject)));
    exit_code = 1;
  }
  translate_notes(session_, renamer());
  Result result = Result::of(reply);
  result.pictures = std::move(pictures_);
  result.exit_code = exit_code;
  return result;
}

std::string FlauiCall::launch() {
  const Launched launched = *run_own(invocation_, "launch",
                                     {{"program", given("app")}, {"args", arguments_.list("args")}})
                                 .as<Launched>();
  const Window window = launched.window.value_or(Window{});
  return formatted("Launched {}\nWindow handle: {}\nTitle: {}", escaped(given("app")),
                   refs_.handle_of(window), escaped(window.title));
}

std::string FlauiCall::snapshot() { return snapshot_of(arguments_.text("handle")); }

std::string FlauiCall::click() {
  const bool is_double = arguments_.flag("doubleClick");
  const std::string button = arguments_.text("button").value_or("left");
  const Outcome outcome = is_double || button != "left"
                              ? act_own(invocation_, "click",
                                        {{"target", own_ref(given("ref"))},
                                         {"button", button},
                                         {"count", is_double ? 2 : 1}})
                              : click_once(given("ref"));
  std::string text = formatted("{} {}", is_double ? "Double-clicked" : past_tense_of(outcome),
                               name_in(outcome, given("ref")));
  if (outcome.via == Via::Toggle) text += " to " + toggle_state(outcome);
  if (outcome.effect == Effect::Unchanged)
    session_.notes.emplace_back("nothing that a snapshot shows has changed");
  return text + reply_suffix(outcome);
}

std::string FlauiCall::type() {
  const bool submits = arguments_.flag("submit");
  const Outcome outcome =
      send("type", {{"text", given("text")}, {"submit", submits}}, arguments_.text("ref"));
  return formatted("Typed {}{} into {}{}", submits ? "and submitted " : "",
                   echo(outcome, given("text")), receiver(), reply_suffix(outcome));
}

std::string FlauiCall::fill() {
  const Outcome outcome = act_or_point(
      invocation_, "fill", {{"target", own_ref(given("ref"))}, {"text", given("value")}});
  return formatted("Filled {} with {}{}", name_in(outcome, given("ref")),
                   echo(outcome, given("value")), reply_suffix(outcome));
}

std::string FlauiCall::get_text() {
  const Element& element = refs_.element_named(given("ref"));
  if (element.node.role == Role::Window && element.depth == 0)
    return escape_controls(choose_window(session_, element.window).window.title);
  const bool is_box = Roles{Role::Window, Role::Group, Role::Pane}.has(element.node.role);
  if (is_box && !element.name.empty())
    return escape_controls(
        resolve(session_, {.target = element.ref}, Purpose::Read).element().name);
  if (collection_roles.has(element.node.role) || element.node.role == Role::Tab) {
    const Result tree = run_own(
        invocation_, "tree",
        {{"target", element.ref.text()}, {"offscreen", true}, {"budget", max_request_bytes}});
    for (const Element& item : tree.as<View>()->elements) {
      if (item.depth > 0 && item.node.states.has(State::Selected))
        return escape_controls(item.name);
    }
  }
  return escape_controls(
      run_own(invocation_, "read", {{"target", element.ref.text()}, {"full", true}})
          .json()
          .value("text", "[redacted]"));
}

std::string FlauiCall::send_keys() {
  const bool is_chord = !trim(given("chord")).empty();
  const std::vector<std::string> spelled =
      is_chord ? std::vector{given("chord")} : arguments_.list("keys");
  if (is_chord == !arguments_.list("keys").empty())
    throw verbatim_error("Provide either chord or keys, and not both");
  std::vector<std::string> chords(spelled.size());
  std::ranges::transform(spelled, chords.begin(), own_chords);
  const Outcome outcome = send("key", {{"keys", chords}}, arguments_.text("ref"));
  const bool is_withheld =
      outcome.is_private && std::ranges::any_of(parse_keys(chords), is_character);
  const std::string keys = is_withheld ? "redacted" : escaped(join(spelled, ", "));
  return formatted("Sent {} to {}{}", is_chord ? "keys " + keys : "key sequence [" + keys + "]",
                   receiver(), reply_suffix(outcome));
}

std::string FlauiCall::screenshot() {
  constexpr int max_side_pixels = 8000;
  if (arguments_.flag("background") &&
      (!arguments_.has("handle") || arguments_.has("ref") || arguments_.flag("fullScreen")))
    throw verbatim_error("background needs a handle, and takes neither ref nor fullScreen");
  Json parameters = {
      {"max_width", max_side_pixels}, {"max_height", max_side_pixels}, {"target", "virtual"}};
  if (!arguments_.flag("fullScreen")) {
    if (!arguments_.has("ref") && !arguments_.has("handle")) require_allowed_in_front();
    const Element* element = arguments_.has("ref") ? &refs_.element_named(given("ref")) : nullptr;
    parameters["target"] =
        element != nullptr ? element->ref.text() : window_of(arguments_.text("handle")).text();
  }
  const std::string path = arguments_.has("savePath") ? checked_path() : "";
  std::vector<std::string> pictures = run_own(invocation_, "capture", parameters).pictures;
  const std::string shown = escape_controls(given("savePath"));
  try {
    if (!path.empty()) {
      make_folders_for(path);
      save_file(path, pictures.at(0), existing_in(arguments_));
    }
  } catch (const Error& error) {
    throw verbatim_error(
        formatted("Failed to save screenshot to {}: {}", shown, translate_message(error)));
  }
  pictures_ = std::move(pictures);
  return path.empty() ? "" : "Screenshot saved to " + shown;
}

std::string FlauiCall::list_windows() {
  std::vector<std::string> lines;
  for (const Window& window : session_.windows()) {
    if (window.title.empty() || window.kind == WindowKind::Popup) continue;
    lines.push_back(
        formatted("- {}: {} ({})", refs_.handle_of(window), quote(window.title),
                  window.process_name.empty() ? "unknown" : escaped(bare_name(window))));
  }
  return lines.empty() ? "No windows found" : join(lines, "\n");
}

std::string FlauiCall::focus() {
  if (!arguments_.has("handle") && trim(given("title")).empty())
    throw verbatim_error("Provide either handle or title");
  const Window window = arguments_.has("handle")
                            ? choose_window(session_, window_of(given("handle"))).window
                            : window_titled(given("title"));
  run_own(invocation_, "windows focus", {{"window", window.ref.text()}});
  return arguments_.has("handle") ? "Focused window " + given("handle")
                                  : formatted("Focused window {} (handle: {})",
                                              quote(given("title")), refs_.handle_of(window));
}

std::string FlauiCall::close() {
  const Outcome outcome = act_own(invocation_, "windows close",
                                  {{"window", refs_.window_named(given("handle")).text()}});
  if (outcome.effect == Effect::Closed) return "Closed window " + given("handle");
  throw Error(Code::Failed, "it was asked to close, and is still open" + reply_suffix(outcome));
}

Error FlauiCall::verbatim_error(const std::string& message) { return {Code::MissingRef, message}; }

std::string FlauiCall::given(std::string_view name) const {
  return arguments_.text(name).value_or("");
}

std::string FlauiCall::own_ref(const std::string& ref) const {
  return refs_.element_named(ref).ref.text();
}

std::string FlauiCall::receiver() const {
  return arguments_.text("ref").value_or("focused element");
}

Renamer FlauiCall::renamer() const {
  return [this](const std::string& ref) { return refs_.rename(ref); };
}

WindowRef FlauiCall::window_of(const std::optional<std::string>& handle) const {
  return handle ? refs_.window_named(*handle) : choose_window(session_, std::nullopt).window.ref;
}

void FlauiCall::require_allowed_in_front() const {
  // The listing has only allowed windows, so the default window would be one that is further back.
  if (session_.policy.allowlist && std::ranges::none_of(session_.windows(), &Window::focused))
    throw session_.policy.denial("the window in front belongs to another program");
}

Window FlauiCall::window_titled(const std::string& title) const {
  std::vector<Window> found = windows_matching(session_.windows(), TitleOrProgram{title});
  std::erase_if(found,
                [&](const Window& window) { return !contains_ignoring_case(window.title, title); });
  if (found.size() == 1) return found.front();
  if (found.empty()) throw verbatim_error("Window not found: " + escaped(elide_middle(title, 60)));
  throw Error(Code::Ambiguous, formatted("{} windows have that in their titles", found.size()),
              "give a handle from windows_list_windows");
}

std::string FlauiCall::failure_text(const Error& error, std::string_view tool,
                                    const std::string& prefix) const {
  const std::string message = translate_message(error, renamer());
  const bool is_lost = error.code == Code::StaleRef && arguments_.has("ref");
  if (is_lost || message.starts_with("Element not found")) {
    return formatted("Element not found: {}. {}Take fresh refs from windows_snapshot.",
                     escaped(elide_middle(given("ref"), 60)), is_lost ? message + ". " : "");
  }
  if (error.code == Code::MissingRef) return error.what();
  if (error.code == Code::Timeout && session_.deadline.passed())
    return formatted("Tool '{}' timed out after 30000ms. {}", tool, message);
  if (error.code == Code::Blocked && message.find("dialog") != std::string::npos)
    return formatted(
        "UI Automation for this app is blocked: {}. windows_list_windows has the dialog's "
        "handle.",
        message);
  if (const auto& allowed = session_.policy.allowlist;
      allowed && error.hint == session_.policy.denial("").hint) {
    return formatted(
        "{}{}. That is not in the FlaUI-MCP app allowlist: {} (FLAUI_MCP_ALLOWED_APPS)", prefix,
        translate_message(error.what(), renamer()), allowed->spelling());
  }
  return prefix + message;
}

Outcome FlauiCall::click_once(const std::string& ref) {
  const Actions actions = refs_.element_named(ref).node.actions;
  const bool toggles =
      actions.has(Action::Toggle) && actions.has(Action::Select) && !actions.has(Action::Invoke);
  return act_or_point(invocation_, toggles ? "toggle" : "click", {{"target", own_ref(ref)}});
}

std::string_view FlauiCall::past_tense_of(const Outcome& outcome) {
  if (outcome.via == Via::Toggle) return "Toggled";
  if (outcome.via == Via::Select) return "Selected";
  return outcome.via == Via::Invoke ? "Invoked" : "Clicked";
}

std::string FlauiCall::name_in(const Outcome& outcome, const std::string& ref) {
  return outcome.target && !outcome.target->name.empty()
             ? escaped(elide_middle(outcome.target->name, 200))
             : ref;
}

std::string FlauiCall::echo(const Outcome& outcome, const std::string& text) {
  return quote(outcome.is_private ? "[redacted]" : text);
}

std::string FlauiCall::toggle_state(const Outcome& outcome) {
  try {
    const Json states = run_own(invocation_, "get",
                                {{"target", outcome.target->ref.text()}, {"property", "states"}})
                            .json()["value"];
    if (std::ranges::find(states, "mixed") != states.end()) return "Indeterminate";
    return std::ranges::find(states, "checked") != states.end() ? "On" : "Off";
  } catch (const Error&) {
    return "a state that can no longer be read";
  }
}

std::string FlauiCall::reply_suffix(const Outcome& outcome) {
  for (const Window& window : outcome.opened) {
    if (window.kind == WindowKind::Dialog)
      return formatted("; a {}dialog {} opened. Its handle is {}.", window.modal ? "modal " : "",
                       quote(window.title), refs_.handle_of(window));
  }
  return outcome.effect == Effect::Pending
             ? "; the program has not answered yet, so do not repeat it"
             : "";
}

Outcome FlauiCall::send(std::string_view command, Json parameters,
                        const std::optional<std::string>& ref) {
  if (const Element* element = ref ? &refs_.element_named(*ref) : nullptr) {
    const bool is_window = element->depth == 0;
    parameters[is_window ? "window" : "target"] =
        is_window ? element->window.text() : element->ref.text();
  }
  return act_own(invocation_, command, parameters);
}

std::string FlauiCall::own_chords(const std::string& chord) {
  std::vector<Key> keys;
  for (const std::string_view part : split(chord, '+')) {
    if (trim(part).empty()) continue;
    try {
      keys.push_back(parse_one_key(lower_case(trim(part))));
    } catch (const Error&) {
      throw verbatim_error("Unsupported key: " + escaped(elide_middle(trim(part), 40)));
    }
  }
  if (keys.empty())
    throw verbatim_error("No keys were parsed from " + quote(elide_middle(chord, 40)));
  Flags<NamedKey> held;
  std::vector<std::string> chords;
  for (const Key& key : keys) {
    const std::optional<NamedKey> modifier = as_modifier(key);
    if (modifier && &key != &keys.back()) {
      held.set(*modifier);
    } else {
      chords.push_back(to_string(Chord{held, key}));
    }
  }
  return join(chords, " ");
}

std::string FlauiCall::snapshot_of(const std::optional<std::string>& handle) {
  constexpr std::size_t max_levels = 10;
  const WholeTree tree = read_whole_tree(invocation_, {{"window", window_of(handle).text()}},
                                         max_levels, max_flaui_nodes);
  if (!tree.is_complete)
    session_.notes.emplace_back("the tree is deeper or larger than a snapshot holds");
  return refs_.snapshot_text(tree);
}

std::string FlauiCall::checked_path() const {
  const std::string path = given("savePath");
  if (!is_absolute_and_local(path))
    throw verbatim_error("savePath must be an absolute path, on this machine's own disks");
  if (!lower_case(path).ends_with(".png")) throw verbatim_error("savePath must end in .png");
  if (kind_of_file(path) != FileKind::Missing && !arguments_.flag("overwrite"))
    throw verbatim_error("savePath exists already; set overwrite to replace it");
  return path_to_write(session_.context, path);
}

}  // namespace deskhand
