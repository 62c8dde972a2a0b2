#include "fuzz/parsers.hpp"

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "base/record_file.hpp"
#include "base/text.hpp"
#include "commands/parsing/input_steps.hpp"
#include "engine/refs/ref_store.hpp"
#include "features/replay/script.hpp"
#include "features/standard_table.hpp"
#include "features/trace/entries.hpp"
#include "features/trace/script_words.hpp"
#include "frontends/mcp/server.hpp"
#include "os/files.hpp"

namespace deskhand::test {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

const Table& fuzzed_table() {
  static const Table table = standard_table();
  return table;
}

struct FuzzFolder {
  FuzzFolder() { std::filesystem::create_directory(path); }
  FuzzFolder(const FuzzFolder&) = delete;
  FuzzFolder& operator=(const FuzzFolder&) = delete;
  ~FuzzFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
  std::string path = (std::filesystem::temp_directory_path() /
                      ("deskhand-fuzz-" + std::to_string(std::random_device()())))
                         .string();
};

// `Arguments` accepts only valid UTF-8, so the next three functions repair their input.
void feed_targets(std::string_view bytes) {
  const std::string text = repair_utf8(bytes);
  const Target target = parse_target(text);
  require(parse_target(to_string(target)) == target, "a target is spelled as another");
  parse_window_target(text);
}

void feed_keys(std::string_view bytes) {
  const std::string text = repair_utf8(bytes);
  for (const Chord& chord : parse_keys({&text, 1})) {
    const std::string spelled = to_string(chord);
    require(parse_keys({&spelled, 1}) == std::vector{chord}, "a chord is spelled as another");
  }
}

void feed_steps(std::string_view bytes) {
  parse_steps(repair_utf8(bytes), TitleOrProgram{"window"});
}

void feed_scripts(std::string_view bytes) {
  if (is_valid_utf8(bytes) && bytes.find('\0') == std::string_view::npos) {
    const std::vector<ScriptWord> words = split_script_line(spell_script_word(bytes), {});
    require(words.size() == 1 && words.front().text == bytes, "a word is spelled as another");
  }
  parse_script(bytes, fuzzed_table(), {}, {{"NAME", "--value"}}, Duration{1});
}

void feed_traces(std::string_view bytes) {
  std::vector<std::string> notes;
  const std::vector<TraceEntry> entries = parse_trace(bytes, notes);
  require(page_of(entries, fuzzed_table()).find("<script") == std::string::npos,
          "the trace's text became markup");
  script_of(entries, fuzzed_table(), notes);
}

/// The bytes are an index and a ledger, separated by a form feed. Both get a valid checksum, so
/// that the store reads their records.
void feed_refs(std::string_view bytes) {
  const std::vector<std::string_view> parts = split(bytes, '\f');
  const auto sealed = [](std::string_view format, std::string_view records) {
    RecordWriter writer(format, 1);
    for (const std::string_view line : split(records, '\n')) {
      const std::vector<std::string_view> fields = split(line, '\t');
      writer.begin(fields.front());
      for (std::size_t index = 1; index < fields.size(); ++index) writer.text(fields[index]);
    }
    return std::move(writer).finish();
  };
  RecordReader::open(bytes, "deskhand-ref-index", 1);
  const FuzzFolder folder;
  create_file(folder.path + "/index", sealed("deskhand-ref-index", parts.front()));
  create_file(folder.path + "/ledger-1-1", sealed("deskhand-ref-ledger", parts.back()));
  std::vector<std::string> notes;
  RefStore store(folder.path, Deadline(Duration{10'000}), notes);
  store.ledger({1, 1});
  store.find({1});
}

void feed_mcp(std::string_view bytes) {
  const FuzzFolder folder;
  McpServer server(
      fuzzed_table(),
      {.environment = {{"DESKHAND_READ_ONLY", "1"}, {"DESKHAND_STATE", folder.path}},
       .folder = folder.path},
      [](const Context&, Deadline) -> std::unique_ptr<Platform> {
        throw Error(Code::NoDesktop, "none");
      },
      [](std::string_view line) {
        require(line.find('\n') + 1 == line.size() && Json::accept(line),
                "a message is not one line of JSON");
      });
  server.receive(bytes.substr(0, bytes.size() / 2));
  server.receive(bytes.substr(bytes.size() / 2));
  server.finish(Duration{0});
}

}  // namespace

void feed_parser(std::string_view parser, std::string_view bytes) {
  const std::map<std::string_view, void (*)(std::string_view)> feeders{
      {"targets", feed_targets}, {"keys", feed_keys},     {"steps", feed_steps},
      {"scripts", feed_scripts}, {"traces", feed_traces}, {"refs", feed_refs},
      {"mcp", feed_mcp}};
  try {
    feeders.at(parser)(bytes);
  } catch (const Error& error) {
    require(error.code != Code::Internal, error.what());
  }
}

}  // namespace deskhand::test
