#include "features/trace/writer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/record_file.hpp"
#include "base/text.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/desktop/program_monitor.hpp"
#include "engine/policy/user_files.hpp"
#include "engine/resolve/window_choice.hpp"
#include "features/trace/recorder.hpp"
#include "model/secrets.hpp"
#include "os/files.hpp"
#include "view/diff_text.hpp"
#include "view/privacy.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr std::string_view tracing_format = "deskhand-tracing";

std::string setting_path(const Context& context) {
  return formatted("{}/{:x}", state_folder(context, "tracing"),
                   Hasher().add(context.desktop).digest());
}

Json durable_json(const DurableTarget& target) {
  Json json = Json::object();
  for (const auto& [key, text] :
       {std::pair("window", &target.window), std::pair("target", &target.selector),
        std::pair("in", &target.in)}) {
    if (!text->empty()) json[key] = *text;
  }
  if (target.nth > 0) json["nth"] = target.nth;
  return json;
}

Json expectation_json(const Expectation& expected) {
  Json json = durable_json(expected.target);
  if (!expected.text.empty()) json["text"] = expected.text;
  if (expected.value) json["value"] = *expected.value;
  if (!expected.state.empty()) json["state"] = expected.state;
  if (expected.is_gone) json["gone"] = true;
  if (expected.part_of) json["type"] = name_of(*expected.part_of);
  return json;
}

Json arguments_json(const Call& call) {
  Json json = Json::object();
  for (const Parameter& parameter : call.command->parameters) {
    if (!call.arguments.has(parameter.name)) continue;
    const std::vector<std::string> texts = call.arguments.spelling(parameter);
    Json& value = json[std::string(parameter.name)] = texts;
    if (parameter.type != ValueType::TextList)
      value = parameter.type == ValueType::Flag ? Json(call.arguments.flag(parameter.name))
                                                : Json(texts.front());
  }
  return json;
}

/// Applies the parameter's tracing rule. `privacy` is empty if the command reached no field.
bool may_record(const Parameter& parameter, const Arguments& arguments,
                std::optional<Privacy> privacy, bool has_failed) {
  if (!parameter.is_free_text()) return true;
  switch (parameter.tracing) {
    case Tracing::Recorded: return true;
    case Tracing::IfFieldsArePlain: return privacy == Privacy::Plain;
    case Tracing::IfKeysAreHarmless:
      return privacy == Privacy::Plain ||
             std::ranges::none_of(parse_keys(arguments.spelling(parameter)), is_character);
    case Tracing::IfStepsAreHarmless:
      return !has_failed && privacy.value_or(Privacy::Plain) == Privacy::Plain;
    case Tracing::Withheld: break;
  }
  return false;
}

