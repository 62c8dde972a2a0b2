// Converts a trace into a web page.
#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "features/trace/entries.hpp"

namespace deskhand {
namespace {

constexpr std::string_view page_head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width"><title>deskhand trace</title>
<style>
:root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif; --line: #8884; --bad: #d33; }
body { margin: 0; display: grid; grid-template-columns: minmax(14rem, 24rem) minmax(0, 1fr); }
nav { position: sticky; top: 0; height: 100vh; overflow: auto; border-right: 1px solid var(--line); }
h1 { font-size: 1.1rem; margin: .8rem; } h2 { font: bold 1rem monospace; margin: 0; overflow-wrap: anywhere; }
nav a { display: block; padding: .35rem .8rem; color: inherit; text-decoration: none; border-top: 1px solid var(--line);
  white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
nav a:hover, section:target { background: #8882; }
nav i { display: block; height: 4px; min-width: 3px; background: #38d; }
.look { opacity: .65; } .failed, nav .failed { color: var(--bad); } .failed i { background: var(--bad); }
section { padding: 1rem; border-bottom: 1px solid var(--line); } p { margin: .3rem 0; }
figure { position: relative; display: inline-block; margin: .4rem 0; }
img { display: block; max-width: 100%; max-height: 70vh; outline: 1px solid var(--line); }
mark { position: absolute; background: none; outline: 3px solid #f0a; }
pre { margin: .3rem 0; white-space: pre-wrap; overflow-wrap: anywhere; } ins { color: #2a4; } del { color: var(--bad); }
ins, del { text-decoration: none; }
</style>
)";

std::string entry_line(const TraceEntry& entry, const Table& table) {
  ArgumentTexts arguments = entry.arguments;
  for (const char* name : {"diff", "quiet"}) arguments.erase(name);
  if (!entry.targets.empty() && entry.targets.front().contains("target")) {
    for (const char* name : {"in", "nth"}) arguments.erase(name);
    for (const auto& [name, texts] : entry.targets.front()) arguments[name] = texts;
  }
  if (!entry.withheld.empty()) arguments[entry.withheld] = {"[withheld]"};
  for (const std::string& name : entry.also_withheld) arguments[name] = {"[withheld]"};
  return escape_markup(elide_middle(command_line_of(table, entry.command, arguments), 400));
}

std::string figure_of(const TraceEntry& entry) {
  if (entry.picture.empty()) return {};
  const std::vector<int>& box = entry.mark;
  const std::string mark =
      box.size() != 4 ? ""
                      : formatted(R"(<mark style="left:{}%;top:{}%;width:{}%;height:{}%"></mark>)",
                                  box[0] / 10.0, box[1] / 10.0, box[2] / 10.0, box[3] / 10.0);
  return formatted(
      R"(<figure><img alt="The window before this step" src="data:image/jpeg;base64,{}">{}</figure>)",
      escape_markup(entry.picture), mark);
}

std::string diff_of(const TraceEntry& entry) {
  std::string lines;
  for (const std::string& line : entry.diff) {
    const std::string_view other = line.starts_with('-') ? "del" : "span";
    lines +=
        formatted("<{0}>{1}</{0}>\n", line.starts_with('+') ? "ins" : other, escape_markup(line));
  }
  return lines.empty() ? "" : "<pre>" + lines + "</pre>";
}

}  // namespace

std::string page_of(const std::vector<TraceEntry>& entries, const Table& table) {
  std::int64_t first = entries.empty() ? 0 : entries.front().time;
  std::int64_t last = first + 1;
  for (const TraceEntry& entry : entries) {
    first = std::min(first, entry.time);
    last = std::max(last, entry.time + entry.milliseconds);
  }
  const auto share = [&](std::int64_t time) {
    return 98.0 * static_cast<double>(time) / static_cast<double>(last - first);
  };
  std::string timeline;
  std::string steps;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const TraceEntry& entry = entries[index];
    const std::string line = formatted("{}. {}", index + 1, entry_line(entry, table));
    const std::string_view usual = entry.effect.empty() ? "look" : "act";
    const std::string_view kind = entry.code.empty() ? usual : "failed";
    const std::string ending =
        entry.code.empty() ? entry.effect : formatted("{} [{}]", entry.error, entry.code);
    timeline += formatted(
        R"(<a class="{}" href="#s{}">{}<i style="margin-left:{:.2f}%;width:{:.2f}%"></i></a>)"
        "\n",
        kind, index + 1, line, share(entry.time - first), share(entry.milliseconds));
    steps += formatted(
        R"(<section id="s{}"><h2>{}</h2><p class="{}"><b>{}</b> at {:.1f} s, in {} ms</p>{}{}</section>)"
        "\n",
        index + 1, line, kind, escape_markup(ending), to_seconds(Duration{entry.time - first}),
        entry.milliseconds, figure_of(entry), diff_of(entry));
  }
  return formatted("{}<nav><h1>{} commands in {:.1f} s</h1>\n{}</nav><main>\n{}</main></html>\n",
                   page_head, entries.size(), to_seconds(Duration{last - first}), timeline, steps);
}

}  // namespace deskhand
