#include "engine/desktop/launch_target.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/desktop/program_identity.hpp"
#include "engine/policy/launch_rules.hpp"
#include "model/candidates.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_app_candidates = 20;

template <typename Test>
std::vector<App> apps_where(const std::vector<App>& apps, Test test) {
  std::vector<App> found;
  std::ranges::copy_if(apps, std::back_inserter(found), test);
  return found;
}

Error with_first_candidates(Error error, std::vector<App> apps) {
  if (apps.size() > max_app_candidates) {
    apps.resize(max_app_candidates);
    error.hint += "; `apps --installed` lists more";
  }
  return with_candidates(std::move(error), std::move(apps));
}

/// Only a whole name counts, because a part such as "Word" would also fit "WordPad".
std::optional<Opening> app_named(const std::vector<App>& apps, const std::string& name) {
  // The id of a desktop entry is usually written without its ending.
  std::vector<App> found = apps_where(apps, [&](const App& app) {
    return lower_case(app.id) == lower_case(name) || app.id == name + ".desktop";
  });
  if (found.empty())
    found =
        apps_where(apps, [&](const App& app) { return fold_case(app.name) == fold_case(name); });
  if (found.empty()) return std::nullopt;
  if (found.size() == 1) return Opening{Opening::Kind::App, found.front().location, found.front()};
  throw with_first_candidates(
      Error(Code::Ambiguous, formatted("{} applications are named {}", found.size(), quote(name)),
            "give the id of the application that you mean"),
      found);
}

/// Returns whether deskhand may look at this path. Even a look at a network path sends the user's
/// credentials to its server, so a caller that is restricted in any way may give only local paths.
bool may_look_at(const Session& session, const std::string& path) {
  if (path.find('\0') != std::string::npos) return false;
  if (session.context.is_client) return is_absolute_and_local(path);
  return !session.policy.allowlist || is_absolute_and_local(absolute_path(session.context, path));
}

std::optional<Opening> document_named(Session& session, const std::string& name) {
  if (!may_look_at(session, name)) return std::nullopt;
  const std::string path = absolute_path(session.context, name);
  const FileKind kind = kind_of_file(path);
  if (kind != FileKind::File && kind != FileKind::Folder) return std::nullopt;
  return session.platform().processes().opening_of(Opening::Kind::Document, path, session.deadline);
}

std::optional<Opening> opening_named(Session& session, const LaunchRequest& request) {
  const std::string& name = request.program;
  Processes& processes = session.platform().processes();
  const bool is_path = !is_uri(name) && name.find_first_of("/\\") != std::string::npos;
  const bool is_out_of_reach = is_path && session.policy.allowlist && !may_look_at(session, name);
  if (!is_out_of_reach && processes.is_program(name)) return std::nullopt;
  if (is_uri(name)) return processes.opening_of(Opening::Kind::Uri, name, session.deadline);
  if (is_out_of_reach) return std::nullopt;
  if (auto document = is_path ? document_named(session, name) : std::nullopt) return document;
  const std::vector<App> apps = processes.installed_apps(session.deadline);
  if (auto app = app_named(apps, name)) return app;
  if (auto document = is_path ? std::nullopt : document_named(session, name)) return document;

  require_launchable(session.policy, request);
  // The program may be on the PATH that the caller gives it.
  if (request.variables.contains("PATH")) return std::nullopt;
  const std::vector<App> near_misses =
      apps_where(apps, [&](const App& app) { return contains_ignoring_case(app.name, name); });
  const std::string message =
      formatted("there is no program, application or document {}", quote(elide_middle(name, 200)));
  if (!near_misses.empty()) {
    throw with_first_candidates(
        Error(Code::NotFound, message, "give an application's whole name, or its id"), near_misses);
  }
  throw Error(Code::NotFound, message,
              formatted("give a file's {}, or a name from `apps --installed`, and give each "
                        "argument separately",
                        session.context.is_client ? "absolute path on a local disk" : "full path"));
}

}  // namespace

bool is_uri(std::string_view text) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos || colon < 2) return false;
  const std::string scheme = lower_case(text.substr(0, colon));
  return letters.find(scheme.front()) != std::string_view::npos &&
         scheme.find_first_not_of(formatted("{}0123456789+.-", letters)) == std::string::npos;
}

LaunchRequest resolve_launch_target(Session& session, LaunchRequest request) {
  request.opening = opening_named(session, request);
  if (!request.opening) return request;
  if (request.opening->has_content() && !request.arguments.empty()) {
    throw Error(Code::BadArgument, "a document or a URI takes no arguments",
                "launch the program itself, with the document or the URI among its arguments");
  }
  if (request.opening->has_content() && identity_of({request.opening->app.program}).is_script) {
    throw Error(Code::BadArgument,
                formatted("{} is opened by an interpreter, which could run it as code",
                          quote(elide_middle(request.program, 200))),
                "if you mean that, launch the interpreter with it as an argument");
  }
  return request;
}

}  // namespace deskhand
