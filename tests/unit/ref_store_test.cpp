#include "engine/refs/ref_store.hpp"

#include "base/format.hpp"
#include "base/record_file.hpp"
#include "os/files.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

class StoredRefs : public InMemory {
 protected:
  std::string folder() { return state_folder(context, "refs"); }

  void copy_sample(const std::string& sample) {
    const std::string saved = SOURCE_FOLDER "/tests/fixtures/" + sample;
    for (const std::string& name : file_names(saved))
      write_file(formatted("{}/{}", folder(), name), content_of(formatted("{}/{}", saved, name)));
  }

  std::string path_of(const std::string& prefix) {
    for (const std::string& name : file_names(folder())) {
      if (name.starts_with(prefix)) return folder() + "/" + name;
    }
    throw std::runtime_error("no file begins with " + prefix);
  }
};

TEST_F(StoredRefs, DamageIsReportedAndNoNumberComesBack) {
  button("Keep");
  std::uint64_t highest = 0;
  for (const char* file : {"index", "ledger-"}) {
    for (int kind = 0; kind < 3; ++kind) {
      const std::string before = ref("Keep");
      std::string content = content_of(path_of(file));
      if (kind == 0) content.clear();
      if (kind == 1) content.resize(content.size() / 2);
      if (kind == 2) content[content.size() / 2] ^= 1;
      write_file(path_of(file), content);
      const Result view = run({"snapshot"});
      EXPECT_THAT(view.notes, Contains(HasSubstr("damaged")));
      const std::uint64_t number =
          std::stoull(ref_named(view.json()["elements"], "Keep").substr(1));
      EXPECT_GT(number, std::exchange(highest, number));
      EXPECT_EQ(outcome({"click", before}), "stale_ref");
    }
  }
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(StoredRefs, WithNoRecordOfItsNumbersTheStoreAsksForAReset) {
  button("OK");
  ref("OK");
  write_file(path_of("index"), "?");
  remove_file(path_of("ceiling-"));
  EXPECT_THAT(json({"snapshot"})["hint"], HasSubstr("deskhand reset"));
  run({"reset"});
  EXPECT_EQ(ref("OK"), "e1");
}

TEST_F(StoredRefs, ALaterFormatIsLeftAlone) {
  const std::string later = RecordWriter("deskhand-ref-index", 2).finish();
  write_file(folder() + "/index", later);
  EXPECT_EQ(outcome({"snapshot"}), "unsupported");
  EXPECT_EQ(content_of(folder() + "/index"), later);
}

/// Every later release must read the samples of the released formats.
TEST_F(StoredRefs, FormatOneOpens) {
  button("Other");
  const Control& save = button("Save");
  copy_sample("refs-format-1");
  world.rebuild(main.root.children.back());
  EXPECT_EQ(json({"click", "e2"})["rebound"], true);
  EXPECT_THAT(world.acted_on, ElementsAre(&save));
}

TEST_F(StoredRefs, FormatTwoOpens) {
  std::vector<Control*> labels;
  std::vector<const Control*> buttons;
  for (const char* name : {"Alice", "Bob"}) {
    Control& row = world.add(main.root, Role::Pane, "");
    labels.push_back(&world.add(row, Role::Text, name));
    buttons.push_back(&world.add(row, Role::Button, "Delete"));
  }
  Control& field = world.add(main.root, Role::Edit, "Search");
  copy_sample("refs-format-2");
  std::swap(labels[0]->node.name, labels[1]->node.name);
  EXPECT_EQ(json({"click", "e2", "-q"})["rebound"], true);
  EXPECT_THAT(world.acted_on, ElementsAre(buttons[1]));
  EXPECT_EQ(outcome({"fill", "e5", "cats", "-q"}), "changed");
  field.node.name = "Message to everyone";
  EXPECT_EQ(outcome({"fill", "e5", "dogs", "-q"}), "stale_ref");
}

TEST_F(StoredRefs, StayBounded) {
  button("OK");
  for (std::size_t count = 0; count < RefStore::max_ledgers + 10; ++count) {
    world.restart(main);
    ref("OK");
  }
  EXPECT_LE(file_names(folder()).size(), RefStore::max_ledgers + 3);
  EXPECT_EQ(outcome({"click", "e1"}), "stale_ref");

  for (int page = 0; page < 20; ++page) {
    main.root.children.clear();
    for (int row = 0; row < 400; ++row) button(std::to_string((page * 400) + row));
    run({"snapshot"});
  }
  Words notes;
  RefStore store(folder(), Deadline(Duration{60'000}), notes);
  EXPECT_EQ(store.ledger(main.window.process).size(), RefStore::max_ledger_records);
}

TEST_F(StoredRefs, HoldNoFieldsText) {
  world.add(main.root, Role::Edit, "Diary").node.value = "private words";
  ref("Diary");
  EXPECT_THAT(content_of(path_of("ledger-")), Not(HasSubstr("private")));
}

}  // namespace
}  // namespace deskhand::test
