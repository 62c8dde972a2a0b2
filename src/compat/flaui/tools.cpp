// FlaUI-MCP's twelve tools.
#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "compat/dialects.hpp"
#include "compat/flaui/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

/// One call of one tool.
class FlauiCall {
 public:
  FlauiCall(FlauiRefs& refs, Invocation& invocation, const Arguments& arguments)
      : refs_(refs), invocation_(invocation), session_(invocation.session), arguments_(arguments) {}

  using Tool = std::string (FlauiCall::*)();

  /// `failure` has the ref, or else the program, in place of its braces.
  Result run(Tool tool, std::string_view name, std::string_view failure) {
    Reply reply;
    int exit_code = 0;
    try {
      reply.text = (this->*tool)();
    } catch (const Error& error) {
      const std::string subject =
          one_line(arguments_.text(arguments_.has("app") ? "app" : "ref").value_or(""));
      reply.text =
          failure_text(error, name, format_arguments(failure, fmt::make_format_args(subject)));
      exit_code = 1;
    }
    retell_notes(session_, renamer());
    Result result = Result::of(reply);
    result.pictures = std::move(pictures_);
    result.exit_code = exit_code;
    return result;
  }

  std::string launch() {
    const Launched launched =
        *run_own(invocation_, "launch",
                 {{"program", given("app")}, {"args", arguments_.list("args")}})
             .as<Launched>();
    const Window window = launched.window.value_or(Window{});
    return formatted("Launched {}\nWindow handle: {}\nTitle: {}", one_line(given("app")),
                     refs_.handle_of(window), one_line(window.title));
  }

  std::string snapshot() { return snapshot_of(arguments_.text("handle")); }

  std::string click() {
    const bool is_double = arguments_.flag("doubleClick");
    const std::string button = arguments_.text("button").value_or("left");
    const Outcome outcome = is_double || button != "left"
                                ? act_own(invocation_, "click",
                                          {{"target", own_ref(given("ref"))},
                                           {"button", button},
                                           {"count", is_double ? 2 : 1}})
                                : click_once(given("ref"));
    std::string text = formatted("{} {}", is_double ? "Double-clicked" : deed_of(outcome),
                                 name_in(outcome, given("ref")));
    if (outcome.via == Via::Toggle) text += " to " + toggle_state(outcome);
    if (outcome.effect == Effect::Unchanged)
      session_.notes.emplace_back("nothing that a snapshot shows has changed");
    return text + aftermath(outcome);
  }

  std::string type() {
    const bool submits = arguments_.flag("submit");
    const Outcome outcome =
        send("type", {{"text", given("text")}, {"submit", submits}}, arguments_.text("ref"));
    return formatted("Typed {}{} into {}{}", submits ? "and submitted " : "",
                     echo(outcome, given("text")), receiver(), aftermath(outcome));
  }

  std::string fill() {
    const Outcome outcome = act_or_point(
        invocation_, "fill", {{"target", own_ref(given("ref"))}, {"text", given("value")}});
    return formatted("Filled {} with {}{}", name_in(outcome, given("ref")),
                     echo(outcome, given("value")), aftermath(outcome));
  }