bool is_known_secret(const Context& context, const std::string& name) {
  try {
    secret_named(context, name);
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Returns whether an argument that is normally recorded holds a password.
bool holds_password(const Context& context, const PasswordMemory& passwords,
                    const Parameter& parameter, const std::vector<std::string>& texts) {
  return std::ranges::any_of(texts, [&](const std::string& text) {
    // A caller may give a secret's value in place of its name.
    if (parameter.name == "secret") return !is_known_secret(context, text);
    return parameter.refers_to == Reference::None ? passwords.is_in(text)
                                                  : passwords.is_certainly_in(text);
  });
}

/// Leaves out the names that hold a password, because a masked name would match nothing.
DurableTarget without_passwords(const PasswordMemory& passwords, const DurableTarget& target) {
  if (passwords.is_certainly_in(target.window)) return {};
  return passwords.is_certainly_in(target.selector) || passwords.is_certainly_in(target.in)
             ? DurableTarget{target.window}
             : target;
}

bool expects_password(const PasswordMemory& passwords, const Expectation& expected) {
  return std::ranges::any_of(
      std::array{expected.target.window, expected.target.selector, expected.target.in,
                 expected.text, expected.value.value_or("")},
      [&](const std::string& text) { return passwords.is_in(text); });
}

void mask_strings(const Context& context, Json& json) {
  if (json.is_string()) json = masked(context, json.get<std::string>());
  if (!json.is_structured()) return;
  for (Json& part : json) mask_strings(context, part);
}

Json diff_lines(const Changes& changes) {
  constexpr std::size_t max_lines = 40;
  Json lines = Json::array();
  for (const auto& [mark, elements] :
       {std::pair("- ", &changes.removed), std::pair("~ ", &changes.changed),
        std::pair("+ ", &changes.added)}) {
    for (std::size_t index = 0; index < std::min(max_lines, elements->size()); ++index)
      lines.push_back(mark + element_line(elements->at(index)));
    if (elements->size() > max_lines)
      lines.push_back(formatted("{}… {} more", mark, elements->size() - max_lines));
  }
  constexpr std::size_t max_order_length = 2000;
  if (!changes.reordered.empty())
    lines.push_back(elide_middle(order_line(changes), max_order_length));
  return lines;
}

class Tracer : public CallObserver {
 public:
  Tracer(const Call& call, Session& session, const TraceSetting& setting);
  void finish(Result& result) const override;

 private:
  std::vector<std::string> parameters_to_withhold(bool has_failed) const;
  Json entry_for(const Result& result) const;

  const Call& call_;
  Session& session_;
  std::string path_;
  TraceRecorder recorder_;
  std::int64_t started_at_ = wall_time();
};

Tracer::Tracer(const Call& call, Session& session, const TraceSetting& setting)
    : call_(call),
      session_(session),
      path_(setting.path),
      recorder_(session, setting.with_pictures) {
  // A call that names no control is recorded with its window. The window is looked up now, because
  // the command may close it.
  const bool is_of_window =
      call.command->subject != Subject::Control && !call.arguments.has("target");
  const std::optional<WindowTarget> window =
      is_of_window ? window_in(call.arguments) : std::nullopt;
  try {
    // A monitor of its own keeps the lookup from making the command follow the window's program.
    const ProgramMonitor monitor(session_);
    if (window && !std::holds_alternative<TitleOrProgram>(*window))
      recorder_.on_window(choose_window(session_, window).window);
  } catch (const Error&) {
    // The command itself will meet the same error, and will report it.
    return;
  }
}

std::vector<std::string> Tracer::parameters_to_withhold(bool has_failed) const {
  std::vector<std::string> names =
      withheld_parameters(call_, recorder_.record().privacy, has_failed);
  for (const Parameter& parameter : call_.command->parameters) {
    if (call_.arguments.has(parameter.name) && parameter.is_free_text() &&
        std::ranges::find(names, parameter.name) == names.end() &&
        holds_password(session_.context, recorder_.passwords(), parameter,
                       call_.arguments.spelling(parameter)))
      names.emplace_back(parameter.name);
  }
  return names;
}

Json Tracer::entry_for(const Result& result) const {
  const PasswordMemory& passwords = recorder_.passwords();
  const TraceRecord& trace_record = recorder_.record();
  Json entry = {{"deskhand_trace", trace_version},
                {"time", started_at_},
                {"ms", wall_time() - started_at_},
                {"command", call_.command->name},
                {"arguments", arguments_json(call_)}};
  const std::vector<std::string> withheld = parameters_to_withhold(result.exit_code != 0);
  for (const std::string& name : withheld) entry["arguments"].erase(name);
  if (!withheld.empty()) {
    entry["withheld"] = {{"parameter", withheld.front()},
                         {"field", passwords.masked(trace_record.target_name, true)},
                         {"password", trace_record.privacy == Privacy::Password}};
  }
  if (withheld.size() > 1)
    entry["withheld"]["others"] = std::vector(withheld.begin() + 1, withheld.end());
  for (const DurableTarget& target : trace_record.targets)
    entry["targets"].push_back(durable_json(without_passwords(passwords, target)));
  for (const auto& [ref, target] : trace_record.refs)
    entry["refs"][ref] = durable_json(without_passwords(passwords, target));
  if (const auto* error = result.as<Error>()) {
    entry.update({{"code", name_of(error->code)}, {"retry_safe", error->retry_safe}});
    // An error message can quote the withheld text.
    if (withheld.empty()) entry["error"] = passwords.masked(error->what());
  } else if (!call_.command->read_only) {
    const Json reply = result.json();
    entry["effect"] = reply.value("effect", reply.value("status", "done"));
    entry["diff"] = diff_lines(trace_record.changes);
    for (const Expectation& expected : trace_record.expectations) {
      if (withheld.empty() && !expects_password(passwords, expected))
        entry["expect"].push_back(expectation_json(expected));
    }
    if (trace_record.privacy != Privacy::Password && !withheld.empty()) entry["diff"].clear();
  }
  mask_strings(session_.context, entry);
  if (!trace_record.picture.empty()) entry["picture"] = base64(trace_record.picture);
  if (trace_record.mark)
    entry["mark"] = {trace_record.mark->x, trace_record.mark->y, trace_record.mark->width,
                     trace_record.mark->height};
  return entry;
}

void Tracer::finish(Result& result) const {
  try {
    append_to_file(path_, serialize(entry_for(result)) + "\n", trace_opening);
  } catch (const Error& error) {
    result.notes.push_back(formatted("this is not in the trace: {}", error.what()));
  }
}

}  // namespace

std::optional<TraceSetting> trace_setting(const Context& context) {
  if (const std::string path = variable(context.environment, "DESKHAND_TRACE"); !path.empty())
    return TraceSetting{absolute_path(context, path),
                        is_switched_on(context.environment, "DESKHAND_TRACE_PICTURES")};
  const std::string content = read_file(setting_path(context), std::size_t{1} << 16U).value_or("");
  std::optional<RecordReader> reader = RecordReader::open(content, tracing_format, 1);
  if (!reader || reader->next() != "trace") return std::nullopt;
  return TraceSetting{reader->text(), reader->number() != 0};
}

void keep_trace_setting(const Context& context, const std::optional<TraceSetting>& setting) {
  if (!setting) {
    remove_file(setting_path(context));
    return;
  }
  RecordWriter writer(tracing_format, 1);
  writer.begin("trace").text(setting->path).number(setting->with_pictures ? 1 : 0);
  replace_file(setting_path(context), std::move(writer).finish(), Durability::SurvivesKill);
}

void require_trace_file(const std::string& path) {
  require_savable(path, Existing::Overwrite);
  if (!append_to_file(path, "", trace_opening))
    throw Error(Code::BadArgument, formatted("{} exists, and is not a trace", quote(path)),
                "trace to another file");
}

std::vector<std::string> withheld_parameters(const Call& call, std::optional<Privacy> privacy,
                                             bool has_failed) {
  std::vector<std::string> names;
  for (const Parameter& parameter : call.command->parameters) {
    if (call.arguments.has(parameter.name) &&
        !may_record(parameter, call.arguments, privacy, has_failed))
      names.emplace_back(parameter.name);
  }
  return names;
}

std::unique_ptr<CallObserver> trace_call(const Call& call, Invocation& invocation) {
  if (!call.command->traced) return nullptr;
  const std::optional<TraceSetting> setting = trace_setting(invocation.session.context);
  if (!setting) return nullptr;
  try {
    require_trace_file(setting->path);
  } catch (const Error& error) {
    throw Error(error.code,
                formatted("the trace cannot be written, so nothing was done: {}", error.what()),
                "change DESKHAND_TRACE, or run `trace stop`");
  }
  return std::make_unique<Tracer>(call, invocation.session, *setting);
}

}  // namespace deskhand
