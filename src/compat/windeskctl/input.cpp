#include "compat/windeskctl/input.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "commands/parsing/text_source.hpp"
#include "compat/windeskctl/keys.hpp"
#include "engine/policy/user_files.hpp"
#include "engine/resolve/window_choice.hpp"
#include "os/codecs.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

/// Adds the original's defaults to the options of a capture or a recording. `file` is the output
/// path.
void complete_framing(Json& options, bool is_capture, const std::string& file) {
  constexpr int uncapped = 32'767;
  const bool has_cap = options.contains("max_width") || options.contains("max_height");
  options.emplace("max_width", is_capture && !has_cap ? 1200 : uncapped);
  options.emplace("max_height", uncapped);
  options["overwrite"] = !is_capture || names_picture(file);
}

Json framing_options(const WindeskctlFrames& frames, const Arguments& arguments) {
  if (!arguments.has("target"))
    throw Error(Code::BadArgument, "target is missing", "give win:<hwnd> or monitor:<id>");
  Json options = {{"target", frames.own_target(arguments.text("target").value_or(""))}};
  for (const char* name : {"region", "format", "preset", "out", "out_dir"}) {
    if (const std::optional<std::string> text = arguments.text(name)) options[name] = *text;
  }
  for (const char* name : {"max_width", "max_height", "quality"}) {
    if (const std::optional<int> number = arguments.integer(name)) options[name] = *number;
  }
  return options;
}

Json picture_rect(const std::string& frame, const Json& own) {
  Json rect = frame_rect(frame, {own["rect"]["x"], own["rect"]["y"], own["width"], own["height"]});
  if (own["scale"] != 1) rect["scale"] = own["scale"];
  return rect;
}

Json text_box(const Json& own) {
  const Json& rect = own["rect"];
  return {
      {"text", own["text"]},
      {"rect", {{"x", rect["x"]}, {"y", rect["y"]}, {"w", rect["width"]}, {"h", rect["height"]}}}};
}

Json captured_json(WindeskctlFrames& frames, const std::string& frame, const Json& own) {
  Json json = {{"image", frames.name_picture(own["image"])}, {"rect", picture_rect(frame, own)}};
  if (!own.contains("text")) return json;
  json["text"] = Json::array();
  for (const Json& phrase : own["text"]) {
    Json line = text_box(phrase);
    for (const Json& word : phrase["words"]) line["words"].push_back(text_box(word));
    json["text"].push_back(line);
  }
  return json;
}

Json recorded_json(WindeskctlFrames& frames, const std::string& frame, const Json& own) {
  std::vector<std::string> files;
  for (const Json& each : own["frames"]) files.push_back(each["path"]);
  return {{"rect", picture_rect(frame, own)},
          {"format", files.front().ends_with(".png") ? "Png" : "Jpeg"},
          {"files", files},
          {"image", frames.name_picture(own["image"])}};
}

std::string frame_line(const Json& picture, const std::string& content) {
  const Json& rect = picture["rect"];
  return formatted("frame {}  origin {},{}  size {}x{}  scale {:.4g}  {}  {}\n",
                   rect.value("frame", ""), rect.value("originX", 0), rect.value("originY", 0),
                   rect.value("w", 0), rect.value("h", 0), rect.value("scale", 1.0), content,
                   picture.value("image", ""));
}

/// Returns the keys that the original reads in this kind of step. It ignores all other keys.
std::vector<std::string> keys_of_step(const std::string& verb) {
  const std::string framing = " region maxWidth maxHeight format quality";
  const std::map<std::string, std::string> keys{
      {"down", "key button"},
      {"up", "key button"},
      {"press", "key button to"},
      {"move", "to over ease"},
      {"scroll", "dy dx at"},
      {"invoke", "target"},
      {"fill", "target value"},
      {"waitFor", "target timeout"},
      {"delay", "duration"},
      {"capture", "target path ocr ocrFilter" + framing},
      {"record", "target outputDir preset background" + framing}};
  if (!keys.contains(verb)) return {};
  const std::vector<std::string_view> names = split(keys.at(verb), ' ');
  return {names.begin(), names.end()};
}

/// Turns the original's steps into deskhand's, and counts what they send.
class StepTranslator {
 public:
  explicit StepTranslator(const WindeskctlFrames& frames) : frames_(frames) {}

