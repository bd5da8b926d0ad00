// The certificate that a server makes for itself. No authority vouches for it, so a link names it by its fingerprint.
#pragma once

#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): OpenSSL's name.
struct x509_st;

namespace everygrad::distributed {

struct OwnCertificate {
  /// The paths of two PEM files.
  std::string certificate, key;
  std::string fingerprint;
};

/// Returns the certificate for `host` that is kept in `folder`, after making it if there is none.
OwnCertificate own_certificate(const std::string& folder, const std::string& host);
/// The SHA-256 of a certificate, in lower-case hex, as browsers show it. It is "" for null.
std::string fingerprint_of(const x509_st* certificate);

}  // namespace everygrad::distributed
