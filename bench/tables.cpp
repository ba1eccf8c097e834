#include "bench/tables.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace surefoot::bench {
namespace {

using Cells = std::vector<std::string>;
/// The comparisons of one measure.
using Row = std::span<const Comparison>;

std::string markdown_line(const Cells& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) {
    line += ' ';
    for (const char letter : cell) line += letter == '|' ? "\\|" : std::string(1, letter);
    line += " |";
  }
  return line + "\n";
}

std::string markdown_heading(const Cells& cells) {
  std::string lines = "\n";
  return lines.append(markdown_line(cells)).append(markdown_line(Cells(cells.size(), "---")));
}

std::string name_cell(const Comparison& comparison) { return fmt::format("`{}`", comparison.name); }

std::vector<Row> rows_of(std::span<const Comparison> rest) {
  std::vector<Row> rows;
  while (!rest.empty()) {
    const auto end = std::ranges::find_if(rest, [&](const Comparison& one) { return one.name != rest.front().name; });
    rows.emplace_back(rest.begin(), end);
    rest = rest.subspan(rows.back().size());
  }
  return rows;
}

/// A column for each peer that any row has. `ends` gives a row's own figure, and then its last cells.
template <class PeerCell, class Ends>
std::string table_by_peer(std::span<const Row> rows, Cells headings, const PeerCell& peer_cell, const Ends& ends) {
  if (rows.empty()) return "";
  Cells peers;
  for (const Row& row : rows) {
    for (const Comparison& one : row) {
      if (std::ranges::count(peers, one.theirs.peer) == 0) peers.push_back(one.theirs.peer);
    }
  }
  headings.insert(headings.begin() + 2, peers.begin(), peers.end());
  std::string table = markdown_heading(headings);
  for (const Row& row : rows) {
    const auto chief =
        std::ranges::min_element(row, {}, [](const Comparison& one) { return one.baseline.peer.empty(); });
    Cells cells = ends(*chief);
    cells.insert(cells.begin(), name_cell(*chief));
    cells.insert(cells.begin() + 2, peers.size(), "");
    for (const Comparison& one : row) {
      cells[2 + (std::ranges::find(peers, one.theirs.peer) - peers.begin())] = peer_cell(one);
    }
    table += markdown_line(cells);
  }
  return table;
}

std::string table_of_times(std::span<const Row> rows) {
  const auto peer_cell = [](const Comparison& one) {
    const std::string ratio = rounded(one.ratio()) + "×";
    return fmt::format("{} ({}){}", rounded(one.theirs.figures.timing.mean),
                       one.ratio() < 1 ? fmt::format("**{}**", ratio) : ratio, one.disagreement().empty() ? "" : " †");
  };
  const auto ends = [](const Comparison& one) {
    const double slow = one.ratio_of(&Timing::percentile_99);
    return Cells{rounded(one.ours.figures.timing.mean), slow > 0 ? rounded(slow) + "×" : ""};
  };
  return table_by_peer(rows, {"mean µs", "surefoot", "at p99"}, peer_cell, ends);
}

std::string notes_on_work(std::span<const Row> rows) {
  std::string faults;
  bool is_checked = false;
  for (const Row& row : rows) {
    for (const Comparison& one : row) {
      is_checked = is_checked || one.checks_work();
      const std::string fault = one.disagreement();
      if (!fault.empty()) faults += fmt::format("- {}, {}: {}\n", name_cell(one), one.theirs.peer, fault);
    }
  }
  if (!faults.empty()) return "\nHit counts and distances agree, except where marked †:\n\n" + faults;
  return is_checked ? "\nHit counts and distances agree.\n" : "";
}

std::string table_of_memory(std::span<const Row> rows) {
  const auto bytes = [](const Standing& standing) { return standing.figures.counts.front().value; };
  const auto ends = [&](const Comparison& one) { return Cells{rounded(bytes(one.ours))}; };
  const auto peer_cell = [&](const Comparison& one) {
    const std::string figure = rounded(bytes(one.theirs));
    return bytes(one.theirs) < bytes(one.ours) ? fmt::format("**{}**", figure) : figure;
  };
  return table_by_peer(rows, {"bytes a triangle", "surefoot"}, peer_cell, ends);
}

std::string table_of_scaling(std::span<const Row> rows) {
  if (rows.empty()) return "";
  std::string table = markdown_heading({"against itself", "mean µs", "beside", "its µs", "ratio"});
  for (const Row& row : rows) {
    const Comparison& one = row.front();
    table += markdown_line({name_cell(one), rounded(one.ours.figures.timing.mean), one.theirs.peer,
                            rounded(one.theirs.figures.timing.mean), rounded(one.ratio()) + "×"});
  }
  return table;
}

}  // namespace

std::string to_markdown(std::span<const Comparison> comparisons) {
  std::vector<Row> times;
  std::vector<Row> memory;
  std::vector<Row> scaling;
  for (const Row& row : rows_of(comparisons)) {
    const std::vector<Count>& counts = row.front().ours.figures.counts;
    const bool is_own = row.front().baseline.is_own;
    (is_own ? scaling : times).push_back(row);
    if (!is_own && !counts.empty() && counts.front().key == "memory") memory.push_back(row);
  }
  return table_of_times(times) + notes_on_work(times) + table_of_memory(memory) + table_of_scaling(scaling);
}

}  // namespace surefoot::bench