  void translate(Json& step) {
    // deskhand's own parser reports what is wrong with a malformed step.
    if (!step.is_object() || step.size() != 1) return;
    const std::string verb = step.begin().key();
    Json& body = step.begin().value();
    count(verb, body);
    if (!body.is_object()) return;
    const std::vector<std::string> known = keys_of_step(verb);
    if (verb == "capture" && body.value("path", Json()).is_null())
      throw Error(Code::BadArgument, "a capture step needs a path; nothing was sent");
    reject_misspelled_keys(body, known);
    // If a misplaced target were ignored, the step would press wherever the pointer happens to be.
    for (const char* name : {"to", "at", "target"}) {
      if (body.contains(name) && !known.empty() && std::ranges::find(known, name) == known.end())
        throw Error(Code::BadArgument,
                    formatted("a {} step takes no {}; nothing was sent", verb, name));
    }
    Json own = Json::object();
    for (const std::string& name : known) {
      if (body.value(name, Json()).is_null()) continue;
      const bool is_cap = name.starts_with("max");
      Json& value = own[is_cap ? "max_" + lower_case(name.substr(3)) : name] = body[name];
      if (value.is_string()) value = own_text(verb, name, value);
    }
    if (verb == "capture" || verb == "record") {
      complete_framing(own, verb == "capture",
                       own.value("path", Json()).is_string() ? own["path"].get<std::string>() : "");
      const bool is_late = own.value("background", Json()) == true;
      (verb == "capture" ? captured : recorded.at(is_late ? 1 : 0))
          .push_back(body.value("target", Json()));
    }
    body = std::move(own);
  }

  std::size_t events = 0;
  std::size_t flushes = 0;
  std::set<std::string> handles;
  KeySpellings keys;
  /// The files of the capture steps, and the folders of the record steps.
  std::vector<std::string> files;
  std::vector<std::string> folders;
  /// The targets of the capture and record steps. Background recordings have their own list,
  /// because they finish last.
  Json captured = Json::array();
  std::array<Json, 2> recorded{Json::array(), Json::array()};

 private:
  /// Translates the text of the step's field `name`.
  std::string own_text(const std::string& verb, const std::string& name, const std::string& text) {
    if (name == "to" || name == "at" || name == "target") return own_target(text);
    if (name == "path") files.push_back(text);
    if (name == "outputDir") folders.push_back(text);
    if (name != "key") return text;
    keys.add(verb, lower_case(text));
    return lower_case(text);
  }

  std::string own_target(const std::string& target) {
    std::string own = frames_.own_target(target);
    if (target.starts_with("elem:")) handles.emplace(split(target, '@').front().substr(5));
    return own;
  }

  void count(const std::string& verb, const Json& body) {
    const std::size_t earlier = events;
    if (verb == "down" || verb == "up" || verb == "move" || verb == "scroll") ++events;
    if (verb == "press") events += body.contains("to") ? 3U : 2U;
    if (verb == "text" && body.is_string()) events += 2 * character_count(body.get<std::string>());
    if (events > earlier && !is_sending_) ++flushes;
    is_sending_ = events > earlier;
  }

  const WindeskctlFrames& frames_;
  bool is_sending_ = false;
};

/// Returns the handles whose controls were rebuilt. Throws if a handle's button has been renamed.
std::vector<std::string> rebound_handles(Session& session, const WindeskctlFrames& frames,
                                         const std::set<std::string>& handles) {
  std::vector<std::string> rebound;
  for (const std::string& handle : handles) {
    ResolvedTarget now;
    try {
      now = resolve(session, {.target = frames.control(handle).ref}, Purpose::Read);
    } catch (const Error&) {
      // The control may be back when its step runs. If it is not, that step reports the error.
      continue;
    }
    frames.control(handle).require_same(now);
    if (now.rebound) rebound.push_back(handle);
  }
  return rebound;
}

std::uint64_t focused_hwnd(Session& session) {
  for (const Window& window : session.windows({.patience = session.timing.bystander})) {
    if (window.focused) return window.window_handle;
  }
  return 0;
}

/// Runs the translated steps, and returns deskhand's result with the caller's names for the keys.
Json run_translated_steps(Invocation& invocation, const StepTranslator& translator,
                          const Json& parameters) {
  const Context& context = invocation.session.context;
  for (const std::string& file : translator.files) make_folders_for(path_to_write(context, file));
  for (const std::string& folder : translator.folders)
    make_folders_for(callers_path(context, folder));
  try {
    Json own = run_own(invocation, "input", parameters).json();
    for (Json& name : own["released"]) name = translator.keys.spelling_of(name);
    return own;
  } catch (const Error& cause) {
    Error error(cause.code, translator.keys.respell_failure(cause.what()), cause.hint);
    error.retry_safe = cause.retry_safe;
    throw std::move(error);
  }
}