  std::string get_text() {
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

  std::string send_keys() {
    const bool is_chord = !trim(given("chord")).empty();
    const std::vector<std::string> spelled =
        is_chord ? std::vector{given("chord")} : arguments_.list("keys");
    if (is_chord == !arguments_.list("keys").empty())
      throw in_its_words("Provide either chord or keys, and not both");
    std::vector<std::string> chords(spelled.size());
    std::ranges::transform(spelled, chords.begin(), own_chord);
    const Outcome outcome = send("key", {{"keys", chords}}, arguments_.text("ref"));
    const bool is_withheld =
        outcome.is_private && std::ranges::any_of(parse_keys(chords), is_character);
    const std::string keys = is_withheld ? "redacted" : one_line(join(spelled, ", "));
    return formatted("Sent {} to {}{}", is_chord ? "keys " + keys : "key sequence [" + keys + "]",
                     receiver(), aftermath(outcome));
  }

  std::string screenshot() {
    constexpr int max_side_pixels = 8000;
    if (arguments_.flag("background") &&
        (!arguments_.has("handle") || arguments_.has("ref") || arguments_.flag("fullScreen")))
      throw in_its_words("background needs a handle, and takes neither ref nor fullScreen");
    Json parameters = {
        {"max_width", max_side_pixels}, {"max_height", max_side_pixels}, {"target", "virtual"}};
    if (!arguments_.flag("fullScreen")) {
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
      throw in_its_words(formatted("Failed to save screenshot to {}: {}", shown, retold(error)));
    }
    pictures_ = std::move(pictures);
    return path.empty() ? "" : "Screenshot saved to " + shown;
  }

  std::string list_windows() {
    std::vector<std::string> lines;
    for (const Window& window : session_.windows()) {
      if (window.title.empty() || window.kind == WindowKind::Popup) continue;
      lines.push_back(
          formatted("- {}: {} ({})", refs_.handle_of(window), quote(window.title),
                    window.process_name.empty() ? "unknown" : one_line(bare_name(window))));
    }
    return lines.empty() ? "No windows found" : join(lines, "\n");
  }

  std::string focus() {
    if (!arguments_.has("handle") && trim(given("title")).empty())
      throw in_its_words("Provide either handle or title");
    const Window window = arguments_.has("handle")
                              ? choose_window(session_, window_of(given("handle"))).window
                              : window_titled(given("title"));
    run_own(invocation_, "windows focus", {{"window", window.ref.text()}});
    return arguments_.has("handle") ? "Focused window " + given("handle")
                                    : formatted("Focused window {} (handle: {})",
                                                quote(given("title")), refs_.handle_of(window));
  }

  std::string close() {
    const Outcome outcome = act_own(invocation_, "windows close",
                                    {{"window", refs_.window_named(given("handle")).text()}});
    if (outcome.effect == Effect::Closed) return "Closed window " + given("handle");
    throw Error(Code::Failed, "it was asked to close, and is still open" + aftermath(outcome));
  }

  std::string batch() {
    const Json steps = parse_json(given("actions"));
    if (!steps.is_array()) throw Error(Code::BadArgument, "actions is not an array");
    if (steps.size() > 1000) throw Error(Code::TooLarge, "a batch has at most 1000 actions");
    const bool stops = !arguments_.has("stopOnError") || arguments_.flag("stopOnError");
    std::vector<std::string> lines;
    for (const Json& step : steps) {
      const std::size_t number = lines.size() + 1;
      const std::string action = step.contains("action") && step["action"].is_string()
                                     ? step["action"].get<std::string>()
                                     : "";
      try {
        lines.push_back(
            formatted("{}. {}: {}", number, one_line(action), batch_step(action, step)));
      } catch (const Error& error) {
        const bool is_soft = error.code == Code::MissingRef;
        lines.push_back(formatted("{}. {}: {}", number, is_soft ? one_line(action) : "ERROR",
                                  is_soft ? error.what() : retold(error, renamer())));
        if (!stops && !session_.deadline.cancelled()) continue;
        lines.push_back(formatted("Stopped at action {} due to error", number));
        break;
      }
    }
    return join(lines, "\n");
  }

 private:
  /// A failure whose message is the whole of the reply.
  static Error in_its_words(const std::string& message) { return {Code::MissingRef, message}; }

  std::string given(std::string_view name) const { return arguments_.text(name).value_or(""); }
  std::string own_ref(const std::string& ref) const { return refs_.element_named(ref).ref.text(); }
  std::string receiver() const { return arguments_.text("ref").value_or("focused element"); }
  Renamer renamer() const {
    return [this](const std::string& ref) { return refs_.rename(ref); };
  }

  WindowRef window_of(const std::optional<std::string>& handle) const {
    return handle ? refs_.window_named(*handle) : choose_window(session_, std::nullopt).window.ref;
  }

  Window window_titled(const std::string& title) const {
    std::vector<Window> found = windows_matching(session_.windows(), TitleOrProgram{title});
    std::erase_if(
        found, [&](const Window& window) { return !contains_ignoring_case(window.title, title); });
    if (found.size() == 1) return found.front();
    if (found.empty()) throw in_its_words("Window not found: " + one_line(elide_middle(title, 60)));
    throw Error(Code::Ambiguous, formatted("{} windows have that in their titles", found.size()),
                "give a handle from windows_list_windows");
  }

  std::string failure_text(const Error& error, std::string_view tool,
                           const std::string& prefix) const {
    const std::string message = retold(error, renamer());
    const bool is_lost = error.code == Code::StaleRef && arguments_.has("ref");
    if (is_lost || message.starts_with("Element not found")) {
      return formatted("Element not found: {}. {}Take fresh refs from windows_snapshot.",
                       one_line(elide_middle(given("ref"), 60)), is_lost ? message + ". " : "");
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
          retold(error.what(), renamer()), allowed->spelling());
    }
    return prefix + message;
  }

  /// The original toggles a row that has a check box, which `click` would select.
  Outcome click_once(const std::string& ref) {
    const Actions actions = refs_.element_named(ref).node.actions;
    const bool toggles =
        actions.has(Action::Toggle) && actions.has(Action::Select) && !actions.has(Action::Invoke);
    return act_or_point(invocation_, toggles ? "toggle" : "click", {{"target", own_ref(ref)}});
  }

