#pragma once

#include <unistd.h>

#include <string>

namespace everygrad {

/// The file of the certificates that the system trusts, or nothing. The OpenSSL of a packaged command looks for its own
/// where that was built, and so finds none on another machine.
inline std::string system_certificates() {
  // Those of Debian and Arch; of Fedora, twice; of openSUSE; and of Alpine, macOS and the BSDs.
  for (const char* path :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (access(path, R_OK) == 0) return path;
  }
  return "";
}

}  // namespace everygrad