std::string input_text(const Json& done) {
  std::string text = formatted("sent {} event(s) in {} call(s)\n", done.value("eventsSent", 0),
                               done.value("flushes", 0));
  for (const auto& [key, words] : {std::pair("released", "auto-released (newest first)"),
                                   std::pair("reResolved", "re-resolved")}) {
    if (!done[key].empty())
      text += formatted("{}: {}\n", words, join(done[key].get<std::vector<std::string>>(), ", "));
  }
  for (const Json& hwnd : done["focused"]) text += formatted("focused: win:{}\n", hwnd.dump());
  for (const Json& shot : done["captured"])
    text += formatted("captured {}\n", escape_controls(shot.value("path", "")));
  for (const Json& burst : done["recorded"])
    text += formatted("recorded {} frame(s)\n", burst["files"].size());
  return text;
}

}  // namespace

Result windeskctl_capture(WindeskctlFrames& frames, Invocation& invocation,
                          const Arguments& arguments) {
  Json options = framing_options(frames, arguments);
  complete_framing(options, true, arguments.text("out").value_or(""));
  options.update({{"ocr", arguments.flag("ocr")},
                  {"ocr_filter", arguments.list("ocr_filter")},
                  {"budget", 200'000}});
  const Result own = run_own(invocation, "capture", options);
  DialectReply reply{.json =
                         captured_json(frames, arguments.text("target").value_or(""), own.json())};
  const std::string& file = own.pictures.front();
  reply.text =
      frame_line(reply.json, formatted("{} {} bytes", is_png(file) ? "png" : "jpeg", file.size()));
  for (const Json& line : reply.json.value("text", Json::array())) {
    const Json& box = line["rect"];
    reply.text += formatted("  {}  {}\n", to_string(Rect{box["x"], box["y"], box["w"], box["h"]}),
                            escaped(line.value("text", "")));
  }
  if (invocation.session.context.is_client) reply.text = serialize(reply.json);
  Result result = Result::of(reply);
  result.pictures = own.pictures;
  result.is_structured = true;
  return result;
}

Result windeskctl_record(WindeskctlFrames& frames, Invocation& invocation,
                         const Arguments& arguments) {
  Json options = framing_options(frames, arguments);
  complete_framing(options, false, "");
  if (const std::optional<std::string> folder = arguments.text("out_dir"))
    make_folders_for(callers_path(invocation.session.context, *folder));
  DialectReply reply{.json = recorded_json(frames, arguments.text("target").value_or(""),
                                           run_own(invocation, "record", options).json())};
  Json& files = reply.json["files"];
  reply.text = frame_line(reply.json, formatted("{} frames", files.size()));
  for (const Json& file : files) reply.text += escape_controls(file.get<std::string>()) + "\n";
  if (invocation.session.context.is_client) {
    for (Json& file : files) {
      const std::string path = file;
      file = path.substr(path.find_last_of("/\\") + 1);
    }
    reply.text = formatted("Recorded {} frames to {}. Read them in the order of their names.",
                           files.size(), escape_controls(arguments.text("out_dir").value_or("")));
  }
  Result result = Result::of(reply);
  result.is_structured = true;
  return result;
}

Result windeskctl_input(WindeskctlFrames& frames, Invocation& invocation,
                        const Arguments& arguments) {
  Session& session = invocation.session;
  const std::string given = arguments.text("steps").value_or("");
  Json steps = parse_request(given == "-" && !session.context.is_client
                                 ? read_text_source(given, session.context)
                                 : given);
  if (const std::optional<std::string> target = arguments.text("snapshot"))
    frames.snapshot(invocation, *target, 12, false);
  StepTranslator translator(frames);
  if (steps.is_array()) {
    for (Json& step : steps) translator.translate(step);
  }
  const std::vector<std::string> rebound = rebound_handles(session, frames, translator.handles);
  const std::uint64_t was_focused = focused_hwnd(session);
  const bool may_raise =
      !arguments.flag("no_focus") && (!arguments.has("focus") || arguments.flag("focus"));
  const Json own = run_translated_steps(
      invocation, translator, {{"steps", steps}, {"no_focus", !may_raise}, {"quiet", true}});
  Json done = {{"eventsSent", translator.events}, {"flushes", translator.flushes},
               {"released", own["released"]},     {"reResolved", rebound},
               {"focused", Json::array()},        {"captured", Json::array()},
               {"recorded", Json::array()}};
  if (const std::uint64_t now = translator.events > 0 ? focused_hwnd(session) : 0;
      now != 0 && now != was_focused)
    done["focused"].push_back(now);
  for (const Json& shot : own["captures"]) {
    Json json = {{"path", shot.value("path", "")}};
    json.update(captured_json(frames, translator.captured.at(done["captured"].size()), shot));
    done["captured"].push_back(json);
  }
  for (const Json& targets : translator.recorded) {
    for (const Json& target : targets)
      done["recorded"].push_back(
          recorded_json(frames, target, own["recordings"].at(done["recorded"].size())));
  }
  return Result::of(DialectReply{input_text(done), done});
}

}  // namespace deskhand
