// Reads and operates standard controls by message, within one process.
#include <string>
#include <vector>

#include "model/trait.hpp"
#include "platform/windows/accessibility/merge.hpp"
#include "platform/windows/accessibility/win32/actions.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/win32/witnesses.hpp"
#include "platform/windows/accessibility/winforms.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

class StandardControls : public testing::Test {
 protected:
  void SetUp() override { InitCommonControls(); }
  void TearDown() override { DestroyWindow(window); }

  HWND add(const std::wstring& kind, const std::string& text, DWORD style = 0) const {
    return CreateWindowExW(0, kind.c_str(), win::wide(text).c_str(), WS_CHILD | WS_VISIBLE | style,
                           0, 0, 200, 100, window, nullptr, nullptr, nullptr);
  }

  /// Derives a class from a standard class, and names it as WinForms does.
  static std::wstring winforms_class(const std::wstring& standard) {
    std::wstring name = L"WindowsForms10." + standard + L".app.0";
    WNDCLASSW type{};
    GetClassInfoW(nullptr, standard.c_str(), &type);
    type.lpszClassName = name.c_str();
    RegisterClassW(&type);
    return name;
  }

  win::RawNode read(HWND control, const ReadRequest& request = {}) const {
    return win::read_by_message({control, deadline}, std::nullopt, request);
  }

  /// Returns what the merge makes of a node that UI Automation found for the control.
  Node merged(HWND control, Role role, Action action) const {
    win::RawNode raw{{.native_id = {win::key_of(control), "uia"},
                      .role = role,
                      .id = "own",
                      .actions = {action}},
                     control};
    win::merge_standard_controls(raw, {}, deadline);
    return raw.node;
  }

  void perform(const Node& node, Operation operation) const {
    win::perform_by_message({.window_handle = win::id_of(window)}, node, operation, {}, deadline);
  }

  /// Removes the posted WM_COMMAND messages, and returns their notification codes.
  std::vector<int> notifications() const {
    std::vector<int> codes;
    for (MSG message{}; PeekMessageW(&message, window, WM_COMMAND, WM_COMMAND, PM_REMOVE) != FALSE;)
      codes.push_back(HIWORD(message.wParam));
    return codes;
  }

