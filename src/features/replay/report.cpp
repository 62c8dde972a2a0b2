#include "features/replay/report.hpp"

#include <nlohmann/json.hpp>
#include <numeric>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/candidates.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

double seconds_in_all(const ReplayReport& report) {
  return to_seconds(std::accumulate(report.times.begin(), report.times.end(), Duration{0}));
}

}  // namespace

std::string as_text(const ReplayReport& report) {
  if (!report.failure)
    return formatted("passed: {} steps in {:.1f} s\n", report.steps.size(), seconds_in_all(report));
  const auto& [expected, error, screenshot] = *report.failure;
  const ScriptStep& step = report.steps.at(report.times.size() - 1);
  std::string text = formatted("failed: {}:{}: {}\nexpected: {}\nfound: {} [{}]\n", report.script,
                               step.number, step.line, expected, error.what(), name_of(error.code));
  if (!candidates_of(error).empty()) text += "near misses:\n";
  for (const Element& element : candidates_of(error).elements)
    text += "  " + element_line(element) + "\n";
  for (const Window& window : candidates_of(error).windows)
    text += "  " + window_line(window) + "\n";
  if (!screenshot.empty()) text += formatted("screenshot: {}\n", quote_if_needed(screenshot));
  return escape_controls(text);
}

void write_json(const ReplayReport& report, Json& json) {
  json = {{"ok", !report.failure},
          {"steps", report.steps.size()},
          {"passed", report.times.size() - (report.failure ? 1 : 0)},
          {"seconds", seconds_in_all(report)},
          {"output_bytes", report.output_bytes},
          {"real_input_steps", report.real_input_steps}};
  if (!report.failure) return;
  const ScriptStep& step = report.steps.at(report.times.size() - 1);
  json.update({{"line", step.number}, {"text", step.line}, {"expected", report.failure->expected}});
  write_json(report.failure->error, json);
  if (!report.failure->screenshot.empty()) json["screenshot"] = report.failure->screenshot;
}

std::string junit_of(const ReplayReport& report) {
  const std::string suite = escape_markup(report.script);
  std::string xml = formatted(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="{}" tests="{}" failures="{}" errors="0" skipped="{}" time="{:.3f}">
)",
                              suite, report.steps.size(), report.failure ? 1 : 0,
                              report.steps.size() - report.times.size(), seconds_in_all(report));
  for (std::size_t index = 0; index < report.steps.size(); ++index) {
    const bool was_run = index < report.times.size();
    std::string inner = was_run ? "" : "<skipped/>";
    if (report.failure && index + 1 == report.times.size()) {
      const Error& error = report.failure->error;
      inner = formatted(R"(<failure type="{}" message="{}">{}</failure>)", name_of(error.code),
                        escape_markup(error.what()), escape_markup(as_text(report)));
    }
    xml +=
        formatted(R"(    <testcase classname="{}" name="line {}: {}" time="{:.3f}">{}</testcase>)"
                  "\n",
                  suite, report.steps[index].number, escape_markup(report.steps[index].line),
                  was_run ? to_seconds(report.times[index]) : 0.0, inner);
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace deskhand
