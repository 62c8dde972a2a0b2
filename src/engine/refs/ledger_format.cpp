#include "engine/refs/ledger_format.hpp"

#include "base/record_file.hpp"

namespace deskhand {
namespace {

constexpr std::string_view ledger_format = "deskhand-ref-ledger";
constexpr std::uint64_t ledger_version = 2;

enum class RecordFlag : std::uint8_t { Unique, NativeIdMayRecur, Rebound, Field, PlainRecord };

/// The three main digests are mostly equal, so each digest is stored as its difference from the
/// digest before it.
void write_digests(RecordWriter& writer, const TextDigests& digests) {
  writer.number(digests.exact).number(digests.exact ^ digests.steady);
  writer.number(digests.steady ^ digests.wording).number(digests.parts);
}

TextDigests read_digests(RecordReader& reader) {
  TextDigests digests{.exact = reader.number()};
  digests.steady = digests.exact ^ reader.number();
  digests.wording = digests.steady ^ reader.number();
  digests.parts = reader.number();
  return digests;
}

/// These fields follow the fields that version 1 has.
void write_identity(RecordWriter& writer, const Fingerprint& fingerprint) {
  for (const TextDigests& digests :
       {fingerprint.record, fingerprint.question, fingerprint.label, fingerprint.beside})
    write_digests(writer, digests);
  for (const Digest digest :
       {fingerprint.page, fingerprint.value, fingerprint.subject, fingerprint.headings[0],
        fingerprint.headings[1], fingerprint.container, fingerprint.form_key})
    writer.number(digest);
}

void read_identity(RecordReader& reader, Fingerprint& fingerprint) {
  for (TextDigests* digests :
       {&fingerprint.record, &fingerprint.question, &fingerprint.label, &fingerprint.beside})
    *digests = read_digests(reader);
  for (Digest* digest :
       {&fingerprint.page, &fingerprint.value, &fingerprint.subject, &fingerprint.headings.front(),
        &fingerprint.headings.back(), &fingerprint.container, &fingerprint.form_key})
    *digest = reader.number();
}

}  // namespace

std::string ledger_content(const Ledger& ledger) {
  RecordWriter writer(ledger_format, ledger_version);
  for (const ElementRecord& record : ledger) {
    const Fingerprint& fingerprint = record.fingerprint;
    Flags<RecordFlag> flags;
    flags.set(RecordFlag::Unique, fingerprint.unique);
    flags.set(RecordFlag::NativeIdMayRecur, record.native_id_may_recur);
    flags.set(RecordFlag::Rebound, record.rebound);
    flags.set(RecordFlag::Field, fingerprint.is_field);
    flags.set(RecordFlag::PlainRecord, fingerprint.is_plain_record);
    writer.begin(fingerprint.is_version_1 ? "element" : "control");
    writer.number(record.ref.number).number(record.window.number);
    writer.text(record.native_id.key).text(record.native_id.route);
    writer.number(static_cast<std::uint64_t>(record.role)).text(record.name);
    if (fingerprint.is_version_1) writer.number(fingerprint.record.exact);
    writer.number(fingerprint.dialog).number(fingerprint.description).number(flags.bits());
    if (!fingerprint.is_version_1) write_identity(writer, fingerprint);
  }
  return std::move(writer).finish();
}

std::optional<Ledger> parse_ledger(std::string_view content) {
  std::optional<RecordReader> reader = RecordReader::open(content, ledger_format, ledger_version);
  if (!reader) return std::nullopt;
  Ledger ledger;
  for (std::string kind = reader->next(); !kind.empty(); kind = reader->next()) {
    ElementRecord& record = ledger.emplace_back();
    record.ref = {reader->number()};
    record.window = {reader->number()};
    record.native_id = {.key = reader->text(), .route = reader->text()};
    const std::uint64_t role = reader->number();
    if (role > static_cast<std::uint64_t>(Role::AppBar)) return std::nullopt;
    record.role = static_cast<Role>(role);
    record.name = reader->text();
    Fingerprint& fingerprint = record.fingerprint;
    fingerprint.is_version_1 = kind == "element";
    if (fingerprint.is_version_1) {
      const Digest row = reader->number();
      fingerprint.record = {row, row, row};
    }
    fingerprint.dialog = reader->number();
    fingerprint.description = reader->number();
    const auto flags = Flags<RecordFlag>::from_bits(reader->number());
    fingerprint.unique = flags.has(RecordFlag::Unique);
    fingerprint.is_field = flags.has(RecordFlag::Field);
    fingerprint.is_plain_record = flags.has(RecordFlag::PlainRecord);
    record.native_id_may_recur = flags.has(RecordFlag::NativeIdMayRecur);
    record.rebound = flags.has(RecordFlag::Rebound);
    if (!fingerprint.is_version_1) read_identity(*reader, fingerprint);
  }
  return reader->intact() ? std::optional(std::move(ledger)) : std::nullopt;
}

}  // namespace deskhand