  static std::string_view deed_of(const Outcome& outcome) {
    if (outcome.via == Via::Toggle) return "Toggled";
    if (outcome.via == Via::Select) return "Selected";
    return outcome.via == Via::Invoke ? "Invoked" : "Clicked";
  }

  static std::string name_in(const Outcome& outcome, const std::string& ref) {
    return outcome.target && !outcome.target->name.empty()
               ? one_line(elide_middle(outcome.target->name, 200))
               : ref;
  }

  static std::string echo(const Outcome& outcome, const std::string& text) {
    return quote(outcome.is_private ? "[redacted]" : text);
  }

  std::string toggle_state(const Outcome& outcome) {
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

  std::string aftermath(const Outcome& outcome) {
    for (const Window& window : outcome.opened) {
      if (window.kind == WindowKind::Dialog)
        return formatted("; a {}dialog {} opened. Its handle is {}.", window.modal ? "modal " : "",
                         quote(window.title), refs_.handle_of(window));
    }
    return outcome.effect == Effect::Pending
               ? "; the program has not answered yet, so do not repeat it"
               : "";
  }

  Outcome send(std::string_view command, Json parameters, const std::optional<std::string>& ref) {
    if (const Element* element = ref ? &refs_.element_named(*ref) : nullptr) {
      const bool is_window = element->depth == 0;
      parameters[is_window ? "window" : "target"] =
          is_window ? element->window.text() : element->ref.text();
    }
    return act_own(invocation_, command, parameters);
  }

  static std::string own_chord(const std::string& chord) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(chord, '+')) {
      if (trim(part).empty()) continue;
      try {
        parts.push_back(to_string(Chord{{}, parse_one_key(fold_case(trim(part)))}));
      } catch (const Error&) {
        throw in_its_words("Unsupported key: " + one_line(elide_middle(trim(part), 40)));
      }
    }
    return join(parts, "+");
  }

  std::string snapshot_of(const std::optional<std::string>& handle) {
    constexpr std::size_t max_levels = 10;
    const WholeTree tree = read_whole_tree(invocation_, {{"window", window_of(handle).text()}},
                                           max_levels, max_flaui_nodes);
    if (!tree.is_complete)
      session_.notes.emplace_back("the tree is deeper or larger than a snapshot holds");
    return refs_.snapshot_text(tree);
  }

  std::string checked_path() const {
    const std::string path = given("savePath");
    if (!is_absolute_and_local(path))
      throw in_its_words("savePath must be an absolute path, on this machine's own disks");
    if (!fold_case(path).ends_with(".png")) throw in_its_words("savePath must end in .png");
    if (kind_of_file(path) != FileKind::Missing && !arguments_.flag("overwrite"))
      throw in_its_words("savePath exists already; set overwrite to replace it");
    return path_to_write(session_.context, path);
  }

  std::string batch_step(const std::string& action, const Json& step) {
    const auto field = [&](const char* name) {
      const Json value = step.value(name, Json());
      return value.is_null()
                 ? std::nullopt
                 : std::optional(value.is_string() ? value.get<std::string>() : value.dump());
    };
    if (action.empty()) throw in_its_words("Missing action");
    reject_misspelled_keys(
        step, std::vector<std::string>{"action", "ref", "text", "value", "ms", "handle"});
    const std::optional<std::string> ref = field("ref");
    if (action == "snapshot") return "\n" + snapshot_of(field("handle"));
    if (action == "wait") {
      const std::int64_t time = parse_integer(field("ms").value_or("100")).value_or(-1);
      if (time < 0) throw Error(Code::BadArgument, "ms must be a whole number from 0");
      // Calls are served one at a time, so a long wait would hold up all the others.
      if (Duration{time} > waits_left_)
        throw Error(Code::TooLarge, "a batch waits at most 30000ms in all");
      waits_left_ -= Duration{time};
      run_own(invocation_, "wait", {{"seconds", to_seconds(Duration{time})}});
      return formatted("Waited {}ms", time);
    }
    if (action == "click") {
      if (!ref) throw in_its_words("Missing ref");
      const Outcome outcome = click_once(*ref);
      return formatted("{} {}{}", outcome.via == Via::Select ? "Clicked" : deed_of(outcome),
                       name_in(outcome, *ref), aftermath(outcome));
    }
    if (action == "type") {
      const std::string text = field("text").value_or("");
      if (text.empty()) throw in_its_words("Missing text");
      const Outcome outcome = send("type", {{"text", text}}, ref);
      return formatted("Typed {}{}", echo(outcome, text), aftermath(outcome));
    }
    if (action != "fill")
      throw in_its_words("Unknown action: " + one_line(elide_middle(action, 40)));
    const std::optional<std::string> value = field("value");
    if (!ref || !value) throw in_its_words("Missing ref or value");
    const Outcome outcome =
        act_or_point(invocation_, "fill", {{"target", own_ref(*ref)}, {"text", *value}});
    return formatted("Filled with {}{}", echo(outcome, *value), aftermath(outcome));
  }

  FlauiRefs& refs_;
  Invocation& invocation_;
  Session& session_;
  const Arguments& arguments_;
  std::vector<std::string> pictures_;
  Duration waits_left_{30'000};
};