  HWND window = CreateWindowExW(0, L"Static", L"Form", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0, 300,
                                200, nullptr, nullptr, nullptr, nullptr);
  Deadline deadline{Duration{60'000}};
};

TEST_F(StandardControls, ABoxWithThreeStatesGoesThroughAllOfThemAndNotifiesEachTime) {
  HWND box = add(L"Button", "All", BS_AUTO3STATE);
  for (const States states : {States{State::Checked}, States{State::Mixed}, States{}}) {
    perform(read(box).node, Operation::Toggle);
    EXPECT_EQ(names_of(read(box).node.states), names_of(states));
    EXPECT_THAT(notifications(), ElementsAre(BN_CLICKED));
  }
}

TEST_F(StandardControls, AWinFormsCheckBoxIsClickedByMessageAndNotByItsPattern) {
  HWND box = add(winforms_class(L"BUTTON"), "Wrap", BS_OWNERDRAW);
  const Node node = merged(box, Role::CheckBox, Action::Toggle);
  EXPECT_EQ(node.role, Role::CheckBox);
  EXPECT_EQ(node.native_id.route, "");
  perform(node, Operation::Toggle);
  MSG message{};
  EXPECT_TRUE(PeekMessageW(&message, box, BM_CLICK, BM_CLICK, PM_REMOVE));
}

TEST_F(StandardControls, AClassicEditIsFilledByMessageAndAWinFormsEditByItsPattern) {
  const Node classic = merged(add(L"Edit", "a\r\nb", ES_MULTILINE), Role::Edit, Action::Fill);
  EXPECT_EQ(classic.native_id.route, "");
  EXPECT_EQ(classic.id, "own");
  EXPECT_EQ(classic.value, "a\nb");
  EXPECT_FALSE(classic.traits.has(Trait::CommitsOnFocusLoss));
  HWND bound = add(winforms_class(L"EDIT"), "");
  EXPECT_EQ(merged(bound, Role::Edit, Action::Fill).native_id.route, "uia");
  win::RawNode field = read(bound);
  win::mark_bound_controls(field);
  EXPECT_TRUE(field.node.traits.has(Trait::CommitsOnFocusLoss));
}

TEST_F(StandardControls, AnEditableWinFormsBoxHearsThatChoosingAnOptionChangedItsText) {
  HWND box = add(winforms_class(L"COMBOBOX"), "", CBS_DROPDOWN);
  SendMessageW(box, CB_ADDSTRING, 0, win::as_parameter(L"Oslo"));
  perform(read(box, {.reach = Reach::ClosedMenus}).children.at(0).node, Operation::Select);
  EXPECT_THAT(notifications(), ElementsAre(CBN_SELENDOK, CBN_EDITCHANGE, CBN_SELCHANGE));
}

TEST_F(StandardControls, LongLabelsAndCellsAreReadWhole) {
  const std::string text = std::string(9000, 'x') + " end";
  EXPECT_EQ(read(add(L"Static", text)).node.name, text);
  HWND list = add(WC_LISTVIEWW, "", LVS_LIST);
  std::wstring units = win::wide(text);
  const LVITEMW row{.mask = LVIF_TEXT, .pszText = units.data()};
  SendMessageW(list, LVM_INSERTITEMW, 0, win::as_parameter(&row));
  EXPECT_EQ(read(list, {.reach = Reach::ScrolledAway}).children.at(0).node.name, text);
}

TEST_F(StandardControls, ALongTreeIsCountedAsUnreadUnlessItIsAskedForWhole) {
  HWND tree = add(WC_TREEVIEWW, "");
  std::wstring name = L"Leaf";
  TVINSERTSTRUCTW item{};
  item.item.mask = TVIF_TEXT;
  item.item.pszText = name.data();
  for (int count = 0; count < 1100; ++count)
    SendMessageW(tree, TVM_INSERTITEMW, 0, win::as_parameter(&item));
  const win::RawNode part = read(tree, {.reach = Reach::ScrolledAway});
  EXPECT_GT(part.node.unread, 1000U);
  const win::RawNode whole = read(tree, {.reach = Reach::ScrolledAway, .whole_containers = true});
  EXPECT_EQ(whole.children.size(), 1100U);
  EXPECT_EQ(whole.node.unread, 0U);
}

TEST_F(StandardControls, TheLastCheckNoticesThatAnotherRecordHasTakenARowATabOrALabel) {
  HWND list = add(L"ListBox", "");
  HWND label = add(L"Static", "Alice");
  SendMessageW(list, LB_ADDSTRING, 0, win::as_parameter(L"Alice"));
  HWND tabs = add(WC_TABCONTROLW, "");
  const auto insert_first_tab = [&](std::wstring name) {
    const TCITEMW tab{.mask = TCIF_TEXT, .pszText = name.data()};
    SendMessageW(tabs, TCM_INSERTITEMW, 0, win::as_parameter(&tab));
  };
  insert_first_tab(L"Alice");
  win::MessageTexts texts;
  win::collect_message_texts(read(window), texts);
  const auto holds_still = [&](const std::string& key) {
    try {
      win::check_by_message(std::vector{NativeId{key, {}}}, texts, deadline);
      return true;
    } catch (const Error& error) {
      EXPECT_EQ(error.code, Code::StaleRef);
      return false;
    }
  };
  EXPECT_TRUE(holds_still(win::item_key(list, 0)));
  EXPECT_TRUE(holds_still(win::key_of(label)));
  EXPECT_TRUE(holds_still(win::item_key(tabs, 0)));
  insert_first_tab(L"Carol");
  SendMessageW(list, LB_INSERTSTRING, 0, win::as_parameter(L"Carol"));
  SetWindowTextW(label, L"Carol");
  EXPECT_FALSE(holds_still(win::item_key(list, 0)));
  EXPECT_FALSE(holds_still(win::key_of(label)));
  EXPECT_FALSE(holds_still(win::item_key(tabs, 0)));
}

}  // namespace
}  // namespace deskhand::test
