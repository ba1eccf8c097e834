#include "checker/report/html.hpp"

#include <algorithm>
#include <filesystem>

#include "checker/format.hpp"
#include "checker/report/escape.hpp"
#include "checker/report/summary.hpp"
#include "page_files.hpp"

namespace surefoot::checker {
namespace {

constexpr std::size_t most_route_links = 24;

std::string level_id(std::size_t index) { return "level-" + std::to_string(index + 1); }

std::string verdict_badge(const CheckedLevel& level) {
  const char* kind = has_problems(level) ? "problem" : is_unfinished(level) ? "unfinished" : "sound";
  return R"(<span class="verdict )" + std::string(kind) + R"(">)" + summary_line(level) + "</span>";
}

std::string download(const std::string& file, const std::vector<InputRow>& inputs, const std::string& words) {
  return R"(<a download=")" + html_text(std::filesystem::path(file).filename().string()) +
         R"(" href="data:text/csv;base64,)" + base64(inputs_text(inputs)) + R"(">)" + words + "</a>";
}

std::string facts_html(const HtmlSectionSource& source) {
  const CheckedLevel& level = source.checked;
  std::string text = R"(<p class="facts">The player is )" + format_brief(level.height) + " tall.";
  for (const std::string& fact : coverage_sentences(level)) text += ' ' + html_text(fact);
  text += R"(</p><p class="links">)";
  for (std::size_t i = 0; i < std::min(level.report.routes.size(), most_route_links); ++i) {
    const CheckRoute& route = level.report.routes[i];
    const std::string aim = route.objects.empty() ? "the goal" : describe_object(source.level, route.objects.back());
    text += download(source.files.routes[i], route.inputs, "Save the route to " + html_text(aim)) + ' ';
  }
  return text + "</p>\n";
}

std::string finding_html(const HtmlSectionSource& source, std::size_t index) {
  const Finding& finding = source.checked.report.findings[index];
  const std::string status = status_name(finding.status);
  const std::string id = element_id(source, "finding", index);
  std::string text = R"(<li class="finding )" + status + R"(" id=")" + id + R"(" data-finding=")" + id +
                     R"("><h3><b>)" + std::to_string(index + 1) + "</b> <code>" + html_text(finding.rule) + "</code> " +
                     (finding.status == Finding::Status::problem ? "" : "<em>" + status + "</em> ") + "<span>" +
                     html_text(describe_location(finding, source.checked)) + "</span></h3><p>" +
                     html_text(finding.cause) + "</p>";
  if (finding.status != Finding::Status::intended)
    text += "<p><strong>Remedy:</strong> " + html_text(finding.remedy) + "</p>";
  if (!finding.reason.empty()) text += "<p><strong>Reason:</strong> " + html_text(finding.reason) + "</p>";
  text += R"(<p class="links">)";
  if (finding.position || !finding.spots.empty()) {
    text += R"(<a class="show" href="#)" + element_id(source, "marker", index) + R"(">Show on the map</a> )";
  }
  if (!finding.inputs.empty()) {
    text += download(source.files.findings[index], finding.inputs,
                     "Save the input (" + format_duration(finding.inputs, source.checked) + ')');
  }
  return text + "</p></li>\n";
}

std::string contents_html(std::span<const CheckedLevel> levels) {
  std::string text = "<nav><p>" + summary_line(levels) + "</p><ul>\n";
  for (std::size_t i = 0; i < levels.size(); ++i) {
    text += R"(<li><a href="#)" + level_id(i) + R"(">)" + html_text(levels[i].file) + "</a> " +
            verdict_badge(levels[i]) + "</li>\n";
  }
  return text + "</ul></nav>\n";
}

}  // namespace

std::string element_id(const HtmlSectionSource& source, const char* kind, std::size_t finding) {
  return level_id(source.index) + '-' + kind + '-' + std::to_string(finding + 1);
}

std::string html_section(const HtmlSectionSource& source, bool has_map) {
  std::string text =
      facts_html(source) + R"(<div class="columns">)" +
      (has_map ? map_html(source) : R"(<p class="none">The check was stopped before the map was drawn.</p>)");
  const std::size_t count = source.checked.report.findings.size();
  if (count == 0) return text + R"(<p class="none">Nothing was found.</p></div>)";
  text += R"(<ol class="findings">)";
  for (std::size_t i = 0; i < count; ++i) text += finding_html(source, i);
  return text + "</ol></div>";
}

std::string html_report(std::span<const CheckedLevel> levels) {
  const std::string title =
      levels.size() == 1 ? html_text(levels[0].file) + ": " + summary_line(levels[0]) : summary_line(levels);
  std::string text = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>)" + title + "</title>\n<style>\n" +
                     std::string(check_page_style) + "</style></head>\n<body><h1>Surefoot check</h1>\n";
  if (levels.size() != 1) text += contents_html(levels);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const CheckedLevel& level = levels[i];
    text += R"(<section id=")" + level_id(i) + R"("><h2><span>)" + html_text(level.file) + "</span> " +
            verdict_badge(level) + "</h2>\n";
    text += level.error ? R"(<p class="facts">)" + html_text(level.error->message) + "</p>" : level.html;
    text += "</section>\n";
  }
  return text + "<footer>To play a saved input: <code>surefoot sim LEVEL --input FILE.csv</code>, with the same " +
         "<code>--spawn</code> and <code>--height</code>.</footer>\n<script>\n" + std::string(check_page_script) +
         "</script></body></html>\n";
}

}  // namespace surefoot::checker
