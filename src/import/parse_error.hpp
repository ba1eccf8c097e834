#pragma once

#include <stdexcept>
#include <string>

namespace surefoot::import {

/// Why a file cannot be read. Nearly every step of a reader can fail, so readers throw this, and `read_model` turns it
/// into an `Error`. It never leaves the library.
class ParseError : public std::runtime_error {
 public:
  explicit ParseError(const std::string& cause) : std::runtime_error(cause) {}
  ParseError(const std::string& location, const std::string& cause) : std::runtime_error(location + ": " + cause) {}
};

}  // namespace surefoot::import
