#pragma once

#include <string>

#include "io/errors.hpp"

namespace surefoot::import {

/// Nearly every step of an importer can fail, so importers throw this, and `read_model` turns it into an `Error`. It
/// never leaves the library.
struct ParseError {
  explicit ParseError(const Error& cause) : error(cause) {}
  ParseError(const std::string& location, const Error& cause) : error(io::with_location(location, cause)) {}
  ParseError(const std::string& location, const std::string& cause) : ParseError(location, io::bad_format(cause)) {}

  Error error;
};

}  // namespace surefoot::import
