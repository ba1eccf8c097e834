#pragma once

#include <cstddef>
#include <string>

#include "checker/report/report.hpp"

namespace surefoot::checker {

/// A level's map: its images, with the routes and a marker for each finding over them.
[[nodiscard]] std::string map_html(const HtmlSectionSource& source);

/// The id by which a finding and its marker link to each other. `kind` is "finding" or "marker".
[[nodiscard]] std::string element_id(const HtmlSectionSource& source, const char* kind, std::size_t finding);

}  // namespace surefoot::checker
