// Tests the environment of a launched program, and launching by Start menu name, document and URI.
// The application is a stand-in of ours, and the shell that opens it is the system's.
#include <deskhand.h>

#include "base/format.hpp"
#include "end_to_end/windows/with_stand_ins.hpp"
#include "os/windows/com.hpp"

// After windows.h.
#include <shlobj.h>

namespace deskhand::test {
namespace {

class Launching : public WithStandIns {
 protected:
  std::string log_path() const { return native(scratch / "viewer.log"); }
  Words viewer_log() const { return lines_of(content_of(log_path())); }

  /// Makes `type`, which is an extension or a scheme, open with this command.
  void associate(const std::string& type, const std::string& command) {
    const std::string name = type.starts_with('.') ? "deskhand" + type : type;
    if (name != type) set_class(type, "", name);
    if (name == type) set_class(type, "URL Protocol", "");
    set_class(name + R"(\shell\open\command)", "", command);
  }
  void associate_with_viewer(const std::string& type) {
    associate(type, formatted(R"("{}" view "{}" "%1")", native(STAND_IN_PROGRAM), log_path()));
  }

  static void make_shortcut(const std::string& path, const std::string& target,
                            const std::string& arguments) {
    CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
    void* created = nullptr;
    CoCreateInstance(CLSID_ShellLink, nullptr, CLSCTX_INPROC_SERVER, IID_IShellLinkW, &created);
    const win::Com<IShellLinkW> link(static_cast<IShellLinkW*>(created));
    link->SetPath(win::full_path(target).c_str());
    link->SetArguments(win::wide(arguments).c_str());
    std::filesystem::create_directories(std::filesystem::path(win::wide(path)).parent_path());
    ASSERT_EQ(win::query<IPersistFile>(link.get())->Save(win::full_path(path).c_str(), TRUE), S_OK);
  }

  /// `name` may begin with a subfolder.
  void add_to_start_menu(const std::string& name, const std::string& target,
                         const std::string& arguments) {
    std::array<wchar_t, MAX_PATH> programs{};
    SHGetFolderPathW(nullptr, CSIDL_PROGRAMS | CSIDL_FLAG_CREATE, nullptr, 0, programs.data());
    const std::string folder = win::narrow(programs.data()) + "\\deskhand tests";
    undo.emplace_back([=] { std::filesystem::remove_all(win::wide(folder)); });
    make_shortcut(formatted("{}\\{}.lnk", folder, name), target, arguments);
  }
  void add_viewer_to_start_menu(const std::string& name, const std::string& argument) {
    add_to_start_menu(name, STAND_IN_PROGRAM, formatted(R"(view "{}" {})", log_path(), argument));
  }

  void set_users_variable(const std::string& name, const std::string& value) {
    set_registry(HKEY_CURRENT_USER, "Environment", name, value);
  }