std::string flaui_refusal(const Error& error) {
  constexpr std::string_view missing = " is missing";
  const std::string_view message = error.what();
  if (message.ends_with(missing))
    return formatted("Missing required argument: {}",
                     message.substr(0, message.size() - missing.size()));
  return error.code == Code::NotFound ? std::string(message) : "Error: " + retold(error);
}

}  // namespace

void add_flaui_tools(Table& table) {
  table.dialect = {"flaui", flaui_refusal};
  const auto refs = std::make_shared<FlauiRefs>();
  const auto add = [&](FlauiCall::Tool tool, std::string_view failure, const Command& command) {
    add_tool(table, command,
             [=, name = command.tool](Invocation& invocation, const Arguments& arguments) {
               return FlauiCall(*refs, invocation, arguments).run(tool, name, failure);
             });
  };
  const Parameter handle{.name = "handle", .help = "A window's handle, such as w1"};
  const Parameter ref{.name = "ref", .help = "A ref from the latest snapshot, such as w1e5"};
  add(&FlauiCall::launch, "Failed to launch {}: ",
      {.tool = "windows_launch",
       .summary = "Start a program, and get its window's handle",
       .parameters = {required({.name = "app", .help = "Its name or path"}),
                      {.name = "args", .type = ValueType::TextList}}});
  add(&FlauiCall::snapshot, "Failed to capture snapshot: ",
      {.tool = "windows_snapshot",
       .read_only = true,
       .summary = "Get a window's accessibility tree, with refs",
       .details = "With no handle, the focused window's.",
       .parameters = {handle}});
  add(&FlauiCall::click, "Failed to click {}: ",
      {.tool = "windows_click",
       .summary = "Click an element",
       .parameters = {required(ref),
                      {.name = "button", .choices = {"left", "right", "middle"}},
                      flag("doubleClick", "")}});
  add(&FlauiCall::type, "Failed to type: ",
      {.tool = "windows_type",
       .summary = "Type into an element, or into what has the focus",
       .parameters = {ref, required({.name = "text"}), flag("submit", "Press Enter afterwards")}});
  add(&FlauiCall::fill, "Failed to fill {}: ",
      {.tool = "windows_fill",
       .summary = "Replace a field's text",
       .parameters = {required(ref), required({.name = "value"})}});
  add(&FlauiCall::get_text, "Failed to get text from {}: ",
      {.tool = "windows_get_text",
       .read_only = true,
       .summary = "Get an element's text",
       .parameters = {required(ref)}});
  add(&FlauiCall::send_keys, "Failed to send keys: ",
      {.tool = "windows_send_keys",
       .summary = "Press one chord, or several keys in turn",
       .parameters = {ref,
                      {.name = "chord", .help = "Such as Ctrl+A"},
                      {.name = "keys",
                       .type = ValueType::TextList,
                       .help = "Keys or chords, in place of chord"}}});
  add(&FlauiCall::screenshot, "Failed to capture screenshot: ",
      {.tool = "windows_screenshot",
       .read_only = true,
       .summary = "Take a picture of a window, an element or the screen",
       .parameters = {handle,
                      ref,
                      flag("fullScreen", ""),
                      flag("background", "A covered window is never raised, with or without this"),
                      {.name = "savePath", .help = "An absolute path that ends in .png"},
                      overwrite_parameter()}});
  add(&FlauiCall::list_windows, "Failed to list windows: ",
      {.tool = "windows_list_windows",
       .read_only = true,
       .summary = "List the windows, with handles"});
  add(&FlauiCall::focus, "Failed to focus window: ",
      {.tool = "windows_focus",
       .summary = "Bring a window to the front",
       .parameters = {handle, {.name = "title", .help = "Part of its title, in place of handle"}}});
  add(&FlauiCall::close, "Failed to close window: ",
      {.tool = "windows_close", .summary = "Close a window", .parameters = {required(handle)}});
  add(&FlauiCall::batch, "Error: ",
      {.tool = "windows_batch",
       .summary = "Run several actions in one call",
       .parameters = {
           required({.name = "actions",
                     .type = ValueType::JsonArray,
                     .help = "Each has an action: click with ref; type with text and perhaps ref; "
                             "fill with ref and value; wait with ms; snapshot with handle",
                     .item_key = "action"}),
           flag("stopOnError", "Stop at the first failure (true)")}});
}

}  // namespace deskhand
