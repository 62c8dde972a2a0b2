#include "platform/windows/launching/start_menu.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "os/files.hpp"
#include "os/windows/com.hpp"
#include "os/windows/job.hpp"

// After windows.h.
#include <shlobj.h>

namespace deskhand::win {
namespace {

void free_task_memory(void* memory) { CoTaskMemFree(memory); }
using TaskText = Handle<wchar_t, free_task_memory>;

/// This is PKEY_Link_TargetParsingPath, which MinGW 10 does not define.
constexpr PROPERTYKEY link_target_key{
    {0xB9B4B3FC, 0x2B51, 0x4A42, {0xB5, 0xD8, 0x32, 0x41, 0x46, 0xAF, 0xCF, 0x25}}, 2};

struct Shortcut {
  std::string target;
  std::string arguments;
};

Shortcut read_shortcut(const std::string& path) {
  void* created = nullptr;
  CoCreateInstance(CLSID_ShellLink, nullptr, CLSCTX_INPROC_SERVER, IID_IShellLinkW, &created);
  const Com<IShellLinkW> link(static_cast<IShellLinkW*>(created));
  const Com<IPersistFile> file = query<IPersistFile>(link.get());
  if (!file || FAILED(file->Load(wide(path).c_str(), STGM_READ))) return {};
  constexpr int max_length = 2048;
  std::array<wchar_t, max_length> target{};
  std::array<wchar_t, max_length> arguments{};
  link->GetPath(target.data(), max_length, nullptr, 0);
  link->GetArguments(arguments.data(), max_length);
  return {narrow(target.data()), narrow(arguments.data())};
}

std::string name_of_item(IShellItem& item, SIGDN form) {
  TaskText name;
  item.GetDisplayName(form, out(name));
  return name ? narrow(name.get()) : "";
}

Com<IShellItem> item_at(const std::string& parsing_name) {
  void* item = nullptr;
  SHCreateItemFromParsingName(wide(parsing_name).c_str(), nullptr, IID_IShellItem, &item);
  return Com<IShellItem>(static_cast<IShellItem*>(item));
}

std::vector<Com<IShellItem>> items_in(IShellItem* parent) {
  void* bound = nullptr;
  if (parent != nullptr) parent->BindToHandler(nullptr, BHID_SFObject, IID_IShellFolder, &bound);
  const Com<IShellFolder> folder(static_cast<IShellFolder*>(bound));
  Com<IEnumIDList> listing;
  if (folder) folder->EnumObjects(nullptr, SHCONTF_FOLDERS | SHCONTF_NONFOLDERS, out(listing));
  std::vector<Com<IShellItem>> items;
  for (PITEMID_CHILD id = nullptr; listing && listing->Next(1, &id, nullptr) == S_OK;) {
    IShellItem* item = nullptr;
    if (SUCCEEDED(SHCreateShellItem(nullptr, folder.get(), id, &item))) items.emplace_back(item);
    free_task_memory(id);
  }
  return items;
}

class AppCollector {
 public:
  explicit AppCollector(Heartbeat& heartbeat) : heartbeat_(heartbeat) {}

  std::vector<App> collect() && {
    for (const KNOWNFOLDERID& id : {FOLDERID_Programs, FOLDERID_CommonPrograms}) {
      TaskText folder;
      SHGetKnownFolderPath(id, 0, nullptr, out(folder));
      if (folder) add_shortcuts(item_at(narrow(folder.get())).get(), 0);
    }
    for (const Com<IShellItem>& item : items_in(item_at(apps_folder).get())) add_listed_app(*item);
    std::ranges::stable_sort(apps_, {}, [](const App& app) { return fold_case(app.name); });
    return std::move(apps_);
  }

 private:
  static constexpr const char* apps_folder = "shell:AppsFolder";

  void add_shortcuts(IShellItem* folder, int depth) {
    constexpr int max_depth = 8;
    for (const Com<IShellItem>& item : items_in(folder)) {
      heartbeat_.deadline().throw_if_cancelled();
      const std::string path = name_of_item(*item, SIGDN_FILESYSPATH);
      if (kind_of_file(path) == FileKind::Folder) {
        if (depth < max_depth) add_shortcuts(item.get(), depth + 1);
      } else if (lower_case(path).ends_with(".lnk")) {
        add_shortcut(name_of_item(*item, SIGDN_NORMALDISPLAY), path);
      }
    }
  }

  /// `name` is in the user's language, and may therefore differ from the file's name.
  void add_shortcut(std::string name, const std::string& path) {
    constexpr std::string_view ending = ".lnk";
    if (lower_case(name).ends_with(ending)) name.resize(name.size() - ending.size());
    const Shortcut shortcut = read_shortcut(path);
    // An installer may put the same shortcut into the user's menu and into the common menu.
    if (seen_.emplace(name, lower_case(shortcut.target), shortcut.arguments).second)
      apps_.push_back({.name = name, .id = path, .program = shortcut.target, .location = path});
  }

  /// The shell's list has the Store apps, and also most shortcuts, to which it gives an app id.
  void add_listed_app(IShellItem& item) {
    App app{.name = name_of_item(item, SIGDN_NORMALDISPLAY),
            .id = name_of_item(item, SIGDN_PARENTRELATIVEPARSING)};
    if (app.name.empty() || app.id.empty()) return;
    app.location = std::string(apps_folder) + '\\' + app.id;
    TaskText target;
    if (const Com<IShellItem2> properties = query<IShellItem2>(&item))
      properties->GetString(link_target_key, out(target));
    // The target of an entry such as the Control Panel is a class id, which begins with "::".
    if (target && *target != L':') app.program = narrow(target.get());
    const auto shortcut = std::ranges::find_if(apps_, [&](const App& known) {
      return !is_store_app(app) && known.id == known.location && known.name == app.name &&
             lower_case(known.program) == lower_case(app.program);
    });
    if (shortcut == apps_.end()) {
      apps_.push_back(std::move(app));
    } else {
      shortcut->id = app.id;
    }
  }

  Heartbeat& heartbeat_;
  std::vector<App> apps_;
  std::set<std::tuple<std::string, std::string, std::string>> seen_;
};

}  // namespace

std::vector<App> start_menu_apps(Deadline deadline) {
  const auto apps = std::make_shared<std::vector<App>>();
  Job([apps](Heartbeat& heartbeat) { *apps = AppCollector(heartbeat).collect(); }).wait(deadline);
  return std::move(*apps);
}

bool is_store_app(const App& app) {
  return app.id.find('!') != std::string::npos && app.id.find_first_of("/\\") == std::string::npos;
}

std::string target_of_shortcut(const std::string& path, Deadline deadline) {
  const auto target = std::make_shared<std::string>();
  Job([target, path](Heartbeat&) { *target = read_shortcut(path).target; }).wait(deadline);
  return *target;
}

}  // namespace deskhand::win