 private:
  /// If the user has a key, Windows writes a value of HKEY_CLASSES_ROOT into the user's key.
  void set_class(const std::string& key, const std::string& name, const std::string& text) {
    const std::string users = R"(Software\Classes\)";
    const std::wstring top = win::wide(key.substr(0, key.find('\\')));
    undo.emplace_back([=] {
      RegDeleteTreeW(HKEY_CURRENT_USER, (win::wide(users) + top).c_str());
      RegDeleteTreeW(HKEY_CLASSES_ROOT, top.c_str());
    });
    set_registry(HKEY_CURRENT_USER, users + key, name, text);
    set_registry(HKEY_CLASSES_ROOT, key, name, text);
  }
};

TEST_F(Launching, AProgramGetsTheUsersVariablesThatTheClientStrippedAndNoSecret) {
  set_users_variable("TEST_OF_USER", "from the user");
  set_users_variable("TEST_OF_BOTH", "from the user");
  set_users_variable("DESKHAND_SECRET_MAIL", "hush one");
  set_users_variable("TEST_COPY_OF_MAIL", "hush one");
  set_users_variable("TEST_COPY_OF_BANK", "hush two");
  associate_with_viewer(".dhtest");
  write_file(scratch / "report.dhtest", "");
  environment = {{"DESKHAND_STATE", environment["DESKHAND_STATE"]},
                 {"SYSTEMROOT", environment["SYSTEMROOT"]},
                 {"TEST_OF_BOTH", "from the caller"},
                 {"DESKHAND_SECRET_BANK", "hush two"},
                 {"ELECTRON_RUN_AS_NODE", "1"}};
  for (const Words& command :
       {Words{STAND_IN_PROGRAM, "view", log_path()}, Words{scratch / "report.dhtest"}}) {
    write_file(log_path(), "");
    launch(command);
    EXPECT_THAT(viewer_log(), testing::IsSupersetOf(
                                  {"TEST_OF_USER=from the user", "TEST_OF_BOTH=from the caller"}));
    EXPECT_THAT(viewer_log(), Contains(StartsWith("WINDIR=")));
    EXPECT_THAT(content_of(log_path()),
                testing::AllOf(Not(HasSubstr("hush")), Not(HasSubstr("ELECTRON_RUN"))));
  }
}

using WineLaunching = Launching;

/// This test replaces the machine's PATH for a moment, so it runs only in a Wine prefix.
TEST_F(WineLaunching, AProgramIsFoundOnTheUsersPathIfTheClientGivesNone) {
  install_as("viewer.exe");
  set_registry(HKEY_LOCAL_MACHINE,
               R"(System\CurrentControlSet\Control\Session Manager\Environment)", "PATH",
               environment["PATH"]);
  environment.erase("PATH");
  EXPECT_EQ(launch({"viewer", "view", log_path()})["process"], "viewer.exe");
}

TEST_F(Launching, TheLibraryOpensADocumentWithoutAVariableThatItsHostUnset) {
  set_users_variable("TEST_UNSET", "from the user");
  set_users_variable("TEST_KEPT", "from the user");
  associate_with_viewer(".dhtest");
  write_file(scratch / "report.dhtest", "");
  const Json options{
      {"environment", {{"DESKHAND_STATE", scratch / "state"}, {"Test_Unset", nullptr}}}};
  deskhand_session* session = deskhand_open(options.dump().c_str(), nullptr);
  char* reply = nullptr;
  const Json parameters{{"program", scratch / "report.dhtest"}};
  ASSERT_EQ(deskhand_call(session, "launch", parameters.dump().c_str(), &reply), 0) << reply;
  note_launched(Json::parse(reply)["pid"]);
  deskhand_free(reply);
  deskhand_close(session);
  EXPECT_THAT(viewer_log(), Contains("TEST_KEPT=from the user"));
  EXPECT_THAT(viewer_log(), Not(Contains(StartsWith("TEST_UNSET"))));
}

TEST_F(Launching, AStartMenuNameIsListedAndLaunched) {
  add_viewer_to_start_menu("Spaß Viewer", "own");
  EXPECT_THAT(text({"apps", "--installed"}), HasSubstr("\"Spaß Viewer\"\n"));
  const Json window = launch({"SPASS viewer", "two words"});
  EXPECT_EQ(window["process"], "stand_in.exe");
  EXPECT_THAT(viewer_log(), testing::IsSupersetOf({"argument own", "argument two words"}));
  EXPECT_EQ(json({"launch", "Spaß Viewer", "--attach"})["window"]["ref"], window["ref"]);
  const Json part = failure({"launch", "Spaß View"});
  EXPECT_EQ(outcome_of(part), "not_found");
  EXPECT_THAT(each(part["candidates"], "name"), ElementsAre("Spaß Viewer"));
}

TEST_F(Launching, ANameOfTwoApplicationsIsAmbiguousAndTheirIdsAreNot) {
  add_viewer_to_start_menu(R"(a\Twin Viewer)", "first");
  add_viewer_to_start_menu(R"(b\Twin Viewer)", "second");
  const Json refusal = failure({"launch", "Twin Viewer"});
  ASSERT_EQ(outcome_of(refusal), "ambiguous");
  EXPECT_THAT(viewer_log(), IsEmpty());
  Words titles;
  for (const std::string& id : each(refusal["candidates"], "id"))
    titles.push_back(launch({id})["title"]);
  EXPECT_THAT(titles, testing::UnorderedElementsAre("first - Viewer", "second - Viewer"));
}

TEST_F(Launching, ADocumentAUriAndAShortcutOpenInTheirApplication) {
  associate_with_viewer(".dhtest");
  associate_with_viewer("dh-test");
  const std::string document = native(scratch / "a & b é.dhtest");
  write_file(document, "");
  // A program with nearly the same name must not run in the document's place.
  write_file(document + ".exe", content_of(FIXTURE_PROGRAM));
  EXPECT_EQ(launch({document})["title"], "a & b é.dhtest - Viewer");
  EXPECT_EQ(launch({"dh-test:open?a=1&b=2"})["process"], "stand_in.exe");
  make_shortcut(scratch / "link.lnk", STAND_IN_PROGRAM,
                formatted(R"(view "{}" linked)", log_path()));
  EXPECT_EQ(launch({scratch / "link.lnk"})["title"], "linked - Viewer");
  EXPECT_THAT(viewer_log(), Contains(testing::EndsWith("\\a & b é.dhtest")));
  EXPECT_THAT(viewer_log(), Contains("argument dh-test:open?a=1&b=2"));

  write_file(scratch / "x.dhunknown", "");
  EXPECT_EQ(error_code({"launch", scratch / "x.dhunknown"}), "not_found");
  EXPECT_EQ(error_code({"launch", "dh-unknown:x"}), "not_found");
  EXPECT_EQ(error_code({"launch", document, "more"}), "bad_argument");
  EXPECT_EQ(error_code({"launch", R"(dh-test:x" "--option)"}), "bad_argument");
}

TEST_F(Launching, NoFormRunsAScript) {
  const std::string cmd = environment["SYSTEMROOT"] + R"(\system32\cmd.exe)";
  const std::string mark = formatted(R"(echo ran>"{}")", native(scratch / "ran"));
  const std::string batch = native(scratch / "x.bat");
  for (const char* name : {"x.bat", "x.vbs", "x.ps1", "x.dhscript"})
    write_file(scratch / name, mark);
  associate(".dhscript", formatted(R"("{}" /c {} "%1")", cmd, mark));
  associate("dh-script", formatted(R"("{}" /c {} "%1")", cmd, mark));
  add_to_start_menu("Test Batch", batch, "");
  add_to_start_menu("Test Prompt", cmd, "");
  make_shortcut(scratch / "batch.lnk", batch, "");
  make_shortcut(scratch / "cmd.lnk", cmd, "/c " + mark);
  for (const Words& command :
       {Words{batch}, Words{batch + "."}, Words{scratch / "x.vbs"}, Words{scratch / "x.ps1"},
        Words{scratch / "x.dhscript"}, Words{"dh-script:x"}, Words{"file:///" + batch},
        Words{"shell:startup"}, Words{"Test Batch"}, Words{"Test Prompt", "/c", batch},
        Words{scratch / "batch.lnk"}, Words{scratch / "cmd.lnk"}})
    EXPECT_EQ(error_code(Words{"launch", "--"} + command), "bad_argument") << command.front();
  EXPECT_EQ(error_code({"launch", "batfile:" + batch}), "not_found");
  EXPECT_EQ(content_of(scratch / "ran"), "");
}

TEST_F(Launching, TheAllowlistCoversEveryForm) {
  associate_with_viewer(".dhtest");
  associate_with_viewer("dh-test");
  write_file(scratch / "report.dhtest", "");
  add_viewer_to_start_menu("Guarded Viewer", "menu");
  make_shortcut(scratch / "link.lnk", STAND_IN_PROGRAM, formatted(R"(view "{}")", log_path()));
  const Words names{"Guarded Viewer", scratch / "report.dhtest", "dh-test:x"};
  environment["DESKHAND_ALLOWED_APPS"] = "another";
  for (const std::string& name : names + Words{scratch.folder(), STAND_IN_PROGRAM})
    EXPECT_EQ(error_code({"launch", name}), "policy_denied") << name;
  EXPECT_EQ(text({"apps", "--installed"}), "no applications\n");

  environment["DESKHAND_ALLOWED_APPS"] = "stand_in";
  EXPECT_EQ(error_code({"launch", scratch / "link.lnk"}), "policy_denied");
  EXPECT_EQ(error_code({"launch", "Guarded Viewer", "--env", "A=b"}), "policy_denied");
  EXPECT_THAT(viewer_log(), IsEmpty());
  for (const std::string& name : names) EXPECT_EQ(launch({name})["process"], "stand_in.exe");
}

TEST_F(Launching, AHiddenWindowStationHasNoDesktop) {
  HWINSTA own = GetProcessWindowStation();
  HWINSTA hidden = CreateWindowStationW(L"DeskhandHidden", 0, WINSTA_ALL_ACCESS, nullptr);
  ASSERT_NE(hidden, nullptr);
  SetProcessWindowStation(hidden);
  HDESK desktop = CreateDesktopW(L"Default", nullptr, nullptr, 0, GENERIC_ALL, nullptr);
  SetProcessWindowStation(own);
  ASSERT_NE(desktop, nullptr);

  std::wstring place = LR"(DeskhandHidden\Default)";
  std::wstring line = win::wide(formatted(R"(cmd /s /c ""{}" --json windows >"{}"")",
                                          native(DESKHAND_PROGRAM), native(scratch / "reply")));
  STARTUPINFOW startup{.cb = sizeof startup, .lpDesktop = place.data()};
  PROCESS_INFORMATION started{};
  ASSERT_TRUE(CreateProcessW(nullptr, line.data(), nullptr, nullptr, FALSE, CREATE_NO_WINDOW,
                             nullptr, nullptr, &startup, &started));
  const win::KernelHandle process(started.hProcess);
  const win::KernelHandle thread(started.hThread);
  WaitForSingleObject(process.get(), INFINITE);
  CloseDesktop(desktop);
  CloseWindowStation(hidden);
  const Json reply = Json::parse(content_of(scratch / "reply"));
  EXPECT_EQ(reply.value("code", ""), "no_desktop") << reply;
  EXPECT_THAT(reply.value("hint", ""), HasSubstr("schtasks"));
}

}  // namespace
}  // namespace deskhand::test
