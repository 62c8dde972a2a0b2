#include "compat/tinydesktop/members.hpp"

#include <algorithm>
#include <random>

#include "base/format.hpp"
#include "base/text.hpp"
#include "compat/tinydesktop/call.hpp"
#include "engine/policy/user_files.hpp"
#include "features/trace/writer.hpp"

namespace deskhand {
namespace {

const std::vector<Member>& all_members() {
  static const std::vector<Member> members = [] {
    std::vector<Member> all = observation_members();
    for (const auto& more : {action_members(), shell_members()})
      all.insert(all.end(), more.begin(), more.end());
    return all;
  }();
  return members;
}

bool has_type(const Json& value, char mark) {
  switch (mark) {
    case '#': return value.is_number_unsigned();
    case '~': return value.is_number();
    case '?': return value.is_boolean();
    case '[': return value.is_array();
    case '{': return value.is_object();
    default: return value.is_string();
  }
}

Json decoded(const Member& member, const Json& body) {
  Json request = Json::object();
  if (member.fields.empty()) return request;
  if (!body.is_array() || body.size() != 1 || !body.front().is_object())
    throw Undecodable("the body is not an array of one request");
  for (const std::string_view field : split(member.fields, ' ')) {
    std::string name(field);
    std::erase_if(name, [](char letter) {
      return std::string_view("!#~?[{").find(letter) != std::string_view::npos;
    });
    const Json value = body.front().value(name, Json());
    if (value.is_null() && field.starts_with('!'))
      throw Undecodable(formatted("missing field {}", name));
    if (value.is_null()) continue;
    if (!has_type(value, field.back()))
      throw Undecodable(formatted("{} is of the wrong type", name));
    request[name] = value;
  }
  return request;
}

std::string_view contract_code_of(Code code) {
  switch (code) {
    case Code::BadArgument:
    case Code::TooLarge: return "INVALID_ARGS";
    case Code::MissingRef:
    case Code::StaleRef: return "STALE_REF";
    case Code::NotFound: return "ELEMENT_NOT_FOUND";
    case Code::Ambiguous: return "AMBIGUOUS_TARGET";
    case Code::NoWindow: return "WINDOW_NOT_FOUND";
    case Code::NoDesktop:
    case Code::AccessDenied: return "PERM_DENIED";
    case Code::NotInvokable: return "ACTION_NOT_SUPPORTED";
    case Code::Unresponsive: return "APP_UNRESPONSIVE";
    case Code::Timeout: return "TIMEOUT";
    case Code::PolicyDenied: return "POLICY_DENIED";
    case Code::Unsupported: return "PLATFORM_NOT_SUPPORTED";
    case Code::Internal: return "INTERNAL";
    default: return "ACTION_FAILED";
  }
}

Json contract_error(const MemberCall& call, const Error& error) {
  const auto* coded = dynamic_cast<const CodedError*>(&error);
  const bool wants_headed = error.headed_may_help && error.retry_safe && !call.module.is_headed;
  std::string_view code = wants_headed ? "POLICY_DENIED" : contract_code_of(error.code);
  if (coded != nullptr) code = coded->contract_code;
  if (error.code == Code::NotFound && call.command == "launch") code = "APP_NOT_FOUND";
  if (error.code == Code::NotFound && call.command.find("notification") != std::string::npos)
    code = "NOTIFICATION_NOT_FOUND";
  Json json = {{"code", code},
               {"message", translate_message(error.what())},
               {"disposition",
                {{"delivery", error.retry_safe ? "not_delivered" : "delivery_uncertain"},
                 {"retry", error.retry_safe ? "safe" : "unsafe"}}}};
  // A remedy for a system problem is kept whole. It is meant for the owner, who can run deskhand's
  // commands.
  std::string suggestion = code == "PERM_DENIED" ? error.hint : translate_message(error.hint);
  if (wants_headed || error.hint.find("--headless") != std::string::npos) {
    json["message"] = "this needs the real pointer or keyboard, and the module is headless";
    suggestion = "set headed in its config";
  }
  if (!suggestion.empty()) json["suggestion"] = suggestion;
  const auto recover = [&](std::string_view first_step, bool needs_snapshot) {
    if (error.retry_safe)
      json["recovery"] = {{"strategy", formatted("{}_then_retry_original", first_step)},
                          {"retryable", true},
                          {"requires_fresh_snapshot", needs_snapshot}};
  };
  if (code == "STALE_REF" || code == "SNAPSHOT_NOT_FOUND") recover("refresh_snapshot", true);
  if (code == "POLICY_DENIED") recover("request_explicit_policy", false);
  if (code == "APP_UNRESPONSIVE") recover("inspect_state", true);
  if (code == "APP_UNRESPONSIVE" && error.retry_safe) json["recovery"]["retry_after_ms"] = 250;
  return json;
}

/// Sends the commands of one call to the config's trace. A trace that the owner has chosen with
/// DESKHAND_TRACE comes first.
void apply_trace_config(const DesktopModule& module, Context& context) {
  if (!variable(context.environment, "DESKHAND_TRACE").empty()) return;
  if (module.trace_path.empty()) {
    if (!module.is_trace_strict) return;
    throw Error(Code::BadArgument, "the config has trace_strict, but asks for no trace",
                "add trace_path to the config, or remove trace_strict");
  }
  try {
    require_trace_file(module.trace_path);
    context.environment["DESKHAND_TRACE"] = module.trace_path;
  } catch (const Error& error) {
    if (!module.is_trace_strict) return;
    throw Error(error.code,
                formatted("the trace cannot be written, so nothing was done: {}", error.what()),
                "change trace_path in the config");
  }
}

}  // namespace

void configure_module(DesktopModule& module, const Json& config, const Context& context) {
  const auto setting = [&](const char* key, const Json& otherwise) {
    const Json value = config.value(key, Json());
    if (!value.is_null() && value.type() != otherwise.type())
      throw Error(Code::BadArgument, formatted("the config's {} is of the wrong type", key));
    return value.is_null() ? otherwise : value;
  };
  module.is_headed = setting("headed", false).get<bool>();
  module.is_trace_strict = setting("trace_strict", false).get<bool>();
  if (!config.value("session_id", Json()).is_null())
    module.session_id = setting("session_id", "").get<std::string>();
  const bool wants_trace = setting("trace", false).get<bool>();
  if (const auto path = setting("trace_path", "").get<std::string>(); !path.empty()) {
    module.trace_path = callers_path(context, path);
  } else if (wants_trace) {
    module.trace_path = scratch_path(context, "traces", ".jsonl");
  }
}

std::string Snapshots::new_id() {
  std::random_device source;
  return formatted("s{:08x}{:04x}", source(), source() & 0xFFFFU);
}

void Snapshots::add(std::string id, std::vector<ShownControl> refs) {
  constexpr std::size_t max_kept = 512;
  const std::scoped_lock lock(mutex_);
  kept_.emplace_back(std::move(id), std::move(refs));
  if (kept_.size() > max_kept) kept_.pop_front();
}

std::optional<std::vector<ShownControl>> Snapshots::refs_of(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [known, refs] : kept_) {
    if (known == id) return refs;
  }
  return std::nullopt;
}

std::optional<std::pair<std::string, std::size_t>> Snapshots::latest() {
  const std::scoped_lock lock(mutex_);
  return kept_.empty() ? std::nullopt
                       : std::optional(std::pair(kept_.back().first, kept_.back().second.size()));
}

std::vector<std::string> member_names() {
  std::vector<std::string> names(all_members().size());
  std::ranges::transform(all_members(), names.begin(), &Member::name);
  return names;
}

Json call_member(DesktopModule& module, Invocation& invocation, const std::string& member,
                 const Json& body) {
  const Member& found = *std::ranges::find(all_members(), member, &Member::name);
  const MemberCall call{module, invocation, invocation.session, slug_of(member),
                        decoded(found, body)};
  Json envelope = {{"version", "2.3"}, {"ok", true}, {"command", call.command}};
  try {
    apply_trace_config(module, invocation.session.context);
    Json data = found.handler(call);
    envelope["data"] = std::move(data);
  } catch (const Error& error) {
    envelope["ok"] = false;
    envelope["error"] = contract_error(call, error);
  }
  return envelope;
}

}  // namespace deskhand
