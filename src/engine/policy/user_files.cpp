#include "engine/policy/user_files.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/policy.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

Error exists_already(const std::string& path) {
  return {Code::BadArgument, formatted("{} exists already", quote(path)),
          "choose another name, or add --overwrite (in JSON, \"overwrite\": true)"};
}

std::string random_tag() { return formatted("{:04x}", std::random_device()() & 0xFFFFU); }

}  // namespace

std::string callers_path(const Context& context, const std::string& path) {
  if (path.empty() || path.find('\0') != std::string::npos)
    throw Error(Code::BadArgument, "a path is empty, or has a NUL in it");
  if (context.is_client && !is_absolute_and_local(path)) {
    throw Error(Code::BadArgument,
                formatted("{} is not an absolute path on this machine's own disks",
                          quote(elide_middle(path, 200))),
                "give the whole path: the server does not share your folder");
  }
  return absolute_path(context, path);
}

std::string path_to_write(const Context& context, const std::string& path) {
  const Policy policy = policy_of(context.environment);
  policy.require_writable("writing a file");
  const std::string name = lower_case(path);
  const auto has_ending = [&](std::string_view ending) { return name.ends_with(ending); };
  if (policy.allowlist &&
      std::ranges::none_of(std::array{".png", ".jpg", ".jpeg", ".log"}, has_ending)) {
    throw Error(Code::PolicyDenied, "under an allowlist, deskhand writes only pictures and logs",
                "end the name in .png, .jpg or .log");
  }
  return callers_path(context, path);
}

std::string path_in(const std::string& folder, std::string_view name) {
  const std::size_t last = folder.find_last_of("/\\");
  if (last + 1 == folder.size()) return folder + std::string(name);
  return formatted("{}{}{}", folder,
                   last == std::string::npos || folder.starts_with('/') ? '/' : folder[last], name);
}

void require_savable(const std::string& path, Existing existing) {
  const FileKind kind = kind_of_file(path);
  if (kind == FileKind::File && existing == Existing::Keep) throw exists_already(path);
  if (kind == FileKind::Folder || kind == FileKind::Other) {
    throw Error(Code::BadArgument, formatted("{} is a folder or a device", quote(path)),
                "give the path of a file");
  }
  const std::string folder = path.substr(0, path.find_last_of("/\\") + 1);
  if (kind_of_file(folder) != FileKind::Folder)
    throw Error(Code::BadArgument, formatted("there is no folder {}", quote(folder)),
                "make it first");
}

void save_file(const std::string& path, std::string_view content, Existing existing) {
  require_savable(path, existing);
  if (create_file(path, content)) return;
  if (existing == Existing::Keep) throw exists_already(path);
  std::string draft;
  do {
    draft = formatted("{}.{}", path, random_tag());
  } while (!create_file(draft, content));
  try {
    rename_file(draft, path);
  } catch (const Error&) {
    remove_file(draft);
    throw;
  }
}

std::string scratch_path(const Context& context, std::string_view part, std::string_view ending) {
  constexpr std::size_t max_kept = 50;
  const std::string folder = state_folder(context, part);
  std::vector<std::string> names = file_names(folder);
  std::ranges::sort(names, std::greater{});
  for (std::size_t old = max_kept - 1; old < names.size(); ++old)
    remove_file(path_in(folder, names[old]));
  return path_in(folder, formatted("{}-{}{}", wall_time(), random_tag(), ending));
}

void make_folders_for(const std::string& path) {
  for (std::size_t end = path.find_first_of("/\\"); end != std::string::npos;
       end = path.find_first_of("/\\", end + 1)) {
    if (kind_of_file(path.substr(0, end + 1)) == FileKind::Missing)
      make_folder(path.substr(0, end));
  }
}

}  // namespace deskhand
