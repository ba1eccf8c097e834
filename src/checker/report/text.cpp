#include "checker/report/summary.hpp"

namespace surefoot::checker {

std::string text_report(const CheckedLevel& level) {
  std::string text = printable(level.file) + ": " + summary_line(level) + '\n';
  if (level.error) return text;
  for (const std::string& fact : coverage_sentences(level)) text += "  " + printable(fact) + '\n';
  for (std::size_t i = 0; i < level.report.findings.size(); ++i) {
    const Finding& finding = level.report.findings[i];
    // Intended findings are only counted, so that they do not bury the problems.
    if (finding.status == Finding::Status::intended) continue;
    const char* kind = finding.status == Finding::Status::note         ? "note on "
                       : finding.status == Finding::Status::unfinished ? "unfinished "
                                                                       : "";
    text += "\n  " + std::to_string(i + 1) + ". " + kind + finding.rule + ": " +
            printable(describe_location(finding, level)) + '\n';
    text += "     " + printable(finding.cause) + "\n     Remedy: " + printable(finding.remedy) + '\n';
    if (finding.inputs.empty()) continue;
    const std::string& file = level.saved_files.findings[i];
    text += "     Input: " + format_duration(finding.inputs, level) + " of play; " +
            (file.empty() ? "--save writes it" : "saved as " + printable(file)) + ".\n";
  }
  return text;
}

}  // namespace surefoot::checker
