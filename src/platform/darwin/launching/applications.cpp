#include "platform/darwin/launching/applications.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/darwin/frameworks/carbon.hpp"
#include "os/darwin/responsibility.hpp"
#include "os/darwin/value.hpp"
#include "os/files.hpp"
#include "os/handle.hpp"

namespace deskhand::mac {
namespace {

constexpr std::string_view bundle_ending = ".app";

std::vector<std::string> paths_in(const std::string& folder) {
  if (kind_of_file(folder) != FileKind::Folder || access(folder.c_str(), R_OK) != 0) return {};
  std::vector<std::string> paths = file_names(folder);
  for (std::string& path : paths) path = formatted("{}/{}", folder, path);
  return paths;
}

std::optional<App> app_at(const std::string& location) {
  const Value bundle = Value::adopt(CFBundleCreate(nullptr, Value::of_path(location).get()));
  const std::optional<std::string> program =
      Value::adopt(bundle ? CFBundleCopyExecutableURL(bundle.get()) : nullptr).path();
  // A process reports its path without links, and Safari's bundle is a link.
  const Handle<char, std::free> real(program ? realpath(program->c_str(), nullptr) : nullptr);
  if (!real) return std::nullopt;
  return App{name_of_bundle(location),
             Value::share(CFBundleGetIdentifier(bundle.get())).text().value_or(""),
             repair_utf8(real.get()), location};
}

}  // namespace

std::string name_of_bundle(const std::string& bundle) {
  std::string name = bundle.substr(bundle.rfind('/') + 1);
  if (name.ends_with(bundle_ending)) name.resize(name.size() - bundle_ending.size());
  return repair_utf8(name);
}

std::vector<App> installed_bundles(const Environment& environment) {
  std::vector<App> apps;
  const auto add = [&](const std::string& path) {
    if (std::optional<App> app = path.ends_with(bundle_ending) ? app_at(path) : std::nullopt)
      apps.push_back(*std::move(app));
  };
  add("/System/Library/CoreServices/Finder.app");
  for (const std::string& folder :
       std::vector<std::string>{"/Applications", "/System/Applications",
                                variable(environment, "HOME") + "/Applications"}) {
    for (const std::string& path : paths_in(folder)) {
      add(path);
      if (!path.ends_with(bundle_ending)) std::ranges::for_each(paths_in(path), add);
    }
  }
  std::ranges::stable_sort(apps, {}, [](const App& app) { return fold_case(app.name); });
  return apps;
}

Opening default_opening(Opening::Kind kind, const std::string& target) {
  const std::string shown = quote(elide_middle(target, 200));
  const bool is_document = kind == Opening::Kind::Document;
  const std::string location = target.substr(0, target.find_last_not_of('/') + 1);
  if (const std::optional<App> app =
          is_document && location.ends_with(bundle_ending) ? app_at(location) : std::nullopt)
    return {Opening::Kind::Shortcut, location, *app};
  const Value url =
      is_document
          ? Value::of_path(target)
          : Value::adopt(CFURLCreateWithString(nullptr, Value::of_text(target).get(), nullptr));
  if (!url)
    throw Error(Code::BadArgument, shown + " is not a valid URI",
                "write spaces and other special characters as %XX");
  const std::optional<std::string> bundle =
      Value::adopt(LSCopyDefaultApplicationURLForURL(url.get(), kLSRolesAll, nullptr)).path();
  const std::optional<App> app = bundle ? app_at(*bundle) : std::nullopt;
  if (!app)
    throw Error(Code::NotFound, "no application opens " + shown,
                "launch a program, with it as an argument");
  // A terminal runs the file that it is asked to open.
  if (app->id == "com.apple.Terminal" || app->id == "com.googlecode.iterm2") {
    throw Error(Code::BadArgument, shown + " is opened by a terminal, which could run it as code",
                "if you mean that, launch the terminal with it as an argument");
  }
  return {kind, target, *app};
}

bool is_built_on_chromium(const std::string& program) {
  const std::string bundle = bundle_around(program);
  return !bundle.empty() &&
         std::ranges::any_of(
             paths_in(bundle + "/Contents/Frameworks"), [](const std::string& framework) {
               return framework.ends_with(" Framework.framework") &&
                      kind_of_file(framework + "/Resources/resources.pak") == FileKind::File;
             });
}

}  // namespace deskhand::mac
